#include "system/machine.h"

#include <omp.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

/* Some tools send one interrupt twice, to the process and to its group. A signal that comes this
 * many seconds after the first is a person who has run out of patience. */
enum { PATIENCE_SECONDS = 3 };

/* A loss of this long is a thread that was put aside, and working alone lasts this many times it.
 */
static const double STALL_SECONDS = 1e-3;
static const double SOLITUDE = 10;

static atomic_int first_signal;
static atomic_llong first_signal_time;

double machine_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A team is as slow as its slowest thread, and one that has to share its core can be very slow. So
 * when the team takes longer than the caller alone would have, the caller works alone for a while.
 */
static void run_in_parallel(roller_task *task, void *work, int32_t count, void *user)
{
    static _Thread_local double alone_until;
    const double start = machine_seconds();
    const int team = (int)(intptr_t)user;
    const bool together = start >= alone_until;
    double own = 0;
#pragma omp parallel num_threads(team) if (together)
    {
        const double began = machine_seconds();
#pragma omp for schedule(static) nowait
        for (int32_t index = 0; index < count; index++) {
            task(work, index);
        }
        if (omp_get_thread_num() == 0) {
            own = machine_seconds() - began;
        }
    }
    const double end = machine_seconds();
    const double lost = end - start - team * own;
    if (together && lost > STALL_SECONDS) {
        alone_until = end + SOLITUDE * lost;
    }
}

void machine_use_threads(roller_world_def *def, int32_t threads)
{
    const intptr_t team = threads > 0 ? threads : omp_get_max_threads();
    def->parallel_for = team > 1 ? run_in_parallel : NULL;
    def->user = (void *)team; /* NOLINT(performance-no-int-to-ptr): it is never followed */
}

static void on_interrupt(int number)
{
    const long long now = (long long)machine_seconds();
    if (first_signal == 0) {
        first_signal_time = now;
        first_signal = number;
    } else if (now - first_signal_time >= PATIENCE_SECONDS) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void machine_catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    /* Under nohup, a hang-up stays ignored. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
}

bool machine_interrupted(void)
{
    return first_signal != 0;
}

int machine_interrupt_signal(void)
{
    return first_signal;
}

void machine_survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
