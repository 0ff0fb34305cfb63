/* Making a scene real: its surface, its world and the start of each ball. */
#include "scene/scene.h"

#include "base/error.h"
#include "surface/placement.h"
#include "surface/surface.h"
#include "system/machine.h"
#include "system/terminal.h"

static bool build_surface(stage *built, const scene *plan, roller_error *error)
{
    roller_equation *equation = scene_compile(plan, error);
    if (equation == NULL) {
        return false;
    }
    roller_surface_def def = roller_surface_default_def();
    def.equation = equation;
    def.mesh = scene_mesh_def(plan);
    def.edge = plan->edge;
    built->surface = roller_surface_create(&def, error);
    roller_equation_destroy(equation);
    return built->surface != NULL;
}

static bool find_centre(const roller_surface *surface, const scene_ball *ball, v3 *centre,
                        roller_error *error)
{
    const double radius = ball->def.radius;
    const v3 point = ball->def.position;
    if (ball->start == START_DEFAULT) {
        return surface_default_start(surface, radius, centre, error);
    }
    roller_placement place = {.centre = point};
    const bool found =
        ball->start == START_AT ||
        (ball->start == START_OVER
             ? roller_surface_place_over(surface, point.x, point.y, radius, &place, error)
             : roller_surface_place_near(surface, point, radius, &place, error));
    *centre = place.centre;
    return found;
}

static bool start_ball(stage *built, const scene_ball *ball, roller_error *error)
{
    roller_ball_def def = ball->def;
    if (!find_centre(built->surface, ball, &def.position, error)) {
        return false;
    }
    if (def.fixed) {
        if (v3_largest(def.velocity) > 0 || v3_largest(def.spin) > 0) {
            built->warning = "a fixed ball never moves, so its velocity and spin have no effect";
        }
        def.velocity = def.spin = (v3){0};
    } else if (ball->roll && !surface_rolling_spin(built->surface, def.position, def.radius,
                                                   def.velocity, &def.spin, error)) {
        return false;
    }
    return array_push(&built->starts, def) || fail_memory(error);
}

/* Says which ball the message is about, where there is a choice. */
static bool fail_ball(const scene *plan, int32_t index, roller_error *error)
{
    if (error != NULL && error->status == ROLLER_BAD_INPUT && index < plan->balls.count &&
        plan->balls.items[index].name != NULL) {
        error_set(error, ROLLER_BAD_INPUT, "[ball %.60s]: %s", plan->balls.items[index].name,
                  error->message);
    }
    return false;
}

static bool choose_starts(stage *built, const scene *plan, roller_error *error)
{
    const int32_t listed = plan->balls.count;
    for (int32_t i = 0; i < listed; i++) {
        if (!start_ball(built, &plan->balls.items[i], error)) {
            return fail_ball(plan, i, error);
        }
    }
    if (plan->ball_count <= listed) {
        if (plan->ball_count > 1 && plan->ball_count < listed) {
            built->warning = "balls has no effect: the scene already lists more than that";
        }
        return true;
    }
    return (array_resize(&built->starts, plan->ball_count) || fail_memory(error)) &&
           surface_scatter(built->surface, built->starts.items, listed, plan->ball_count,
                           plan->seed, error);
}

static bool build_world(stage *built, const scene *plan, roller_error *error)
{
    roller_world_def def = plan->world;
    machine_use_threads(&def, plan->threads);
    built->world = roller_world_create(built->surface, &def, error);
    for (int32_t i = 0; built->world != NULL && i < built->starts.count; i++) {
        if (roller_world_add_ball(built->world, &built->starts.items[i], error) < 0) {
            return fail_ball(plan, i, error);
        }
    }
    return built->world != NULL;
}

bool stage_build(stage *built, const scene *plan, roller_error *error)
{
    stage made = {.warning = plan->warning};
    if (!build_surface(&made, plan, error) || !choose_starts(&made, plan, error) ||
        !build_world(&made, plan, error)) {
        stage_free(&made);
        return false;
    }
    *built = made;
    return true;
}

void stage_free(stage *unwanted)
{
    roller_world_destroy(unwanted->world);
    roller_surface_destroy(unwanted->surface);
    array_free(&unwanted->starts);
    *unwanted = (stage){0};
}

void scene_print_notes(const roller_equation *equation, const roller_mesh *mesh)
{
    for (int32_t i = 0; roller_equation_note(equation, i) != NULL; i++) {
        terminal_note("%s", roller_equation_note(equation, i));
    }
    if (mesh != NULL && roller_mesh_warning(mesh) != NULL) {
        terminal_warning("%s", roller_mesh_warning(mesh));
    }
}

void stage_print_notes(const stage *built)
{
    scene_print_notes(built->surface->equation, built->surface->mesh);
    if (built->warning != NULL) {
        terminal_warning("%s", built->warning);
    }
}
