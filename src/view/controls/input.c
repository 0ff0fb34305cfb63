#include "view/controls/input.h"

#include "base/error.h"
#include "system/text.h"
#include "view/controls/swapping.h"

#include <string.h>

enum { BALLS_TO_ADD = 100 };
static const double SLOWEST_SPEED = 1.0 / 16;
/* In units of the layout. A press that moves less than the first is a click. */
static const double CLICK_SLACK = 4, DRAG_FOR_A_RADIAN = 200;

static void paste(app *state)
{
    char *text = state->read_clipboard ? state->read_clipboard() : NULL;
    char *trimmed = text ? span_copy(span_trim(span_of(text))) : NULL;
    if (!trimmed) {
        app_announce(state, "There is no text to paste");
    } else if (!textfield_insert(&state->field, trimmed)) {
        (void)fail_input(&state->field_error, "the limit for an equation is 64 KiB");
    }
    free(trimmed);
    free(text);
}

static void edit(app *state, keystroke key)
{
    const size_t length = strlen(state->field.text);
    if (key == KEY_RETURN) {
        swap_to_typed(state);
    } else if (key == KEY_ESCAPE) {
        state->editing = false;
    } else if (key == KEY_CONTROL + 'v') {
        paste(state);
    } else {
        textfield_key(&state->field, key);
        /* The message stays while the text is mended, but its caret would point amiss. */
        if (strlen(state->field.text) != length || key == KEY_UP || key == KEY_DOWN) {
            state->field_error.column = 0;
        }
    }
}

static void open_field(app *state)
{
    textfield_open(&state->field, state->seen->play.now.plan.equation);
    state->field_error = (roller_error){0};
    state->editing = true;
    state->help_shown = false;
    memset(state->held, 0, sizeof state->held);
}

static bool swap_method(app *state, action deed, roller_error *error)
{
    game *play = &state->seen->play;
    const bool ray = (play->now.plan.world.cast == ROLLER_CAST_RAY) != (deed == ACTION_CAST);
    const bool linear =
        (play->now.plan.world.search == ROLLER_SEARCH_LINEAR) != (deed == ACTION_SEARCH);
    if (deed == ACTION_CAST) {
        state->cast_by_key = true;
        app_announce(state, ray ? "Casting rays" : "Casting spheres");
    } else {
        state->search_by_key = true;
        app_announce(state, linear ? "Testing every triangle" : "Searching the octree");
    }
    return game_set_method(play, ray ? ROLLER_CAST_RAY : ROLLER_CAST_SPHERE,
                           linear ? ROLLER_SEARCH_LINEAR : ROLLER_SEARCH_OCTREE, error);
}

static void swap_camera(app *state)
{
    viewer *seen = state->seen;
    const bool follow = seen->view.mode != CAMERA_FOLLOW;
    seen->view.mode = seen->usual_mode = follow ? CAMERA_FOLLOW : CAMERA_OVERVIEW;
    seen->mode_chosen = true;
    seen->view.zoom = 1;
    app_announce(state, follow ? "Following the ball" : "Overview");
}

/* The actions on the game and its time. */
static bool act_on_game(app *state, action deed, roller_error *error)
{
    game *play = &state->seen->play;
    switch (deed) {
    case ACTION_JUMP:
        steering_jump(&play->hand);
        return true;
    case ACTION_RESET:
        return game_restart(play, error);
    case ACTION_ADD_BALLS:
        return game_add_balls(play, BALLS_TO_ADD, error);
    case ACTION_SEARCH:
    case ACTION_CAST:
        return swap_method(state, deed, error);
    case ACTION_PAUSE:
        state->paused = !state->paused;
        return true;
    case ACTION_STEP:
        state->paused = true;
        state->single_steps++;
        return true;
    case ACTION_SLOW:
        state->tempo.speed = state->tempo.speed > SLOWEST_SPEED ? state->tempo.speed / 4 : 1;
        return true;
    default:
        return true;
    }
}

