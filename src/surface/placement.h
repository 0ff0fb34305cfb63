/* Choosing where balls start. */
#ifndef SURFACE_PLACEMENT_H
#define SURFACE_PLACEMENT_H

#include "base/vec3.h"

#include <roller/surface.h>
#include <roller/world.h>

/* A short drop near the middle: on top of an open surface, inside a closed one. */
bool surface_default_start(const roller_surface *surface, double radius, v3 *centre,
                           roller_error *error);

/* Fills balls[present] to balls[wanted - 1] with copies of balls[0], clear of the surface, of each
 * other and of the balls that are present: above the surface, or inside it if balls[0] is. */
bool surface_scatter(const roller_surface *surface, roller_ball_def *balls, int32_t present,
                     int32_t wanted, uint64_t seed, roller_error *error);

#endif
