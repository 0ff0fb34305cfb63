#include "view/play/gauge.h"

#include "surface/surface.h"
#include "system/machine.h"

/* One step's travel would be too short to see. */
static const double LOOK_AHEAD_SECONDS = 0.4;
/* A sphere as large as the ball would stop at once, on the ground that the ball rolls on. */
static const double SPHERE_SHARE = 0.9;
/* A batch of casts lasts at least this long, which is far above the clock's grain. */
static const double BATCH_SECONDS = 20e-6;

static void keep_box(const octree_box *box, void *user)
{
    gauge *result = user;
    if (result->box_count < GAUGE_MOST_BOXES) {
        result->boxes[result->box_count++] = *box;
    }
}

/* A radius of 0 casts a ray. */
static bool cast(const octree_search *search, const roller_ray *ray, float radius, roller_hit *hit)
{
    return radius > 0 ? octree_cast_sphere(search, ray, radius, hit)
                      : octree_cast_ray(search, ray, hit);
}

/* Doubles the batch until it is long enough to time. The shorter ones warm the caches. */
static double time_casts(const octree_search *search, const roller_ray *rays, float radius)
{
    double best = HUGE_VAL;
    double spent = 0;
    for (int batch = GAUGE_CASTS; spent < BATCH_SECONDS; batch *= 2) {
        const double start = machine_seconds();
        for (int i = 0; i < batch; i++) {
            roller_hit hit;
            cast(search, &rays[i % GAUGE_CASTS], radius, &hit);
        }
        spent = machine_seconds() - start;
        best = spent > 0 ? lesser(best, spent / batch) : best;
    }
    return best;
}

void gauge_measure(gauge *result, const roller_surface *surface, const roller_world_def *world,
                   const roller_ball_state *ball)
{
    const v3 down = v3_unit_or(world->gravity, (v3){0, 0, -1});
    const roller_box bounds = surface->mesh->bounds;
    const double ahead = ball->radius + LOOK_AHEAD_SECONDS * v3_length(ball->velocity);
    const double below =
        v3_distance(ball->position, bounds.min) + v3_distance(bounds.min, bounds.max);
    result->casts[GAUGE_AHEAD] = (gauge_cast){v3_unit_or(ball->velocity, down), ahead, -1};
    result->casts[GAUGE_DOWN] = (gauge_cast){down, below, -1};
    result->box_count = 0;

    const float radius =
        world->cast == ROLLER_CAST_SPHERE ? (float)(SPHERE_SHARE * ball->radius) : 0;
    octree_trace trace = {.visit = keep_box, .user = result};
    octree_search search = {surface->octree, world->search == ROLLER_SEARCH_LINEAR, &trace};
    roller_ray rays[GAUGE_CASTS];
    for (int i = 0; i < GAUGE_CASTS; i++) {
        gauge_cast *made = &result->casts[i];
        rays[i] = surface_ray(surface, ball->position, made->direction, made->length);
        roller_hit hit;
        if (cast(&search, &rays[i], radius, &hit)) {
            made->length = (double)hit.distance;
            made->triangle = hit.triangle;
        }
    }
    result->triangles_tested = (double)trace.triangles_tested / GAUGE_CASTS;
    search.trace = NULL;
    result->seconds = time_casts(&search, rays, radius);
}
