#include "physics/bond.h"

#include "base/random.h"

static v3 parting_direction(roller_ball_id a, roller_ball_id b)
{
    dice random = {a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a};
    return v3_scale(dice_direction(&random), a < b ? 1 : -1);
}

bond bond_between(const ball *a, const ball *b)
{
    const v3 offset = v3_sub(a->now.centre, b->now.centre);
    const double distance = v3_length(offset);
    const double radius = lesser(a->body.radius, b->body.radius);
    return (bond){
        .normal = distance > ball_skin(a) ? v3_scale(offset, 1 / distance)
                                          : parting_direction(a->id, b->id),
        .overlap = (float)(a->body.radius + b->body.radius - distance),
        .friction = (float)lesser(a->body.friction, b->body.friction),
        .resistance =
            (float)(lesser(a->body.rolling_resistance, b->body.rolling_resistance) * radius),
        .other = b->id,
    };
}
