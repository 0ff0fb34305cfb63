/* Triangles whose corners are of different kinds: surface, riser and void. */
#ifndef MESH_IMPLICIT_SEAMS_H
#define MESH_IMPLICIT_SEAMS_H

#include "mesh/edges.h"
#include "mesh/implicit/crossing.h"

/* Cuts the triangle where the kinds meet, and adds all but its void part. `seams` keeps the vertex
 * at which each edge was cut, for the triangle on its other side. */
void add_seamed_triangle(draft *mesh, edge_table *seams, const int32_t corner[3]);

#endif
