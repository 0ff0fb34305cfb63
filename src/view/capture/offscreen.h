/* An OpenGL 3.3 context that needs no display. */
#ifndef VIEW_CAPTURE_OFFSCREEN_H
#define VIEW_CAPTURE_OFFSCREEN_H

#include <roller/types.h>

typedef struct offscreen {
    void *display, *context; /* EGL's */
} offscreen;

/* Makes the context current. On failure there is nothing to close. */
bool offscreen_open(offscreen *screen, roller_error *error);
void offscreen_close(offscreen *screen);

#endif
