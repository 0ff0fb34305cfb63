/* The two ways to see a scene: in a window, and as a picture. */
#ifndef VIEW_VIEW_H
#define VIEW_VIEW_H

#include "scene/scene.h"

typedef struct view_request {
    /* What to pass to `scene_load`: the window loads the scene again when its file is saved. */
    const char *source;
    const setting *settings;
    int32_t setting_count;

    int32_t width, height; /* in pixels; 0 for the default */
    const char *show;      /* overlays, with commas between; may be NULL */
    const char *camera;    /* "follow", "overview", or NULL for the default */
    const char *output;    /* the window's CSV, which may be NULL, or the picture */
} view_request;

/* Runs until the user quits, or until a `time` among the settings has passed. */
bool view_window(const view_request *request, roller_error *error);

/* Writes a PNG or a GIF, with no need for a display. */
bool view_render(const view_request *request, roller_error *error);

#endif
