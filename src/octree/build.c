/* Building an octree, from the top down. */
#include "base/array.h"
#include "base/error.h"
#include "octree/tree.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_LEAF_SIZE = 32, SIZE_SAMPLES = 4 };

typedef struct extent {
    float low[3], high[3];
} extent;

static const extent NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

typedef struct builder {
    const roller_octree_def *def;
    roller_octree *octree;
    int32_t node_capacity;
    float (*centres)[3];
    int32_t *order[2];
    uint8_t *octants;
} builder;

static inline void include(extent *box, const float low[3], const float high[3])
{
#pragma GCC unroll 3
    for (int32_t axis = 0; axis < 3; axis++) {
        box->low[axis] = box->low[axis] < low[axis] ? box->low[axis] : low[axis];
        box->high[axis] = box->high[axis] > high[axis] ? box->high[axis] : high[axis];
    }
}

static inline const float *corner_of(const roller_octree_def *def, int32_t triangle, int32_t corner)
{
    return &def->vertices[3 * (size_t)def->indices[3 * (size_t)triangle + (size_t)corner]];
}

static inline extent triangle_box(const roller_octree_def *def, int32_t triangle)
{
    extent box = NOTHING;
#pragma GCC unroll 3
    for (int32_t corner = 0; corner < 3; corner++) {
        include(&box, corner_of(def, triangle, corner), corner_of(def, triangle, corner));
    }
    return box;
}

static void assign_octants(const builder *build, const int32_t *triangles, int32_t count,
                           int32_t depth)
{
    extent centres = NOTHING;
    for (int32_t i = 0; i < count; i++) {
        include(&centres, build->centres[triangles[i]], build->centres[triangles[i]]);
    }
    float size[3] = {0}, across[3], scale[3];
    for (int32_t i = 0; i < SIZE_SAMPLES; i++) {
        const extent box =
            triangle_box(build->def, triangles[(int64_t)count * (2 * i + 1) / SIZE_SAMPLES / 2]);
        for (int32_t axis = 0; axis < 3; axis++) {
            size[axis] += box.high[axis] / 16 - box.low[axis] / 16;
        }
    }
    for (int32_t axis = 0; axis < 3; axis++) {
        across[axis] = (centres.high[axis] - centres.low[axis]) /
                       (size[axis] + (size[0] + size[1] + size[2]) / 16 + 1e-37F);
    }
    across[2] /= 2;
    if (depth >= SPATIAL_DEPTH || !(across[0] + across[1] + across[2] > 0)) {
        for (int32_t i = 0; i < count; i++) {
            build->octants[i] = (uint8_t)((int64_t)i * OCTANTS / count);
        }
        return;
    }
    int32_t cells[3] = {1, 1, 1};
    for (int32_t cut = 0; cut < 3; cut++) {
        int32_t axis = across[1] > across[0];
        axis = across[2] > across[axis] ? 2 : axis;
        across[axis] /= 2;
        cells[axis] *= 2;
    }
    for (int32_t axis = 0; axis < 3; axis++) {
        scale[axis] = (float)cells[axis] / (centres.high[axis] - centres.low[axis]);
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t octant = 0;
#pragma GCC unroll 3
        for (int32_t axis = 0; axis < 3; axis++) {
            const float cell =
                (build->centres[triangles[i]][axis] - centres.low[axis]) * scale[axis];
            const float last = (float)(cells[axis] - 1);
            octant = octant * cells[axis] + (int32_t)(cell < last ? cell : last);
        }
        build->octants[i] = (uint8_t)octant;
    }
}

static extent pack_leaf(const builder *build, const int32_t *order, tree_link leaf)
{
    extent box = NOTHING;
    for (int32_t at = leaf.first; at < leaf.first + leaf.count; at++) {
        tree_packet *packet = &build->octree->packets[at / PACKET_SIZE];
        packet->triangles[at % PACKET_SIZE] = order[at];
        for (int32_t corner = 0; corner < 3; corner++) {
            const float *point = corner_of(build->def, order[at], corner);
            include(&box, point, point);
            for (int32_t axis = 0; axis < 3; axis++) {
                packet->corners[axis][corner][at % PACKET_SIZE] = point[axis];
            }
        }
    }
    return box;
}

