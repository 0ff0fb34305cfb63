/* Building an octree: first its outline, from the top down, then its boxes, from the bottom up. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for madvise */

#include "base/array.h"
#include "base/error.h"
#include "octree/split.h"

#include <float.h>
#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

/* Testing a few more packets costs less than fetching one more level of nodes. */
enum { DEFAULT_LEAF_SIZE = 48 };

/* A node before it has boxes. A child is a leaf, or the node `nodes[child]` if that is not 0. */
typedef struct outline {
    triangle_range parts[OCTANTS];
    int32_t nodes[OCTANTS];
} outline;

typedef struct builder {
    splitter tool;
    /* The triangles. Each level sorts its range from one into the other, and the leaves end up in
     * the first. */
    int32_t *orders[2];
    ARRAY_OF(outline) outlines;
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

/* Adds the node for a range of triangles, then everything below it. */
static bool outline_node(builder *build, triangle_range range, int32_t depth)
{
    int32_t *sorted = build->orders[(depth + 1) % 2];
    outline node = {0};
    split_range(&build->tool, build->orders[depth % 2], sorted, range, depth, node.parts);
    const int32_t index = build->outlines.count;
    if (!array_push(&build->outlines, node)) {
        return false;
    }
    for (int32_t child = 0; child < OCTANTS; child++) {
        const triangle_range part = node.parts[child];
        if (part.count > build->tool.def->leaf_size) {
            build->outlines.items[index].nodes[child] = build->outlines.count;
            if (!outline_node(build, part, depth + 1)) {
                return false;
            }
        } else if (sorted != build->orders[0]) {
            memcpy(build->orders[0] + part.first, sorted + part.first,
                   (size_t)part.count * sizeof *sorted);
        }
    }
    return true;
}

static bool outline_tree(builder *build)
{
    const int32_t count = build->tool.def->triangle_count;
    build->orders[0] = allocate((size_t)count, sizeof(int32_t));
    build->orders[1] = allocate((size_t)count, sizeof(int32_t));
    build->tool.centres = allocate((size_t)count, sizeof(quad));
    build->tool.octants = allocate((size_t)count, sizeof(uint8_t));
    bool done = build->orders[0] != NULL && build->orders[1] != NULL &&
                build->tool.centres != NULL && build->tool.octants != NULL;
    if (done) {
        for (int32_t i = 0; i < count; i++) {
            build->orders[0][i] = i;
        }
        split_find_centres(&build->tool);
        done = outline_node(build, (triangle_range){0, count}, 0);
    }
    free(build->orders[1]);
    free(build->tool.centres);
    free(build->tool.octants);
    return done;
}

static float largest_coordinate(extent box)
{
    return quad_largest(quad_max(-box.low, box.high));
}

/* Copies a leaf's triangles into their packets, and returns its box. */
static extent pack_leaf(const builder *build, tree_packet *packets, triangle_range leaf)
{
    extent box = extent_of_nothing();
    for (size_t at = (size_t)leaf.first; at < (size_t)leaf.first + (size_t)leaf.count; at++) {
        tree_packet *packet = &packets[at / PACKET_SIZE];
        const size_t lane = at % PACKET_SIZE;
        const int32_t triangle = build->orders[0][at];
#pragma GCC unroll 3
        for (size_t corner = 0; corner < 3; corner++) {
            const quad point = quad_from_point(corner_of(build->tool.def, triangle, corner));
            box = extent_with(box, point, point);
            packet->corners[0][corner][lane] = point[0];
            packet->corners[1][corner][lane] = point[1];
            packet->corners[2][corner][lane] = point[2];
        }
        packet->triangles[lane] = triangle;
    }
    const float padding = BOX_PADDING * largest_coordinate(box) + FLT_MIN;
    return (extent){box.low - padding, box.high + padding};
}

static uint32_t line_of(const roller_octree *octree, const void *target)
{
    return (uint32_t)(((const char *)target - (const char *)octree->nodes) / CACHE_LINE);
}

/* Writes a node and everything below it, and returns their box. */
static extent fill_node(const builder *build, roller_octree *octree, int32_t index)
{
    const outline *plan = &build->outlines.items[index];
    tree_node *node = &octree->nodes[index];
    extent bounds = extent_of_nothing();
    for (int32_t child = 0; child < OCTANTS; child++) {
        const triangle_range part = plan->parts[child];
        extent box = extent_of_nothing();
        tree_link link = {0};
        if (plan->nodes[child] != 0) {
            box = fill_node(build, octree, plan->nodes[child]);
            link.line = line_of(octree, &octree->nodes[plan->nodes[child]]);
        } else if (part.count > 0) {
            box = pack_leaf(build, octree->packets, part);
            link.line = line_of(octree, &octree->packets[part.first / PACKET_SIZE]);
            link.start = (uint16_t)(part.first % PACKET_SIZE);
            link.end = (uint16_t)(link.start + part.count);
        }
        node->children[child] = link;
        for (int32_t axis = 0; axis < 3; axis++) {
            node->planes[axis][LOW][child] = box.low[axis];
            node->planes[axis][HIGH][child] = box.high[axis];
        }
        bounds = extent_with(bounds, box.low, box.high);
    }
    return bounds;
}

static bool fill_tree(const builder *build, roller_octree *octree)
{
    octree->kernels = tree_best_kernels();
    octree->node_count = build->outlines.count;
    octree->triangle_count = build->tool.def->triangle_count;
    const int64_t lines = tree_block_bytes(octree) / CACHE_LINE;
    octree->nodes = lines > UINT32_MAX ? NULL : allocate((size_t)lines, CACHE_LINE);
    if (octree->nodes == NULL) {
        return false;
    }
    octree->packets = (tree_packet *)(octree->nodes + octree->node_count);
    if (octree->triangle_count > 0) {
        /* The last packet's spare lanes are tested too, though never reported. */
        octree->packets[packets_for(octree->triangle_count) - 1] = (tree_packet){0};
    }
    const extent bounds = fill_node(build, octree, 0);
    memcpy(octree->bounds.min, &bounds.low, sizeof octree->bounds.min);
    memcpy(octree->bounds.max, &bounds.high, sizeof octree->bounds.max);
    octree->magnitude = fminf(fmaxf(largest_coordinate(bounds), 0), FLT_MAX);
    return true;
}

static bool build_tree(roller_octree *octree, const roller_octree_def *def)
{
    builder build = {.tool.def = def};
    const bool built = outline_tree(&build) && fill_tree(&build, octree);
    free(build.orders[0]);
    array_free(&build.outlines);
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
    if (def->leaf_size < 1 || def->leaf_size > MOST_IN_LEAF) {
        return fail_input(error, "the leaf size must be from 1 to %d, not %d", MOST_IN_LEAF,
                          def->leaf_size);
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
        free(octree);
    }
}
