/* The broad phase: which balls can meet within a step. It sorts the balls by place, and a ball's
 * position in that order is its rank. */
#ifndef PHYSICS_NEIGHBOURS_H
#define PHYSICS_NEIGHBOURS_H

#include "base/array.h"
#include "physics/ball.h"
#include "physics/grid.h"

/* A ball at the start of the step. Unless it is struck hard, all of it stays within `reach`. */
typedef struct member {
    v3 centre, velocity;
    double radius, reach;
    roller_ball_id id;
    int32_t slot;
    bool fixed, crowded;
} member;

typedef struct pair {
    int32_t a, b; /* ranks; `a` is in the lane that lists the pair */
} pair;

typedef ARRAY_OF(pair) pair_list;
typedef ARRAY_OF(int32_t) index_list;

typedef struct neighbourhood {
    grid cells;
    ARRAY_OF(member) members; /* by rank */
    index_list homes;         /* by slot: the cell */
    index_list order;         /* by rank: the slot */
    index_list cell_starts;   /* the first rank in each cell */
    /* The neighbours of rank i are links[first[i]] to links[first[i + 1] - 1]. */
    index_list first, links;
    int32_t sorts; /* since the balls were last put in order in memory */
    bool linked;   /* the links are those of the last step */
    bool limited;  /* give up if the pairs become too many */
} neighbourhood;

typedef enum pairing { PAIRING_DONE, PAIRING_TOO_MANY, PAIRING_OUT_OF_MEMORY } pairing;

/* Sorts the balls, and links each to its neighbours. With `limited`
 * it gives up if fast balls would each have very many; a shorter step then has fewer. */
pairing neighbours_find(roller_world *world, bool limited);

/* How many balls were near this one in the last step, and each of them: NULL if it is gone. */
int32_t neighbours_count(const roller_world *world, const ball *self);
ball *neighbours_get(const roller_world *world, const ball *self, int32_t index);

/* Makes those balls look again at what holds them. */
void neighbours_disturb(roller_world *world, const ball *self);

void neighbours_free(neighbourhood *near);

#endif
