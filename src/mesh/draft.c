#include "mesh/draft.h"

#include <float.h>
#include <string.h>

enum {
    ALLOWANCE = 3000000, /* evaluations of a short equation */
    SHORT_EQUATION = 80, /* characters; a longer one costs more in proportion */
    FIRST_VERTICES = 64
};

/* In cells. No small whole multiples of them add up to zero, so slanted planes miss the grid too.
 */
static const double SKEW[3] = {0.0414213562, 0.0732050808, 0.0236067977};

/* Bisection stops this many roundings of a coordinate short, so it seldom lands on a jump itself.
 */
static const double PRECISION_IN_ROUNDINGS = 32;

/* A triangle is coarse if it strays by more than these shares of a cell or of the ball's radius. */
static const double COARSE_IN_CELLS = 0.3;
static const double COARSE_IN_RADII = 0.5;

int64_t draft_allowance(const roller_equation *equation)
{
    const int64_t length = (int64_t)strlen(roller_equation_text(equation));
    return length > SHORT_EQUATION ? (int64_t)ALLOWANCE * SHORT_EQUATION / length : ALLOWANCE;
}

draft draft_begin(const roller_equation *equation, const roller_mesh_def *def)
{
    roller_box gridded = def->domain;
    if (roller_equation_get_kind(equation) == ROLLER_HEIGHT_FIELD) {
        gridded.min.z = gridded.max.z = 0;
    }
    const double reach = greater(v3_largest(gridded.min), v3_largest(gridded.max));
    draft mesh = {
        .equation = equation,
        .domain = def->domain,
        .ball_radius = def->ball_radius,
        .cells = def->cells,
        .cell_size = v3_largest(v3_sub(gridded.max, gridded.min)) / def->cells,
        .precision = PRECISION_IN_ROUNDINGS * DBL_EPSILON * reach,
        .undefined = HUGE_VAL,
        .allowance = draft_allowance(equation),
    };
    draft_reserve(&mesh, FIRST_VERTICES, 0);
    return mesh;
}

void draft_free(draft *mesh)
{
    array_free(&mesh->positions);
    array_free(&mesh->normals);
    array_free(&mesh->marks);
    array_free(&mesh->faces);
}

grid_axis draft_axis(const draft *mesh, int32_t axis, bool skewed)
{
    const roller_box box = mesh->domain;
    const double low = (const double[]){box.min.x, box.min.y, box.min.z}[axis];
    const double high = (const double[]){box.max.x, box.max.y, box.max.z}[axis];
    /* Rounding must not add a cell to a side that is a whole number of them long. */
    const double cells = clamp(ceil((high - low) / mesh->cell_size - 1e-3), 1, mesh->cells);
    const double step = (high - low) / cells;
    return (grid_axis){low, high, step, skewed ? SKEW[axis] * step : 0, (int32_t)cells};
}

bool draft_on_border(const draft *mesh, v3 point)
{
    const v3 room = room_in_box(mesh->domain, point);
    return lesser(room.x, room.y) <= 2 * draft_margin(mesh);
}

void draft_reserve(draft *mesh, int64_t vertices, int64_t faces)
{
    mesh->failed = mesh->failed || !array_reserve(&mesh->positions, vertices) ||
                   !array_reserve(&mesh->normals, vertices) ||
                   !array_reserve(&mesh->marks, vertices) || !array_reserve(&mesh->faces, faces);
}

int32_t draft_add_vertex(draft *mesh, v3 position, v3 normal, uint8_t marks)
{
    const int32_t index = mesh->positions.count;
    draft_reserve(mesh, (int64_t)index + 1, 0);
    if (mesh->failed) {
        return 0;
    }
    mesh->positions.items[mesh->positions.count++] = position;
    mesh->normals.items[mesh->normals.count++] = normal;
    mesh->marks.items[mesh->marks.count++] = marks;
    return index;
}

void draft_add_face(draft *mesh, const int32_t corner[3], uint8_t flags, double deviation)
{
    /* The factor outweighs the rounding to single precision. */
    const float bound = (float)((deviation + draft_margin(mesh)) * (1 + 1e-6));
    const face added = {{corner[0], corner[1], corner[2]}, bound, flags, false};
    mesh->failed = mesh->failed || !array_push(&mesh->faces, added);
}

