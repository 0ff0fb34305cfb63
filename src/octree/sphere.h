/* Sphere casts.
 *
 * Triangles are turned so that the centre starts at (0, 0, 0) and moves along z. The sphere then
 * reaches a point p after travelling
 *
 *     p.z - sqrt(r^2 - p.x^2 - p.y^2).
 *
 * That is convex in p, so over a triangle it is least either where the face is tangent to the
 * sphere, or at the best point of one of the three edges, ends included. */
#ifndef OCTREE_SPHERE_H
#define OCTREE_SPHERE_H

#include "base/vec3.h"
#include "octree/distance.h"

/* All lengths are in the frame's units. */
typedef struct sphere_query {
    sphere_frame frame;
    best_hit best;
    float padded_radius;
    float forward[3]; /* of unit length */
    float inverse[3]; /* 1 / forward, kept finite */
} sphere_query;

/* Narrows [entry, leaving] to the part of the path on which the sphere overlaps a slab. */
KERNEL void clip_to_slab(const sphere_query *query, int32_t axis, lanes low, lanes high,
                         lanes *entry, lanes *leaving)
{
    const lanes at_low = (low - query->padded_radius) * query->inverse[axis];
    const lanes at_high = (high + query->padded_radius) * query->inverse[axis];
    *entry = lanes_max(lanes_min(at_low, at_high), *entry);
    *leaving = lanes_min(lanes_max(at_low, at_high), *leaving);
}

/* The sphere must cover at least the gap to a box, which rules out the most on a short cast, and
 * its path must cross the box grown by the radius, which does on a long one. */
KERNEL uint32_t reaches_boxes(const sphere_query *query, box_lanes box, lanes *entry)
{
    *entry = lanes_max(lanes_of(0), lanes_sqrt(box_distance2(box)) - query->padded_radius);
    lanes leaving = lanes_of(query->best.distance);
    clip_to_slab(query, 0, box.low.x, box.high.x, entry, &leaving);
    clip_to_slab(query, 1, box.low.y, box.high.y, entry, &leaving);
    clip_to_slab(query, 2, box.low.z, box.high.z, entry, &leaving);
    return lanes_bits(*entry <= leaving);
}

KERNEL uint32_t sphere_test_boxes(const void *state, const tree_node *node, lanes *entry)
{
    const sphere_query *query = state;
    return reaches_boxes(query, load_boxes(&query->frame, node), entry);
}

