#include "physics/bond.h"

#include "base/random.h"

/* An overlap, as a share of the smaller radius, and an angle. */
static const double DEEP = 0.25;
static const double TILT = 0.01;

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
    bond link; /* filled field by field, for the reason given at support_begin */
    link.normal =
        distance > ball_skin(a) ? v3_scale(offset, 1 / distance) : parting_direction(a->id, b->id);
    /* Deep in a peg, straight out may be into the surface. A slight tilt finds another way. */
    if ((a->fixed || b->fixed) && distance < a->body.radius + b->body.radius - DEEP * radius) {
        link.normal = v3_unit_or(v3_add_scaled(link.normal, TILT, parting_direction(a->id, b->id)),
                                 link.normal);
    }
    link.target = link.load = 0;
    link.grip = link.brake = (v3){0, 0, 0};
    link.overlap = (float)(a->body.radius + b->body.radius - distance);
    link.friction = (float)lesser(a->body.friction, b->body.friction);
    link.resistance =
        (float)(lesser(a->body.rolling_resistance, b->body.rolling_resistance) * radius);
    link.a = a->rank;
    link.b = b->rank;
    link.other = b->id;
    return link;
}
