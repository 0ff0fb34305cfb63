/* The triangles near a point. */
#ifndef OCTREE_NEAR_H
#define OCTREE_NEAR_H

#include "octree/distance.h"

typedef struct near_query {
    sphere_frame frame;
    float radius2;
    int32_t *found;
    int32_t count, capacity;
} near_query;

KERNEL uint32_t near_test_boxes(const void *state, const tree_node *node, lanes *entry)
{
    const near_query *query = state;
    *entry = lanes_of(0);
    return lanes_bits(box_distance2(load_boxes(&query->frame, node)) <= query->radius2);
}

KERNEL void near_test_packet(void *state, const tree_packet *packet, uint32_t wanted)
{
    near_query *query = state;
    const triangle_lanes triangles = load_triangles(&query->frame, packet);
    wanted &= lanes_bits(box_distance2(boxes_around(triangles)) <= query->radius2);
    if (wanted == 0) {
        return;
    }
    wanted &= lanes_bits(triangle_distance2(triangles) <= query->radius2);
    while (wanted != 0) {
        const int32_t triangle = packet->triangles[take_lowest(&wanted)];
        if (query->count < query->capacity) {
            query->found[query->count] = triangle;
        }
        query->count++;
    }
}

static int32_t find_near(const octree_search *search, const float centre[3], float radius,
                         int32_t *triangles, int32_t capacity)
{
    if (!all_finite(centre) || !(radius >= 0)) {
        return 0;
    }
    near_query query = {.frame = frame_around(search->octree, centre, radius),
                        .found = triangles,
                        .capacity = capacity};
    query.radius2 = query.frame.radius * query.frame.radius;
    const float no_limit = INFINITY;
    run_search(search, &query, &no_limit, near_test_boxes, near_test_packet);
    tree_sort_indices(triangles, query.count < capacity ? query.count : capacity);
    return query.count;
}

#endif
