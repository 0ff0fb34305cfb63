/* Building meshes from text, and checking what must hold for all of them. */
#ifndef TESTS_MESH_INSPECT_H
#define TESTS_MESH_INSPECT_H

#include "equation/evaluate.h"
#include "mesh/geometry.h"
#include "mesh/mesh.h"
#include "support/testing.h"

typedef struct specimen {
    const char *text;
    roller_equation *equation;
    roller_mesh *mesh; /* NULL if it was refused */
    roller_error error;
} specimen;

/* From -reach to reach in x and y, and in z too for an implicit surface. */
specimen specimen_try(const char *text, double reach, int32_t cells);
specimen specimen_try_def(const char *text, const roller_mesh_def *def);

/* These also assert that there is a mesh, and that it is well formed. */
specimen specimen_make(const char *text, double reach, int32_t cells);
specimen specimen_make_def(const char *text, const roller_mesh_def *def);

void specimen_free(specimen *made);

/* Finite, in the domain, with unit normals, and with no triangle that lacks an area. */
void assert_well_formed(const specimen *made);

/* Every vertex, but those of flat triangles, is within this distance of the surface. */
void assert_on_surface(const specimen *made, double within);

/* Each of many seeded points of the true surface is within some triangle's deviation of it. */
void assert_deviations_hold(const specimen *made, int32_t samples);

facet facet_of(const roller_mesh *mesh, int32_t triangle);

/* Of the triangles whose flags, within `mask`, are `flags`. */
double area_where(const roller_mesh *mesh, uint8_t mask, uint8_t flags);

typedef struct edge_counts {
    int32_t all;
    int32_t open;       /* with one triangle */
    int32_t open_amiss; /* the same, and not flagged as a rim nor on a bound of the domain */
    int32_t repeated;   /* run through twice in one direction */
} edge_counts;

edge_counts count_edges(const roller_mesh *mesh);

#endif
