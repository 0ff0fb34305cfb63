/* The casts. Before a ball moves, they make sure that its contact list has everything that it could
 * hit, and say how far that holds. What a sphere cast learns is kept for as long as it is true. */
#ifndef SURFACE_LOOKOUT_H
#define SURFACE_LOOKOUT_H

#include "surface/contact.h"
#include "surface/probe.h"

typedef enum terrain {
    TERRAIN_UNKNOWN,
    TERRAIN_CLEAR,  /* nothing is within reach */
    TERRAIN_GENTLE, /* one smooth sheet, flatter than the ball: it has one contact, to follow */
    TERRAIN_ROUGH   /* contacts come and go, and have to be looked for after every move */
} terrain;

/* What is known for as long as the centre is within `leash` of a segment. A zeroed one knows
 * nothing. */
typedef struct lookout {
    v3 from, direction;
    double length, leash;
    double horizon; /* on rough terrain, the list has every contact with a smaller gap */
    terrain ground;
} lookout;

/* A move that the ball means to make: `stride` at its present velocity, and up to `swerve` more in
 * any direction. */
typedef struct intent {
    v3 centre, stride;
    double swerve;
} intent;

/* Returns the share of the move, above 0 and up to 1, in which the ball can meet only the listed
 * contacts. */
double lookout_ahead(const probe *ball, const intent *move, lookout *known, contact_list *contacts);

/* Whether a short move to `centre` is known to bring up no new contact, and to be clear of walls.
 */
bool lookout_is_quiet(const probe *ball, const lookout *known, v3 centre);

/* After a move of length `travel`, adds any contact that has come up. */
void lookout_arrive(const probe *ball, v3 centre, double travel, lookout *known,
                    contact_list *contacts);

#endif
