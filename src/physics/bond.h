/* The impulses between two balls that touch, or between a ball and something that cannot move.
 *
 * With n from b toward a, w for one over a mass and u for a rim's speed, an impulse J on a gives
 *
 *     dv_a = w_a J     du_a = -(w_a / k_a) n x J
 *     dv_b = -w_b J    du_b = -(w_b / k_b) n x J
 *
 * and the slip is v_a - v_b - (u_a + u_b) x n. */
#ifndef PHYSICS_BOND_H
#define PHYSICS_BOND_H

#include "physics/responder.h"

typedef struct body {
    twist velocity;
    v3 shift;         /* out of overlaps */
    double lightness; /* w; zero for a peg or the surface */
    double agility;   /* w / k */
    double curvature; /* one over the radius */
    int32_t company;  /* how many balls are close */
    bool pressed;     /* by another ball */
} body;

typedef struct bond {
    v3 normal;     /* from b toward a */
    double target; /* the least speed apart; minus infinity if the bond only removes overlap */
    double load;   /* the impulse on a along the normal, */
    v3 grip;       /* across it, */
    v3 brake;      /* and the angular one */
    float overlap; /* beyond what is allowed; negative if there is room */
    float friction;
    float resistance;     /* the rolling resistance times the radius */
    int32_t a, b;         /* indices of bodies */
    roller_ball_id other; /* what b is */
} bond;

static inline body body_of(const ball *self)
{
    const double lightness = self->fixed ? 0 : 1 / self->body.mass;
    return (body){self->now.velocity,    {0, 0, 0}, lightness, lightness / self->body.inertia,
                  1 / self->body.radius, 0,         false};
}

/* Bodies that cannot move are never written to, since threads share them. */
static inline void bond_apply(const bond *link, body *a, body *b, v3 impulse, v3 brake)
{
    const v3 torque = v3_cross(impulse, link->normal);
    if (a->lightness > 0) {
        a->velocity.linear = v3_add_scaled(a->velocity.linear, a->lightness, impulse);
        a->velocity.rim =
            v3_add_scaled(a->velocity.rim, a->agility, v3_add_scaled(torque, a->curvature, brake));
    }
    if (b->lightness > 0) {
        b->velocity.linear = v3_add_scaled(b->velocity.linear, -b->lightness, impulse);
        b->velocity.rim =
            v3_add_scaled(b->velocity.rim, b->agility, v3_add_scaled(torque, -b->curvature, brake));
    }
}

/* Improves the bond's three impulses, and applies the difference. The change of load is `eagerness`
 * times what this bond alone would need. Returns the speed by which the bond was off its target. */
static inline double bond_solve(bond *link, body *a, body *b, double eagerness)
{
    const v3 n = link->normal;
    const v3 relative = v3_sub(a->velocity.linear, b->velocity.linear);
    const double apart = v3_dot(relative, n);
    const double lightness = a->lightness + b->lightness;
    const double load = greater(link->load + (link->target - apart) * (eagerness / lightness), 0);
    if (load == 0 && link->load == 0) {
        return 0;
    }
    const double error = fabs(load - link->load) * lightness;
    const v3 slip = v3_sub(v3_add_scaled(relative, -apart, n),
                           v3_cross(v3_add(a->velocity.rim, b->velocity.rim), n));
    v3 grip = v3_add_scaled(link->grip, -1 / (lightness + a->agility + b->agility), slip);
    shorten(&grip, coulomb_limit((double)link->friction, load));
    const v3 impulse = v3_add_scaled(v3_sub(grip, link->grip), load - link->load, n);

    v3 brake = {0, 0, 0};
    if (link->resistance > 0) {
        /* The difference of the spins, as it will be after that impulse. */
        const v3 spin = v3_add_scaled(v3_sub(v3_scale(a->velocity.rim, a->curvature),
                                             v3_scale(b->velocity.rim, b->curvature)),
                                      a->agility * a->curvature - b->agility * b->curvature,
                                      v3_cross(impulse, n));
        const double give = a->agility * square(a->curvature) + b->agility * square(b->curvature);
        brake = v3_add_scaled(link->brake, -1 / give, spin);
        shorten(&brake, coulomb_limit((double)link->resistance, load));
    }
    bond_apply(link, a, b, impulse, v3_sub(brake, link->brake));
    link->load = load;
    link->grip = grip;
    link->brake = brake;
    return error;
}

/* A bond between two balls with no impulses yet. Balls in one place part in a direction that their
 * ids choose. */
bond bond_between(const ball *a, const ball *b);

#endif
