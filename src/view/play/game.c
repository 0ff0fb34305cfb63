#include "view/play/game.h"

#include "base/error.h"
#include "surface/placement.h"
#include "surface/surface.h"
#include "system/machine.h"

#include <cglm/cglm.h>

/* Counted in steps, not frames, so that the frame rate never changes the motion. */
enum { STEPS_BETWEEN_ROLL_CALLS = 24 };

static void frame_level(level *made, const ball_defs *balls)
{
    made->frame =
        framing_choose(made->live.surface, balls, made->steered, made->plan.world.gravity);
}

bool level_build(level *made, roller_error *error)
{
    if (!stage_build(&made->live, &made->plan, error)) {
        made->live = (stage){0};
        return false;
    }
    const ball_defs *starts = &made->live.starts;
    made->steered = 0;
    for (int32_t i = starts->count - 1; i >= 0; i--) {
        made->steered = starts->items[i].fixed ? made->steered : i;
    }
    frame_level(made, starts);
    return true;
}

void level_free(level *unwanted)
{
    stage_free(&unwanted->live);
    scene_free(&unwanted->plan);
    *unwanted = (level){0};
}

/* A few balls each get a trail. In a crowd only the steered one does. */
static void start_trails(game *play)
{
    history *past = &play->past;
    const ball_defs *starts = &play->now.live.starts;
    past->trails[0] = (trail){play->now.steered, past->count};
    past->trail_count = 1;
    for (int32_t i = play->now.steered + 1; i < starts->count; i++) {
        if (starts->items[i].fixed) {
            continue;
        }
        if (past->trail_count == HISTORY_TRAILS) {
            past->trail_count = 1;
            break;
        }
        past->trails[past->trail_count++] = (trail){i, past->count};
    }
}

static void begin(game *play)
{
    play->revision++;
    play->before.count = 0;
    play->hand.pushing = false;
    start_trails(play);
    game_gauge(play);
}

void game_enter(game *play, level *next)
{
    if (play->rows) {
        next->plan.rate = play->now.plan.rate; /* a recording counts time in steps of one length */
    } else if (play->steps > 0) {
        play->steps = llround(game_seconds(play) * next->plan.rate);
    }
    level_free(&play->now);
    play->now = *next;
    *next = (level){0};
    play->own_balls = play->now.live.starts.count;
    play->past.count = 0;
    begin(play);
}

void game_free(game *play)
{
    level_free(&play->now);
    array_free(&play->before);
}

double game_seconds(const game *play)
{
    return (double)play->steps / play->now.plan.rate;
}

static bool put_ball(game *play, roller_ball_id ball, const roller_ball_def *as,
                     roller_error *error)
{
    if (!roller_world_move_ball(play->now.live.world, ball, as->position, as->velocity, as->spin,
                                error)) {
        return false;
    }
    for (int32_t i = 0; i < play->past.trail_count; i++) {
        if (play->past.trails[i].ball == ball) {
            play->past.trails[i].since = play->past.count;
        }
    }
    play->before.count = 0;
    return true;
}

/* Well clear of the surface's bounds, leaving, and with no gravity to bring it back. */
static bool has_fallen(const level *now, const roller_ball_state *ball)
{
    const roller_box bounds = now->live.surface->mesh->bounds;
    const double far = width_of(bounds) / 2;
    const v3 away = v3_sub(ball->position, v3_min(v3_max(ball->position, bounds.min), bounds.max));
    const v3 gravity = now->plan.world.gravity;
    const double beyond =
        v3_length2(gravity) > 0 ? v3_dot(away, v3_unit_or(gravity, gravity)) : v3_length(away) / 4;
    return beyond > far + 4 * ball->radius && v3_dot(away, ball->velocity) > 0;
}

static bool return_fallen(game *play, roller_error *error)
{
    const stage *live = &play->now.live;
    for (int32_t i = 0; i < live->starts.count; i++) {
        const roller_ball_state ball = roller_world_ball_state(live->world, i);
        if (has_fallen(&play->now, &ball) && !put_ball(play, i, &live->starts.items[i], error)) {
            return false;
        }
    }
    return true;
}

/* Adds the moments that the last step passed. */
static void write_history(game *play)
{
    history *past = &play->past;
    level *now = &play->now;
    const double per_step = HISTORY_RATE / now->plan.rate;
    const double due =
        floor((double)play->steps * per_step) - floor((double)(play->steps - 1) * per_step);
    if (due < 1) {
        return;
    }
    const roller_ball_state ball = roller_world_ball_state(now->live.world, now->steered);
    moment present = {
        .energies = {ball.potential_energy, ball.translational_energy, ball.rotational_energy},
        .cast_seconds = play->casts.seconds,
        .triangles_tested = play->casts.triangles_tested};
    for (int32_t i = 0; i < past->trail_count; i++) {
        present.places[i] = roller_world_ball_state(now->live.world, past->trails[i].ball).position;
    }
    for (int i = 0; i < lesser(due, HISTORY_LENGTH); i++) {
        past->ring[past->count++ % HISTORY_LENGTH] = present;
    }
    play->revision += framing_admit(&now->frame, now->live.surface, ball.position, ball.radius);
}

bool game_step(game *play, roller_error *error)
{
    const level *now = &play->now;
    if (!steering_apply(&play->hand, &now->plan, &now->live, now->steered, error) ||
        !roller_world_step(now->live.world, 1 / now->plan.rate, error)) {
        return false;
    }
    play->steps++;
    write_history(play);
    const bool roll_call = play->returns_fallen && play->steps % STEPS_BETWEEN_ROLL_CALLS == 0;
    return (!play->rows || recorder_add(play->rows, &now->live, play->steps, false, error)) &&
           (!roll_call || return_fallen(play, error));
}

