#include "view/play/viewer.h"

#include "base/error.h"
#include "scene/values.h"

#include <string.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, CROWD = 12 };
/* In units of the layout. */
enum { CAPTION_HEIGHT = 70 };
static const double CUTAWAY_SECONDS = 0.25;

/* In the order of their bits. */
static const char *const OVERLAY_NAMES[] = {"octree", "casts",  "wireframe", "normals",
                                            "arrows", "energy", "cost",      "stats"};

static bool read_overlay(text_span name, uint32_t *overlays, roller_error *error)
{
    char known[128] = "";
    for (int32_t i = 0; i < COUNT_OF(OVERLAY_NAMES); i++) {
        if (span_spells(name, OVERLAY_NAMES[i])) {
            *overlays |= 1U << i;
            return true;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", OVERLAY_NAMES[i]);
    }
    return fail_input(error, "show: unknown overlay '%.*s'; the overlays are %s", SPAN_QUOTED(name),
                      known);
}

static bool read_overlays(const char *text, uint32_t *overlays, roller_error *error)
{
    value_list list = value_list_of(span_of(text));
    for (text_span name; value_list_next(&list, &name);) {
        if (!read_overlay(name, overlays, error)) {
            return false;
        }
    }
    return true;
}

static bool read_camera(const char *name, camera_mode *mode, roller_error *error)
{
    const bool follow = span_spells(span_of(name), "follow");
    *mode = follow ? CAMERA_FOLLOW : CAMERA_OVERVIEW;
    return follow || span_spells(span_of(name), "overview") ||
           fail_input(error, "camera: expected follow or overview, but got '%.60s'", name);
}

viewer *viewer_create(const view_request *request, camera_mode usual, roller_error *error)
{
    uint32_t overlays = 0;
    level first = {0};
    if ((request->show && !read_overlays(request->show, &overlays, error)) ||
        (request->camera && !read_camera(request->camera, &usual, error)) ||
        !scene_load(&first.plan, request->source, request->settings, request->setting_count,
                    error)) {
        return NULL;
    }
    viewer *seen = calloc(1, sizeof *seen);
    if (!(seen ? level_build(&first, error) : fail_memory(error))) {
        level_free(&first);
        free(seen);
        return NULL;
    }
    seen->overlays = overlays;
    seen->width = request->width > 0 ? request->width : DEFAULT_WIDTH;
    seen->height = request->height > 0 ? request->height : DEFAULT_HEIGHT;
    seen->usual_mode = usual;
    seen->mode_chosen = request->camera != NULL;
    game_enter(&seen->play, &first);
    viewer_home(seen);
    return seen;
}

void viewer_destroy(viewer *unwanted)
{
    if (unwanted) {
        game_free(&unwanted->play);
        free(unwanted);
    }
}

static bool has_crowd(const viewer *seen)
{
    return seen->play.own_balls > CROWD;
}

void viewer_home(viewer *seen)
{
    seen->view.mode = has_crowd(seen) && !seen->mode_chosen ? CAMERA_OVERVIEW : seen->usual_mode;
    camera_home(&seen->view, &seen->play.now.frame);
    viewer_update(seen, HUGE_VAL);
}

bool viewer_update(viewer *seen, double seconds)
{
    const level *now = &seen->play.now;
    const v3 ball = game_steered_centre(&seen->play);
    const double radius = game_steered_radius(&seen->play);
    seen->view.headroom = lesser(CAPTION_HEIGHT * viewer_scale(seen) / seen->height, 0.2);
    seen->view.close_up = seen->overlays & (SHOW_OCTREE | SHOW_CASTS | SHOW_ARROWS);
    const bool gliding = camera_track(&seen->view, &now->frame, ball, radius,
                                      (double)seen->width / seen->height, seconds);

    const v3 eye = viewer_lens(seen).eye;
    const v3 gaze = v3_unit_or(v3_sub(ball, eye), (v3){0, 0, -1});
    sighting cover;
    /* In an overview of a crowd, one ball is not worth a hole. */
    const bool watched = seen->view.mode == CAMERA_FOLLOW || !has_crowd(seen);
    const bool hidden = watched && framing_sight(&now->frame, now->live.surface, eye, gaze,
                                                 v3_distance(eye, ball) - radius, &cover);
    seen->cutaway = clamp(seen->cutaway + (hidden ? seconds : -seconds) / CUTAWAY_SECONDS, 0, 1);
    game_gauge(&seen->play);
    return gliding || seen->cutaway != (hidden ? 1 : 0);
}

lens viewer_lens(const viewer *seen)
{
    return camera_lens(&seen->view, seen->width, seen->height);
}

double viewer_scale(const viewer *seen)
{
    return greater(lesser(seen->width / 1280.0, seen->height / 720.0), 0.7);
}
