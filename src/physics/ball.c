#include "physics/ball.h"

/* A run of ever smaller bounces ends with a fall from this share of the radius: at 0.05 m/s for a
 * ball of 0.5 m. */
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
    const double crowded2 = greater(
        speed2, loss * square(greater(HEAP_STRIDE * radius / step, HEAP_STEPS * pull * step)));
    self->resting_speed = sqrt(self->pressed ? crowded2 : speed2);
    /* With no gravity, a run of ever slower impacts ends when a step no longer crosses the skin. */
    self->leaning_speed =
        greater(self->crowded ? sqrt(crowded2) : self->resting_speed, ball_skin(self) / step);
}
