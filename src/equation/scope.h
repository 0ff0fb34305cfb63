/* What the names in a text stand for: x, y and z, parameters, definitions and built-in names. */
#ifndef EQUATION_SCOPE_H
#define EQUATION_SCOPE_H

#include "equation/source.h"
#include "equation/vocabulary.h"

#include <roller/equation.h>

/* Every name in the text is held against every binding, so their number has a limit. */
enum { MAX_BINDINGS = 1000 };

/* A name is kept without the marks of its subscript: x0, x_0 and x_{0} are one name. */
typedef struct binding {
    int32_t name; /* an offset into the scope's names */
    node_id node;
    const roller_parameter *parameter; /* NULL if the text itself defines it */
    bool used;
} binding;

typedef struct name_scope {
    ARRAY_OF(binding) bindings;
    text_buffer names; /* a list */
} name_scope;

void scope_free(name_scope *unwanted);

/* The length of the word at the start of `text`, with its digits and subscript, or 0. */
int32_t word_length(const char *text);

/* False if memory runs out. */
bool scope_bind(name_scope *scope, const char *word, int32_t length, node_id node,
                const roller_parameter *parameter);

/* Refuses names that no text could use, names given twice, and values that are not finite. */
bool scope_bind_parameters(name_scope *scope, graph *nodes, const roller_parameter *parameters,
                           int32_t count, roller_error *error);

/* The binding with the longest name at the start of `text`, and the length that it takes there. */
binding *scope_find(const name_scope *scope, const char *text, int32_t *length);

/* Names may be run together, as in 2pixy. This is the first of them: a binding, a built-in name or
 * a variable, whichever is longest. */
typedef struct meaning {
    int32_t length; /* 0 if there is none */
    binding *bound;
    const builtin *built_in;
    int32_t axis;          /* if it is neither */
    bool has_two_readings; /* as asin has, when a is bound */
} meaning;

meaning scope_resolve(const name_scope *scope, const char *text, dialect spoken);

/* Whether a word is made of known names, all the way. */
bool scope_knows_word(const name_scope *scope, const char *word, int32_t length);

/* The known name that is closest to a word, and how many edits away it is. Empty if none is close.
 */
excerpt scope_nearest(const name_scope *scope, const char *word, int32_t length, int32_t *edits);

/* 0, 1 or 2 for x, y or z in either case, else -1. */
static inline int32_t axis_of(char letter)
{
    return char_is_one_of(letter, "xyzXYZ") ? char_lower(letter) - 'x' : -1;
}

#endif
