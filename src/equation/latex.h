/* What LaTeX's commands fold into. */
#ifndef EQUATION_LATEX_H
#define EQUATION_LATEX_H

#include <stdbool.h>
#include <stdint.h>

typedef struct latex_piece {
    const char *end;     /* of the LaTeX, or NULL if there is none here */
    const char *text;    /* what it folds into */
    int32_t word_length; /* if that is a word of the original, such as the sin of \sin; else 0 */
} latex_piece;

/* `in_environment` starts false, and remembers a \begin: after one, & and {} only line things up.
 */
latex_piece latex_read(const char *at, bool *in_environment);

/* Wikipedia wraps each formula as {\displaystyle ...}, and a copy from the page puts a flattened
 * twin before that. Narrows the range to what is wrapped. */
void latex_unwrap(const char **start, const char **end);

#endif
