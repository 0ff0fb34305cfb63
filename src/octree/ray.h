/* Ray casts.
 *
 * The triangle test is that of Woop, Benthin and Wald. Space is sheared so that the ray becomes an
 * axis, and the question becomes whether a flat triangle holds the point (0, 0). A vertex is
 * sheared to the same floats in every triangle that shares it, and the side of each edge is then
 * decided exactly, so no ray slips through a seam. */
#ifndef OCTREE_RAY_H
#define OCTREE_RAY_H

#include "base/vec3.h"
#include "octree/walk.h"

typedef struct ray_query {
    const roller_ray *ray;
    best_hit best;

    /* The ray runs mostly along the axis `w`. A step along it moves u and v by their slopes. */
    int32_t u, v, w;
    float slope_u, slope_v;

    /* For each axis: the side of a box that the ray meets first, the origin as moved to pad that
     * side and the other, and 1 / direction. */
    int32_t front[3];
    float front_origin[3], back_origin[3], inverse[3];
} ray_query;

/* Twice the signed area of the triangle (0, 0), a, b. Products of floats are exact in double, so
 * the sign is too. */
KERNEL double exact_area(float au, float av, float bu, float bv)
{
    return (double)au * (double)bv - (double)av * (double)bu;
}

/* Decides about one triangle that the wide test could not rule out. */
KERNEL void settle_triangle(ray_query *query, const tree_packet *packet, int32_t lane)
{
    const float *origin = query->ray->origin;
    float u[3], v[3], w[3];
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        w[i] = packet->corners[query->w][i][lane] - origin[query->w];
        u[i] = packet->corners[query->u][i][lane] - origin[query->u] - query->slope_u * w[i];
        v[i] = packet->corners[query->v][i][lane] - origin[query->v] - query->slope_v * w[i];
    }
    const double a = exact_area(u[1], v[1], u[2], v[2]);
    const double b = exact_area(u[2], v[2], u[0], v[0]);
    const double c = exact_area(u[0], v[0], u[1], v[1]);
    /* The three areas are the hit's barycentric weights. Seen edge-on, a triangle gives 0 / 0. */
    const double distance = (a * (double)w[0] + b * (double)w[1] + c * (double)w[2]) /
                            ((a + b + c) * (double)query->ray->direction[query->w]);
    const bool outside = lesser(lesser(a, b), c) * greater(greater(a, b), c) < 0;
    if (!outside && distance >= 0 && distance <= (double)FLT_MAX) {
        offer_hit(&query->best, packet->triangles[lane], fabsf((float)distance));
    }
}

/* Rules out the sheared triangles that have (0, 0) to the left of one edge and to the right of
 * another. Rounding can turn an area into zero or NaN, but cannot flip its sign. */
KERNEL void test_sheared(ray_query *query, const tree_packet *packet, uint32_t wanted,
                         const lanes u[3], const lanes v[3])
{
    const lanes a = u[1] * v[2] - v[1] * u[2];
    const lanes b = u[2] * v[0] - v[2] * u[0];
    const lanes c = u[0] * v[1] - v[0] * u[1];
    wanted &= ~lanes_bits((lanes_min3(a, b, c) < 0) & (lanes_max3(a, b, c) > 0));
    while (wanted != 0) {
        settle_triangle(query, packet, take_lowest(&wanted));
    }
}

KERNEL void ray_test_packet(void *state, const tree_packet *packet, uint32_t wanted)
{
    ray_query *query = state;
    const float *origin = query->ray->origin;
    lanes u[3], v[3];
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        const lanes w = lanes_load(packet->corners[query->w][i]) - origin[query->w];
        u[i] = lanes_load(packet->corners[query->u][i]) - origin[query->u] - query->slope_u * w;
        v[i] = lanes_load(packet->corners[query->v][i]) - origin[query->v] - query->slope_v * w;
    }
    test_sheared(query, packet, wanted, u, v);
}

/* Where the ray crosses the boxes' near and far planes of one axis. A ray that lies in a plane
 * gives NaN, but that plane is padded, so the ray misses the contents whatever comes of it. */
KERNEL lanes front_crossing(const ray_query *query, const tree_node *node, int32_t axis)
{
    const lanes planes = lanes_load(node->planes[axis][query->front[axis]]);
    return (planes - query->front_origin[axis]) * query->inverse[axis];
}

KERNEL lanes back_crossing(const ray_query *query, const tree_node *node, int32_t axis)
{
    const lanes planes = lanes_load(node->planes[axis][query->front[axis] ^ 1]);
    return (planes - query->back_origin[axis]) * query->inverse[axis];
}