static bool move_nodes(builder *build, int32_t capacity)
{
    roller_octree *octree = build->octree;
    tree_node *nodes = aligned_alloc(CACHE_LINE, (size_t)capacity * sizeof *nodes);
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

static bool build_node(builder *build, tree_link range, int32_t depth, extent *bounds)
{
    roller_octree *octree = build->octree;
    if (octree->node_count == build->node_capacity &&
        !move_nodes(build, 2 * octree->node_count + 16)) {
        return false;
    }
    const int32_t index = octree->node_count++;
    const int32_t *from = build->order[depth % 2] + range.first;
    int32_t *to = build->order[(depth + 1) % 2];
    tree_node node = {0};
    if (range.count > build->def->leaf_size) {
        assign_octants(build, from, range.count, depth);
    } else {
        memset(build->octants, 0, (size_t)range.count);
    }
    for (int32_t i = 0; i < range.count; i++) {
        node.children[build->octants[i]].count++;
    }
    int32_t next[OCTANTS];
    for (int32_t child = 0, first = range.first; child < OCTANTS; child++) {
        node.children[child].first = next[child] = first;
        first += node.children[child].count;
    }
    for (int32_t i = 0; i < range.count; i++) {
        to[next[build->octants[i]]++] = from[i];
    }
    *bounds = NOTHING;
    for (int32_t child = 0; child < OCTANTS; child++) {
        const tree_link part = node.children[child];
        extent box;
        if (part.count <= build->def->leaf_size) {
            box = pack_leaf(build, to, part);
            node.children[child].first = part.count > 0 ? part.first : 0;
        } else {
            node.children[child] = (tree_link){octree->node_count, 0};
            if (!build_node(build, part, depth + 1, &box)) {
                return false;
            }
        }
        for (int32_t axis = 0; axis < 3; axis++) {
            node.planes[axis][LOW][child] = box.low[axis];
            node.planes[axis][HIGH][child] = box.high[axis];
        }
        include(bounds, box.low, box.high);
    }
    octree->nodes[index] = node;
    return true;
}

static bool build_tree(roller_octree *octree, const roller_octree_def *def)
{
    const size_t room = (size_t)def->triangle_count + 1;
    const size_t packets = (size_t)packets_for(def->triangle_count) + (def->triangle_count == 0);
    builder build = {.def = def,
                     .octree = octree,
                     .centres = malloc(room * sizeof *build.centres),
                     .order = {malloc(room * sizeof(int32_t)), malloc(room * sizeof(int32_t))},
                     .octants = malloc(room)};
    octree->packets = aligned_alloc(CACHE_LINE, packets * sizeof(tree_packet));
    bool built =
        build.centres && build.order[0] && build.order[1] && build.octants && octree->packets;
    extent bounds = NOTHING;
    if (built) {
        memset(&octree->packets[packets - 1], 0, sizeof(tree_packet));
        for (int32_t i = 0; i < def->triangle_count; i++) {
            const extent box = triangle_box(def, i);
            for (int32_t axis = 0; axis < 3; axis++) {
                build.centres[i][axis] = box.low[axis] / 4 + box.high[axis] / 4;
            }
            build.order[0][i] = i;
        }
        built = build_node(&build, (tree_link){0, def->triangle_count}, 0, &bounds) &&
                move_nodes(&build, octree->node_count);
    }
    for (int32_t axis = 0; axis < 3; axis++) {
        octree->bounds.min[axis] = bounds.low[axis];
        octree->bounds.max[axis] = bounds.high[axis];
        octree->magnitude = fmaxf(octree->magnitude, fmaxf(-bounds.low[axis], bounds.high[axis]));
    }
    free(build.centres);
    free(build.order[0]);
    free(build.order[1]);
    free(build.octants);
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
    octree->kernels = tree_best_kernels();
    octree->triangle_count = def->triangle_count;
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
