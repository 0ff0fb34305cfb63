/* Building an octree, from the top down. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for madvise */

#include "base/error.h"
#include "octree/split.h"

#include <float.h>
#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

/* Testing a few more packets costs less than fetching one more level of nodes. */
enum { DEFAULT_LEAF_SIZE = 48 };

typedef struct builder {
    splitter tool;
    roller_octree *octree;
    int32_t node_capacity;
    int32_t *orders[2]; /* the triangles: each level sorts its range from one into the other */
} builder;

/* Aligned to a cache line. A large array asks for huge pages, which spares the build most of its
 * page faults, and queries most of their misses in the TLB. */
static void *allocate(size_t count, size_t item_size)
{
    if (count > (SIZE_MAX - CACHE_LINE) / item_size) {
        return NULL;
    }
    const size_t bytes = (count * item_size / CACHE_LINE + 1) * CACHE_LINE;
    char *block = aligned_alloc(CACHE_LINE, bytes);
#if defined(MADV_HUGEPAGE)
    const size_t page = (size_t)2 << 20, lead = -(uintptr_t)block % page;
    if (block != NULL && bytes >= lead + page) {
        (void)madvise(block + lead, (bytes - lead) / page * page, MADV_HUGEPAGE);
    }
#endif
    return block;
}

static bool move_nodes(builder *build, int32_t capacity)
{
    roller_octree *octree = build->octree;
    tree_node *nodes = allocate((size_t)capacity, sizeof *nodes);
    if (nodes == NULL) {
        return false;
    }
    if (octree->nodes != NULL) {
        memcpy(nodes, octree->nodes, (size_t)octree->node_count * sizeof *nodes);
    }
    free(octree->nodes);
    octree->nodes = nodes;
    build->node_capacity = capacity;
    return true;
}

static float largest_coordinate(extent box)
{
    return quad_largest(quad_max(-box.low, box.high));
}

/* Copies a leaf's triangles into their packets, and returns its box. */
static extent pack_leaf(const builder *build, const int32_t *order, tree_link leaf)
{
    extent box = extent_of_nothing();
    for (size_t at = (size_t)leaf.first; at < (size_t)leaf.first + (size_t)leaf.count; at++) {
        tree_packet *packet = &build->octree->packets[at / PACKET_SIZE];
        const size_t lane = at % PACKET_SIZE;
#pragma GCC unroll 3
        for (size_t corner = 0; corner < 3; corner++) {
            const quad point = quad_from_point(corner_of(build->tool.def, order[at], corner));
            box = extent_with(box, point, point);
            packet->corners[0][corner][lane] = point[0];
            packet->corners[1][corner][lane] = point[1];
            packet->corners[2][corner][lane] = point[2];
        }
        packet->triangles[lane] = order[at];
    }
    const float padding = BOX_PADDING * largest_coordinate(box) + FLT_MIN;
    return (extent){box.low - padding, box.high + padding};
}

/* Adds the node for a range of triangles, then everything below it. */
static bool add_node(builder *build, tree_link range, int32_t depth, extent *bounds)
{
    roller_octree *octree = build->octree;
    const int32_t index = octree->node_count;
    if (index == build->node_capacity && (index > INT32_MAX / 2 || !move_nodes(build, 2 * index))) {
        return false;
    }
    octree->node_count++;
    int32_t *order = build->orders[(depth + 1) % 2];
    tree_link parts[OCTANTS];
    split_range(&build->tool, build->orders[depth % 2], order, range, depth, parts);

    tree_node node = {0};
    *bounds = extent_of_nothing();
    for (int32_t child = 0; child < OCTANTS; child++) {
        extent box = extent_of_nothing();
        if (parts[child].count > build->tool.def->leaf_size) {
            node.children[child].first = octree->node_count;
            if (!add_node(build, parts[child], depth + 1, &box)) {
                return false;
            }
        } else if (parts[child].count > 0) {
            node.children[child] = parts[child];
            box = pack_leaf(build, order, parts[child]);
        }
        for (int32_t axis = 0; axis < 3; axis++) {
            node.planes[axis][LOW][child] = box.low[axis];
            node.planes[axis][HIGH][child] = box.high[axis];
        }
        *bounds = extent_with(*bounds, box.low, box.high);
    }
    octree->nodes[index] = node;
    return true;
}

