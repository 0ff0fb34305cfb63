#include "surface/facet.h"

#include <string.h>

/* Two triangles compute the distance to a shared edge with different rounding. */
static const double CLEARLY_NEARER = 1 - 1e-12;

/* Each move gets nearer, so a walk ends by itself; this only bounds one call's work. */
enum { MAX_MOVES = 4096 };

static const uint32_t *corners_of(const roller_mesh *mesh, int32_t triangle)
{
    return &mesh->indices[3 * (size_t)triangle];
}

static v3 blend(const v3 *values, const uint32_t corners[3], v3 weights)
{
    const v3 first = values[corners[0]];
    const v3 part = v3_add_scaled(first, weights.y, v3_sub(values[corners[1]], first));
    return v3_add_scaled(part, weights.z, v3_sub(values[corners[2]], first));
}

v3 facet_corner(const roller_mesh *mesh, int32_t triangle, int32_t corner)
{
    return mesh->positions[corners_of(mesh, triangle)[corner]];
}

v3 facet_smooth_normal(const roller_mesh *mesh, const facet_point *at)
{
    const uint32_t *corners = corners_of(mesh, at->triangle);
    return v3_unit_or(blend(mesh->normals, corners, at->weights), mesh->normals[corners[0]]);
}

/* The share of `edge` at which it comes nearest to `target`, both from the edge's start. */
static double share_along(v3 edge, v3 target, double *distance2)
{
    const double length2 = v3_length2(edge);
    const double share = length2 > 0 ? clamp(v3_dot(edge, target) / length2, 0, 1) : 0;
    *distance2 = v3_distance2(target, v3_scale(edge, share));
    return share;
}

/* The weights of the point nearest to `target`, for the triangle with corners 0, `b` and `c`. */
static v3 nearest_weights(v3 b, v3 c, v3 target)
{
    const v3 normal = v3_cross(b, c);
    const double area = v3_length2(normal);
    const double at_b = v3_dot(v3_cross(target, c), normal);
    const double at_c = v3_dot(v3_cross(b, target), normal);
    if (at_b > 0 && at_c > 0 && at_b + at_c < area) {
        return (v3){(area - at_b - at_c) / area, at_b / area, at_c / area};
    }
    double to_ab;
    double to_ac;
    double to_bc;
    const double ab = share_along(b, target, &to_ab);
    const double ac = share_along(c, target, &to_ac);
    const double bc = share_along(v3_sub(c, b), v3_sub(target, b), &to_bc);
    if (to_ab <= to_ac && to_ab <= to_bc) {
        return (v3){1 - ab, ab, 0};
    }
    return to_ac <= to_bc ? (v3){1 - ac, 0, ac} : (v3){0, 1 - bc, bc};
}

facet_point facet_nearest(const roller_mesh *mesh, int32_t triangle, v3 centre)
{
    const v3 a = facet_corner(mesh, triangle, 0);
    const v3 b = v3_sub(facet_corner(mesh, triangle, 1), a);
    const v3 c = v3_sub(facet_corner(mesh, triangle, 2), a);
    const v3 target = v3_sub(centre, a);
    const v3 weights = nearest_weights(b, c, target);
    const v3 offset = v3_add_scaled(v3_scale(b, weights.y), weights.z, c);
    return (facet_point){v3_add(a, offset), weights, v3_distance2(offset, target), triangle};
}

/* Replaces `best` if one of the triangles just found is nearer. */
static bool improve(const probe *ball, v3 centre, facet_point *best)
{
    bool improved = false;
    for (int32_t i = 0; i < ball->room->triangles.count; i++) {
        const facet_point other =
            facet_nearest(ball->surface->mesh, ball->room->triangles.items[i], centre);
        if (other.distance2 < CLEARLY_NEARER * best->distance2) {
            *best = other;
            improved = true;
        }
    }
    return improved;
}

bool facet_nearest_within(const probe *ball, v3 centre, double reach, facet_point *nearest)
{
    *nearest = (facet_point){.distance2 = HUGE_VAL};
    probe_find_triangles(ball, centre, reach);
    return improve(ball, centre, nearest);
}

