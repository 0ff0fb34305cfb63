#include "view/controls/workshop.h"

#include "base/error.h"
#include "surface/surface.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct workshop_job {
    order work;
    pthread_t thread;
    bool adapt, threaded;
    /* Set by the thread when it is done, and by the workshop when it closes. Whichever comes
     * second frees the job. */
    atomic_bool released;
} job;

static void job_free(job *unwanted)
{
    if (unwanted) {
        level_free(&unwanted->work.made);
        free(unwanted);
    }
}

/* Whether a ball that starts here is over the surface, and not far over it. */
static bool start_suits(const level *made, v3 centre)
{
    const roller_surface *surface = made->live.surface;
    const double far = width_of(surface->mesh->domain);
    const bool height = roller_equation_get_kind(surface->equation) == ROLLER_HEIGHT_FIELD;
    const v3 down = {0, 0, -1};
    const roller_ray ray = surface_ray(
        surface, centre, height ? down : v3_unit_or(made->plan.world.gravity, down), far);
    roller_hit hit;
    return roller_octree_cast_ray(surface->octree, &ray, &hit);
}

void ball_start_afresh(scene_ball *ball, start_kind start)
{
    ball->start = start;
    ball->def.velocity = ball->def.spin = (v3){0};
    ball->roll = false;
}

static bool is_astray(const level *made, const scene_ball *ball)
{
    return ball->start == START_AT && !ball->def.fixed && !start_suits(made, ball->def.position);
}

bool level_starts_over_surface(const level *made)
{
    for (int32_t i = 0; i < made->plan.balls.count; i++) {
        if (is_astray(made, &made->plan.balls.items[i])) {
            return false;
        }
    }
    return true;
}

/* Returns whether any start had to change. */
static bool mend_starts(level *made)
{
    bool mended = false;
    for (int32_t i = 0; i < made->plan.balls.count; i++) {
        scene_ball *ball = &made->plan.balls.items[i];
        if (is_astray(made, ball)) {
            ball_start_afresh(ball, i == made->steered ? START_DEFAULT : START_OVER);
            mended = true;
        }
    }
    return mended;
}

/* The starts were chosen for another surface, so they give way where they must. */
static bool build_adapting(level *made, roller_error *error)
{
    bool built = level_build(made, error);
    if (built && mend_starts(made)) {
        stage_free(&made->live);
        built = level_build(made, error);
    }
    if (built || error->status != ROLLER_BAD_INPUT) {
        return built;
    }
    bool placed = false;
    for (int32_t i = 0; i < made->plan.balls.count; i++) {
        scene_ball *ball = &made->plan.balls.items[i];
        if (ball->start != START_DEFAULT && !(ball->def.fixed && ball->start == START_AT)) {
            ball_start_afresh(ball, START_DEFAULT);
            placed = true;
        }
    }
    return placed && level_build(made, error);
}

static void *run(void *argument)
{
    job *own = argument;
    order *work = &own->work;
    work->built = (own->adapt ? build_adapting : level_build)(&work->made, &work->error);
    if (atomic_exchange(&own->released, true)) {
        job_free(own);
    }
    return NULL;
}

static void start_next(workshop *shop)
{
    if (shop->running || !shop->waiting) {
        return;
    }
    job *next = shop->running = shop->waiting;
    shop->waiting = NULL;
    next->threaded = pthread_create(&next->thread, NULL, run, next) == 0;
    if (!next->threaded) {
        run(next); /* better a pause than no surface */
    }
}

bool workshop_order(workshop *shop, order_kind kind, scene *plan, bool adapt, roller_error *error)
{
    job *next = calloc(1, sizeof *next);
    if (!next) {
        scene_free(plan);
        return fail_memory(error);
    }
    next->work = (order){.kind = kind, .made.plan = *plan};
    next->adapt = adapt;
    job_free(shop->waiting);
    shop->waiting = next;
    start_next(shop);
    return true;
}

bool workshop_collect(workshop *shop, order *finished)
{
    job *done = shop->running;
    if (!done || !atomic_load(&done->released)) {
        return false;
    }
    if (done->threaded) {
        pthread_join(done->thread, NULL);
    }
    *finished = done->work;
    free(done);
    shop->running = NULL;
    start_next(shop);
    return true;
}

bool workshop_replacing(const workshop *shop)
{
    return (shop->running && shop->running->work.kind != ORDER_TUNING) ||
           (shop->waiting && shop->waiting->work.kind != ORDER_TUNING);
}

void workshop_close(workshop *shop)
{
    job *running = shop->running;
    if (running && running->threaded) {
        pthread_detach(running->thread);
    }
    if (running && atomic_exchange(&running->released, true)) {
        job_free(running);
    }
    job_free(shop->waiting);
    *shop = (workshop){0};
}
