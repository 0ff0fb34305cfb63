/* Measuring triangles. */
#ifndef MESH_GEOMETRY_H
#define MESH_GEOMETRY_H

#include "base/vec3.h"

/* The cosine between normals, about 45 degrees, within which they describe one gentle sheet. */
#define ONE_SHEET 0.7

/* Three points of a surface, with its unit normals there. */
typedef struct facet {
    v3 point[3], normal[3];
} facet;

/* At right angles to the triangle, and twice as long as its area. */
static inline v3 area_vector(v3 a, v3 b, v3 c)
{
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

/* As v3_unit_or, for a vector whose squared length may overflow or vanish. */
static inline v3 direction_or(v3 a, v3 fallback)
{
    const double squared = v3_length2(a);
    if (squared > 1e-200 && squared < 1e200) {
        return v3_scale(a, 1 / sqrt(squared));
    }
    const double size = v3_largest(a);
    return v3_unit_or((v3){a.x / size, a.y / size, a.z / size}, fallback);
}

/* The point with shares u and v of the second and third corners. */
static inline v3 blend_corners(const v3 corner[3], double u, double v)
{
    return v3_add_scaled(v3_lerp(corner[0], corner[1], u), v, v3_sub(corner[2], corner[0]));
}

/* A point near the middle, at shares that no wave in step with the grid is also in step with. */
static inline v3 off_centre(const v3 corner[3])
{
    return blend_corners(corner, 0.3090169944, 0.3660254038);
}

static inline roller_box box_around(const v3 corner[3])
{
    return (roller_box){v3_min(v3_min(corner[0], corner[1]), corner[2]),
                        v3_max(v3_max(corner[0], corner[1]), corner[2])};
}

/* The point of the box that is nearest. */
static inline v3 into_box(roller_box box, v3 point)
{
    return v3_min(v3_max(point, box.min), box.max);
}

/* How far inside the box a point is, along each axis. */
static inline v3 room_in_box(roller_box box, v3 point)
{
    return v3_min(v3_sub(point, box.min), v3_sub(box.max, point));
}

/* Bits 0, 1 and 2 of `octant` choose the upper half in x, y and z. */
roller_box octant_of(roller_box box, int32_t octant);

double distance_to_edge(v3 point, v3 a, v3 b);
double distance_to_facet(v3 point, const facet *triangle);

/* The cosine of the widest angle between two of the normals. */
double facet_agreement(const facet *triangle);

/* How far a smooth sheet with these normals stands off the triangle, at most. */
double facet_bulge(const facet *triangle);

#endif