void draft_add_riser(draft *mesh, v3 a, v3 b, v3 c)
{
    const v3 area = area_vector(a, b, c);
    const double longest =
        greater(greater(v3_distance(a, b), v3_distance(b, c)), v3_distance(c, a));
    if (v3_length(area) <= longest * draft_margin(mesh)) {
        return;
    }
    const v3 normal = direction_or(area, (v3){0, 0, 1});
    int32_t corner[3];
    corner[0] = draft_add_vertex(mesh, a, normal, 0);
    corner[1] = draft_add_vertex(mesh, b, normal, 0);
    corner[2] = draft_add_vertex(mesh, c, normal, 0);
    draft_add_face(mesh, corner, TRIANGLE_FLAT, 0);
}

void draft_judge(draft *mesh, double bulge, bool bent, bool wavy)
{
    const double fine =
        lesser(COARSE_IN_CELLS * mesh->cell_size, COARSE_IN_RADII * mesh->ball_radius);
    mesh->census.judged++;
    mesh->census.coarse += bent || wavy || bulge > fine;
    mesh->census.bent += bent;
    mesh->census.wavy += wavy;
}

/* Moves the vertices that faces use to the front, in order, and writes where each went. */
static int32_t pack_vertices(draft *mesh, int32_t *moved_to)
{
    for (int32_t i = 0; i < mesh->faces.count; i++) {
        const face *used = &mesh->faces.items[i];
        for (int32_t k = 0; k < 3 && !used->dropped; k++) {
            moved_to[used->corner[k]] = 1;
        }
    }
    int32_t count = 0;
    for (int32_t i = 0; i < mesh->positions.count; i++) {
        if (moved_to[i] == 0) {
            continue;
        }
        const v3 position = mesh->positions.items[i];
        mesh->positions.items[count] = position;
        mesh->normals.items[count] = mesh->normals.items[i];
        /* From here on a vertex's marks are the flags that it gives to its triangles. */
        mesh->marks.items[count] =
            (uint8_t)((mesh->marks.items[i] & VERTEX_RIM ? TRIANGLE_RIM : 0) |
                      (draft_on_border(mesh, position) ? TRIANGLE_BORDER : 0));
        moved_to[i] = count++;
    }
    return count;
}

static void copy_faces(const draft *from, const int32_t *moved_to, roller_mesh *mesh)
{
    uint32_t *index = mesh->indices;
    for (int32_t i = 0; i < from->faces.count; i++) {
        const face *kept = &from->faces.items[i];
        if (kept->dropped) {
            continue;
        }
        uint8_t flags = kept->flags;
        for (int32_t k = 0; k < 3; k++) {
            const int32_t vertex = moved_to[kept->corner[k]];
            *index++ = (uint32_t)vertex;
            flags |= from->marks.items[vertex];
        }
        mesh->flags[mesh->triangle_count] = flags;
        mesh->deviations[mesh->triangle_count++] = kept->deviation;
        mesh->deviation = greater(mesh->deviation, (double)kept->deviation);
    }
}

roller_mesh *draft_finish(draft *mesh)
{
    roller_mesh *done = mesh_allocate(mesh->faces.count);
    int32_t *moved_to = calloc((size_t)mesh->positions.count + 1, sizeof *moved_to);
    if (done == NULL || moved_to == NULL) {
        roller_mesh_destroy(done);
        free(moved_to);
        return NULL;
    }
    done->vertex_count = pack_vertices(mesh, moved_to);
    copy_faces(mesh, moved_to, done);
    free(moved_to);
    done->positions = mesh->positions.items;
    done->normals = mesh->normals.items;
    mesh->positions.items = mesh->normals.items = NULL;

    done->domain = mesh->domain;
    done->cells = mesh->cells;
    done->cell_size = mesh->cell_size;
    done->closed = mesh->closed;
    done->bounds = mesh_bounds_of(done->positions, done->vertex_count);
    mesh_place_origin(done, mesh->level);
    return done;
}
