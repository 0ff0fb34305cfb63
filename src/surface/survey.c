#include "surface/survey.h"

#include "surface/facet.h"
#include "surface/refine.h"

/* The analytic normal stands in for a facet's while the cosine between them is above this. */
static const double SMOOTHING_COSINE = 0.85;

/* Past this bend times the ball's radius, one triangle may hide several contacts. */
static const double TIGHT_BEND = 0.5;

/* How far a search may first step when the ball has not moved, as a share of the radius. */
static const double LEAST_TRUST = 1e-3;

/* A move shorter than this shows nothing but rounding. */
static const double SHORTEST_SECONDS = 1e-9;

/* With more minima than this, the mesh itself gives enough places to look from. */
enum { FEW_MINIMA = 6 };

enum { MAX_PUSH_SWEEPS = 200 };

static contact exact_contact(const probe *ball, const foot *nearest)
{
    return (contact){
        .normal = nearest->normal, .gap = nearest->distance - ball->radius, .kind = CONTACT_EXACT};
}

static contact mesh_contact(const probe *ball, const facet_point *at, v3 centre)
{
    const roller_mesh *mesh = ball->surface->mesh;
    const v3 smooth = facet_smooth_normal(mesh, at);
    contact touch = {.normal = v3_unit_or(v3_sub(centre, at->point), smooth),
                     .gap = sqrt(at->distance2) - ball->radius,
                     .triangle = at->triangle,
                     .kind = CONTACT_FACET};
    const double cosine = v3_dot(smooth, touch.normal);
    if (!ball->exact && isfinite(ball->surface->bends[at->triangle]) &&
        fabs(cosine) > SMOOTHING_COSINE) {
        touch.normal = v3_scale(smooth, copysign(1, cosine));
        touch.kind = CONTACT_SMOOTHED;
    }
    return touch;
}

static refine_start start_at(const probe *ball, const facet_point *at, v3 centre)
{
    const roller_mesh *mesh = ball->surface->mesh;
    const double distance = sqrt(at->distance2);
    const double deviation = (double)mesh->deviations[at->triangle];
    const double scale = greater(distance + deviation, ball->radius);
    /* A ball smaller than the mesh's error cannot tell the normal from where the triangle is. */
    const v3 facing = distance > 2 * deviation ? v3_scale(v3_sub(centre, at->point), 1 / distance)
                                               : facet_smooth_normal(mesh, at);
    return (refine_start){centre, at->point, facing, lesser(mesh->cell_size, scale) / 2, scale};
}

/* Whether a point belongs to the sheet of a triangle at a rim, not to one beyond a jump. */
static bool on_same_sheet(const roller_mesh *mesh, const facet_point *at, v3 point)
{
    const double off = fabs(v3_dot(facet_smooth_normal(mesh, at), v3_sub(point, at->point)));
    return off <= 4 * (double)mesh->deviations[at->triangle] + LEAST_TRUST * mesh->cell_size;
}

contact survey_from_triangle(const probe *ball, int32_t triangle, v3 centre)
{
    const roller_mesh *mesh = ball->surface->mesh;
    const facet_point at = facet_descend(ball, triangle, centre);
    const uint8_t flags = mesh->flags[at.triangle];
    if (ball->exact && !(flags & TRIANGLE_FLAT)) {
        const refine_start start = start_at(ball, &at, centre);
        foot nearest;
        const bool smooth = refine_smooth(ball->surface, &start, &nearest);
        if (flags & TRIANGLE_RIM ? smooth && on_same_sheet(mesh, &at, nearest.point)
                                 : smooth || refine_rough(ball->surface, &start, &nearest)) {
            return exact_contact(ball, &nearest);
        }
    }
    return mesh_contact(ball, &at, centre);
}

static void add_if_smooth(const probe *ball, const refine_start *start, contact_list *contacts)
{
    foot nearest;
    if (refine_smooth(ball->surface, start, &nearest)) {
        const contact touch = exact_contact(ball, &nearest);
        contact_list_add(contacts, &touch);
    }
}

/* A crease or a pit may be smaller than the triangle: look from each corner, and from the centre.
 */
