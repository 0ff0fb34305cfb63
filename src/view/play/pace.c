#include "view/play/pace.h"

#include "system/machine.h"

/* After a longer stall the ball would seem to jump, so the rest is not made up for. */
static const double LONGEST_FRAME_SECONDS = 0.25;
static const double AVERAGING_SECONDS = 1;

bool pace_advance(pace *tempo, game *play, double seconds, double budget, int64_t last,
                  roller_error *error)
{
    const double steps_a_second = tempo->speed * play->now.plan.rate;
    tempo->owed += lesser(seconds, LONGEST_FRAME_SECONDS) * steps_a_second;
    const int64_t due = (int64_t)lesser(tempo->owed, (double)(last - play->steps));
    tempo->owed -= floor(tempo->owed);

    const double deadline = machine_seconds() + budget;
    int64_t taken = 0;
    for (; taken < due && (taken == 0 || machine_seconds() < deadline); taken++) {
        play->before.count = 0;
        if (taken == due - 1) {
            game_remember_poses(play);
        }
        if (!game_step(play, error)) {
            return false;
        }
    }
    play->blend = tempo->owed;

    if (seconds > 0) {
        const double lost =
            (double)(due - taken) / steps_a_second + greater(seconds - LONGEST_FRAME_SECONDS, 0);
        const double weight = lesser(seconds, LONGEST_FRAME_SECONDS) / AVERAGING_SECONDS;
        tempo->kept += weight * (greater(1 - lost / seconds, 0) - tempo->kept);
    }
    return true;
}
