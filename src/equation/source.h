/* The text being read, and what is said about it: one error, or some notes. A place is a pointer
 * into the folded text, and messages show the original there. */
#ifndef EQUATION_SOURCE_H
#define EQUATION_SOURCE_H

#include "equation/fold.h"

#include <roller/types.h>

typedef struct source_text {
    const char *original;
    folded_text folded;
    text_buffer notes; /* a list */
    roller_error *error;
    bool failed;
} source_text;

/* A piece of text that is short and harmless enough for a message. */
typedef struct excerpt {
    char text[128];
} excerpt;

excerpt excerpt_of(const char *text, int32_t length);
excerpt source_excerpt(const source_text *source, const char *start, const char *end);

/* The character of the original at a place, or BAD_UTF8. */
int32_t source_character(const source_text *source, const char *at);

/* Sets the error to the cause, over the text and a caret. Only the first failure counts. */
void source_fail(source_text *source, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void source_fail_memory(source_text *source);

/* Notes that the text from `start` to `end` is read as `reading`, unless that reason was given
 * before. */
void source_note(source_text *source, const char *start, const char *end, const char *reading,
                 const char *reason);
bool source_has_note(const source_text *source, const char *reason);

#endif
