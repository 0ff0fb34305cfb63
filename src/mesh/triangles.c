/* A mesh made of a caller's triangles. */
#include "base/error.h"
#include "mesh/edges.h"
#include "mesh/geometry.h"
#include "mesh/mesh.h"

#include <stdlib.h>
#include <string.h>

static bool check_triangles(const v3 *vertices, int32_t vertex_count, const uint32_t *indices,
                            int32_t triangle_count, roller_error *error)
{
    if (vertices == NULL || indices == NULL || vertex_count <= 0 || triangle_count <= 0) {
        return fail_input(error, "a mesh needs at least one triangle, with its vertices");
    }
    for (int32_t i = 0; i < vertex_count; i++) {
        if (!v3_is_finite(vertices[i])) {
            return fail_input(error, "vertex %d is not finite", i);
        }
        if (v3_largest(vertices[i]) > ROLLER_MAX_MAGNITUDE) {
            return fail_input(error, "vertex %d is past the limit of %.0f in size", i,
                              ROLLER_MAX_MAGNITUDE);
        }
    }
    for (int64_t i = 0; i < 3 * (int64_t)triangle_count; i++) {
        if (indices[i] >= (uint32_t)vertex_count) {
            return fail_input(error, "triangle %d has index %u, out of range for %d vertices",
                              (int32_t)(i / 3), indices[i], vertex_count);
        }
    }
    return true;
}

/* Each normal is the mean of those of the triangles around it, weighted by area. */
static void average_normals(roller_mesh *mesh)
{
    const v3 *point = mesh->positions;
    for (int64_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corner = &mesh->indices[3 * i];
        const v3 area = area_vector(point[corner[0]], point[corner[1]], point[corner[2]]);
        for (int32_t k = 0; k < 3; k++) {
            mesh->normals[corner[k]] = v3_add(mesh->normals[corner[k]], area);
        }
    }
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->normals[i] = direction_or(mesh->normals[i], (v3){0, 0, 1});
    }
}

static void flag_triangles(roller_mesh *mesh)
{
    const roller_box box = mesh->bounds;
    for (int64_t i = 0; i < mesh->triangle_count; i++) {
        mesh->deviations[i] = 0;
        mesh->flags[i] = TRIANGLE_FLAT;
        for (int32_t k = 0; k < 3; k++) {
            const v3 p = mesh->positions[mesh->indices[3 * i + k]];
            if (p.x == box.min.x || p.x == box.max.x || p.y == box.min.y || p.y == box.max.y) {
                mesh->flags[i] |= TRIANGLE_BORDER;
            }
        }
    }
}

/* Finds the edges' mean length, and whether each has two triangles. False if memory runs out. */
static bool survey_edges(roller_mesh *mesh)
{
    const int64_t sides = 3 * (int64_t)mesh->triangle_count;
    edge_table uses = {0};
    int64_t paired = 0;
    double length = 0;
    bool counted = true;
    for (int64_t i = 0; i < sides && counted; i++) {
        const int32_t a = (int32_t)mesh->indices[i];
        const int32_t b = (int32_t)mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
        const int32_t earlier = edge_table_get(&uses, a, b);
        paired += earlier == 1;
        counted = edge_table_set(&uses, a, b, earlier == EDGE_UNKNOWN ? 1 : 2);
        length += v3_distance(mesh->positions[a], mesh->positions[b]);
    }
    edge_table_free(&uses);
    mesh->closed = 2 * paired == sides;
    mesh->cell_size = length / (double)sides;
    return counted;
}

static bool copy_triangles(roller_mesh *mesh, const v3 *vertices, const uint32_t *indices)
{
    const size_t vertex_count = (size_t)mesh->vertex_count;
    mesh->positions = malloc(vertex_count * sizeof *mesh->positions);
    mesh->normals = calloc(vertex_count, sizeof *mesh->normals);
    if (mesh->positions == NULL || mesh->normals == NULL) {
        return false;
    }
    memcpy(mesh->positions, vertices, vertex_count * sizeof *vertices);
    memcpy(mesh->indices, indices, 3 * (size_t)mesh->triangle_count * sizeof *indices);
    mesh->domain = mesh->bounds = mesh_bounds_of(vertices, mesh->vertex_count);
    mesh_place_origin(mesh, 0);
    average_normals(mesh);
    flag_triangles(mesh);
    return survey_edges(mesh);
}

roller_mesh *mesh_from_triangles(const v3 *vertices, int32_t vertex_count, const uint32_t *indices,
                                 int32_t triangle_count, roller_error *error)
{
    if (!check_triangles(vertices, vertex_count, indices, triangle_count, error)) {
        return NULL;
    }
    roller_mesh *mesh = mesh_allocate(triangle_count);
    if (mesh != NULL) {
        mesh->vertex_count = vertex_count;
        mesh->triangle_count = triangle_count;
        if (copy_triangles(mesh, vertices, indices)) {
            return mesh;
        }
    }
    roller_mesh_destroy(mesh);
    (void)fail_memory(error);
    return NULL;
}
