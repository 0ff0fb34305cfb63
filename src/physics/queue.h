/* A priority queue of ranks by the time of their next event: a binary heap whose entries can move.
 * Queues of different balls can share one array of slots. */
#ifndef PHYSICS_QUEUE_H
#define PHYSICS_QUEUE_H

#include <stdint.h>

typedef struct queue_entry {
    double time;
    int32_t rank;
} queue_entry;

typedef struct queue {
    queue_entry *entries; /* the earliest first; of equal times, the lowest rank */
    int32_t count;
    int32_t *slots; /* by rank: where it is in `entries`, or -1 */
} queue;

/* Adds or moves a rank, or with an infinite time removes it. */
void queue_set(queue *events, int32_t rank, double time);

#endif
