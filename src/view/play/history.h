/* The last ten seconds, for the trails and the plots. */
#ifndef VIEW_PLAY_HISTORY_H
#define VIEW_PLAY_HISTORY_H

#include "base/vec3.h"

enum { HISTORY_RATE = 60, HISTORY_SECONDS = 10, HISTORY_LENGTH = HISTORY_RATE * HISTORY_SECONDS };
enum { HISTORY_TRAILS = 8 };
enum { ENERGY_POTENTIAL, ENERGY_TRANSLATIONAL, ENERGY_ROTATIONAL, ENERGY_KINDS };

typedef struct moment {
    v3 places[HISTORY_TRAILS];
    double energies[ENERGY_KINDS]; /* of the steered ball */
    double cast_seconds, triangles_tested;
} moment;

typedef struct trail {
    int32_t ball;
    int64_t since; /* the first moment after the ball was last put somewhere */
} trail;

typedef struct history {
    moment ring[HISTORY_LENGTH];
    int64_t count; /* of all moments so far */
    trail trails[HISTORY_TRAILS];
    int32_t trail_count;
} history;

/* The moments that are kept run from this one to `count` - 1. */
static inline int64_t history_oldest(const history *past)
{
    return past->count > HISTORY_LENGTH ? past->count - HISTORY_LENGTH : 0;
}

static inline const moment *history_at(const history *past, int64_t index)
{
    return &past->ring[index % HISTORY_LENGTH];
}

#endif
