/* `roller sim`: the trajectory as CSV, with no window. */
#include "cli/commands.h"

#include "scene/recorder.h"
#include "system/machine.h"
#include "system/terminal.h"

/* A lone ball steps so quickly that reading the clock each time would slow it. */
enum { BALL_STEPS_BETWEEN_PROGRESS = 256 };

static bool simulate(const scene *plan, const stage *live, recorder *rows, roller_error *error)
{
    const int64_t total = scene_step_count(plan);
    const int64_t steps_between_progress = 1 + BALL_STEPS_BETWEEN_PROGRESS / live->starts.count;
    const bool shows_progress = !recorder_on_terminal(rows);
    progress job = {.label = "simulating"};
    int64_t steps = 0;
    bool good = true;
    while (good && steps < total && !machine_interrupted()) {
        good = recorder_add(rows, live, steps, false, error) &&
               roller_world_step(live->world, 1 / plan->rate, error);
        if (++steps % steps_between_progress == 0 && shows_progress) {
            terminal_progress(&job, (double)steps / (double)total);
        }
    }
    terminal_progress_end(&job);
    if (good && steps < total) {
        terminal_note("interrupted at t = %g: the rows so far are kept",
                      (double)steps / plan->rate);
    }
    return good && recorder_add(rows, live, steps, true, error);
}

static bool record(const scene *plan, const stage *live, const char *path, roller_error *error)
{
    machine_catch_interrupts();
    recorder *rows = recorder_open(plan, path, error);
    if (rows == NULL || !simulate(plan, live, rows, error)) {
        recorder_abandon(rows);
        return false;
    }
    return recorder_commit(rows, error);
}

bool command_sim(const invocation *call, roller_error *error)
{
    scene plan;
    if (!command_load_scene(&plan, call, error)) {
        return false;
    }
    stage live;
    bool done = stage_build(&live, &plan, error);
    if (done) {
        stage_print_notes(&live);
        done = record(&plan, &live, call->extras[EXTRA_OUTPUT], error);
        stage_free(&live);
    }
    scene_free(&plan);
    return done;
}
