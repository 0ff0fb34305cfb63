/* The broad phase: which balls can meet within a step. It sorts the balls by place, and a ball's
 * position in that order is its rank. */
#ifndef PHYSICS_NEIGHBOURS_H
#define PHYSICS_NEIGHBOURS_H

#include "base/array.h"
#include "physics/grid.h"

#include <roller/world.h>

/* A ball at the start of the step. Unless it is struck hard, all of it stays within `reach`. */
typedef struct member {
    v3 centre, velocity;
    double radius, reach;
    roller_ball_id id;
    bool fixed, crowded;
} member;

typedef struct pair {
    int32_t a, b; /* ranks */
} pair;

typedef ARRAY_OF(pair) pair_list;
typedef ARRAY_OF(int32_t) index_list;

typedef struct neighbourhood {
    grid cells;

    ARRAY_OF(member) members; /* by rank */
    index_list ranks;         /* by id; -1 for none */
    index_list cell_starts;   /* the first rank in each cell */
    /* The neighbours of rank i are links[first[i]] to links[first[i + 1] - 1]. */
    index_list first, links;
    bool limited; /* give up if the pairs become too many */
} neighbourhood;

typedef enum pairing { PAIRING_DONE, PAIRING_TOO_MANY, PAIRING_OUT_OF_MEMORY } pairing;

/* Sorts the balls, deals their ranks to the lanes, and links each to its neighbours. With `limited`
 * it gives up if fast balls would each have very many; a shorter step then has fewer. */
pairing neighbours_find(roller_world *world, bool limited);

/* The ranks of the balls that were near one in the last step. */
const int32_t *neighbours_of(const neighbourhood *near, roller_ball_id id, int32_t *count);

/* Makes the balls that were near this one in the last step look again at what holds them. */
void neighbours_disturb(roller_world *world, roller_ball_id id);

void neighbours_free(neighbourhood *near);

#endif
