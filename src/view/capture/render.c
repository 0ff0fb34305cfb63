/* `roller render`: a scene as a PNG or an animated GIF. */
#include "view/view.h"

#include "base/error.h"
#include "system/machine.h"
#include "system/terminal.h"
#include "system/text.h"
#include "view/capture/film.h"
#include "view/capture/offscreen.h"
#include "view/capture/still.h"
#include "view/gl/target.h"

/* The palette is chosen from this many pictures, spread over the animation. */
enum { PALETTE_SAMPLES = 6 };

typedef struct shoot {
    viewer *seen;
    renderer *artist;
    output *file;
    int64_t steps; /* in all */
    progress job;
    double share_before, share_now; /* of the whole job: what is done, and what this run adds */
} shoot;

/* Runs the game up to a step. The camera keeps up with it only where that can be seen. */
static bool run_to(shoot *take, int64_t last, roller_error *error)
{
    game *play = &take->seen->play;
    const double rate = play->now.plan.rate;
    const int64_t steps_between_looks = (int64_t)ceil(rate / HISTORY_RATE);
    int64_t looked = play->steps;
    while (play->steps < last) {
        if (machine_interrupted()) {
            return fail_system(error, "interrupted: %s was not written", output_path(take->file));
        }
        if (!game_step(play, error)) {
            return false;
        }
        const bool recent = (double)(last - play->steps) <= (HISTORY_SECONDS + 1) * rate;
        if (play->steps == last || (recent && play->steps - looked >= steps_between_looks)) {
            viewer_update(take->seen, (double)(play->steps - looked) / rate);
            looked = play->steps;
        }
        terminal_progress(&take->job, take->share_before + take->share_now * (double)play->steps /
                                                               (double)take->steps);
    }
    return true;
}

static bool shoot_still(shoot *take, roller_error *error)
{
    take->share_now = 1;
    if (!run_to(take, take->steps, error)) {
        return false;
    }
    viewer_update(take->seen, HUGE_VAL);
    return still_write(take->artist, take->seen, take->file, error);
}

static const uint8_t *capture_at(shoot *take, int64_t step, roller_error *error)
{
    return run_to(take, step, error) ? renderer_capture(take->artist, take->seen, error) : NULL;
}

/* A first run through the scene, for its colours. It also finds how much of the surface to show, so
 * that the frame holds still in the second. */
static bool rehearse(shoot *take, film *reel, roller_error *error)
{
    game *play = &take->seen->play;
    take->share_now = 0.2;
    for (int64_t i = 1; i <= PALETTE_SAMPLES; i++) {
        const uint8_t *pixels = capture_at(take, take->steps * i / PALETTE_SAMPLES, error);
        if (!pixels) {
            return false;
        }
        film_sample(reel, pixels);
    }
    const framing reached = play->now.frame;
    play->steps = play->past.count = 0;
    if (!game_restart(play, error)) {
        return false;
    }
    play->now.frame = reached;
    viewer_home(take->seen);
    take->share_before = take->share_now;
    take->share_now = 1 - take->share_before;
    return true;
}

static bool shoot_film(shoot *take, roller_error *error)
{
    film *reel = film_open(take->file, take->seen->width, take->seen->height, error);
    bool going = reel && rehearse(take, reel, error);
    const double steps_a_frame = take->seen->play.now.plan.rate / FILM_FRAMES_A_SECOND;
    const int64_t last_frame = (int64_t)ceil((double)take->steps / steps_a_frame - 1e-9);
    for (int64_t frame = 0; going && frame <= last_frame; frame++) {
        const double step = lesser(round((double)frame * steps_a_frame), (double)take->steps);
        const uint8_t *pixels = capture_at(take, (int64_t)step, error);
        going = pixels && film_add(reel, pixels, error);
    }
    return film_close(reel, going ? error : NULL) && going;
}

static bool shoot_offscreen(shoot *take, bool animated, roller_error *error)
{
    offscreen screen;
    if (!offscreen_open(&screen, error)) {
        return false;
    }
    if (target_check_size(take->seen->width, take->seen->height, error)) {
        take->artist = renderer_create(error);
    }
    const bool shot = take->artist && (animated ? shoot_film : shoot_still)(take, error);
    terminal_progress_end(&take->job);
    renderer_destroy(take->artist);
    offscreen_close(&screen);
    return shot;
}

bool view_render(const view_request *request, roller_error *error)
{
    const char *path = request->output;
    if (!path || !(text_ends_with(path, ".png") || text_ends_with(path, ".gif"))) {
        return fail_input(error, "render needs --output FILE.png or --output FILE.gif");
    }
    shoot take = {.seen = viewer_create(request, CAMERA_OVERVIEW, error),
                  .job = {.label = "rendering"}};
    if (!take.seen) {
        return false;
    }
    stage_print_notes(&take.seen->play.now.live);
    take.steps = scene_step_count(&take.seen->play.now.plan);
    machine_catch_interrupts();
    take.file = output_open(path, error);
    const bool shot = take.file && shoot_offscreen(&take, text_ends_with(path, ".gif"), error);
    viewer_destroy(take.seen);
    if (!shot) {
        output_abandon(take.file);
    }
    return shot && output_commit(take.file, error);
}
