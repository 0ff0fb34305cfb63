/* One ball: what it is made of, and how it is moving. */
#ifndef PHYSICS_BALL_H
#define PHYSICS_BALL_H

#include "surface/contact.h"
#include "surface/lookout.h"

#include <roller/world.h>

/* Spin is kept as the speed of the rim, the radius times the angular velocity, so that both parts
 * are in metres a second and the radius drops out of every formula of contact. */
typedef struct twist {
    v3 linear, rim;
} twist;

typedef struct material {
    double radius, mass;
    double inertia; /* k; never quite zero, so that it can be divided by */
    double restitution, friction, rolling_resistance;
} material;

/* Everything that changes as a ball moves, but for its contacts. */
typedef struct ball_motion {
    v3 centre;
    twist velocity;
    roller_quat orientation;
    v3 acceleration; /* over the last leg, for foreseeing the next */
    double clock;    /* how much of the present step it has been through */
    double pace;     /* how many legs a step takes, while it rolls */
    float crept;     /* how far it has moved since its contacts were last followed */
    int32_t legs;    /* taken in this step */
    int32_t contact_count;
    bool rattling; /* at the bottom of a cone or a round pit */
    lookout known;
} ball_motion;

/* Any more are found again when the ball next moves. */
enum { BALL_CONTACTS = 4 };

typedef struct ball {
    material body;
    /* An impact becomes contact if it is slower than this: with the surface, and with another ball,
     * for which the lesser of the two counts. */
    double resting_speed, leaning_speed;
    v3 push;         /* the user's force, for each kilogram */
    float calm_time; /* for how long it has hardly moved */
    roller_ball_id id;
    int32_t rank; /* in the last step with collisions, or -1 */
    bool fixed, asleep;
    bool pressed; /* other balls lean on it, so the heap has already given it this step's forces */
    bool crowded; /* it is pressed, or hemmed in by several */
    bool jammed;  /* it ran out of impacts in the last step */
    ball_motion now;
    contact contacts[BALL_CONTACTS];
} ball;

/* An inertia of 0 is kept as this: too little to show in any result. */
#define LEAST_INERTIA 1e-9

/* Sets the resting and leaning speeds, after a change of gravity, of the step or of the ball's
 * company. */
void ball_update_resting_speed(ball *self, double gravity, double step);

/* Turns the orientation about `rotation`, by its length. */
void ball_turn(ball_motion *now, v3 rotation);

/* Twice the kinetic energy for each kilogram. */
static inline double twist_energy(const twist *velocity, double inertia)
{
    return v3_length2(velocity->linear) + inertia * v3_length2(velocity->rim);
}

/* The velocity of the ball's own point that touches a surface with this normal. */
static inline v3 twist_slip(const twist *velocity, v3 normal)
{
    return v3_sub(velocity->linear, v3_cross(velocity->rim, normal));
}

static inline roller_ball_id contact_owner(const contact *touch)
{
    return touch->kind == CONTACT_WALL ? ROLLER_WALL_ID : ROLLER_SURFACE_ID;
}

static inline double ball_skin(const ball *self)
{
    return contact_skin(self->now.centre, self->body.radius);
}

/* Forgets what the ball knew of the surface, after either has been moved by other means. */
static inline void ball_forget_surface(ball *self)
{
    self->now.known.ground = TERRAIN_UNKNOWN;
    self->now.contact_count = 0;
}

#endif
