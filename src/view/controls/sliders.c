#include "view/controls/sliders.h"

#include "equation/equation.h"
#include "surface/surface.h"

static slider *add(sliders *panel, slider_kind kind, const char *name, double value, double low,
                   double high)
{
    slider *knob = &panel->items[panel->count++];
    *knob = (slider){.kind = kind, .low = low, .high = high, .value = value};
    snprintf(knob->name, sizeof knob->name, "%s", name);
    return knob;
}

sliders sliders_for(const level *now)
{
    sliders panel = {0};
    const scene *plan = &now->plan;
    for (int32_t i = 0; i < plan->parameters.count && panel.count < MOST_SLIDERS - 4; i++) {
        const roller_parameter *named = &plan->parameters.items[i];
        if (equation_uses_parameter(now->live.surface->equation, named->name)) {
            const double size = named->value == 0 ? 1 : 2 * fabs(named->value);
            add(&panel, SLIDER_PARAMETER, named->name, named->value, -size, size)->parameter = i;
        }
    }
    const roller_ball_def *ball = &now->live.starts.items[now->steered];
    const double size = width_of(now->live.surface->mesh->domain);
    add(&panel, SLIDER_RADIUS, "radius", ball->radius, ball->radius / 5, ball->radius * 3);
    add(&panel, SLIDER_RESTITUTION, "restitution", ball->restitution, 0, 1);
    add(&panel, SLIDER_FRICTION, "friction", ball->friction, 0, 2);
    add(&panel, SLIDER_DOMAIN, "domain size", size, size / 4, size * 3);
    return panel;
}

int32_t sliders_find(const sliders *panel, double x, double y)
{
    const double row = floor((y - SLIDER_TRACK_TOP) / SLIDER_PITCH + 0.7);
    const bool within = x >= SLIDERS_LEFT && x <= SLIDERS_LEFT + SLIDERS_WIDTH;
    return within && row >= 0 && row < panel->count ? (int32_t)row : -1;
}

bool slider_drag(slider *knob, double x)
{
    const double range = knob->high - knob->low;
    const double share = clamp((x - SLIDER_TRACK_LEFT) / SLIDER_TRACK_WIDTH, 0, 1);
    /* Dividing by a power of ten gives the number that its decimal digits name. */
    const double stops = pow(10, ceil(log10(100 / range)));
    const double value = round((knob->low + share * range) * stops) / stops + 0.0;
    const bool changed = value != knob->value;
    knob->value = value;
    knob->moved |= changed;
    return changed;
}

double slider_share(const slider *knob)
{
    return clamp((knob->value - knob->low) / (knob->high - knob->low), 0, 1);
}

static void resize_domain(const level *now, double size, scene *plan)
{
    const roller_box domain = now->live.surface->mesh->domain;
    const v3 centre = v3_lerp(domain.min, domain.max, 0.5);
    const double factor = size / width_of(domain);
    roller_box resized = {v3_lerp(centre, domain.min, factor), v3_lerp(centre, domain.max, factor)};
    if (roller_equation_get_kind(now->live.surface->equation) == ROLLER_HEIGHT_FIELD) {
        resized.min.z = plan->mesh.domain.min.z;
        resized.max.z = plan->mesh.domain.max.z;
    }
    plan->mesh.domain = resized;
}

/* The radii keep their proportions, and pegs keep their size. */
static void change_balls(const slider *knob, const level *now, scene *plan)
{
    const double radius = now->live.starts.items[now->steered].radius;
    for (int32_t i = 0; i < plan->balls.count; i++) {
        roller_ball_def *ball = &plan->balls.items[i].def;
        if (knob->kind == SLIDER_RESTITUTION) {
            ball->restitution = knob->value;
        } else if (knob->kind == SLIDER_FRICTION) {
            ball->friction = knob->value;
        } else if (!ball->fixed) {
            ball->radius = knob->value * (ball->radius / radius);
        }
    }
}

void sliders_apply(const sliders *panel, const level *now, scene *plan)
{
    for (const slider *knob = panel->items; knob < panel->items + panel->count; knob++) {
        if (!knob->moved) {
            continue;
        }
        if (knob->kind == SLIDER_PARAMETER) {
            plan->parameters.items[knob->parameter].value = knob->value;
        } else if (knob->kind == SLIDER_DOMAIN) {
            resize_domain(now, knob->value, plan);
        } else {
            change_balls(knob, now, plan);
        }
    }
}
