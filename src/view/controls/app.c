#include "view/controls/app.h"

#include "base/error.h"
#include "view/controls/input.h"
#include "view/controls/swapping.h"

#include <stdarg.h>
#include <string.h>

static const double NOTICE_SECONDS = 3, TROUBLE_SECONDS = 10;

app *app_create(const view_request *request, roller_error *error)
{
    app *state = calloc(1, sizeof *state);
    if (!state) {
        (void)fail_memory(error);
        return NULL;
    }
    state->request = request;
    state->seen = viewer_create(request, CAMERA_FOLLOW, error);
    if (!state->seen) {
        free(state);
        return NULL;
    }
    game *play = &state->seen->play;
    play->returns_fallen = true;
    state->seen->overlays |= SHOW_STATS;
    state->tempo = (pace){.speed = 1, .kept = 1};
    state->closing_time = request_sets(request, "time") ? play->now.plan.time : HUGE_VAL;
    state->mouse.slider = -1;
    state->wants_redraw = true;
    swap_begin(state);
    return state;
}

bool app_start_recording(app *state, roller_error *error)
{
    game *play = &state->seen->play;
    if (!state->request->output) {
        return true;
    }
    play->rows = recorder_open(&play->now.plan, state->request->output, error);
    return play->rows && recorder_add(play->rows, &play->now.live, 0, false, error);
}

bool app_finish_recording(app *state, roller_error *error)
{
    game *play = &state->seen->play;
    recorder *rows = play->rows;
    if (rows && !recorder_add(rows, &play->now.live, play->steps, true, error)) {
        return false;
    }
    play->rows = NULL;
    return !rows || recorder_commit(rows, error);
}

void app_destroy(app *unwanted)
{
    if (!unwanted) {
        return;
    }
    recorder_abandon(unwanted->seen->play.rows);
    workshop_close(&unwanted->shop);
    textfield_free(&unwanted->field);
    viewer_destroy(unwanted->seen);
    free(unwanted);
}

/* Another scene may bring another rate. */
static int64_t last_step(const app *state)
{
    const double steps = state->closing_time * state->seen->play.now.plan.rate;
    return isfinite(steps) ? llround(steps) : INT64_MAX;
}

static bool simulate(app *state, double seconds, double budget, roller_error *error)
{
    game *play = &state->seen->play;
    input_steer(state);
    if (!state->paused) {
        state->wants_redraw = true;
        return pace_advance(&state->tempo, play, seconds, budget, last_step(state), error);
    }
    for (; state->single_steps > 0 && play->steps < last_step(state); state->single_steps--) {
        play->before.count = 0;
        if (!game_step(play, error)) {
            return false;
        }
    }
    return true;
}

bool app_advance(app *state, double seconds, double budget, roller_error *error)
{
    swap_poll(state, seconds);
    if (!simulate(state, seconds, budget, error)) {
        return false;
    }
    if (state->news.seconds_left > 0) {
        state->news.seconds_left -= seconds;
        state->wants_redraw |= state->news.seconds_left <= 0;
    }
    if (state->wants_redraw || state->gliding) {
        state->gliding = viewer_update(state->seen, seconds);
        state->wants_redraw = true;
    }
    state->wants_quit |= state->seen->play.steps >= last_step(state);
    return true;
}

void app_announce(app *state, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state->news.text, sizeof state->news.text, format, arguments);
    va_end(arguments);
    state->news.trouble = false;
    state->news.seconds_left = NOTICE_SECONDS + 0.03 * (double)strlen(state->news.text);
    state->wants_redraw = true;
}

void app_complain(app *state, const roller_error *error)
{
    app_announce(state, "%.*s", (int)strcspn(error->message, "\n"), error->message);
    state->news.trouble = true;
    state->news.seconds_left = TROUBLE_SECONDS;
}

void app_finish_saving(app *state, output *file, bool written, roller_error *error)
{
    if (written) {
        app_announce(state, "Saved %s", output_path(file));
    } else {
        output_abandon(file);
    }
    if (!written || !output_commit(file, error)) {
        app_complain(state, error);
    }
}
