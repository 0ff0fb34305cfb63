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

typedef struct cube_case {
    cube_loop loops[MOST_LOOPS];
    int32_t count;
    bool settled; /* it has been worked out, and depends on the corners' signs alone */
} cube_case;

/* The cases met so far, by which corners are inside. A zeroed table is empty. */
typedef struct cube_table {
    cube_case cases[256];
} cube_table;

/* Cubes that share a face agree on it, so their sheets join up. Valid until the next call. */
const cube_case *cube_look_up(cube_table *table, const double value[8]);

/* A bit for each corner that is inside. */
int32_t cube_inside_corners(const double value[8]);

bool cube_edges_share_face(uint8_t a, uint8_t b);

#endif
