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
};

/* A ray in the octree's coordinates. `direction` has unit length. */
roller_ray surface_ray(const roller_surface *surface, v3 from, v3 direction, double length);

#endif
