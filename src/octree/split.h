/* Sharing out a node's triangles among its eight children. */
#ifndef OCTREE_SPLIT_H
#define OCTREE_SPLIT_H

#include "octree/quad.h"
#include "octree/tree.h"

#include <math.h>

typedef struct extent {
    quad low, high;
} extent;

static inline extent extent_of_nothing(void)
{
    return (extent){quad_of(INFINITY), quad_of(-INFINITY)};
}

static inline extent extent_with(extent box, quad low, quad high)
{
    return (extent){quad_min(box.low, low), quad_max(box.high, high)};
}

static inline const float *corner_of(const roller_octree_def *def, int32_t triangle, size_t corner)
{
    return &def->vertices[3 * (size_t)def->indices[3 * (size_t)triangle + corner]];
}

static inline extent triangle_extent(const roller_octree_def *def, int32_t triangle)
{
    const quad a = quad_from_point(corner_of(def, triangle, 0));
    const quad b = quad_from_point(corner_of(def, triangle, 1));
    const quad c = quad_from_point(corner_of(def, triangle, 2));
    return extent_with(extent_with((extent){a, a}, b, b), c, c);
}

typedef struct triangle_range {
    int32_t first, count;
} triangle_range;

typedef struct splitter {
    const roller_octree_def *def;
    quad *centres;    /* of each triangle's box, halved so that no difference overflows */
    uint8_t *octants; /* room for one for each triangle */
} splitter;

void split_find_centres(const splitter *tool);

/* Copies the triangles in `range` of `from` to the same range of `to`, grouped by child, and gives
 * each child's part of the range. No more than a leaf holds all go to the first child. */
void split_range(const splitter *tool, const int32_t *from, int32_t *to, triangle_range range,
                 int32_t depth, triangle_range parts[OCTANTS]);

#endif
