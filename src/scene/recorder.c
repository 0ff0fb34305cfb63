#include "scene/recorder.h"

#include "base/error.h"
#include "system/output.h"
#include "system/terminal.h"

#include <string.h>
#include <unistd.h>

enum { NUMBERS_IN_A_ROW = 16, LONGEST_STATE = 16 };

/* As a share of the interval: a change this small is only the rounding of 1/60 or 0.1. */
static const double UNNOTICED_CHANGE = 1e-9;

struct recorder {
    output *file;
    double rate;
    int64_t steps_between_rows;
    int64_t last_written; /* a step, or -1 */
};

int64_t scene_step_count(const scene *plan)
{
    return llround(plan->time * plan->rate);
}

static int64_t steps_between_rows(const scene *plan)
{
    const double wanted = plan->every * plan->rate;
    const double steps = greater(round(wanted), 1);
    if (wanted > 0 && fabs(steps - wanted) > UNNOTICED_CHANGE * steps) {
        terminal_note("every: %g s is rounded to %g s, which is %.0f step%s at a rate of %g",
                      plan->every, steps / plan->rate, steps, steps == 1 ? "" : "s", plan->rate);
    }
    return (int64_t)steps;
}

recorder *recorder_open(const scene *plan, const char *path, roller_error *error)
{
    recorder *rows = malloc(sizeof *rows);
    if (rows == NULL) {
        (void)fail_memory(error);
        return NULL;
    }
    output *file = output_open(path, error);
    if (file == NULL) {
        free(rows);
        return NULL;
    }
    *rows = (recorder){file, plan->rate, steps_between_rows(plan), .last_written = -1};
    fputs("t,ball,x,y,z,vx,vy,vz,wx,wy,wz,qw,qx,qy,qz,energy,state\n", output_stream(file));
    return rows;
}

const char *motion_name(roller_motion motion)
{
    static const char *const names[] = {[ROLLER_FLYING] = "flying",
                                        [ROLLER_SLIDING] = "sliding",
                                        [ROLLER_ROLLING] = "rolling",
                                        [ROLLER_RESTING] = "resting"};
    return names[motion];
}

static void write_row(double time, roller_ball_id id, const roller_ball_state *ball, FILE *stream)
{
    const v3 c = ball->position;
    const v3 v = ball->velocity;
    const v3 w = ball->spin;
    const roller_quat q = ball->orientation;
    const double energy =
        ball->potential_energy + ball->translational_energy + ball->rotational_energy;
    const double numbers[NUMBERS_IN_A_ROW] = {time, id,  c.x, c.y, c.z, v.x, v.y, v.z,
                                              w.x,  w.y, w.z, q.w, q.x, q.y, q.z, energy};

    char row[NUMBERS_IN_A_ROW * NUMBER_TEXT_SIZE + LONGEST_STATE];
    char *end = row;
    for (int32_t i = 0; i < NUMBERS_IN_A_ROW; i++) {
        end += text_from_number(end, numbers[i]);
        *end++ = ',';
    }
    end = stpcpy(end, motion_name(ball->motion));
    *end++ = '\n';
    fwrite(row, 1, (size_t)(end - row), stream);
}

bool recorder_add(recorder *rows, const stage *live, int64_t steps, bool last, roller_error *error)
{
    if (steps == rows->last_written || (!last && steps % rows->steps_between_rows != 0)) {
        return true;
    }
    rows->last_written = steps;
    for (roller_ball_id id = 0; id < live->starts.count; id++) {
        const roller_ball_state ball = roller_world_ball_state(live->world, id);
        write_row((double)steps / rows->rate, id, &ball, output_stream(rows->file));
        if (!output_check(rows->file, error)) {
            return false;
        }
    }
    return true;
}

bool recorder_on_terminal(const recorder *rows)
{
    return isatty(fileno(output_stream(rows->file)));
}

bool recorder_commit(recorder *rows, roller_error *error)
{
    output *file = rows->file;
    free(rows);
    return output_commit(file, error);
}

void recorder_abandon(recorder *rows)
{
    if (rows != NULL) {
        output_abandon(rows->file);
        free(rows);
    }
}
