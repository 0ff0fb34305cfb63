/* Moving one ball against the surface, exactly, for any length of time. */
#ifndef PHYSICS_ADVANCE_H
#define PHYSICS_ADVANCE_H

#include "base/array.h"
#include "physics/leg.h"

/* Where impacts are written down. */
typedef struct impact_log {
    ARRAY_OF(roller_impact) impacts;
    bool out_of_memory;
} impact_log;

void impact_log_add(impact_log *log, const roller_impact *impact);

/* A stretch of a centre's path, as a parabola. */
typedef struct arc {
    double begin, end; /* on the step's clock */
    v3 start, velocity, acceleration;
} arc;

/* Moves the ball's clock toward `until`. It returns early before a bounce, or once the path has
 * bent far, so each call covers one nearly parabolic arc. Calling it again goes on with the same
 * bits as if it had not returned. `departure` receives the velocity after any bounce that the arc
 * begins with. It and `log` may be NULL. */
arc ball_advance(ball *self, const conditions *rules, double until, impact_log *log,
                 twist *departure);

/* When gap + speed t + acceleration t^2 / 2 first falls to zero, or infinity if it never does. */
static inline double time_to_close(double gap, double speed, double acceleration)
{
    const double discriminant = square(speed) - 2 * acceleration * gap;
    if (discriminant < 0 || (speed >= 0 && acceleration >= 0)) {
        return HUGE_VAL;
    }
    /* Two forms of the same root, each free of cancellation. */
    return speed < 0 ? 2 * gap / (sqrt(discriminant) - speed)
                     : (speed + sqrt(discriminant)) / -acceleration;
}

#endif
