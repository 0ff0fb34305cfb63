/* The window, through GLUT. There can be one at a time. */
#ifndef VIEW_WINDOW_WINDOW_H
#define VIEW_WINDOW_WINDOW_H

#include "view/controls/app.h"

/* Opens the window on `state`, which must outlive it. On failure there is nothing to close. */
bool window_open(app *state, roller_error *error);
void window_close(void);

/* Takes the events that have come, lets the time since the last call pass, and draws if there is
 * anything new. It never sleeps. */
bool window_frame(roller_error *error);

#endif
