/* When two balls on parabolic arcs first run into each other. */
#ifndef PHYSICS_MEETING_H
#define PHYSICS_MEETING_H

#include "physics/advance.h"

static inline v3 arc_velocity(const arc *path, double time)
{
    return v3_add_scaled(path->velocity, time - path->begin, path->acceleration);
}

static inline v3 arc_position(const arc *path, double time)
{
    const double elapsed = time - path->begin;
    return v3_add_scaled(path->start, elapsed,
                         v3_add_scaled(path->velocity, elapsed / 2, path->acceleration));
}

typedef struct meeting {
    double time;  /* infinite if there is none */
    double speed; /* of approach */
} meeting;

/* The first moment from `from` on, while both arcs last, at which the centres are within `distance`
 * (and `skin`) of each other, and closing. */
meeting meeting_find(const arc *a, const arc *b, double from, double distance, double skin);

#endif
