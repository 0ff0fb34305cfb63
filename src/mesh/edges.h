/* A hash table from an edge, given by its two vertices in either order, to a number. A zeroed table
 * is empty. */
#ifndef MESH_EDGES_H
#define MESH_EDGES_H

#include <stdbool.h>
#include <stdint.h>

enum { EDGE_UNKNOWN = -1 };

typedef struct edge_entry {
    uint64_t key; /* 0 in a free slot */
    int32_t value;
} edge_entry;

typedef struct edge_table {
    edge_entry *slots;
    uint64_t count, capacity; /* the capacity is 0 or a power of two */
} edge_table;

/* The number kept for the edge, or EDGE_UNKNOWN. */
int32_t edge_table_get(const edge_table *table, int32_t a, int32_t b);

/* False if memory runs out. */
bool edge_table_set(edge_table *table, int32_t a, int32_t b, int32_t value);

void edge_table_free(edge_table *table);

#endif
