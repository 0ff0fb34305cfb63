/* Choosing where balls start. */
#ifndef SURFACE_PLACEMENT_H
#define SURFACE_PLACEMENT_H

#include "surface/probe.h"

/* A short drop near the middle: on top of an open surface, inside a closed one. */
bool surface_default_start(const roller_surface *surface, double radius, v3 *centre,
                           roller_error *error);

/* Fills balls[present] to balls[wanted - 1] with copies of balls[0], clear of the surface, of each
 * other and of the balls that are present: above the surface, or inside it if balls[0] is. */
bool surface_scatter(const roller_surface *surface, roller_ball_def *balls, int32_t present,
                     int32_t wanted, uint64_t seed, roller_error *error);

/* The spin with which a ball would roll at `velocity` on the nearest surface, or in a groove. */
bool surface_rolling_spin(const roller_surface *surface, v3 centre, double radius, v3 velocity,
                          v3 *spin, roller_error *error);

/* A probe with the sphere cast and exact contacts, whatever the world will use. */
probe placement_probe(const roller_surface *surface, double radius, probe_room *room);

/* Frees the probe's room, and passes `placed` on unless memory ran out. */
bool placement_finish(const probe *ball, bool placed, roller_error *error);

/* Whether a ball there would overlap neither the surface nor a wall. */
bool placement_is_clear(const probe *ball, v3 centre);

/* The highest point of the surface over (x, y), and the upward normal there. */
bool placement_top(const roller_surface *surface, double x, double y, v3 *point, v3 *normal);

#endif
