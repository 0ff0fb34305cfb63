/* The triangles near a point. */
#ifndef OCTREE_NEAR_H
#define OCTREE_NEAR_H

#include "octree/distance.h"
#include "octree/sort.h"

typedef struct near_query {
    sphere_frame frame; /* first, for `boxes_within` */
    int32_t *found;
    int32_t count, capacity;
} near_query;

PLUG_IN void near_settle(void *state, const tree_packet *packets, uint64_t suspects)
{
    near_query *query = state;
    const float radius2 = query->frame.radius * query->frame.radius;
    uint64_t near = 0;
    while (suspects != 0) {
        const packet_suspects next = take_packet(&suspects);
        const lanes distance2 =
            triangle_distance2(load_triangles(&query->frame, &packets[next.index]));
        near |= (uint64_t)(next.lanes & bits_at_most(distance2, radius2))
                << next.index * PACKET_SIZE;
    }
    for (; near != 0; query->count++) {
        const uint32_t at = take_lowest(&near);
        if (query->count < query->capacity) {
            query->found[query->count] = packets[at / PACKET_SIZE].triangles[at % PACKET_SIZE];
        }
    }
}

APART void near_test_leaf(void *query, const tree_packet *packets, uint32_t start, uint32_t end)
{
    test_triangles(query, packets, start, end, triangle_boxes_within, near_settle);
}

APART int32_t find_near(const octree_search *search, const float centre[3], float radius,
                        int32_t *triangles, int32_t capacity)
{
    if (!isfinite(centre[0]) || !isfinite(centre[1]) || !isfinite(centre[2]) || !(radius >= 0)) {
        return 0;
    }
    near_query query = {frame_around(search->octree, centre, radius), triangles, 0, capacity};
    const hit_key no_limit = no_hit_within(INFINITY);
    run_search(search, &query, &no_limit, (query_tests){boxes_within, near_test_leaf, true});
    if (query.count > 1 && query.count <= capacity) {
        sort_indices(triangles, query.count);
    }
    return query.count;
}

#endif
