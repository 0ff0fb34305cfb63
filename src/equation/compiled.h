/* A compiled equation from the inside. */
#ifndef EQUATION_COMPILED_H
#define EQUATION_COMPILED_H

#include "equation/tape.h"
#include "equation/text.h"

struct roller_equation {
    roller_equation_kind kind;
    tape function; /* the height, or the left side minus the right */
    text_buffer printed;
    text_buffer notes;           /* a list */
    text_buffer used_parameters; /* a list of names */
};

#endif
