/* The walk down the tree, and the linear search that stands in for it. Every query goes through
 * these, and supplies its own tests, which the compiler inlines. */
#ifndef OCTREE_WALK_H
#define OCTREE_WALK_H

#include "octree/hit.h"
#include "octree/tree.h"

typedef struct query_tests {
    /* Returns a bit for each child that the query enters, and how far along the cast it does. */
    uint32_t (*boxes)(const void *query, const tree_node *node, lanes *entry);
    /* Returns a bit for each triangle that a quick test cannot rule out: the suspects. */
    uint32_t (*packet)(const void *query, const tree_packet *packet);
    /* Decides about the suspects of up to eight packets, a byte for each. There is at least one. */
    void (*settle)(void *query, const tree_packet *packets, uint64_t suspects);
    /* Whether the query often enters several children, so that fetching them early pays. */
    bool branches;
} query_tests;

typedef struct packet_suspects {
    uint32_t index, lanes;
} packet_suspects;

/* Removes the first packet that has suspects. */
KERNEL packet_suspects take_packet(uint64_t *suspects)
{
    const uint32_t index = (uint32_t)__builtin_ctzll(*suspects) / PACKET_SIZE;
    const uint64_t lanes_set = *suspects >> index * PACKET_SIZE & ALL_LANES;
    *suspects ^= lanes_set << index * PACKET_SIZE;
    return (packet_suspects){index, (uint32_t)lanes_set};
}

/* As many triangles as one word has bits for. */
enum { RUN = 64 };

/* Tests the triangles from `start` to before `end`, counted from the first of `packets`. Gathering
 * the suspects first leaves no branch on which packet holds the hit, which nothing could predict.
 */
KERNEL void test_run(const tree_packet *packets, uint32_t start, uint32_t end, void *query,
                     query_tests tests)
{
    uint64_t suspects = 0;
    const tree_packet *packet = packets + (end + PACKET_SIZE - 1) / PACKET_SIZE;
    do {
        suspects = suspects << PACKET_SIZE | tests.packet(query, --packet);
    } while (packet != packets);
    suspects &= (UINT64_MAX << start) & (UINT64_MAX >> (RUN - end));
    if (suspects != 0) {
        tests.settle(query, packets, suspects);
    }
}

KERNEL void test_leaf(const roller_octree *octree, tree_link leaf, void *query, query_tests tests)
{
    const tree_packet *packets = &octree->packets[(uint32_t)leaf.first / PACKET_SIZE];
    uint32_t start = (uint32_t)leaf.first % PACKET_SIZE;
    uint32_t end = start + (uint32_t)leaf.count;
    for (; __builtin_expect(end > RUN, 0); end -= RUN, start = 0, packets += RUN / PACKET_SIZE) {
        test_run(packets, start, RUN, query, tests);
    }
    test_run(packets, start, end, query, tests);
}

/* The linear search is one leaf that holds every triangle. */
KERNEL void scan_all(const octree_search *search, void *query, query_tests tests)
{
    const int32_t count = search->octree->triangle_count;
    if (search->trace != NULL) {
        search->trace->triangles_tested += count;
    }
    if (count > 0) {
        test_leaf(search->octree, (tree_link){0, count}, query, tests);
    }
}

/* Starts loading a child, so that the wait for memory overlaps a mispredicted branch. */
KERNEL void fetch_child(const roller_octree *octree, tree_link child)
{
    const char *const arrays[2] = {(const char *)octree->nodes, (const char *)octree->packets};
    const size_t strides[2] = {sizeof(tree_node), sizeof(tree_packet) / PACKET_SIZE};
    const char *start =
        arrays[child.count != 0] + (uint32_t)child.first * strides[child.count != 0];
#pragma GCC unroll 4
    for (size_t offset = 0; offset < sizeof(tree_node); offset += CACHE_LINE) {
        __builtin_prefetch(start + offset);
    }
}

typedef struct waiting_child {
    const tree_link *link;
    float entry;
} waiting_child;

/* Each level leaves at most seven children waiting. */
enum { MOST_WAITING = (OCTANTS - 1) * MAX_DEPTH };

/* Returns the nearest child that the query enters, or NULL, and stacks the others. */
KERNEL const tree_link *enter_node(const roller_octree *octree, const tree_node *node,
                                   const void *query, query_tests tests, waiting_child **top)
{
    lanes entry;
    uint64_t entered = tests.boxes(query, node, &entry);
    if (entered == 0) {
        return NULL;
    }
    uint32_t nearest = take_lowest(&entered);
    if (tests.branches) {
        fetch_child(octree, node->children[nearest]);
    }
    while (entered != 0) {
        const uint32_t other = take_lowest(&entered);
        fetch_child(octree, node->children[other]);
        /* Swaps the two if the other is nearer, without a branch. */
        const uint32_t swap = (nearest ^ other) & -(uint32_t)(entry[other] < entry[nearest]);
        *(*top)++ = (waiting_child){&node->children[other ^ swap], entry[other ^ swap]};
        nearest ^= swap;
    }
    return &node->children[nearest];
}

KERNEL void record_step(const octree_search *search, const tree_link *child)
{
    search->trace->boxes_tested += child->count == 0 ? OCTANTS : 0;
    search->trace->triangles_tested += child->count;
    if (search->trace->visit != NULL) {
        tree_show_child(search, child);
    }
}

/* Tests the leaves that the query enters, near ones first, and skips boxes that start beyond the
 * best hit so far. */
KERNEL void walk(const octree_search *search, bool traced, void *query, const hit_key *best,
                 query_tests tests)
{
    const roller_octree *octree = search->octree;
    waiting_child stack[MOST_WAITING];
    waiting_child *top = stack;
    for (const tree_node *node = octree->nodes;;) {
        const tree_link *child = enter_node(octree, node, query, tests, &top);
        for (;; child = NULL) {
            while (child == NULL) {
                if (top == stack) {
                    return;
                }
                top--;
                child = top->entry <= key_distance(*best) ? top->link : NULL;
            }
            if (traced) {
                record_step(search, child);
            }
            if (child->count == 0) {
                break;
            }
            test_leaf(octree, *child, query, tests);
        }
        node = &octree->nodes[(uint32_t)child->first];
    }
}

/* Answers a query in the way that `search` asks for. */
KERNEL void run_search(const octree_search *search, void *query, const hit_key *best,
                       query_tests tests)
{
    if (__builtin_expect(!search->linear && search->trace == NULL, 1)) {
        walk(search, false, query, best, tests);
    } else if (search->linear) {
        scan_all(search, query, tests);
    } else {
        search->trace->boxes_tested += OCTANTS;
        tree_show_root(search);
        walk(search, true, query, best, tests);
    }
}

#endif
