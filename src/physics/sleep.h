/* Balls at rest cost almost nothing, and do not creep. */
#ifndef PHYSICS_SLEEP_H
#define PHYSICS_SLEEP_H

#include "physics/ball.h"

/* Notes how calm a ball was in the step that it began with `before`. */
void sleep_observe(ball *self, const twist *before, double gravity, double step);

/* For a ball that touches no other. */
void sleep_decide_alone(ball *self);

/* Balls that are bonded sleep and wake together. Sleepers are taken out of the heap's solver. */
void sleep_decide_together(roller_world *world);

#endif
