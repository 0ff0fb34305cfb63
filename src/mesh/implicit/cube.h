/* How a surface passes through a cube, from which of its corners are inside.
 *
 * Bits 0, 1 and 2 of a corner's number are its x, y and z. The edge along axis a from corner c has
 * the number 3 c + a. */
#ifndef MESH_IMPLICIT_CUBE_H
#define MESH_IMPLICIT_CUBE_H

#include <stdbool.h>
#include <stdint.h>

enum { CUBE_EDGES = 12, MOST_LOOPS = 4 };

/* The edges that one sheet crosses, anticlockwise as seen from outside the solid. */
typedef struct cube_loop {
    uint8_t edge[CUBE_EDGES];
    int32_t count;
} cube_loop;

/* Returns the number of loops. Cubes that share a face agree on it, so the sheets join up. */
int32_t cube_find_loops(const double value[8], cube_loop loops[MOST_LOOPS]);

bool cube_edges_share_face(uint8_t a, uint8_t b);

#endif
