/* The walk down the tree, and the linear search that stands in for it. Every query uses these, and
 * supplies two tests: one for eight boxes and one for eight triangles. */
#ifndef OCTREE_WALK_H
#define OCTREE_WALK_H

#include "octree/lanes.h"
#include "octree/tree.h"

#include <float.h>
#include <stddef.h>

/* The best hit so far. Before the first, `distance` is the length of the cast. */
typedef roller_hit best_hit;
enum { NO_TRIANGLE = INT32_MAX };

/* Keeps the nearer hit, or of two equally near the lower index, so the order of the tests never
 * shows in the result. */
KERNEL void offer_hit(best_hit *best, int32_t triangle, float distance)
{
    if (distance < best->distance || (distance == best->distance && triangle < best->triangle)) {
        *best = (best_hit){triangle, distance};
    }
}

KERNEL bool report_hit(best_hit best, roller_hit *hit)
{
    if (best.triangle == NO_TRIANGLE) {
        return false;
    }
    *hit = best;
    return true;
}

/* Returns a bit for each child that the query enters, and how far along the cast it does. */
typedef uint32_t box_test(const void *query, const tree_node *node, lanes *entry);

/* Tests those triangles of a packet whose bit is set in `wanted`. */
typedef void packet_test(void *query, const tree_packet *packet, uint32_t wanted);

KERNEL void test_leaf(const roller_octree *octree, tree_link leaf, void *query, packet_test *test)
{
    const uint32_t all = (1U << PACKET_SIZE) - 1;
    const uint32_t first = (uint32_t)leaf.first;
    const uint32_t last = first + (uint32_t)leaf.count - 1;
    const tree_packet *packet = &octree->packets[first / PACKET_SIZE];
    const tree_packet *final = &octree->packets[last / PACKET_SIZE];
    const uint32_t final_lanes = all >> (PACKET_SIZE - 1 - last % PACKET_SIZE);
    uint32_t wanted = all << (first % PACKET_SIZE);
    do {
        test(query, packet, wanted & (packet == final ? final_lanes : all));
        wanted = all;
    } while (packet++ != final);
}

KERNEL void scan_all(const octree_search *search, void *query, packet_test *test)
{
    const int32_t count = search->octree->triangle_count;
    if (search->trace != NULL) {
        search->trace->triangles_tested += count;
    }
    if (count > 0) {
        test_leaf(search->octree, (tree_link){0, count}, query, test);
    }
}

/* A child that waits for its turn. */
typedef struct waiting_child {
    const tree_link *link;
    float entry;
} waiting_child;

/* Each level leaves at most seven children waiting. */
enum { MAX_WAITING = (OCTANTS - 1) * MAX_DEPTH + 1 };

/* Returns the nearest of the children in `entered`, and stacks the others. */
KERNEL const tree_link *take_nearest(const tree_node *node, uint32_t entered, lanes entry,
                                     waiting_child **top)
{
    int32_t nearest = take_lowest(&entered);
    while (entered != 0) {
        const int32_t other = take_lowest(&entered);
        const int32_t swap = (nearest ^ other) & -(entry[other] < entry[nearest]);
        *(*top)++ = (waiting_child){&node->children[other ^ swap], entry[other ^ swap]};
        nearest ^= swap;
    }
    return &node->children[nearest];
}

KERNEL void record_step(const octree_search *search, const tree_link *link)
{
    octree_trace *trace = search->trace;
    trace->boxes_tested += link->count == 0 ? OCTANTS : 0;
    trace->triangles_tested += link->count;
    if (trace->visit != NULL) {
        const tree_node *nodes = search->octree->nodes;
        const tree_node *node =
            nodes + (size_t)((const char *)link - (const char *)nodes) / sizeof *node;
        tree_show_child(search, node, (int32_t)(link - node->children));
    }
}

/* Tests the leaves that the query enters, near ones first, and skips boxes that start beyond
 * `*limit`, which the packet test lowers as it finds hits. */
KERNEL void walk(const octree_search *search, bool traced, void *query, const float *limit,
                 box_test *test_boxes, packet_test *test_packet)
{
    const roller_octree *octree = search->octree;
    if (traced) {
        search->trace->boxes_tested += OCTANTS;
        tree_show_root(search);
    }
    waiting_child stack[MAX_WAITING];
    waiting_child *top = stack;
    tree_link at = {0, 0};
    for (;;) {
        const tree_link *next = NULL;
        if (at.count == 0) {
            const tree_node *node = &octree->nodes[at.first];
            lanes entry;
            const uint32_t entered = test_boxes(query, node, &entry);
            if (entered != 0) {
                next = take_nearest(node, entered, entry, &top);
            }
        } else {
            test_leaf(octree, at, query, test_packet);
        }
        while (next == NULL) {
            if (top == stack) {
                return;
            }
            top--;
            next = top->entry <= *limit ? top->link : NULL;
        }
        if (traced) {
            record_step(search, next);
        }
        at = *next;
    }
}

/* Answers a query in the way that `search` asks for. */
KERNEL void run_search(const octree_search *search, void *query, const float *limit,
                       box_test *test_boxes, packet_test *test_packet)
{
    if (search->linear) {
        scan_all(search, query, test_packet);
    } else if (search->trace != NULL) {
        walk(search, true, query, limit, test_boxes, test_packet);
    } else {
        walk(search, false, query, limit, test_boxes, test_packet);
    }
}

/* Unlike fminf and fmaxf these compile to one instruction. With a NaN they return `b`. */
KERNEL float float_min(float a, float b)
{
    return a < b ? a : b;
}

KERNEL float float_max(float a, float b)
{
    return a > b ? a : b;
}

/* The size of the largest component. */
KERNEL float largest_of(const float a[3])
{
    return float_max(float_max(fabsf(a[0]), fabsf(a[1])), fabsf(a[2]));
}

KERNEL bool all_finite(const float a[3])
{
    return isfinite(a[0]) && isfinite(a[1]) && isfinite(a[2]);
}

KERNEL bool is_castable(const roller_ray *ray)
{
    return all_finite(ray->origin) && all_finite(ray->direction) &&
           largest_of(ray->direction) > 0 && ray->length >= 0;
}

/* How much to grow boxes so that rounding never hides a hit, as a share of the largest coordinate
 * in play. The ray's triangle test and box test together round by at most 12 parts in 2^24. */
static const float BOX_PADDING = 0x1p-19F;

#endif
