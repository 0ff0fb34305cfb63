/* A surface from the inside. */
#ifndef SURFACE_SURFACE_H
#define SURFACE_SURFACE_H

#include "mesh/mesh.h"

#include <roller/octree.h>
#include <roller/surface.h>

struct roller_surface {
    roller_equation *equation; /* NULL for a caller's triangles */
    roller_mesh *mesh;
    roller_octree *octree; /* over the mesh, measured from its origin */
    roller_edge edge;
    /* For each triangle, how fast the normal turns across it, in radians a metre. Infinite where
     * the surface is not smooth or ends. */
    float *bends;
    /* The equation counts as the surface inside this box. Behind a wall it may as well go on. */
    roller_box extent;
};

/* A ray in the octree's coordinates. `direction` has unit length. */
roller_ray surface_ray(const roller_surface *surface, v3 from, v3 direction, double length);

/* How much single precision can misjudge a distance of up to `reach` from `point`. */
double surface_rounding(const roller_surface *surface, v3 point, double reach);

/* The nearest place to `centre` that leaves a ball clear of the walls, if there are any. */
v3 surface_within_walls(const roller_surface *surface, v3 centre, double radius);

#endif