void game_remember_poses(game *play)
{
    const stage *live = &play->now.live;
    if (!array_resize(&play->before, live->starts.count)) {
        play->before.count = 0; /* the picture then shows whole steps */
    }
    for (int32_t i = 0; i < play->before.count; i++) {
        const roller_ball_state ball = roller_world_ball_state(live->world, i);
        play->before.items[i] = (pose){ball.position, ball.orientation};
    }
}

pose game_pose(const game *play, roller_ball_id ball)
{
    const roller_ball_state state = roller_world_ball_state(play->now.live.world, ball);
    if (ball >= play->before.count) {
        return (pose){state.position, state.orientation};
    }
    const pose *before = &play->before.items[ball];
    const roller_quat a = before->orientation;
    const roller_quat b = state.orientation;
    versor turned;
    glm_quat_nlerp((versor){(float)a.x, (float)a.y, (float)a.z, (float)a.w},
                   (versor){(float)b.x, (float)b.y, (float)b.z, (float)b.w}, (float)play->blend,
                   turned);
    return (pose){v3_lerp(before->position, state.position, play->blend),
                  {(double)turned[3], (double)turned[0], (double)turned[1], (double)turned[2]}};
}

void game_gauge(game *play)
{
    const level *now = &play->now;
    roller_ball_state ball = roller_world_ball_state(now->live.world, now->steered);
    ball.position = game_steered_centre(play);
    gauge_measure(&play->casts, now->live.surface, &now->plan.world, &ball);
}

/* Adds balls[from] to balls[to - 1], which get those ids. Adds all or none. */
static bool add_balls(roller_world *world, const roller_ball_def *balls, int32_t from, int32_t to,
                      roller_error *error)
{
    for (int32_t i = from; i < to; i++) {
        if (roller_world_add_ball(world, &balls[i], error) < 0) {
            while (i-- > from) {
                roller_world_remove_ball(world, i);
            }
            return false;
        }
    }
    return true;
}

static roller_world_def world_def(const scene *plan)
{
    roller_world_def def = plan->world;
    machine_use_threads(&def, plan->threads);
    return def;
}

bool game_restart(game *play, roller_error *error)
{
    stage *live = &play->now.live;
    const roller_world_def def = world_def(&play->now.plan);
    roller_world *fresh = roller_world_create(live->surface, &def, error);
    if (!fresh || !add_balls(fresh, live->starts.items, 0, play->own_balls, error)) {
        roller_world_destroy(fresh);
        return false;
    }
    roller_world_destroy(live->world);
    live->world = fresh;
    live->starts.count = play->own_balls;
    frame_level(&play->now, &live->starts);
    begin(play);
    return true;
}

bool game_add_balls(game *play, int32_t count, roller_error *error)
{
    level *now = &play->now;
    ball_defs *starts = &now->live.starts;
    const int32_t present = starts->count;
    const int32_t wanted = present + count;
    if (wanted > ROLLER_MAX_BALLS) {
        return fail_input(error, "the limit is %d balls", ROLLER_MAX_BALLS);
    }
    roller_ball_def *balls = malloc((size_t)wanted * sizeof *balls);
    if (!balls || !array_reserve(starts, wanted)) {
        free(balls);
        return fail_memory(error);
    }
    /* The balls as they are now, the steered one first, since that is the one to be copied. */
    for (int32_t i = 0; i < present; i++) {
        const int32_t id = (i + now->steered) % present;
        balls[i] = starts->items[id];
        balls[i].position = roller_world_ball_state(now->live.world, id).position;
        balls[i].velocity = balls[i].spin = (v3){0};
    }
    const uint64_t seed = now->plan.seed + (uint64_t)present;
    const bool added = surface_scatter(now->live.surface, balls, present, wanted, seed, error) &&
                       add_balls(now->live.world, balls, present, wanted, error);
    for (int32_t i = present; added && i < wanted; i++) {
        const roller_ball_def *ball = &balls[i];
        starts->items[starts->count++] = *ball;
        play->revision +=
            framing_admit(&now->frame, now->live.surface, ball->position, ball->radius);
    }
    free(balls);
    return added;
}

bool game_drop_ball(game *play, const sighting *spot, roller_error *error)
{
    const level *now = &play->now;
    const roller_surface *surface = now->live.surface;
    const double radius = game_steered_radius(play);
    /* The ball keeps to its side, and falls from as high as there is room for. */
    const v3 normal = v3_scale(spot->normal, spot->ball_side ? 1 : -1);
    const v3 touching = v3_add_scaled(spot->point, radius, normal);
    const v3 up = v3_unit_or(v3_scale(now->plan.world.gravity, -1), normal);
    const roller_ray ray = surface_ray(surface, touching, up, 4 * radius);
    roller_hit roof;
    const double room = roller_octree_cast_ray(surface->octree, &ray, &roof)
                            ? greater((double)roof.distance - 2 * radius, 0)
                            : 3 * radius;
    const roller_ball_def dropped = {.position = v3_add_scaled(touching, room, up)};
    return put_ball(play, now->steered, &dropped, error);
}

bool game_set_method(game *play, roller_cast cast, roller_search search, roller_error *error)
{
    scene *plan = &play->now.plan;
    roller_world_def def = world_def(plan);
    def.cast = cast;
    def.search = search;
    if (!roller_world_configure(play->now.live.world, &def, error)) {
        return false;
    }
    plan->world.cast = cast;
    plan->world.search = search;
    return true;
}
