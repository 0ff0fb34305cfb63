/* Marching cubes, with its cases worked out as they are met. On each face the surface draws a line
 * from an edge where the face's outline enters the solid to one where it leaves. Each crossed edge
 * starts a line on one of its two faces and ends one on the other, so the lines link up into loops.
 */
#include "mesh/implicit/cube.h"

#include "mesh/implicit/crossing.h"

#include <string.h>

enum { EDGE_NUMBERS = 24, NO_EDGE = UINT8_MAX };

static uint8_t edge_between(int32_t a, int32_t b)
{
    return (uint8_t)(3 * (a & b) + ((a ^ b) >> 1));
}

/* Where inside and outside alternate round a face, the inside corners are joined if the saddle of
 * the bilinear interpolant is inside: if theirs is the greater product. */
static bool joins_inside(const double value[8], const int32_t corner[4])
{
    const double even = value[corner[0]] * value[corner[2]];
    const double odd = value[corner[1]] * value[corner[3]];
    return is_inside(value[corner[0]]) ? even > odd : odd > even;
}

/* Returns whether the signs alone decided. */
static bool link_face(const double value[8], int32_t axis, int32_t side, uint8_t next[EDGE_NUMBERS])
{
    /* Anticlockwise as seen from outside the cube. */
    const int32_t base = side << axis;
    const int32_t u = 1 << (axis + 2 - side) % 3;
    const int32_t v = 1 << (axis + 1 + side) % 3;
    const int32_t corner[4] = {base, base | u, base | u | v, base | v};
    bool inside[4];
    for (int32_t i = 0; i < 4; i++) {
        inside[i] = is_inside(value[corner[i]]);
    }
    for (int32_t i = 0; i < 4; i++) {
        if (inside[i] || !inside[(i + 1) & 3]) {
            continue;
        }
        int32_t last = i + 1; /* the inside corner after which the outline leaves */
        while (inside[(last + 1) & 3]) {
            last++;
        }
        if (last == i + 1 && inside[(i + 3) & 3] && joins_inside(value, corner)) {
            last = i + 3;
        }
        next[edge_between(corner[i], corner[(i + 1) & 3])] =
            edge_between(corner[last & 3], corner[(last + 1) & 3]);
    }
    return inside[0] == inside[1] || inside[1] == inside[2] || inside[2] == inside[3];
}

static cube_case work_out_case(const double value[8])
{
    cube_case found = {.settled = true};
    uint8_t next[EDGE_NUMBERS];
    memset(next, NO_EDGE, sizeof next);
    for (int32_t side = 0; side < 6; side++) {
        found.settled &= link_face(value, side / 2, side % 2, next);
    }
    for (int32_t start = 0; start < EDGE_NUMBERS; start++) {
        if (next[start] == NO_EDGE) {
            continue;
        }
        cube_loop *loop = &found.loops[found.count++];
        for (uint8_t edge = (uint8_t)start; next[edge] != NO_EDGE;) {
            loop->edge[loop->count++] = edge;
            const uint8_t following = next[edge];
            next[edge] = NO_EDGE;
            edge = following;
        }
    }
    return found;
}

int32_t cube_inside_corners(const double value[8])
{
    int32_t inside = 0;
    for (int32_t i = 0; i < 8; i++) {
        inside |= is_inside(value[i]) << i;
    }
    return inside;
}

const cube_case *cube_look_up(cube_table *table, const double value[8])
{
    cube_case *found = &table->cases[cube_inside_corners(value)];
    if (!found->settled) {
        *found = work_out_case(value);
    }
    return found;
}

bool cube_edges_share_face(uint8_t a, uint8_t b)
{
    const int32_t spanned = 1 << a % 3 | 1 << b % 3 | (a / 3 ^ b / 3);
    return spanned != 7;
}
