/* What comes before an expression: `r =`, `f(x, y) =`, `lambda u, v:`, `const z =` and the like.
 * The names there are not known yet, so this looks at the folded text and not at tokens. */
#ifndef EQUATION_HEAD_H
#define EQUATION_HEAD_H

#include "equation/scope.h"

/* The start of a function. */
typedef struct function_head {
    const char *names[3]; /* of its inputs */
    int32_t count;        /* 0 if there is no head */
    const char *body;
    const char *closing_brace; /* of a body such as { return x*y; }, or NULL */
} function_head;

/* With no head at `at`, the body starts there. */
function_head head_scan(const name_scope *scope, const char *at);

/* What follows `name =`, if that is at `at`, else NULL. */
const char *head_skip_assignment(const char *at);

/* Skips words such as const, double and return. */
const char *head_skip_declaration(const name_scope *scope, const char *at);

#endif
