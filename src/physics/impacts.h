/* Moving many balls through a step, with their impacts in time order.
 *
 * Every ball first moves as if it were alone, which for most is the whole truth. Where two arcs
 * meet, both balls are taken back to that moment, bounce, and move on again. Balls that cannot
 * reach each other form islands, which are run side by side. */
#ifndef PHYSICS_IMPACTS_H
#define PHYSICS_IMPACTS_H

#include "physics/advance.h"
#include "physics/neighbours.h"
#include "physics/queue.h"

typedef struct lane lane;

/* What a ball is doing now, and what will happen to it next. */
typedef struct plan {
    arc path;
    double radius, leaning_speed;
    double bulk;      /* the radius, and the farthest that the arc leads from its start */
    double variation; /* how much the velocity changes along the arc, at most */
    double due;       /* the time of its next event: an impact, or the end of its arc */
    int32_t partner;  /* in that impact, or -1 */
    int32_t partner_edition;
    int32_t edition; /* counts its arcs, so that an event foreseen from an old one shows as stale */
    int32_t impacts; /* in this step */
    bool asleep;     /* or fixed */
    bool stray;      /* it was knocked beyond its reach, so it may meet balls of any island */
    bool listed;     /* among the strays */
} plan;

/* What it takes, with the start of its arc, to put a ball back there. */
typedef struct checkpoint {
    twist velocity;
    roller_quat orientation;
} checkpoint;

typedef struct schedule {
    ARRAY_OF(plan) plans;             /* by rank */
    ARRAY_OF(checkpoint) checkpoints; /* by rank */
    ARRAY_OF(queue_entry) entries;
    ARRAY_OF(queue) islands; /* those that have events */
    index_list slots, groups, sizes;
    index_list strays;
    index_list
        large; /* the balls that reach beyond a cell of the grid; listed when there are strays */
} schedule;

bool impacts_reserve(roller_world *world);

/* Moves every ball to the end of the step. */
void impacts_run(roller_world *world);

void impacts_free(schedule *events);

/* For one ball, by rank. */

/* Moves it along its next arc, as if it were alone. */
void plan_next_arc(roller_world *world, int32_t rank, lane *worker);

/* Finds its next event from `now` on. With `anywhere`, strays are taken into account. */
void plan_foresee(roller_world *world, int32_t rank, double now, bool anywhere);

/* Takes it and its partner back to their impact, bounces them, and moves them on. */
void plan_collide(roller_world *world, int32_t rank, lane *worker);

#endif
