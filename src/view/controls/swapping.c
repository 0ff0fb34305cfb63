#include "view/controls/swapping.h"

#include "surface/surface.h"
#include "system/terminal.h"
#include "system/text.h"

#include <string.h>

static const double WATCH_SECONDS = 0.25;

bool request_sets(const view_request *request, const char *key)
{
    for (int32_t i = 0; i < request->setting_count; i++) {
        if (span_spells(span_of(request->settings[i].key), key)) {
            return true;
        }
    }
    return false;
}

static bool watching(const app *state)
{
    const char *source = state->request->source;
    return state->scene_index < 0 && source && text_ends_with(source, ".ini");
}

/* A file that is missing is being replaced, and will be back. */
static bool file_changed(app *state)
{
    const struct stat old = state->watched;
    struct stat found;
    if (!watching(state) || stat(state->request->source, &found) != 0) {
        return false;
    }
    /* An editor may empty the file just before it writes it. */
    state->watched = found.st_size > 0 ? found : old;
    return found.st_size > 0 && (found.st_ino != old.st_ino || found.st_size != old.st_size ||
                                 found.st_mtim.tv_sec != old.st_mtim.tv_sec ||
                                 found.st_mtim.tv_nsec != old.st_mtim.tv_nsec);
}

/* Sets up the sliders for a new surface, and passes on what there is to say about it. */
static void introduce(app *state)
{
    const level *now = &state->seen->play.now;
    state->knobs = sliders_for(now);
    state->mouse.slider = -1;
    stage_print_notes(&now->live);
    const char *warning = roller_mesh_warning(now->live.surface->mesh);
    const char *note = warning ? warning : roller_equation_note(now->live.surface->equation, 0);
    if (note) {
        app_announce(state, "%s", note);
    }
}

/* A scene with parameters opens with its sliders, if they leave room for the surface. */
static void offer_sliders(app *state)
{
    const double width = state->seen->width / viewer_scale(state->seen);
    state->sliders_shown =
        state->knobs.items[0].kind == SLIDER_PARAMETER && width > 4 * SLIDERS_WIDTH;
}

void swap_begin(app *state)
{
    const scene *plan = &state->seen->play.now.plan;
    state->own_index = -1;
    for (int32_t i = 0; plan->name && !plan->from_file && scene_builtin_name(i); i++) {
        state->own_index = strcmp(plan->name, scene_builtin_name(i)) == 0 ? i : state->own_index;
    }
    state->scene_index = state->own_index;
    file_changed(state);
    introduce(state);
    offer_sliders(state);
}

/* The command line's settings belong to the scene that it named. */
static void load(app *state, order_kind kind)
{
    const view_request *request = state->request;
    const bool own = state->scene_index == state->own_index;
    scene plan;
    roller_error error;
    if (!scene_load(&plan, own ? request->source : scene_builtin_name(state->scene_index),
                    request->settings, own ? request->setting_count : 0, &error)) {
        terminal_error(&error);
        app_complain(state, &error);
        return;
    }
    plan.threads = own ? plan.threads : state->seen->play.now.plan.threads;
    if (!workshop_order(&state->shop, kind, &plan, false, &error)) {
        app_complain(state, &error);
    }
}

void swap_to_neighbour(app *state, int32_t direction)
{
    const int32_t first = state->own_index < 0 ? -1 : 0;
    int32_t count = 1;
    while (scene_builtin_name(count)) {
        count++;
    }
    const int32_t ring = count - first;
    state->scene_index = first + (state->scene_index - first + direction + ring) % ring;
    state->cast_by_key = false;
    file_changed(state);
    load(state, ORDER_SCENE);
}

static bool user_chose(const app *state, const char *key)
{
    return watching(state) ||
           (state->scene_index == state->own_index && request_sets(state->request, key));
}

/* Drops what a scene chose for its own equation, and the user did not. */
static void adapt_to_equation(const app *state, roller_equation_kind kind, scene *plan)
{
    if (!user_chose(state, "cells")) {
        plan->mesh.cells = ROLLER_CELLS_AUTO;
    }
    if (!user_chose(state, "cast") && !state->cast_by_key) {
        plan->world.cast = ROLLER_CAST_SPHERE;
    }
    if (kind != roller_equation_get_kind(state->seen->play.now.live.surface->equation)) {
        if (!user_chose(state, "domain")) {
            plan->mesh.domain.min.z = -HUGE_VAL;
            plan->mesh.domain.max.z = HUGE_VAL;
        }
        scene_ball *first = &plan->balls.items[0];
        if (first->start == START_AT && !first->def.fixed) {
            ball_start_afresh(first, START_DEFAULT);
        }
    }
    free(plan->name);
    plan->name = NULL;
    plan->from_file = false;
}

