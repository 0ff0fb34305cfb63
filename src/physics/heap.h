/* Balls that lean on each other. Their contacts, and those with the surface, are solved together.
 */
#ifndef PHYSICS_HEAP_H
#define PHYSICS_HEAP_H

#include "physics/bond.h"
#include "physics/neighbours.h"

typedef struct lane lane;

/* A bond's forces in the last step: where the solver starts from in this one. */
typedef struct bond_memory {
    roller_ball_id other;
    float load;
    packed_v3 normal, grip, brake;
} bond_memory;

/* A lane's bonds. Each belongs to the ball of lower rank, and each ball's are in one run. */
typedef struct bond_store {
    ARRAY_OF(bond) bonds;
    ARRAY_OF(bond_memory) memories;
    index_list inner; /* bonds within the lane, */
    index_list seam;  /* to the next lane, */
    index_list far;   /* and to any other */
    float overlap;    /* the deepest */
    double imbalance; /* the largest ratio of two bonded masses */
    double error;     /* the largest that the last sweep met, as a speed */
} bond_store;

typedef struct bond_run {
    int32_t first, count;
    int32_t lane;
} bond_run;

typedef enum heap_stage { HEAP_WARMING, HEAP_HURRYING, HEAP_SOLVING, HEAP_FINISHING } heap_stage;

typedef struct heap {
    ARRAY_OF(body) bodies;       /* by rank; one more stands for the surface and the walls */
    ARRAY_OF(bond_run) runs;     /* by rank */
    ARRAY_OF(bond_run) recalled; /* by id: where a ball's memories are */
    index_list groups;           /* by rank, for sleeping */
    index_list restless;
    int32_t parity; /* of the seams being solved */
    heap_stage stage;
    bool overlapping; /* some bond has an overlap to remove */
} heap;

/* Finds the bonds, and starts them from the last step's forces. False if memory runs out. */
bool heap_gather(roller_world *world);

/* Solves them, and marks the balls that others press on. */
void heap_solve(roller_world *world);

/* Hands the solution to one ball, and moves it out of other balls. */
void heap_apply(roller_world *world, int32_t rank, lane *worker);

/* Keeps the forces of one ball's bonds for the next step. */
void heap_remember(roller_world *world, int32_t rank);

/* For a ball that has been moved or removed. */
void heap_forget(heap *pile, roller_ball_id id);

/* The force on ball `id` from `other` in the last step; for the surface, at that normal. */
v3 heap_force(const roller_world *world, roller_ball_id id, roller_ball_id other, v3 normal);

void heap_free(heap *pile);
void bond_store_free(bond_store *store);

#endif
