/* Placing one ball on a surface. */
#include "surface/placement.h"

#include "base/error.h"
#include "surface/clearing.h"
#include "surface/facet.h"
#include "surface/refine.h"
#include "surface/survey.h"

/* The default start, as a share of the domain from its middle. It is off centre, because the middle
 * of a symmetrical surface is a balance point where nothing would happen. */
static const v3 START_OFFSET = {0.1, 0.05, 0};

/* The default drop, in radii. */
static const double START_DROP = 3;

/* A contact counts if it is within this share of the radius of being the nearest. */
static const double ALSO_TOUCHING = 1e-3;

enum { START_TRIES = 200 };

static const v3 UP = {0, 0, 1};

probe placement_probe(const roller_surface *surface, double radius, probe_room *room)
{
    const roller_world_def settings = {.cast = ROLLER_CAST_SPHERE, .contact = ROLLER_CONTACT_EXACT};
    return probe_make(surface, &settings, radius, room);
}

bool placement_finish(const probe *ball, bool placed, roller_error *error)
{
    probe_room_free(ball->room);
    return ball->room->out_of_memory ? fail_memory(error) : placed;
}

static bool check_request(v3 point, double radius, roller_error *error)
{
    if (!(radius > 0 && radius <= ROLLER_MAX_MAGNITUDE)) {
        return fail_input(error, "the radius must be above 0 and at most 1e6");
    }
    if (!v3_is_finite(point) || v3_largest(point) > ROLLER_MAX_MAGNITUDE) {
        return fail_input(error, "a position must be finite, and at most 1e6 in size");
    }
    return true;
}

/* The first triangle straight up or down from `from`, and the point where it is met. */
static bool cast_vertically(const roller_surface *surface, v3 from, double sign, facet_point *met)
{
    const roller_ray ray = surface_ray(surface, from, v3_scale(UP, sign), HUGE_VAL);
    roller_hit hit;
    if (!roller_octree_cast_ray(surface->octree, &ray, &hit)) {
        return false;
    }
    const v3 point = v3_add_scaled(from, sign * (double)hit.distance, UP);
    *met = facet_nearest(surface->mesh, hit.triangle, point);
    return true;
}

static double above_everything(const roller_surface *surface)
{
    return surface->mesh->bounds.max.z + surface->mesh->cell_size;
}

/* Moves `point` straight up or down onto an implicit surface that is near. */
static bool settle_on_equation(const roller_surface *surface, v3 *point)
{
    const double cell = surface->mesh->cell_size;
    const chart map = chart_at(surface->equation, *point, UP, cell);
    height_jet height;
    if (!chart_lift(&map, 0, 0, 0, &height) || fabs(height.value) > 4 * cell) {
        return false;
    }
    point->z += height.value;
    return true;
}

bool placement_top(const roller_surface *surface, double x, double y, v3 *point, v3 *normal)
{
    const roller_mesh *mesh = surface->mesh;
    const roller_equation *equation = surface->equation;
    if (equation != NULL && roller_equation_get_kind(equation) == ROLLER_HEIGHT_FIELD) {
        *point = (v3){x, y, equation_height(equation, x, y)};
        *normal = v3_unit_or(roller_equation_normal(equation, *point), UP);
        return isfinite(point->z) && v3_largest(box_excess(&mesh->domain, *point)) <=
                                         contact_skin(*point, mesh->cell_size);
    }
    facet_point met;
    if (!cast_vertically(surface, (v3){x, y, above_everything(surface)}, -1, &met)) {
        return false;
    }
    const v3 a = facet_corner(mesh, met.triangle, 0);
    *normal = v3_unit_or(v3_cross(v3_sub(facet_corner(mesh, met.triangle, 1), a),
                                  v3_sub(facet_corner(mesh, met.triangle, 2), a)),
                         UP);
    *point = v3_add(met.point, v3_across((v3){x - met.point.x, y - met.point.y, 0}, *normal));
    if (equation != NULL) {
        v3 exact = {x, y, point->z};
        if (settle_on_equation(surface, &exact)) {
            *point = exact;
            *normal = v3_unit_or(roller_equation_normal(equation, exact), *normal);
        }
    }
    *normal = v3_scale(*normal, copysign(1, normal->z));
    return true;
}

/* The nearest contact of all, however far away it is. */
static bool nearest_contact(const probe *ball, v3 point, contact *nearest)
{
    const roller_mesh *mesh = ball->surface->mesh;
    double reach = v3_length(box_excess(&mesh->bounds, point)) + mesh->cell_size;
    facet_point at;
    while (!facet_nearest_within(ball, point, reach, &at)) {
        if (ball->room->out_of_memory) {
            return false;
        }
        reach = 1.5 * reach + ball->radius;
    }
    contact_list contacts = {1, {survey_from_triangle(ball, at.triangle, point)}};
    const double slack = 2 * probe_deviation(ball) + contact_skin(point, ball->radius);
    survey_around(ball, point, contacts.items[0].gap + slack, &contacts);
    *nearest = *contact_list_nearest(&contacts);
    return true;
}

