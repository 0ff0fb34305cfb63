/* Rays that only the comparison with Embree uses. The caller frees each set's `rays`. */
#ifndef RAYS_SETS_H
#define RAYS_SETS_H

#include "cli/bench_queries.h"

#include <roller/surface.h>

/* The two rays of each step, along the velocity and straight down, as a ball rolls from (2, 1). */
bool rays_along_path(query_set *set, const roller_surface *surface, int32_t count,
                     roller_error *error);

/* Rays from above a height field at its shared vertices and edges. Every one must hit. */
bool rays_at_seams(query_set *set, const roller_mesh *mesh, int32_t count, roller_error *error);

#endif
