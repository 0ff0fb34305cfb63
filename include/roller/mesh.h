/* An equation's surface as triangles. It never changes once created, so threads may share it. */
#ifndef ROLLER_MESH_H
#define ROLLER_MESH_H

#include <roller/equation.h>
#include <roller/types.h>

ROLLER_BEGIN_DECLARATIONS

typedef struct roller_mesh roller_mesh;

enum { ROLLER_CELLS_AUTO = 0 };

typedef struct roller_mesh_def {
    /* Default: -10 to 10 in x and y, and -INFINITY to INFINITY in z, which means "not given": an
     * implicit surface then gets -10 to 10, and a height field is cut 100 domain widths from its
     * height nearest to zero. */
    roller_box domain;
    /* Along the domain's longest side: at most 4,096 for a height field, 512 for an implicit
     * surface. Default: ROLLER_CELLS_AUTO. */
    int32_t cells;
    /* The smallest ball that the mesh has to serve. Default: 0.5. */
    double ball_radius;
} roller_mesh_def;

ROLLER_API roller_mesh_def roller_mesh_default_def(void);

ROLLER_API roller_mesh *roller_mesh_create(const roller_equation *equation,
                                           const roller_mesh_def *def, roller_error *error);
ROLLER_API void roller_mesh_destroy(roller_mesh *mesh);

/* The mesh owns these arrays. Each vertex has a position and a unit normal. Each triangle has three
 * indices, anticlockwise as seen from the side that the normals point to. */
ROLLER_API int32_t roller_mesh_vertex_count(const roller_mesh *mesh);
ROLLER_API int32_t roller_mesh_triangle_count(const roller_mesh *mesh);
ROLLER_API const roller_vec3 *roller_mesh_positions(const roller_mesh *mesh);
ROLLER_API const roller_vec3 *roller_mesh_normals(const roller_mesh *mesh);
ROLLER_API const uint32_t *roller_mesh_indices(const roller_mesh *mesh);

/* Why the cells are too coarse for the surface, or NULL when they are fine. The mesh owns it. */
ROLLER_API const char *roller_mesh_warning(const roller_mesh *mesh);

ROLLER_END_DECLARATIONS

#endif
