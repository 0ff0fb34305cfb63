#include "physics/ball.h"

/* A run of ever smaller bounces ends with a fall from this share of the radius: at up to 0.05 m/s
 * for a ball of 0.5 m. */
static const double LAST_FALL = 1.0 / 4000;

/* A ball that loses little of its energy in a bounce goes on to slower ones, so that ending them
 * loses little too. This is the least loss that is reckoned with. */
static const double LEAST_LOSS = 1e-3;

/* Inside a heap a blow sets off thousands of ever weaker impacts, which together swallow it. There
 * the heap's solver takes over those that would close less than this share of the radius in a step.
 */
static const double HEAP_STRIDE = 0.1;

/* The solver leaves speeds of about what gravity adds in a step. Up to this many times that, they
 * are not impacts. */
static const double HEAP_STEPS = 3;

void ball_update_resting_speed(ball *self, double gravity, double step)
{
    const double radius = self->body.radius;
    const double loss = 1 - square(self->body.restitution);
    const double pull = gravity + v3_largest(self->push);
    const double speed2 = 2 * pull * LAST_FALL * radius * greater(loss, LEAST_LOSS);
    self->resting_speed = self->leaning_speed = sqrt(speed2);
    if (self->crowded) {
        const double heap_speed = greater(HEAP_STRIDE * radius / step, HEAP_STEPS * pull * step);
        self->leaning_speed = sqrt(greater(speed2, loss * square(heap_speed)));
        self->resting_speed = self->pressed ? self->leaning_speed : self->resting_speed;
    }
    /* With no gravity, a run of ever slower impacts ends when a step no longer crosses the skin. */
    if (self->leaning_speed * step < ball_skin(self)) {
        self->leaning_speed = ball_skin(self) / step;
    }
}

void ball_turn(ball_motion *now, v3 rotation)
{
    const roller_quat q = now->orientation;
    const double angle2 = v3_length2(rotation) / 4; /* of half the angle */
    double cosine = 1 - angle2 * (1.0 / 2 - angle2 * (1.0 / 24 - angle2 * (1.0 / 720)));
    double sinc = 1 - angle2 * (1.0 / 6 - angle2 * (1.0 / 120 - angle2 * (1.0 / 5040)));
    if (angle2 > 0.01) { /* Below this the series is good to 12 digits. */
        const double angle = sqrt(angle2);
        cosine = cos(angle);
        sinc = sin(angle) / angle;
    }
    const v3 axis = v3_scale(rotation, sinc / 2);
    const v3 part = {q.x, q.y, q.z};
    const double w = cosine * q.w - v3_dot(axis, part);
    const v3 v = v3_add(v3_add_scaled(v3_scale(part, cosine), q.w, axis), v3_cross(axis, part));
    const double scale = (3 - (w * w + v3_length2(v))) / 2; /* one Newton step to unit length */
    now->orientation = (roller_quat){w * scale, v.x * scale, v.y * scale, v.z * scale};
}
