/* A leg: a stretch of one ball's motion with no impact in it. */
#ifndef PHYSICS_LEG_H
#define PHYSICS_LEG_H

#include "physics/stance.h"

typedef struct leg {
    stance end;
    v3 rim;          /* the rim's speed in the middle of the leg */
    v3 acceleration; /* the steady one that leads to the same place */
    double turn;     /* the largest angle through which a supporting normal turned */
    bool supported;
    bool jumped; /* a supporting contact leapt round a ring */
} leg;

/* A leg must not turn a supporting normal by more than this, in radians. */
#define LEG_MAX_TURN 0.05

/* The speed along a normal that is too slow to count as an impact or as leaving. On a fast ball it
 * is a thousandth of its speed: what that loses is a millionth of its energy. */
static inline double leg_slow_speed(const conditions *rules, v3 velocity)
{
    return greater(rules->resting_speed, 1e-3 * v3_largest(velocity));
}

/* Whether a contact holds the ball, or may: it touches, and the ball is not leaving it. */
static inline bool leg_is_support(const contact *touch, v3 velocity, double skin, double slow)
{
    return touch->gap <= skin && v3_dot(velocity, touch->normal) <= slow;
}

/* Moves from `start` for `seconds`, flying or rolling, and follows the listed contacts. It ignores
 * impacts. `acceleration` is a guess, which saves work when it is good. */
void leg_take(const conditions *rules, const stance *start, v3 acceleration, double seconds,
              leg *taken);

#endif