static void act(app *state, const binding *bound)
{
    roller_error error;
    switch (bound->deed) {
    case ACTION_EDIT:
        open_field(state);
        break;
    case ACTION_NEXT_SCENE:
    case ACTION_PREVIOUS_SCENE:
        swap_to_neighbour(state, bound->deed == ACTION_NEXT_SCENE ? 1 : -1);
        break;
    case ACTION_SLIDERS:
        state->sliders_shown = !state->sliders_shown;
        break;
    case ACTION_SAVE:
        swap_save(state);
        break;
    case ACTION_OVERLAY:
        state->seen->overlays ^= bound->overlay;
        break;
    case ACTION_CAMERA:
        swap_camera(state);
        break;
    case ACTION_ZOOM_IN:
    case ACTION_ZOOM_OUT:
        input_wheel(state, bound->deed == ACTION_ZOOM_IN ? 2 : -2);
        break;
    case ACTION_FULL_SCREEN:
        state->wants_full_screen = true;
        break;
    case ACTION_SCREENSHOT:
        state->wants_screenshot = true;
        break;
    case ACTION_HELP:
        state->help_shown = !state->help_shown;
        break;
    case ACTION_QUIT:
        state->wants_quit = !state->help_shown;
        state->help_shown = false;
        break;
    default:
        if (!act_on_game(state, bound->deed, &error)) {
            app_complain(state, &error);
        }
    }
}

void input_key(app *state, keystroke key)
{
    const binding *bound = binding_for(key);
    state->wants_redraw = true;
    if (state->editing && key != KEY_F11 && key != KEY_F12) {
        edit(state, key);
    } else if (bound && (int)bound->deed < HELD_ACTIONS) {
        for (int k = 0; k < KEYS_TO_A_BINDING; k++) {
            if (bound->keys[k] == key_folded(key)) {
                state->held[bound->deed][k] = (held_key){.down = true, .fresh = true};
            }
        }
    } else if (bound) {
        act(state, bound);
    }
}

void input_release_keys(app *state, key_test *is_down, void *user)
{
    for (int32_t i = 0; binding_at(i); i++) {
        const binding *bound = binding_at(i);
        for (int k = 0; (int)bound->deed < HELD_ACTIONS && k < KEYS_TO_A_BINDING; k++) {
            held_key *held = &state->held[bound->deed][k];
            held->down = held->down && is_down(bound->keys[k], user);
        }
    }
}

void input_steer(app *state)
{
    bool active[HELD_ACTIONS] = {0};
    for (int deed = 0; deed < HELD_ACTIONS; deed++) {
        for (int k = 0; k < KEYS_TO_A_BINDING; k++) {
            held_key *held = &state->held[deed][k];
            active[deed] |= held->down || held->fresh;
            held->fresh = false;
        }
    }
    steering *hand = &state->seen->play.hand;
    hand->forward = active[ACTION_FORWARD] - active[ACTION_BACK];
    hand->rightward = active[ACTION_RIGHT] - active[ACTION_LEFT];
    hand->brake = active[ACTION_BRAKE];
    hand->heading = state->seen->view.heading;
}

void input_press(app *state, double x, double y)
{
    const double scale = viewer_scale(state->seen);
    const int32_t knob = state->sliders_shown && !state->help_shown && !state->editing
                             ? sliders_find(&state->knobs, x / scale, y / scale)
                             : -1;
    state->mouse = (pointer){.x = x, .y = y, .down = true, .dragged = knob >= 0, .slider = knob};
    input_drag(state, x, y);
}

void input_drag(app *state, double x, double y)
{
    pointer *mouse = &state->mouse;
    const double scale = viewer_scale(state->seen);
    mouse->dragged |= hypot(x - mouse->x, y - mouse->y) > CLICK_SLACK * scale;
    if (!mouse->down || !mouse->dragged) {
        return;
    }
    if (mouse->slider < 0) {
        camera_turn(&state->seen->view, (x - mouse->x) / (scale * DRAG_FOR_A_RADIAN),
                    (y - mouse->y) / (scale * DRAG_FOR_A_RADIAN));
    } else if (!workshop_replacing(&state->shop) &&
               slider_drag(&state->knobs.items[mouse->slider], x / scale)) {
        swap_to_sliders(state);
    }
    mouse->x = x;
    mouse->y = y;
    state->wants_redraw = true;
}

void input_release(app *state)
{
    const pointer mouse = state->mouse;
    state->mouse = (pointer){.slider = -1};
    state->wants_redraw = true;
    if (!mouse.down || mouse.dragged) {
        return;
    }
    if (state->help_shown) {
        state->help_shown = false;
        return;
    }
    game *play = &state->seen->play;
    const lens optics = viewer_lens(state->seen);
    sighting spot;
    roller_error error;
    if (framing_sight(&play->now.frame, play->now.live.surface, optics.eye,
                      lens_ray(&optics, mouse.x, mouse.y), HUGE_VAL, &spot) &&
        !game_drop_ball(play, &spot, &error)) {
        app_complain(state, &error);
    }
}

void input_wheel(app *state, double notches)
{
    camera_zoom(&state->seen->view, notches);
    state->wants_redraw = true;
}
