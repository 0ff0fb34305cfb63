/* Looking for surface that lies between the grid's points. */
#ifndef MESH_IMPLICIT_MISSED_H
#define MESH_IMPLICIT_MISSED_H

#include "mesh/implicit/blocks.h"

/* Searches the blocks whose samples are all on one side. What it finds near a triangle, such as the
 * tip of a cone, it adds to that triangle's deviation. What it finds elsewhere goes in the census.
 */
void search_uncrossed_blocks(const lattice *grid);

#endif
