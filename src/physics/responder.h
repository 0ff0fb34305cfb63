/* The impulses with which a surface answers a ball. Everything is for one kilogram of ball. */
#ifndef PHYSICS_RESPONDER_H
#define PHYSICS_RESPONDER_H

#include "physics/ball.h"

#include <stddef.h>

/* What one contact demands. */
typedef struct support {
    v3 normal;       /* impulses act along and across this */
    v3 measure;      /* the speed of approach and the slip are measured against this normal */
    double leverage; /* one over the cosine between the two */
    double target;   /* the least speed away from the surface that the ball may be left with */
    double friction, rolling_resistance;

    /* The motion at the start of a leg, or NULL. In the first half of a leg, friction and
     * resistance at their limits oppose this, and in the second half the motion at its end. */
    const twist *before;

    /* The answer. */
    double load; /* the impulse along the normal */
    twist grip;  /* the change that friction and rolling resistance make */
} support;

/* A coefficient may be infinite, but with no load it still gives nothing. */
static inline double coulomb_limit(double coefficient, double load)
{
    return load > 0 ? coefficient * load : 0;
}

/* Shortens `vector` to `limit`, and says whether that was needed. */
static inline bool shorten(v3 *vector, double limit)
{
    const double length2 = v3_length2(*vector);
    if (length2 <= square(limit)) {
        return false;
    }
    *vector = v3_scale(*vector, limit / sqrt(length2));
    return true;
}

/* The demand of a contact that only holds the ball. This fills each field, because a compiler
 * clears a whole struct of this size with an instruction that takes as long as the answer does. */
static inline void support_begin(support *one, const contact *touch, const material *body)
{
    const bool wall = touch->kind == CONTACT_WALL;
    one->normal = one->measure = touch->normal;
    one->leverage = 1;
    one->before = NULL;
    one->target = one->load = 0;
    one->friction = wall ? 0 : body->friction;
    one->rolling_resistance = wall ? 0 : body->rolling_resistance;
    one->grip.linear = one->grip.rim = (v3){0, 0, 0};
}

static inline v3 support_impulse(const support *answered)
{
    return v3_add_scaled(answered->grip.linear, answered->load, answered->normal);
}

/* Changes `velocity` by the least impulses that meet every demand, within Coulomb's limits. */
void respond(twist *velocity, double inertia, support *supports, int32_t count);

/* The same with no short cut for a single support. */
void respond_by_sweeps(twist *velocity, double inertia, support *supports, int32_t count);

#endif
