/* Evaluating a compiled equation. Nothing here allocates, and threads may share the equation.
 *
 * Where the equation is undefined the value is NaN. At a lone 0/0, as in sin(r)/r, it is the limit.
 * On a crease or a tip the derivatives are finite: those of one side, or something between them. */
#ifndef EQUATION_EVALUATE_H
#define EQUATION_EVALUATE_H

#include "base/vec3.h"

#include <roller/equation.h>

/* A height f(x, y) with its exact derivatives. */
typedef struct height_jet {
    double value, x, y, xx, xy, yy;
} height_jet;

/* A field F(x, y, z) with its exact derivatives. */
typedef struct field_jet {
    double value;
    v3 gradient;
    double xx, xy, xz, yy, yz, zz;
} field_jet;

/* What may happen somewhere in a box. A hazard that is not flagged does not happen there. */
typedef enum hazard {
    HAZARD_UNDEFINED = 1, /* no value at some point */
    HAZARD_JUMP = 2, /* a discontinuity: a jump if the interval is bounded, else maybe a pole */
    HAZARD_KINK = 4  /* continuous but not smooth: a crease, a tip or a vertical tangent */
} hazard;

/* Holds every value that is taken in a box (beside a 0/0, but for the digits lost there). It is
 * empty if none is. */
typedef struct interval {
    double low, high;
    uint8_t hazards; /* a set of `hazard` */
} interval;

static inline bool interval_is_empty(interval a)
{
    return a.low > a.high;
}

static inline bool interval_is_unbounded(interval a)
{
    return a.low == -HUGE_VAL || a.high == HUGE_VAL;
}

/* For height fields only. `equation_slope` is quicker, and leaves the second derivatives zero. */
double equation_height(const roller_equation *equation, double x, double y);
height_jet equation_slope(const roller_equation *equation, double x, double y);
height_jet equation_height_jet(const roller_equation *equation, double x, double y);

/* For either kind: the field of a height field is z - f(x, y). `equation_gradient` is quicker, and
 * leaves the second derivatives zero. */
double equation_field(const roller_equation *equation, v3 point);
field_jet equation_gradient(const roller_equation *equation, v3 point);
field_jet equation_field_jet(const roller_equation *equation, v3 point);

/* Bounds f over the box's x and y for a height field, and F over the box for an implicit surface.
 */
interval equation_interval(const roller_equation *equation, roller_box box);

#endif
