#include "view/sketch/outline.h"

#include "mesh/mesh.h"
#include "view/sketch/axes.h"

#include <string.h>

static const colour INK_RIM = 0xE6F0FFB0;

static bool add_segment(outline *lines, v3 from, v3 to)
{
    return array_push(&lines->ends, from) && array_push(&lines->ends, to);
}

static bool add_cut(outline *lines, const v3 corners[3], double height)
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
    return found < 2 || add_segment(lines, ends[0], ends[1]);
}

/* Lists the edges of the chosen triangles whose two ends are both on their boundary, each as its
 * two vertices. Around any other vertex each neighbour occurs twice, so their exclusive-or is zero.
 */
static bool list_candidates(outline *lines, const roller_mesh *mesh)
{
    if (!array_resize(&lines->unpaired, mesh->vertex_count)) {
        return false;
    }
    uint32_t *unpaired = lines->unpaired.items;
    memset(unpaired, 0, (size_t)mesh->vertex_count * sizeof *unpaired);
    for (int32_t i = 0; i < lines->triangles.count; i++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)lines->triangles.items[i]];
        unpaired[corners[0]] ^= corners[1] ^ corners[2];
        unpaired[corners[1]] ^= corners[2] ^ corners[0];
        unpaired[corners[2]] ^= corners[0] ^ corners[1];
    }
    lines->edges.count = 0;
    for (int32_t i = 0; i < lines->triangles.count; i++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)lines->triangles.items[i]];
        for (int k = 0; k < 3; k++) {
            const uint64_t a = corners[k];
            const uint64_t b = corners[(k + 1) % 3];
            if (unpaired[a] && unpaired[b] &&
                !array_push(&lines->edges, a < b ? a << 32 | b : b << 32 | a)) {
                return false;
            }
        }
    }
    return true;
}

static int compare_edges(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Adds the edges that only one of the chosen triangles has. */
static bool add_boundary(outline *lines, const roller_mesh *mesh, const framing *frame)
{
    if (!list_candidates(lines, mesh)) {
        return false;
    }
    uint64_t *edges = lines->edges.items;
    const int32_t count = lines->edges.count;
    if (count > 0) {
        qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    }
    for (int32_t i = 0; i < count; i++) {
        const bool shared =
            (i > 0 && edges[i - 1] == edges[i]) || (i + 1 < count && edges[i + 1] == edges[i]);
        v3 from = mesh->positions[edges[i] >> 32];
        v3 to = mesh->positions[(uint32_t)edges[i]];
        if (!shared && clip_to_heights(&from, &to, frame->floor, frame->ceiling) &&
            !add_segment(lines, from, to)) {
            return false;
        }
    }
    return true;
}

bool outline_find_rim(outline *lines, const roller_mesh *mesh, const framing *frame)
{
    lines->ends.count = lines->triangles.count = 0;
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        v3 corners[3];
        triangle_corners(mesh, i, corners);
        /* A riser is left out: the steps above and below it give its edges. */
        if (!add_cut(lines, corners, frame->floor) || !add_cut(lines, corners, frame->ceiling) ||
            !((mesh->flags[i] & TRIANGLE_FLAT) || array_push(&lines->triangles, i))) {
            return false;
        }
    }
    return add_boundary(lines, mesh, frame);
}

bool outline_find_silhouette(outline *lines, const roller_mesh *mesh, const framing *frame, v3 eye)
{
    lines->ends.count = lines->triangles.count = 0;
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        v3 corners[3];
        const v3 area = triangle_corners(mesh, i, corners);
        /* Of the two sides' boundaries either would do. This side is the smaller, as a rule. */
        if (frame->side * v3_dot(area, v3_sub(eye, corners[0])) < 0 &&
            !(mesh->flags[i] & TRIANGLE_FLAT) && !array_push(&lines->triangles, i)) {
            return false;
        }
    }
    return add_boundary(lines, mesh, frame);
}

void outline_free(outline *unwanted)
{
    array_free(&unwanted->ends);
    array_free(&unwanted->triangles);
    array_free(&unwanted->unpaired);
    array_free(&unwanted->edges);
}

void sketch_rim(const pen *nib, const outline *lines)
{
    for (int32_t i = 0; i + 1 < lines->ends.count; i += 2) {
        pen_line(nib, lines->ends.items[i], lines->ends.items[i + 1], 1.6, INK_RIM);
    }
}

void sketch_silhouette(const pen *nib, const outline *lines, const framing *frame)
{
    double low = 0;
    double high = 0;
    colour_range(frame, &low, &high);
    for (int32_t i = 0; i + 1 < lines->ends.count; i += 2) {
        const v3 *ends = &lines->ends.items[i];
        const colour paint = theme_height((ends->z - low) / (high - low));
        /* Three quarters as bright, as the surface is when seen edge on. */
        const colour dimmed = paint - (paint >> 2 & 0x3F3F3F00);
        pen_line(nib, ends[0], ends[1], 1.4 / nib->sheet->scale, dimmed);
    }
}
