/* An equation, compiled from text. It never changes once created, so threads may share it. */
#ifndef ROLLER_EQUATION_H
#define ROLLER_EQUATION_H

#include <roller/types.h>

ROLLER_BEGIN_DECLARATIONS

typedef struct roller_equation roller_equation;

typedef enum roller_equation_kind {
    ROLLER_HEIGHT_FIELD, /* z = f(x, y) */
    ROLLER_IMPLICIT      /* F(x, y, z) = G(x, y, z) */
} roller_equation_kind;

/* A named number that the text may use. */
typedef struct roller_parameter {
    const char *name;
    double value;
} roller_parameter;

/* Compiles UTF-8 `text`. An error gives the column, and its message shows the text with a caret. */
ROLLER_API roller_equation *roller_equation_create(const char *text,
                                                   const roller_parameter *parameters,
                                                   int32_t parameter_count, roller_error *error);
ROLLER_API void roller_equation_destroy(roller_equation *equation);

ROLLER_API roller_equation_kind roller_equation_get_kind(const roller_equation *equation);

/* One unambiguous ASCII spelling, which reads back the same. The equation owns it. */
ROLLER_API const char *roller_equation_text(const roller_equation *equation);

/* Remarks on spellings that other tools read another way: the one at `index`, from 0, or NULL
 * after the last. The equation owns them. */
ROLLER_API const char *roller_equation_note(const roller_equation *equation, int32_t index);

/* The height f(x, y) of a height field, whatever `point.z` is, or the left side minus the right of
 * an implicit surface. NaN where the equation is undefined. */
ROLLER_API double roller_equation_value(const roller_equation *equation, roller_vec3 point);

/* The unit normal: upward on a height field, else toward growing value. Zero where there is none.
 */
ROLLER_API roller_vec3 roller_equation_normal(const roller_equation *equation, roller_vec3 point);

ROLLER_END_DECLARATIONS

#endif