bool roller_surface_place_over(const roller_surface *surface, double x, double y, double radius,
                               roller_placement *placement, roller_error *error)
{
    if (!check_request((v3){x, y, 0}, radius, error)) {
        return false;
    }
    v3 point;
    if (!placement_top(surface, x, y, &point, &placement->normal)) {
        return fail_input(error, "the domain has no surface over (%g, %g) to put a ball on", x, y);
    }
    placement->centre = v3_add_scaled(point, radius, placement->normal);
    probe_room room = {0};
    const probe ball = placement_probe(surface, radius, &room);
    v3 top;
    v3 normal;
    const v3 at = placement->centre;
    if (clearing_overlaps(&ball, at) ||
        (placement_top(surface, at.x, at.y, &top, &normal) && top.z > at.z)) {
        /* The hollow is tighter than the ball, which touches its sides instead. */
        placement->centre = clearing_approach(&ball, point, 1);
        contact nearest;
        if (nearest_contact(&ball, placement->centre, &nearest)) {
            placement->normal = nearest.normal;
        }
    }
    return placement_finish(&ball, true, error);
}

bool roller_surface_place_near(const roller_surface *surface, roller_vec3 point, double radius,
                               roller_placement *placement, roller_error *error)
{
    if (!check_request(point, radius, error)) {
        return false;
    }
    probe_room room = {0};
    const probe ball = placement_probe(surface, radius, &room);
    contact nearest;
    const bool found = nearest_contact(&ball, point, &nearest);
    if (found) {
        /* A point of the surface itself is on neither side: take the upper one. */
        const bool on_surface = nearest.gap + radius <= contact_skin(point, radius);
        placement->normal = v3_scale(nearest.normal, on_surface && nearest.normal.z < 0 ? -1 : 1);
        placement->centre =
            v3_add_scaled(contact_point(&nearest, point, radius), radius, placement->normal);
    }
    return placement_finish(&ball, found, error);
}

bool surface_rolling_spin(const roller_surface *surface, v3 centre, double radius, v3 velocity,
                          v3 *spin, roller_error *error)
{
    probe_room room = {0};
    const probe ball = placement_probe(surface, radius, &room);
    contact_list contacts = {.count = 1};
    const bool found =
        check_request(centre, radius, error) && nearest_contact(&ball, centre, contacts.items);
    if (found) {
        /* If m . n = 1 for every normal n, then the spin m x v / r slips at none of them. The
         * shortest such m is the move that takes a ball out of each by 1. */
        survey_around(&ball, centre, contacts.items[0].gap + ALSO_TOUCHING * radius, &contacts);
        for (int32_t i = 0; i < contacts.count; i++) {
            contacts.items[i].gap = -1;
        }
        const v3 axis = survey_push_out((v3){0, 0, 0}, 1e-12, &contacts);
        *spin = v3_scale(v3_cross(axis, velocity), 1 / radius);
    }
    return placement_finish(&ball, found, error);
}

bool placement_is_clear(const probe *ball, v3 centre)
{
    contact_list contacts;
    contacts.count = 0;
    survey_around(ball, centre, 0, &contacts);
    survey_walls(ball, centre, 0, &contacts);
    return contacts.count == 0;
}

/* The middle of a closed surface's first room under (x, y), or a short drop above its floor. */
static bool start_inside(const roller_surface *surface, v3 top, double radius, v3 *centre)
{
    const v3 under = v3_add_scaled(top, -surface->mesh->deviation - radius / 2, UP);
    facet_point floor;
    if (!cast_vertically(surface, under, -1, &floor)) {
        return false;
    }
    *centre = (v3){top.x, top.y,
                   lesser((top.z + floor.point.z) / 2, floor.point.z + (1 + START_DROP) * radius)};
    return true;
}

/* A start over (x, y), if the surface there can take one. */
static bool try_start(const probe *ball, v3 place, bool inside, v3 *centre)
{
    v3 top;
    v3 normal;
    if (!placement_top(ball->surface, place.x, place.y, &top, &normal)) {
        return false;
    }
    if (inside) {
        return start_inside(ball->surface, top, ball->radius, centre) &&
               placement_is_clear(ball, *centre);
    }
    *centre =
        v3_add_scaled(v3_add_scaled(top, ball->radius, normal), START_DROP * ball->radius, UP);
    return placement_is_clear(ball, *centre);
}

/* Tries places on a sunflower spiral from near the middle outward. */
static bool search_start(const probe *ball, bool inside, v3 *centre)
{
    const roller_box *bounds = &ball->surface->mesh->bounds;
    const v3 size = v3_sub(bounds->max, bounds->min);
    const v3 middle = v3_lerp(bounds->min, bounds->max, 0.5);
    const double golden_angle = PI * (3 - sqrt(5));
    for (int32_t i = 0; i < START_TRIES; i++) {
        const double out = 0.6 * i / START_TRIES;
        const v3 place = {middle.x + size.x * (START_OFFSET.x + out * cos(golden_angle * i)),
                          middle.y + size.y * (START_OFFSET.y + out * sin(golden_angle * i)), 0};
        if (try_start(ball, place, inside, centre)) {
            return true;
        }
    }
    return false;
}

bool surface_default_start(const roller_surface *surface, double radius, v3 *centre,
                           roller_error *error)
{
    const roller_mesh *mesh = surface->mesh;
    const v3 middle = v3_lerp(mesh->bounds.min, mesh->bounds.max, 0.5);
    if (!check_request((v3){0, 0, 0}, radius, error)) {
        return false;
    }
    probe_room room = {0};
    const probe ball = placement_probe(surface, radius, &room);
    if (!(mesh->closed && search_start(&ball, true, centre)) &&
        !search_start(&ball, false, centre)) {
        /* Nothing is under any place, as with a vertical plane: start beside the surface. */
        contact nearest;
        *centre = middle;
        if (nearest_contact(&ball, middle, &nearest) && nearest.gap < radius) {
            *centre = v3_add_scaled(middle, radius - nearest.gap, nearest.normal);
        }
        *centre = surface_within_walls(surface, *centre, radius);
    }
    return placement_finish(&ball, true, error);
}
