#include "surface/clearing.h"

#include "equation/evaluate.h"
#include "surface/survey.h"

/* The first move of a centre that lies on the surface itself, as a share of the radius. */
static const double FIRST_MOVE = 1e-3;

enum { MAX_MOVES = 100, MAX_HALVINGS = 80 };

static double overlap_at(const probe *ball, v3 centre, contact_list *contacts)
{
    contacts->count = 0;
    survey_around(ball, centre, contact_skin(centre, ball->radius), contacts);
    const contact *nearest = contact_list_nearest(contacts);
    return nearest == NULL ? -HUGE_VAL : -nearest->gap;
}

bool clearing_overlaps(const probe *ball, v3 centre)
{
    contact_list contacts;
    return overlap_at(ball, centre, &contacts) > contact_skin(centre, ball->radius);
}

v3 clearing_approach(const probe *ball, v3 blocked, double side)
{
    const roller_mesh *mesh = ball->surface->mesh;
    const double end = side > 0 ? mesh->bounds.max.z : mesh->bounds.min.z;
    v3 clear = {blocked.x, blocked.y, end + side * (mesh->deviation + 2 * ball->radius)};
    for (int32_t i = 0; i < MAX_HALVINGS; i++) {
        const v3 middle = v3_lerp(blocked, clear, 0.5);
        contact_list contacts;
        *(overlap_at(ball, middle, &contacts) > 0 ? &blocked : &clear) = middle;
    }
    return clear;
}

/* No move is as long as the centre is far from the surface, so it cannot pass through. */
static bool push_clear(const probe *ball, v3 *centre)
{
    const double skin = contact_skin(*centre, ball->radius);
    v3 at = *centre;
    for (int32_t moves = 0; moves < MAX_MOVES; moves++) {
        contact_list contacts;
        const double overlap = overlap_at(ball, at, &contacts);
        if (overlap <= skin) {
            *centre = at;
            return true;
        }
        survey_walls(ball, at, ball->radius, &contacts);
        const v3 shift = v3_sub(survey_push_out(at, skin, &contacts), at);
        const double distance = ball->radius - overlap;
        const double longest = distance > skin ? 0.9 * distance : FIRST_MOVE * ball->radius;
        at = v3_add_scaled(at, lesser(longest / v3_length(shift), 1), shift);
        at = surface_within_walls(ball->surface, at, ball->radius);
    }
    return false;
}

bool clearing_move(const probe *ball, v3 *centre)
{
    const roller_equation *equation = ball->surface->equation;
    const bool height_field =
        equation != NULL && roller_equation_get_kind(equation) == ROLLER_HEIGHT_FIELD;
    const double side = height_field && equation_field(equation, *centre) < 0 ? -1 : 1;
    *centre = surface_within_walls(ball->surface, *centre, ball->radius);
    /* A height field always has room straight above and below. That is the way out of a slot much
     * narrower than the ball, and back from a wall that has pushed it through a slope. */
    const double crossed = height_field ? equation_field(equation, *centre) : 0;
    if (!(crossed * side < 0) && push_clear(ball, centre)) {
        return true;
    }
    if (height_field) {
        centre->z -= crossed * side < 0 ? crossed : 0;
        *centre = clearing_approach(ball, *centre, side);
    }
    return height_field;
}