static bool on_face(const facet_point *at)
{
    return at->weights.x > 0 && at->weights.y > 0 && at->weights.z > 0;
}

facet_point facet_descend(const probe *ball, int32_t triangle, v3 centre)
{
    facet_point best = facet_nearest(ball->surface->mesh, triangle, centre);
    for (int32_t moves = 0; moves < MAX_MOVES && !on_face(&best); moves++) {
        probe_find_triangles(ball, best.point, 0);
        if (!improve(ball, centre, &best)) {
            break;
        }
    }
    return best;
}

/* The entry of the edge from `a` to `b`, or of the vertex if they are the same. The table's size
 * is a power of two, and it is never full. */
static feature_entry *feature_of(const probe_room *room, uint32_t a, uint32_t b)
{
    const uint64_t key = (a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a) + 1;
    const uint64_t mask = (uint64_t)room->features.count - 1;
    for (uint64_t slot = key * 0x9e3779b97f4a7c15U >> 32;; slot++) {
        feature_entry *entry = &room->features.items[slot & mask];
        if (entry->key == 0) {
            *entry = (feature_entry){key, HUGE_VAL};
        }
        if (entry->key == key) {
            return entry;
        }
    }
}

static bool tabulate_features(const roller_mesh *mesh, probe_room *room)
{
    int32_t size = 16;
    while (size < 8 * (int64_t)room->points.count && size < INT32_MAX / 2) {
        size *= 2;
    }
    if (!array_resize(&room->features, size)) {
        return false;
    }
    memset(room->features.items, 0, (size_t)size * sizeof *room->features.items);
    for (int32_t i = 0; i < room->points.count; i++) {
        const facet_point *at = &room->points.items[i];
        const uint32_t *corners = corners_of(mesh, at->triangle);
        for (int32_t k = 0; k < 3; k++) {
            feature_entry *vertex = feature_of(room, corners[k], corners[k]);
            vertex->distance2 = lesser(vertex->distance2, at->distance2);
            feature_entry *edge = feature_of(room, corners[k], corners[(k + 1) % 3]);
            edge->distance2 = lesser(edge->distance2, at->distance2);
        }
    }
    return true;
}

/* Of the triangles that tie for an edge or a vertex, only the first counts as a minimum. */
static bool claim_minimum(const roller_mesh *mesh, const probe_room *room, const facet_point *at)
{
    if (on_face(at)) {
        return true;
    }
    const uint32_t *corners = corners_of(mesh, at->triangle);
    const uint32_t first = corners[at->weights.x > 0 ? 0 : at->weights.y > 0 ? 1 : 2];
    const uint32_t last = corners[at->weights.z > 0 ? 2 : at->weights.y > 0 ? 1 : 0];
    feature_entry *entry = feature_of(room, first, last);
    if (entry->distance2 < CLEARLY_NEARER * at->distance2) {
        return false;
    }
    entry->distance2 = -1;
    return true;
}

void facet_find_minima(const probe *ball, v3 centre, double reach)
{
    const roller_mesh *mesh = ball->surface->mesh;
    probe_room *room = ball->room;
    probe_find_triangles(ball, centre, reach + probe_deviation(ball));
    room->points.count = 0;
    if (!array_reserve(&room->points, room->triangles.capacity)) {
        room->out_of_memory = true;
        return;
    }
    for (int32_t i = 0; i < room->triangles.count; i++) {
        const facet_point at = facet_nearest(mesh, room->triangles.items[i], centre);
        const double deviation = ball->exact ? (double)mesh->deviations[at.triangle] : 0;
        if (at.distance2 <= square(reach + deviation)) {
            room->points.items[room->points.count++] = at;
        }
    }
    int32_t kept = 0;
    if (tabulate_features(mesh, room)) {
        for (int32_t i = 0; i < room->points.count; i++) {
            if (claim_minimum(mesh, room, &room->points.items[i])) {
                room->points.items[kept++] = room->points.items[i];
            }
        }
    } else {
        room->out_of_memory = true;
    }
    room->points.count = kept;
}
