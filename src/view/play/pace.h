/* Turning real time into whole steps. */
#ifndef VIEW_PLAY_PACE_H
#define VIEW_PLAY_PACE_H

#include "view/play/game.h"

typedef struct pace {
    double speed; /* simulated seconds to a real one, as wished */
    double owed;  /* the part of a step that is left over */
    double kept;  /* the share of the wished speed that the machine has lately managed */
} pace;

/* Takes the steps that `seconds` of real time ask for, up to step number `last`. Those that do not
 * fit into `budget` seconds of work are dropped, so that time slows and the window stays alive. */
bool pace_advance(pace *tempo, game *play, double seconds, double budget, int64_t last,
                  roller_error *error);

#endif