static bool order_typed(app *state, roller_error *error)
{
    const scene *current = &state->seen->play.now.plan;
    roller_equation *equation = roller_equation_create(state->field.text, current->parameters.items,
                                                       current->parameters.count, error);
    if (!equation) {
        return false;
    }
    const roller_equation_kind kind = roller_equation_get_kind(equation);
    roller_equation_destroy(equation);

    scene plan;
    if (!scene_copy(&plan, current, error)) {
        return false;
    }
    if (!scene_set(&plan, "equation", state->field.text, error)) {
        scene_free(&plan);
        return false;
    }
    adapt_to_equation(state, kind, &plan);
    return workshop_order(&state->shop, ORDER_EQUATION, &plan, true, error);
}

void swap_to_typed(app *state)
{
    state->field_error = (roller_error){0};
    textfield_remember(&state->field, state->field.text);
    state->editing = !order_typed(state, &state->field_error);
    if (state->field_error.column > 0) {
        textfield_seek(&state->field, state->field_error.column);
    }
}

void swap_to_sliders(app *state)
{
    const level *now = &state->seen->play.now;
    scene plan;
    roller_error error;
    if (!scene_copy(&plan, &now->plan, &error)) {
        app_complain(state, &error);
        return;
    }
    sliders_apply(&state->knobs, now, &plan);
    /* A start that is off the surface already was meant to be. */
    if (!workshop_order(&state->shop, ORDER_TUNING, &plan, level_starts_over_surface(now),
                        &error)) {
        app_complain(state, &error);
    }
}

static void report_failure(app *state, const order *failed)
{
    if (failed->kind == ORDER_EQUATION && !state->editing) {
        textfield_open(&state->field, failed->made.plan.equation);
        state->field_error = failed->error;
        state->editing = true;
    } else {
        app_complain(state, &failed->error);
    }
}

static void enter(app *state, order *finished)
{
    viewer *seen = state->seen;
    const roller_world_def old = seen->play.now.plan.world;
    const roller_world_def next = finished->made.plan.world;
    game_enter(&seen->play, &finished->made);
    state->news.seconds_left = 0;
    roller_error error;
    if ((state->cast_by_key || state->search_by_key) &&
        !game_set_method(&seen->play, state->cast_by_key ? old.cast : next.cast,
                         state->search_by_key ? old.search : next.search, &error)) {
        app_complain(state, &error);
    }
    if (finished->kind == ORDER_RELOAD) {
        app_announce(state, "Reloaded %s", state->request->source);
    }
    if (finished->kind != ORDER_TUNING) {
        introduce(state);
    }
    if (finished->kind == ORDER_SCENE || finished->kind == ORDER_EQUATION) {
        viewer_home(seen);
    }
    if (finished->kind == ORDER_SCENE) {
        offer_sliders(state);
    }
}

void swap_poll(app *state, double seconds)
{
    state->seconds_to_watch -= seconds;
    if (state->seconds_to_watch <= 0) {
        state->seconds_to_watch = WATCH_SECONDS;
        if (file_changed(state)) {
            load(state, ORDER_RELOAD);
        }
    }
    state->wants_redraw |= state->shop.running != NULL;
    state->building_seconds = state->shop.running ? state->building_seconds + seconds : 0;
    order finished;
    if (workshop_collect(&state->shop, &finished)) {
        if (finished.built) {
            enter(state, &finished);
        } else {
            report_failure(state, &finished);
        }
        level_free(&finished.made);
    }
}

/* With the balls that were added. */
static void write_scene(const game *play, FILE *stream)
{
    const level *now = &play->now;
    scene saved = now->plan; /* shallow, and only read */
    if (now->live.starts.count > play->own_balls) {
        saved.ball_count = now->live.starts.count;
    }
    scene_write(&saved, stream);
}

void swap_save(app *state)
{
    roller_error error;
    output *file = output_open_new("roller-scene", "ini", &error);
    if (file) {
        write_scene(&state->seen->play, output_stream(file));
    }
    app_finish_saving(state, file, file != NULL, &error);
}
