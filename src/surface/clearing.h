/* Getting a ball out of a surface that it starts deep in. */
#ifndef SURFACE_CLEARING_H
#define SURFACE_CLEARING_H

#include "surface/probe.h"

/* Whether a ball there would overlap the surface by more than the skin. Walls do not count. */
bool clearing_overlaps(const probe *ball, v3 centre);

/* Moves a ball until it is clear of the surface and the walls, on the side where its centre is.
 * False if it finds no room. */
bool clearing_move(const probe *ball, v3 *centre);

/* Where a ball that comes straight down (`side` 1) or up (-1) toward `blocked` first touches the
 * surface, which has nothing beyond `blocked` on that line. */
v3 clearing_approach(const probe *ball, v3 blocked, double side);

#endif