KERNEL uint32_t ray_test_boxes(const void *state, const tree_node *node, lanes *entry)
{
    const ray_query *query = state;
    *entry = lanes_max(lanes_max(front_crossing(query, node, 0), front_crossing(query, node, 1)),
                       lanes_max(front_crossing(query, node, 2), lanes_of(0)));
    const lanes leaving =
        lanes_min(lanes_min(back_crossing(query, node, 0), back_crossing(query, node, 1)),
                  lanes_min(back_crossing(query, node, 2), lanes_of(query->best.distance)));
    return lanes_bits(*entry <= leaving);
}

/* A vertical ray needs no shear... */
KERNEL void plumb_test_packet(void *state, const tree_packet *packet, uint32_t wanted)
{
    ray_query *query = state;
    lanes x[3], y[3];
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        x[i] = lanes_load(packet->corners[0][i]) - query->ray->origin[0];
        y[i] = lanes_load(packet->corners[1][i]) - query->ray->origin[1];
    }
    test_sheared(query, packet, wanted, x, y);
}

KERNEL lane_mask spans(const tree_node *node, int32_t axis, float value)
{
    return (lanes_load(node->planes[axis][LOW]) <= value) &
           (lanes_load(node->planes[axis][HIGH]) >= value);
}

/* ...and in x and y its box test is four comparisons. */
KERNEL uint32_t plumb_test_boxes(const void *state, const tree_node *node, lanes *entry)
{
    const ray_query *query = state;
    const float *origin = query->ray->origin;
    *entry = front_crossing(query, node, 2);
    return lanes_bits(spans(node, 0, origin[0]) & spans(node, 1, origin[1]) &
                      (*entry <= query->best.distance) & (back_crossing(query, node, 2) >= 0));
}

KERNEL void aim_axis(ray_query *query, int32_t axis, float padding)
{
    const float direction = query->ray->direction[axis];
    const float forward = copysignf(padding, direction);
    query->front[axis] = signbit(direction) ? HIGH : LOW;
    query->front_origin[axis] = query->ray->origin[axis] + forward;
    query->back_origin[axis] = query->ray->origin[axis] - forward;
    query->inverse[axis] = 1 / direction;
}

KERNEL void choose_shear(ray_query *query)
{
    const float *direction = query->ray->direction;
    const float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);
    const int32_t not_z = float_max(x, y) > z;
    const int32_t w = 2 - not_z - (not_z & (x > y));
    query->w = w;
    query->u = w == 0;
    query->v = 1 + not_z;
    query->slope_u = direction[query->u] / direction[w];
    query->slope_v = direction[query->v] / direction[w];
}

KERNEL ray_query start_ray(const roller_ray *ray)
{
    return (ray_query){.ray = ray, .best = {NO_TRIANGLE, ray->length}, .u = 0, .v = 1, .w = 2};
}

KERNEL bool is_plumb(const roller_ray *ray)
{
    return ray->direction[0] == 0 && ray->direction[1] == 0;
}

static bool cast_ray(const octree_search *search, const roller_ray *ray, roller_hit *hit)
{
    if (!is_castable(ray)) {
        return false;
    }
    const float reach = search->octree->magnitude + largest_of(ray->origin);
    const float padding = BOX_PADDING * reach + FLT_MIN;
    const float speed = largest_of(ray->direction);
    ray_query query = start_ray(ray);
    /* Where the box test could overflow, only testing every triangle is sure. */
    if (reach > 0x1p110F || speed < 0x1p-16F || speed > 0x1p16F) {
        choose_shear(&query);
        scan_all(search, &query, ray_test_packet);
    } else if (is_plumb(ray)) {
        aim_axis(&query, 2, padding);
        run_search(search, &query, &query.best.distance, plumb_test_boxes, plumb_test_packet);
    } else {
        aim_axis(&query, 0, padding);
        aim_axis(&query, 1, padding);
        aim_axis(&query, 2, padding);
        choose_shear(&query);
        run_search(search, &query, &query.best.distance, ray_test_boxes, ray_test_packet);
    }
    return report_hit(query.best, hit);
}

KERNEL void scan_packets_until_hit(const roller_octree *octree, ray_query *query, packet_test *test)
{
    const int32_t full = octree->triangle_count / PACKET_SIZE;
    const int32_t rest = octree->triangle_count % PACKET_SIZE;
    for (int32_t i = 0; i < full + (rest > 0) && query->best.triangle == NO_TRIANGLE; i++) {
        test(query, &octree->packets[i], (1U << (i < full ? PACKET_SIZE : rest)) - 1);
    }
}

static bool scan_until_hit(const roller_octree *octree, const roller_ray *ray, roller_hit *hit)
{
    if (!is_castable(ray)) {
        return false;
    }
    ray_query query = start_ray(ray);
    if (is_plumb(ray)) {
        scan_packets_until_hit(octree, &query, plumb_test_packet);
    } else {
        choose_shear(&query);
        scan_packets_until_hit(octree, &query, ray_test_packet);
    }
    return report_hit(query.best, hit);
}

#endif
