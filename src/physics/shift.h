/* Moving a ball a short way with no thought of forces: out of an overlap, or as a heap has decided.
 */
#ifndef PHYSICS_SHIFT_H
#define PHYSICS_SHIFT_H

#include "physics/stance.h"

/* Moves the centre by a fraction of the radius, or as near to that as the surface allows. It leaves
 * the velocity alone. A shift of zero just brings the contacts up to date. */
void ball_shift(ball *self, const conditions *rules, v3 shift);

/* Puts the centre back where it has been within this step. */
void ball_return(ball *self, const conditions *rules, v3 centre);

#endif
