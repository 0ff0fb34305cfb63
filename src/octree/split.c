/* The box around a node's triangle centres is halved three times, and each triangle goes to the
 * cell that holds its centre. A cube is cut once on each axis, as in any octree. A sheet has
 * nothing to gain from a cut along it, and is cut four by two. */
#include "octree/split.h"

#include <float.h>

enum { CUTS = 3, SIZE_SAMPLES = 4 };

/* On a height field, cuts in x and y follow the grid, so the children do not overlap, and shorten
 * them in z as well. A cut in z has to part this many times more triangles to be chosen. */
static const float LEVEL_CUT_HANDICAP = 4;

void split_find_centres(const splitter *tool)
{
    for (int32_t i = 0; i < tool->def->triangle_count; i++) {
        const extent box = triangle_extent(tool->def, i);
        tool->centres[i] = box.low * 0.25F + box.high * 0.25F;
    }
}

static extent centres_extent(const splitter *tool, const int32_t *triangles, int32_t count)
{
    extent box = extent_of_nothing();
    for (int32_t i = 0; i < count; i++) {
        box = extent_with(box, tool->centres[triangles[i]], tool->centres[triangles[i]]);
    }
    return box;
}

/* In proportion to how many triangles lie side by side along each axis. Unlike a length, this is
 * not misled by triangles that are stretched, as on a steep wall. */
static quad triangles_across(const splitter *tool, const int32_t *triangles, int32_t count,
                             quad span)
{
    quad size = quad_of(0);
    for (int64_t i = 0; i < SIZE_SAMPLES; i++) {
        const extent box =
            triangle_extent(tool->def, triangles[count * (2 * i + 1) / SIZE_SAMPLES / 2]);
        size += box.high / (4 * SIZE_SAMPLES) - box.low / (4 * SIZE_SAMPLES);
    }
    /* Without a floor, the faintest bend in a flat sheet would count as many triangles. */
    const float least = quad_largest(size) / 8 + quad_largest(span) * FLT_EPSILON + FLT_TRUE_MIN;
    return span / (size + least);
}

/* How many cells along each axis: 1, 2, 4 or 8, and eight in all. */
static int_quad choose_cells(quad across)
{
    across[2] /= LEVEL_CUT_HANDICAP;
    int_quad cells = {1, 1, 1, 1};
    for (int32_t cut = 0; cut < CUTS; cut++) {
        const int32_t flat = across[1] > across[0];
        const int32_t axis = across[2] > across[flat] ? 2 : flat;
        across[axis] /= 2;
        cells[axis] *= 2;
    }
    return cells;
}

/* False if the centres are all in one place. */
static bool assign_by_place(const splitter *tool, const int32_t *triangles, int32_t count)
{
    const extent box = centres_extent(tool, triangles, count);
    const quad span = box.high - box.low;
    if (quad_largest(span) < FLT_MIN * OCTANTS) {
        return false;
    }
    const int_quad cells = choose_cells(triangles_across(tool, triangles, count, span));
    const quad last = __builtin_convertvector(cells - 1, quad);
    const quad scale = (last + 1) / span;
    const quad *centres = tool->centres;
    uint8_t *octants = tool->octants;
    for (int32_t i = 0; i < count; i++) {
        const quad place = quad_min((centres[triangles[i]] - box.low) * scale, last);
        const int_quad cell = __builtin_convertvector(place, int_quad);
        octants[i] = (uint8_t)((cell[0] * cells[1] + cell[1]) * cells[2] + cell[2]);
    }
    return true;
}

static void assign_by_count(const splitter *tool, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        tool->octants[i] = (uint8_t)((int64_t)i * OCTANTS / count);
    }
}

void split_range(const splitter *tool, const int32_t *from, int32_t *to, triangle_range range,
                 int32_t depth, triangle_range parts[OCTANTS])
{
    from += range.first;
    if (range.count <= tool->def->leaf_size) {
        memset(tool->octants, 0, (size_t)range.count);
    } else if (depth >= SPATIAL_DEPTH || !assign_by_place(tool, from, range.count)) {
        assign_by_count(tool, range.count);
    }

    const uint8_t *octants = tool->octants;
    int32_t counts[OCTANTS] = {0}, next[OCTANTS];
    for (int32_t i = 0; i < range.count; i++) {
        counts[octants[i]]++;
    }
    for (int32_t child = 0, first = range.first; child < OCTANTS; first += counts[child++]) {
        parts[child] = (triangle_range){first, counts[child]};
        next[child] = first;
    }
    for (int32_t i = 0; i < range.count; i++) {
        to[next[octants[i]]++] = from[i];
    }
}
