#include "surface/surface.h"

#include "base/error.h"
#include "equation/equation.h"

#include <float.h>
#include <stdlib.h>

/* A surface that lies on a bound of its domain must not be lost to rounding. A share of a cell. */
static const double EXTENT_SLACK = 1e-6;

roller_surface_def roller_surface_default_def(void)
{
    return (roller_surface_def){.mesh = roller_mesh_default_def(), .edge = ROLLER_EDGE_WALL};
}

static bool check_def(const roller_surface_def *def, roller_error *error)
{
    if (def->edge != ROLLER_EDGE_WALL && def->edge != ROLLER_EDGE_OPEN) {
        return fail_input(error, "edge must be ROLLER_EDGE_WALL or ROLLER_EDGE_OPEN");
    }
    if ((def->equation != NULL) == (def->vertices != NULL)) {
        return fail_input(error, "a surface needs either an equation or triangles");
    }
    return true;
}

static bool make_mesh(roller_surface *surface, const roller_surface_def *def, roller_error *error)
{
    if (def->equation == NULL) {
        surface->mesh = mesh_from_triangles(def->vertices, def->vertex_count, def->indices,
                                            def->triangle_count, error);
    } else {
        surface->equation = equation_copy(def->equation, error);
        if (surface->equation != NULL) {
            surface->mesh = roller_mesh_create(def->equation, &def->mesh, error);
        }
    }
    return surface->mesh != NULL;
}

static bool make_octree(roller_surface *surface, roller_error *error)
{
    float *vertices = mesh_float_positions(surface->mesh);
    if (vertices == NULL) {
        return fail_memory(error);
    }
    roller_octree_def def = roller_octree_default_def();
    def.vertices = vertices;
    def.vertex_count = surface->mesh->vertex_count;
    def.indices = surface->mesh->indices;
    def.triangle_count = surface->mesh->triangle_count;
    surface->octree = roller_octree_create(&def, error);
    free(vertices);
    return surface->octree != NULL;
}

static float bend_of(const roller_mesh *mesh, const uint32_t corners[3])
{
    double worst = 0;
    for (int32_t i = 0; i < 3; i++) {
        const uint32_t a = corners[i];
        const uint32_t b = corners[(i + 1) % 3];
        const double length2 = v3_distance2(mesh->positions[a], mesh->positions[b]);
        if (length2 > 0) {
            worst = greater(worst, v3_distance2(mesh->normals[a], mesh->normals[b]) / length2);
        }
    }
    return (float)lesser(sqrt(worst), (double)FLT_MAX);
}

static bool measure_bends(roller_surface *surface, roller_error *error)
{
    const roller_mesh *mesh = surface->mesh;
    surface->bends = malloc((size_t)mesh->triangle_count * sizeof *surface->bends);
    if (surface->bends == NULL) {
        return fail_memory(error);
    }
    const uint8_t harmless = surface->edge == ROLLER_EDGE_WALL ? TRIANGLE_BORDER : 0;
    for (size_t i = 0; i < (size_t)mesh->triangle_count; i++) {
        const bool smooth = (mesh->flags[i] & ~harmless) == 0;
        surface->bends[i] = smooth ? bend_of(mesh, &mesh->indices[3 * i]) : INFINITY;
    }
    return true;
}

static roller_box extent_of(const roller_mesh *mesh, roller_edge edge)
{
    const double slack = EXTENT_SLACK * mesh->cell_size;
    const double sideways = edge == ROLLER_EDGE_WALL ? HUGE_VAL : slack;
    const v3 margin = {sideways, sideways, slack};
    return (roller_box){v3_sub(mesh->domain.min, margin), v3_add(mesh->domain.max, margin)};
}

roller_surface *roller_surface_create(const roller_surface_def *def, roller_error *error)
{
    if (!check_def(def, error)) {
        return NULL;
    }
    roller_surface *surface = calloc(1, sizeof *surface);
    if (surface == NULL) {
        (void)fail_memory(error);
        return NULL;
    }
    surface->edge = def->edge;
    if (!make_mesh(surface, def, error) || !make_octree(surface, error) ||
        !measure_bends(surface, error)) {
        roller_surface_destroy(surface);
        return NULL;
    }
    surface->extent = extent_of(surface->mesh, surface->edge);
    return surface;
}

void roller_surface_destroy(roller_surface *surface)
{
    if (surface != NULL) {
        free(surface->bends);
        roller_octree_destroy(surface->octree);
        roller_mesh_destroy(surface->mesh);
        roller_equation_destroy(surface->equation);
        free(surface);
    }
}

const roller_mesh *roller_surface_mesh(const roller_surface *surface)
{
    return surface->mesh;
}

roller_ray surface_ray(const roller_surface *surface, v3 from, v3 direction, double length)
{
    const v3 origin = v3_sub(from, surface->mesh->origin);
    return (roller_ray){{(float)origin.x, (float)origin.y, (float)origin.z},
                        {(float)direction.x, (float)direction.y, (float)direction.z},
                        (float)length};
}

double surface_rounding(const roller_surface *surface, v3 point, double reach)
{
    const roller_mesh *mesh = surface->mesh;
    const double size = v3_largest(v3_sub(point, mesh->origin)) + reach + 4 * mesh->cell_size;
    return 16 * (double)FLT_EPSILON * size;
}

v3 surface_within_walls(const roller_surface *surface, v3 centre, double radius)
{
    if (surface->edge == ROLLER_EDGE_WALL) {
        const roller_box *domain = &surface->mesh->domain;
        centre.x = clamp(centre.x, domain->min.x + radius, domain->max.x - radius);
        centre.y = clamp(centre.y, domain->min.y + radius, domain->max.y - radius);
    }
    return centre;
}