static bool add_root(builder *build)
{
    roller_octree *octree = build->octree;
    const int32_t count = octree->triangle_count;
    split_find_centres(&build->tool);
    for (int32_t i = 0; i < count; i++) {
        build->orders[0][i] = i;
    }
    if (count > 0) { /* the last packet's spare lanes are tested too, though never reported */
        octree->packets[packets_for(count) - 1] = (tree_packet){0};
    }
    extent bounds;
    const int32_t likely_nodes = count / build->tool.def->leaf_size / 2 + 1;
    if (!move_nodes(build, likely_nodes) || !add_node(build, (tree_link){0, count}, 0, &bounds)) {
        return false;
    }
    memcpy(octree->bounds.min, &bounds.low, sizeof octree->bounds.min);
    memcpy(octree->bounds.max, &bounds.high, sizeof octree->bounds.max);
    octree->magnitude = fminf(fmaxf(largest_coordinate(bounds), 0), FLT_MAX);
    return move_nodes(build, octree->node_count);
}

static bool build_tree(roller_octree *octree, const roller_octree_def *def)
{
    const size_t count = (size_t)def->triangle_count;
    octree->kernels = tree_best_kernels();
    octree->triangle_count = def->triangle_count;
    octree->packets = allocate((size_t)packets_for(def->triangle_count), sizeof(tree_packet));
    builder build = {
        .tool = {def, allocate(count, sizeof(quad)), allocate(count, sizeof(uint8_t))},
        .octree = octree,
        .orders = {allocate(count, sizeof(int32_t)), allocate(count, sizeof(int32_t))}};
    const bool built = octree->packets != NULL && build.tool.centres != NULL &&
                       build.tool.octants != NULL && build.orders[0] != NULL &&
                       build.orders[1] != NULL && add_root(&build);
    free(build.tool.centres);
    free(build.tool.octants);
    free(build.orders[0]);
    free(build.orders[1]);
    return built;
}

static bool check_def(const roller_octree_def *def, roller_error *error)
{
    if (def->vertex_count < 0 || def->triangle_count < 0) {
        return fail_input(error, "the counts of vertices and triangles cannot be negative");
    }
    if ((def->vertex_count > 0 && def->vertices == NULL) ||
        (def->triangle_count > 0 && def->indices == NULL)) {
        return fail_input(error, "the array of vertices or of indices is missing");
    }
    if (def->leaf_size < 1) {
        return fail_input(error, "the leaf size must be at least 1, not %d", def->leaf_size);
    }
    for (size_t i = 0; i < 3 * (size_t)def->vertex_count; i++) {
        if (!isfinite(def->vertices[i])) {
            return fail_input(error, "vertex %zu is not finite", i / 3);
        }
    }
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++) {
        if (def->indices[i] >= (uint32_t)def->vertex_count) {
            return fail_input(error, "triangle %zu has the index %u, out of range for %d vertices",
                              i / 3, def->indices[i], def->vertex_count);
        }
    }
    return true;
}

roller_octree_def roller_octree_default_def(void)
{
    return (roller_octree_def){.leaf_size = DEFAULT_LEAF_SIZE};
}

roller_octree *roller_octree_create(const roller_octree_def *def, roller_error *error)
{
    if (!check_def(def, error)) {
        return NULL;
    }
    roller_octree *octree = calloc(1, sizeof *octree);
    if (octree == NULL || !build_tree(octree, def)) {
        roller_octree_destroy(octree);
        (void)fail_memory(error);
        return NULL;
    }
    return octree;
}

void roller_octree_destroy(roller_octree *octree)
{
    if (octree != NULL) {
        free(octree->nodes);
        free(octree->packets);
        free(octree);
    }
}
