#include "view/sketch/rim.h"

#include "mesh/mesh.h"

static const colour INK_RIM = 0xE6F0FFA0;

/* An edge is its two vertices, the lower index in the upper half. */
typedef ARRAY_OF(uint64_t) edge_list;

static bool add_segment(rim *edge, v3 from, v3 to)
{
    return array_push(edge, from) && array_push(edge, to);
}

static bool add_cut(rim *edge, const v3 corners[3], double height)
{
    v3 ends[2];
    int found = 0;
    for (int k = 0; k < 3 && found < 2; k++) {
        const v3 a = corners[k];
        const v3 b = corners[(k + 1) % 3];
        if ((a.z < height) != (b.z < height)) {
            ends[found++] = v3_lerp(a, b, (height - a.z) / (b.z - a.z));
        }
    }
    return found < 2 || add_segment(edge, ends[0], ends[1]);
}

/* Lists the edges whose two ends are both on the rim, once for each triangle that has them. Around
 * any other vertex each neighbour occurs in two triangles, so their exclusive-or is zero. */
static bool list_candidates(const roller_mesh *mesh, edge_list *edges)
{
    const size_t count = 3 * (size_t)mesh->triangle_count;
    uint32_t *unpaired = calloc((size_t)mesh->vertex_count, sizeof *unpaired);
    bool listed = unpaired != NULL;
    for (size_t i = 0; listed && i < count; i++) {
        const uint32_t *corners = &mesh->indices[i - i % 3];
        unpaired[mesh->indices[i]] ^= corners[(i + 1) % 3] ^ corners[(i + 2) % 3];
    }
    for (size_t i = 0; listed && i < count; i++) {
        const uint64_t a = mesh->indices[i];
        const uint64_t b = mesh->indices[i - i % 3 + (i + 1) % 3];
        listed =
            !unpaired[a] || !unpaired[b] || array_push(edges, a < b ? a << 32 | b : b << 32 | a);
    }
    free(unpaired);
    return listed;
}

static int compare_edges(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool add_open_edges(rim *edge, const roller_mesh *mesh, const framing *frame)
{
    edge_list edges = {0};
    bool added = list_candidates(mesh, &edges);
    if (edges.count > 0) {
        qsort(edges.items, (size_t)edges.count, sizeof *edges.items, compare_edges);
    }
    for (int32_t i = 0; added && i < edges.count; i++) {
        const uint64_t ends = edges.items[i];
        const bool shared = (i > 0 && edges.items[i - 1] == ends) ||
                            (i + 1 < edges.count && edges.items[i + 1] == ends);
        v3 from = mesh->positions[ends >> 32];
        v3 to = mesh->positions[(uint32_t)ends];
        if (!shared && clip_to_heights(&from, &to, frame->floor, frame->ceiling)) {
            added = add_segment(edge, from, to);
        }
    }
    array_free(&edges);
    return added;
}

bool rim_trace(rim *edge, const roller_mesh *mesh, const framing *frame)
{
    edge->count = 0;
    const bool cut = isfinite(frame->floor) || isfinite(frame->ceiling);
    for (int32_t i = 0; cut && i < mesh->triangle_count; i++) {
        v3 corners[3];
        triangle_corners(mesh, i, corners);
        if (!add_cut(edge, corners, frame->floor) || !add_cut(edge, corners, frame->ceiling)) {
            return false;
        }
    }
    return mesh->closed || add_open_edges(edge, mesh, frame);
}

void sketch_rim(const pen *nib, const rim *edge)
{
    for (int32_t i = 0; i + 1 < edge->count; i += 2) {
        pen_line(nib, edge->items[i], edge->items[i + 1], 1.5, INK_RIM);
    }
}
