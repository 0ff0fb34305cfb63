/* A world from the inside. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/advance.h"
#include "physics/heap.h"
#include "physics/impacts.h"
#include "physics/neighbours.h"

#include <assert.h>

/* Work is shared out in lanes: runs of balls, each with room of its own. Their number depends on
 * the balls and never on the threads, so the threads cannot change a result. */
enum { MAX_LANES = 64, BALLS_PER_LANE = 256 };

typedef struct lane {
    int32_t begin, end; /* slots, or ranks once balls are sorted for collisions */
    probe_room room;
    impact_log log;
    pair_list pairs;
    int32_t distant_pairs; /* those that only speed brings within reach */
    bond_store bonds;
    index_list eventful; /* its balls that have an event in this step */
    bool out_of_memory;
    bool restless;    /* one of its balls is awake */
    bool drowsy;      /* one of its balls in a heap is calm enough to sleep */
    char padding[64]; /* keeps two threads off one cache line */
} lane;

struct roller_world {
    const roller_surface *surface;
    roller_world_def settings;
    probe terrain;        /* for the surface and the settings, but for no ball in particular */
    ARRAY_OF(ball) balls; /* with no holes, and in a crowd roughly in order of place */
    index_list slots;     /* by id: where a ball is among them, or -1 */
    ARRAY_OF(roller_ball_id) free_ids;
    bool restless; /* some ball may be awake */

    double step;    /* the length of the step under way */
    double gravity; /* its size */
    int32_t lane_count;
    lane lanes[MAX_LANES];
    neighbourhood near;
    heap pile;
    schedule events;
    ARRAY_OF(roller_impact) impacts;
};

/* Runs task(world, i) for each i below `count`, on the user's threads if there are several. */
void world_run(roller_world *world, roller_task *task, int32_t count);

void world_conditions(const roller_world *world, const ball *self, lane *worker, conditions *rules);

static inline ball *world_ball(const roller_world *world, roller_ball_id id)
{
    assert(id >= 0 && id < world->slots.count && world->slots.items[id] >= 0);
    return &world->balls.items[world->slots.items[id]];
}

/* Within a step only. */
static inline ball *world_ball_at(const roller_world *world, int32_t rank)
{
    return &world->balls.items[world->near.members.items[rank].slot];
}

#endif
