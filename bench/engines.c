/* roller beside ODE on the valley: speed, and accuracy. Both start from the same balls, and take
 * turns through the same seconds of motion, on one thread. */
#include "../tests/physics/truth.h"
#include "base/array.h"
#include "base/random.h"
#include "engines/ode.h"
#include "engines/scaling.h"
#include "surface/placement.h"
#include "system/machine.h"

#include <stdio.h>
#include <string.h>

typedef struct contest {
    const char *name;
    int32_t count;
    bool collide;
    double seconds;
    int32_t repeats;
} contest;

/* The lone ball runs for a short while many times over, since ODE's would slow to a crawl. */
static const contest CONTESTS[] = {
    {"one", 1, false, 10, 100},
    {"apart", 1000, false, 3, 1},
    {"colliding", 2000, true, 4, 1},
};

enum { TURNS = 10, MOST_BALLS = 2000 };

typedef struct timing {
    double roller, ode[2]; /* seconds; ODE's by solver */
} timing;

static void choose_balls(const contest *which, const rig *made, roller_ball_def *balls)
{
    roller_error error;
    dice random = {1};
    balls[0] = rig_ball_on(made, 2, 1, which->collide ? 0.15 : 0.5, (v3){0, 0, 0});
    if (which->collide) {
        rig_require(surface_scatter(made->surface, balls, 1, which->count, 1, &error), &error);
        return;
    }
    for (int32_t i = 1; i < which->count; i++) {
        const v3 at = dice_point(&random, (roller_box){{-6, -8, 0}, {4, 8, 0}});
        balls[i] = rig_ball_on(made, at.x, at.y, 0.5, (v3){0, 0, 0});
    }
}

static double time_peer(peer *engine, long steps)
{
    const double start = machine_seconds();
    for (long i = 0; i < steps; i++) {
        peer_step(engine, 1 / RATE);
    }
    return machine_seconds() - start;
}

static void race(const contest *which, timing *total)
{
    static roller_ball_def balls[MOST_BALLS];
    rig made = rig_make((rig_def){.equation = VALLEY, .apart = !which->collide});
    choose_balls(which, &made, balls);
    for (int32_t i = 0; i < which->count; i++) {
        rig_add(&made, balls[i]);
    }
    const roller_mesh *mesh = roller_surface_mesh(made.surface);
    /* The direct solver's time grows with the cube of a heap's contacts. */
    peer *direct =
        which->collide ? NULL : peer_create(mesh, balls, which->count, false, PEER_DIRECT);
    peer *iterative = peer_create(mesh, balls, which->count, which->collide, PEER_ITERATIVE);
    const long steps = lround(which->seconds * RATE / TURNS);
    for (int32_t turn = 0; turn < TURNS; turn++) {
        const double start = machine_seconds();
        rig_run(&made, (double)steps / RATE);
        total->roller += machine_seconds() - start;
        total->ode[PEER_DIRECT] += direct != NULL ? time_peer(direct, steps) : HUGE_VAL;
        total->ode[PEER_ITERATIVE] += time_peer(iterative, steps);
    }
    for (int32_t i = 0; i < which->count; i++) {
        rig_require(rig_state(&made, i).motion != ROLLER_RESTING,
                    &(roller_error){.message = "a ball fell asleep, which would flatter roller"});
    }
    if (direct != NULL) {
        peer_destroy(direct);
    }
    peer_destroy(iterative);
    rig_free(&made);
}

static void report_speed(const contest *which, bool csv)
{
    timing total = {0, {0, 0}};
    for (int32_t i = 0; i < which->repeats; i++) {
        race(which, &total);
    }
    const double scale = 1e9 / (which->seconds * RATE * which->count * which->repeats);
    const double ours = scale * total.roller;
    const double theirs = scale * lesser(total.ode[PEER_DIRECT], total.ode[PEER_ITERATIVE]);
    if (csv) {
        printf("%s,roller,%.1f\n%s,ode,%.1f\n", which->name, ours, which->name, theirs);
    } else {
        printf("  %-10s %6d %8.0f %8.0f %7.2f\n", which->name, which->count, ours, theirs,
               theirs / ours);
    }
}

static void report_accuracy(void)
{
    rig made = rig_make((rig_def){.equation = VALLEY});
    const roller_ball_def ball = rig_ball_on(&made, 2, 1, 0.5, (v3){0, 0, 0});
    rig_add(&made, ball);
    peer *engine = peer_create(roller_surface_mesh(made.surface), &ball, 1, false, PEER_DIRECT);
    truth motion = truth_start(&made, ball);
    double kinetic;
    const double energy = peer_energy(engine, 0, &kinetic);
    double errors[2] = {0, 0};
    double peak = 0;
    for (int32_t tenth = 1; tenth <= 600; tenth++) {
        rig_run(&made, 0.1);
        time_peer(engine, lround(RATE / 10));
        peak = greater(peak, kinetic_energy(rig_state(&made, 0)));
        if (tenth <= 100) {
            truth_run(&motion, 0.1);
            const v3 centre = truth_centre(&motion);
            errors[0] = greater(errors[0], v3_distance(rig_state(&made, 0).position, centre));
            errors[1] = greater(errors[1], v3_distance(peer_position(engine, 0), centre));
        }
    }
    printf("\nAccuracy, from rest on (2, 1)                  %8s %8s\n", "roller", "ODE");
    printf("  worst error in 10 s, mm                      %8.3g %8.3g\n", 1000 * errors[0],
           1000 * errors[1]);
    printf("  energy lost in 60 s, %% of the peak kinetic   %8.2g %8.3g\n",
           100 * (energy - total_energy(rig_state(&made, 0))) / peak,
           100 * (energy - peer_energy(engine, 0, &kinetic)) / peak);
    peer_destroy(engine);
    rig_free(&made);
}

int main(int count, char **words)
{
    const bool csv = count == 2 && strcmp(words[1], "--csv") == 0;
    if (count > 1 && !csv) {
        fputs("usage: engines [--csv]\n", stderr);
        return 2;
    }
    if (csv) {
        puts("case,engine,ns_per_ball_step");
    } else {
        puts("Nanoseconds a ball-step on the valley: 5,000 triangles, 240 Hz, one thread");
        printf("  %-10s %6s %8s %8s %7s\n", "case", "balls", "roller", "ODE", "ratio");
    }
    for (int32_t i = 0; i < COUNT_OF(CONTESTS); i++) {
        report_speed(&CONTESTS[i], csv);
    }
    if (!csv) {
        report_accuracy();
        scaling_report();
    }
    return 0;
}
