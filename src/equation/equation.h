/* What the rest of the project asks of the compiler, beyond the public header. */
#ifndef EQUATION_EQUATION_H
#define EQUATION_EQUATION_H

#include <roller/equation.h>

roller_equation *equation_copy(const roller_equation *equation, roller_error *error);

/* Whether the text mentions the parameter called `name`. */
bool equation_uses_parameter(const roller_equation *equation, const char *name);

/* Reads a finite constant expression, such as 1/60, pi/6 or 30deg, by the grammar of equations. */
bool equation_read_constant(const char *text, double *value, roller_error *error);

#endif