/* Twice the signed area of the triangle (0, 0), a, b, as seen along z. */
KERNEL lanes area_along_z(lanes3 a, lanes3 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Seen along z, the edge's line cuts a chord from the sphere's outline. The contact lies off the
 * chord's middle by half its length times the sine of the edge's tilt toward the sphere. */
KERNEL lanes travel_to_edge(lanes3 start, lanes3 end, float radius2)
{
    const lanes3 edge = lanes3_sub(end, start);
    const lanes flat2 = edge.x * edge.x + edge.y * edge.y;
    const lanes area = area_along_z(start, edge);
    const lanes chord2 = lanes_max(radius2 * flat2 - area * area, lanes_of(0));
    const lanes shift = edge.z * lanes_sqrt(chord2 / (flat2 + edge.z * edge.z));
    const lanes share = lanes_saturate(-(start.x * edge.x + start.y * edge.y + shift) / flat2);
    const lanes3 point = lanes3_add_scaled(start, share, edge);
    const lanes depth2 = radius2 - (point.x * point.x + point.y * point.y);
    return lanes_select((depth2 >= 0) & (point.z >= 0), point.z - lanes_sqrt(depth2),
                        lanes_of(INFINITY));
}

/* The face is touched by the point of the sphere that lies along its normal, on the leading side.
 * That point's path is a ray. */
KERNEL lanes travel_to_face(triangle_lanes t, float radius)
{
    const lanes3 normal = lanes3_cross(lanes3_sub(t.b, t.a), lanes3_sub(t.c, t.a));
    const lanes scale = radius / lanes_sqrt(lanes3_dot(normal, normal));
    const lanes3 tip = lanes3_scale(normal, lanes_select(normal.z < 0, -scale, scale));
    const lanes3 a = lanes3_sub(t.a, tip), b = lanes3_sub(t.b, tip), c = lanes3_sub(t.c, tip);
    const lanes weight_a = area_along_z(b, c);
    const lanes weight_b = area_along_z(c, a);
    const lanes weight_c = area_along_z(a, b);
    const lanes travel =
        (weight_a * a.z + weight_b * b.z + weight_c * c.z) / (weight_a + weight_b + weight_c);
    const lane_mask inside = (lanes_min3(weight_a, weight_b, weight_c) >= 0) |
                             (lanes_max3(weight_a, weight_b, weight_c) <= 0);
    return lanes_select(inside & (travel + tip.z >= 0), travel, lanes_of(INFINITY));
}

KERNEL lanes3 turn(lanes3 point, const lanes3 axes[3])
{
    return (lanes3){lanes3_dot(point, axes[0]), lanes3_dot(point, axes[1]),
                    lanes3_dot(point, axes[2])};
}

/* How far the sphere goes before it touches each triangle, if it starts clear of it. */
KERNEL lanes travel_to_triangles(const sphere_query *query, triangle_lanes t)
{
    /* The rows of a reflection that takes `forward` to the z axis. */
    const float x = query->forward[0], y = query->forward[1], z = query->forward[2];
    const float side = copysignf(1, z), k = 1 / (1 + fabsf(z));
    const lanes3 axes[3] = {lanes3_of((float[3]){1 - k * x * x, -k * x * y, -side * x}),
                            lanes3_of((float[3]){-k * x * y, 1 - k * y * y, -side * y}),
                            lanes3_of(query->forward)};
    t = (triangle_lanes){turn(t.a, axes), turn(t.b, axes), turn(t.c, axes)};
    const float radius = query->frame.radius, radius2 = radius * radius;
    const lanes to_edges =
        lanes_min3(travel_to_edge(t.a, t.b, radius2), travel_to_edge(t.b, t.c, radius2),
                   travel_to_edge(t.c, t.a, radius2));
    return lanes_min(to_edges, travel_to_face(t, radius));
}

KERNEL void sphere_test_packet(void *state, const tree_packet *packet, uint32_t wanted)
{
    sphere_query *query = state;
    const triangle_lanes triangles = load_triangles(&query->frame, packet);
    lanes least;
    wanted &= reaches_boxes(query, boxes_around(triangles), &least);
    if (wanted == 0) {
        return;
    }
    const lanes distance2 = triangle_distance2(triangles);
    const lane_mask touching = distance2 <= query->frame.radius * query->frame.radius;
    least = lanes_max(lanes_sqrt(distance2) - query->padded_radius, least);
    wanted &= lanes_bits(least <= query->best.distance);

    lanes travel = least;
    if ((wanted & ~lanes_bits(touching)) != 0) {
        travel =
            lanes_select(touching, least, lanes_max(travel_to_triangles(query, triangles), least));
        wanted &= lanes_bits(travel <= query->best.distance);
    }
    while (wanted != 0) {
        const int32_t lane = take_lowest(&wanted);
        offer_hit(&query->best, packet->triangles[lane], travel[lane]);
    }
}

static bool cast_sphere(const octree_search *search, const roller_ray *ray, float radius,
                        roller_hit *hit)
{
    if (!is_castable(ray) || !(radius >= 0)) {
        return false;
    }
    sphere_query query = {.frame = frame_around(search->octree, ray->origin, radius)};
    const float reach =
        (search->octree->magnitude + largest_of(ray->origin)) * query.frame.per_unit;
    query.padded_radius =
        float_min(query.frame.radius + BOX_PADDING * (query.frame.radius + reach), FLT_MAX);

    const float *direction = ray->direction;
    const double speed =
        v3_length((v3){(double)direction[0], (double)direction[1], (double)direction[2]});
    const double units_per_length = speed * (double)query.frame.per_unit;
#pragma GCC unroll 3
    for (int32_t axis = 0; axis < 3; axis++) {
        const float forward = (float)((double)direction[axis] / speed);
        query.forward[axis] = forward;
        query.inverse[axis] = copysignf(float_min(1 / fabsf(forward), FLT_MAX), forward);
    }
    const double length = lesser((double)ray->length * units_per_length, (double)FLT_MAX);
    query.best = (best_hit){NO_TRIANGLE, (float)length};

    run_search(search, &query, &query.best.distance, sphere_test_boxes, sphere_test_packet);
    const double distance = fabs((double)query.best.distance) / units_per_length;
    query.best.distance = (float)lesser(distance, (double)float_min(fabsf(ray->length), FLT_MAX));
    return report_hit(query.best, hit);
}

#endif
