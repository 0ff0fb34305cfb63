/* A ball while it is being moved: its state, with room for all of its contacts. */
#ifndef PHYSICS_STANCE_H
#define PHYSICS_STANCE_H

#include "physics/ball.h"

/* What stays the same for a ball throughout a step. */
typedef struct conditions {
    probe terrain;
    const material *body;
    v3 pull;              /* gravity and the user's push, for each kilogram */
    double resting_speed; /* the ball's */
    double step;          /* its length, in seconds */
} conditions;

typedef struct stance {
    v3 centre;
    twist velocity;
    contact_list contacts;
} stance;

void stance_copy(stance *to, const stance *from);
void stance_load(stance *at, const ball *self);

/* Of too many contacts, those that carry least, and then the farthest, are forgotten. */
void stance_store(stance *at, ball *self);

/* The contact that the ball is deepest in, or NULL if it is in none beyond the skin. */
const contact *stance_deepest_overlap(const conditions *rules, const stance *at);

/* Moves the ball out of whatever it overlaps. It pays for the height out of its speed, except for
 * the mesh's facets, where it would pay at every seam. */
void stance_push_out(const conditions *rules, stance *at);

/* A plane stands in for one leg only. The casts then find what it stood for. */
void stance_drop_planes(ball_motion *now, stance *at);

/* Slows the ball until twice its kinetic energy is at most `most`. */
void twist_cap_energy(twist *velocity, double inertia, double most);

#endif
