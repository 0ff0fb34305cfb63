#include "physics/bond.h"

#include "base/random.h"

/* Inside a heap a blow sets off thousands of ever weaker impacts, which together swallow it. There
 * the heap's solver takes over those that would close less than this share of the radius in a step.
 */
static const double HEAP_STRIDE = 0.1;

/* The solver leaves speeds of about what gravity adds in a step. Up to this many times that, they
 * are not impacts. */
static const double HEAP_STEPS = 3;

static v3 parting_direction(roller_ball_id a, roller_ball_id b)
{
    dice random = {a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a};
    return v3_scale(dice_direction(&random), a < b ? 1 : -1);
}

bond bond_between(const ball *a, roller_ball_id a_id, const ball *b, roller_ball_id b_id)
{
    const v3 offset = v3_sub(a->now.centre, b->now.centre);
    const double distance = v3_length(offset);
    const double radius = lesser(a->body.radius, b->body.radius);
    return (bond){
        .normal = distance > ball_skin(a) ? v3_scale(offset, 1 / distance)
                                          : parting_direction(a_id, b_id),
        .overlap = (float)(a->body.radius + b->body.radius - distance),
        .friction = (float)lesser(a->body.friction, b->body.friction),
        .resistance =
            (float)(lesser(a->body.rolling_resistance, b->body.rolling_resistance) * radius),
        .other = b_id,
    };
}

double bond_resting_speed(const ball *a, const ball *b, double gravity, double step)
{
    const double radius = lesser(a->body.radius, b->body.radius);
    const double restitution = lesser(a->body.restitution, b->body.restitution);
    double speed = ball_resting_speed(gravity, radius, restitution);
    const double loss = sqrt(1 - square(restitution));
    if (a->pressed || b->pressed) {
        speed = greater(speed, loss * HEAP_STEPS * gravity * step);
    }
    if ((a->crowded || a->fixed) && (b->crowded || b->fixed)) {
        speed = greater(speed, loss * HEAP_STRIDE * radius / step);
    }
    /* With no gravity, runs of ever slower impacts end when a step no longer crosses the skin. */
    return greater(speed, ball_skin(a) / step);
}