static void add_hidden(const probe *ball, const facet_point *at, v3 centre, contact_list *contacts)
{
    const roller_mesh *mesh = ball->surface->mesh;
    refine_start start = start_at(ball, at, centre);
    v3 corners[3];
    for (int32_t i = 0; i < 3; i++) {
        corners[i] = facet_corner(mesh, at->triangle, i);
    }
    const v3 middle = v3_scale(v3_add(v3_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
    for (int32_t i = 0; i < 3; i++) {
        /* Not the corner itself, which may be on the crease, nor beyond the ball's reach. */
        const v3 corner = v3_lerp(corners[i], middle, 0.1);
        const double share = lesser(start.scale / v3_distance(corner, at->point), 1);
        start.point = v3_lerp(at->point, corner, share);
        add_if_smooth(ball, &start, contacts);
    }
    start.point = centre;
    add_if_smooth(ball, &start, contacts);
}

static bool may_hide_contacts(const probe *ball, int32_t triangle)
{
    const roller_surface *surface = ball->surface;
    return ball->exact && !(surface->mesh->flags[triangle] & TRIANGLE_FLAT) &&
           (double)surface->bends[triangle] * ball->radius > TIGHT_BEND;
}

void survey_around(const probe *ball, v3 centre, double horizon, contact_list *contacts)
{
    /* Contacts that have slid together become one. */
    const int32_t known = contacts->count;
    contacts->count = 0;
    for (int32_t i = 0; i < known; i++) {
        const contact touch = contacts->items[i];
        contact_list_add(contacts, &touch);
    }
    facet_find_minima(ball, centre, ball->radius + horizon);
    for (int32_t i = 0; i < ball->room->points.count; i++) {
        const facet_point *at = &ball->room->points.items[i];
        const contact touch = survey_from_triangle(ball, at->triangle, centre);
        contact_list_add(contacts, &touch);
        if (ball->room->points.count <= FEW_MINIMA && may_hide_contacts(ball, at->triangle)) {
            add_hidden(ball, at, centre, contacts);
        }
    }
    contact_list_remove_beyond(contacts, horizon);
}

/* Newton's method has failed, so the contact has reached a ridge or a rim: the mesh says which. */
static bool follow_rough(const probe *ball, const refine_start *start, contact *moved)
{
    const roller_mesh *mesh = ball->surface->mesh;
    facet_point at;
    if (facet_nearest_within(ball, start->point, mesh->deviation + start->trust, &at) &&
        (mesh->flags[at.triangle] & (TRIANGLE_RIM | TRIANGLE_FLAT))) {
        *moved = survey_from_triangle(ball, at.triangle, start->centre);
        return true;
    }
    foot nearest;
    if (!refine_rough(ball->surface, start, &nearest)) {
        return false;
    }
    *moved = exact_contact(ball, &nearest);
    return true;
}

static bool follow_exact(const probe *ball, v3 centre, v3 stride, double seconds,
                         const contact *touch, contact *moved)
{
    const double distance = ball->radius + touch->gap;
    const v3 was = v3_add_scaled(v3_sub(centre, stride), -distance, touch->normal);
    const double length = v3_length(stride);
    v3 slide = v3_add_scaled(v3_across(stride, touch->normal), -distance * seconds,
                             v3_unpack(touch->turn));
    if (v3_length2(slide) > square(4 * length)) {
        slide = (v3){0, 0, 0};
    }
    refine_start start = {centre, v3_add(was, slide), touch->normal,
                          2 * length + LEAST_TRUST * ball->radius, greater(distance, ball->radius)};
    foot nearest;
    /* No distance changes faster than the centre moves, unless the guess fell off a jump. */
    if (!refine_smooth(ball->surface, &start, &nearest) ||
        fabs(nearest.distance - fabs(distance)) > length + LEAST_TRUST * ball->radius) {
        start.point = was;
        return follow_rough(ball, &start, moved);
    }
    /* A centre that has gone through the surface is still on the side that it came from. */
    if (length > distance && v3_dot(nearest.normal, touch->normal) < 0) {
        nearest.normal = v3_scale(nearest.normal, -1);
        nearest.distance = -nearest.distance;
    }
    *moved = exact_contact(ball, &nearest);
    return true;
}

void survey_follow(const probe *ball, v3 centre, v3 stride, double seconds, contact *touch)
{
    contact moved;
    if (touch->kind == CONTACT_FACET || touch->kind == CONTACT_SMOOTHED) {
        moved = survey_from_triangle(ball, touch->triangle, centre);
    } else if (touch->kind != CONTACT_EXACT ||
               !follow_exact(ball, centre, stride, seconds, touch, &moved)) {
        touch->gap += v3_dot(touch->normal, stride);
        touch->kind = touch->kind == CONTACT_WALL ? CONTACT_WALL : CONTACT_PLANE;
        return;
    }
    if (seconds > SHORTEST_SECONDS) {
        touch->turn = v3_pack(v3_scale(v3_sub(moved.normal, touch->normal), 1 / seconds));
    }
    touch->normal = moved.normal;
    touch->gap = moved.gap;
    touch->triangle = moved.triangle;
    touch->kind = moved.kind;
}

void survey_walls(const probe *ball, v3 centre, double horizon, contact_list *contacts)
{
    if (ball->surface->edge != ROLLER_EDGE_WALL) {
        return;
    }
    static const v3 normals[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    const roller_box *domain = &ball->surface->mesh->domain;
    const double distances[4] = {centre.x - domain->min.x, domain->max.x - centre.x,
                                 centre.y - domain->min.y, domain->max.y - centre.y};
    contact_list_remove_kind(contacts, CONTACT_WALL);
    for (int32_t i = 0; i < 4; i++) {
        const double gap = distances[i] - ball->radius;
        if (gap < horizon) {
            contact_list_add(contacts,
                             &(contact){.normal = normals[i], .gap = gap, .kind = CONTACT_WALL});
        }
    }
}

v3 survey_push_out(v3 centre, double skin, contact_list *contacts)
{
    v3 shift = {0, 0, 0};
    double pushes[CONTACT_LIST_CAPACITY] = {0};
    double largest = HUGE_VAL;
    for (int32_t sweep = 0; sweep < MAX_PUSH_SWEEPS && largest > skin / 100; sweep++) {
        largest = 0;
        for (int32_t i = 0; i < contacts->count; i++) {
            const contact *touch = &contacts->items[i];
            const double push = greater(-(touch->gap + v3_dot(touch->normal, shift)), -pushes[i]);
            pushes[i] += push;
            shift = v3_add_scaled(shift, push, touch->normal);
            largest = greater(largest, fabs(push));
        }
    }
    for (int32_t i = 0; i < contacts->count; i++) {
        contacts->items[i].gap += v3_dot(contacts->items[i].normal, shift);
    }
    return v3_add(centre, shift);
}
