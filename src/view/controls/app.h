/* What the window does, with no window: it takes keys, the mouse and the passing of time. */
#ifndef VIEW_CONTROLS_APP_H
#define VIEW_CONTROLS_APP_H

#include "system/output.h"
#include "view/controls/sliders.h"
#include "view/controls/textfield.h"
#include "view/controls/workshop.h"
#include "view/play/pace.h"
#include "view/play/viewer.h"

#include <sys/stat.h>

/* A passing message. */
typedef struct notice {
    char text[512];
    bool trouble;
    double seconds_left;
} notice;

typedef struct held_key {
    bool down;
    bool fresh; /* pressed since the last frame, so that the shortest tap counts */
} held_key;

typedef struct pointer {
    double x, y;
    bool down, dragged;
    int32_t slider; /* the one that is held, or -1 */
} pointer;

typedef struct app {
    const view_request *request;
    viewer *seen;
    pace tempo;
    double closing_time; /* in simulated seconds; infinite if there is none */
    bool paused;
    bool gliding;         /* the camera is still on its way */
    int32_t single_steps; /* asked for and not yet taken */

    held_key held[HELD_ACTIONS][KEYS_TO_A_BINDING];
    pointer mouse;
    bool cast_by_key, search_by_key;

    bool editing;
    textfield field;
    roller_error field_error; /* its status is ROLLER_OK if there is none */
    sliders knobs;
    bool sliders_shown, help_shown;
    notice news;

    workshop shop;
    double building_seconds;
    int32_t scene_index, own_index; /* among the built-in scenes; -1 is the user's own */
    struct stat watched;            /* the scene's file, when it was last read */
    double seconds_to_watch;

    /* For the window, which clears each wish that it grants. */
    bool wants_redraw, wants_full_screen, wants_screenshot, wants_quit;
    char *(*read_clipboard)(void); /* gives text to free, or NULL */
} app;

/* The request must outlive the app. */
app *app_create(const view_request *request, roller_error *error);

/* Starts and finishes the recording that the request asks for, if it does. */
bool app_start_recording(app *state, roller_error *error);
bool app_finish_recording(app *state, roller_error *error);

/* Abandons a recording that was not finished. */
void app_destroy(app *unwanted);

/* Lets `seconds` of real time pass, spending at most about `budget` on the simulation. */
bool app_advance(app *state, double seconds, double budget, roller_error *error);

void app_announce(app *state, const char *format, ...) __attribute__((format(printf, 2, 3)));
void app_complain(app *state, const roller_error *error);

/* Commits the file if it was written, and tells the user how it went. If not, `error` says why. */
void app_finish_saving(app *state, output *file, bool written, roller_error *error);

#endif
