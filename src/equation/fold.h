/* The first stage: Unicode and LaTeX become plain ASCII, so that one grammar reads them all.
 * "2π·x²" becomes "2pi*x^{2}", and "\left(\sin x\right)" becomes "( sin x)". */
#ifndef EQUATION_FOLD_H
#define EQUATION_FOLD_H

#include "equation/text.h"

/* Control characters stand in for what ASCII lacks. Those in the original become UNREADABLE. */
#define OPEN_ABS "\x01"
#define CLOSE_ABS "\x02"
#define OPEN_FLOOR "\x03"
#define CLOSE_FLOOR "\x04"
#define OPEN_CEILING "\x05"
#define CLOSE_CEILING "\x06"
#define FRACTION_SIGN "\x0e"
#define OVER_SIGN "\x0f"
#define DEGREE_SIGN "\x10"
#define UNREADABLE "\x7f"

/* In matching order. */
#define OPENING_BRACKETS "([{" OPEN_ABS OPEN_FLOOR OPEN_CEILING
#define CLOSING_BRACKETS ")]}" CLOSE_ABS CLOSE_FLOOR CLOSE_CEILING

typedef struct folded_text {
    text_buffer ascii;
    ARRAY_OF(int32_t) origins; /* for each byte and for the end, the offset in the original */
} folded_text;

/* Fills a zeroed one. False if memory runs out; free it either way. */
bool fold_text(folded_text *folded, const char *original);
void fold_free(folded_text *unwanted);

/* The length of the name of a Greek letter at the start of `text`, or 0. */
int32_t fold_greek_length(const char *text);

#endif
