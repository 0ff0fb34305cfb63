/* A mesh under construction, at one choice of cells: what both tessellators write into.
 *
 * When memory runs out a draft sets `failed` and ignores further additions, while every index that
 * it has returned stays valid. So only long loops, and the final caller, need to check. */
#ifndef MESH_DRAFT_H
#define MESH_DRAFT_H

#include "base/array.h"
#include "equation/evaluate.h"
#include "mesh/geometry.h"
#include "mesh/mesh.h"

enum { NO_VERTEX = -1 };

/* A surface can fill its whole volume, and then the limit on cells alone would allow gigabytes. */
enum { MOST_IMPLICIT_TRIANGLES = 16000000 };

typedef enum vertex_mark {
    VERTEX_RIM = 1,      /* the surface ends here */
    VERTEX_VOID = 2,     /* not a point of the surface: it only holds a place */
    VERTEX_RISER = 4,    /* on a jump of an implicit surface's field */
    VERTEX_SPLIT = 8,    /* an edge from it has been halved */
    VERTEX_CREASED = 16, /* an edge from it crosses a crease */
    VERTEX_TAME = 32     /* along its grid edge, the field proved to be close to a parabola */
} vertex_mark;

typedef struct face {
    int32_t corner[3];
    float deviation;
    uint8_t flags; /* a set of `triangle_flag` */
    bool dropped;
} face;

/* How well the cells suit the surface. */
typedef struct census {
    int32_t judged;  /* triangles in all */
    int32_t coarse;  /* those that finer cells would improve */
    int32_t bent;    /* those over which a smooth surface turns through 45 degrees or more */
    int32_t wavy;    /* those over which it turns in ways that their corners do not show */
    int32_t touches; /* places where the field reaches zero without changing sign */
    bool missed;     /* some of the surface lies between the samples */
    bool crowded;    /* jumps, poles or holes lie too close together to be told apart */
    bool overflowed; /* it was given up, at the limit of triangles */
} census;

typedef struct draft {
    const roller_equation *equation;
    roller_box domain;
    double ball_radius;
    int32_t cells;
    double cell_size;
    double precision; /* metres: bisection stops here, a little above the coordinates' rounding */
    double level;     /* the height nearest to zero */
    double undefined; /* what an implicit surface's field counts as where it has no value */
    bool trial;       /* it only tries out the cells, so poor triangles are left as they are */
    bool unfinished;  /* it is a trial, and has such triangles */
    bool closed;

    ARRAY_OF(v3) positions, normals;
    ARRAY_OF(uint8_t) marks; /* a set of `vertex_mark` for each vertex */
    ARRAY_OF(face) faces;

    census census;
    /* In evaluations of the equation. Whatever is optional stops when the allowance is used up. */
    int64_t work, allowance;
    bool failed;
} draft;

/* The lines of a grid along one axis. */
typedef struct grid_axis {
    double low, high, step;
    double shift; /* of the inner lines */
    int32_t cells;
} grid_axis;

/* The evaluations that this equation is allowed in a few tenths of a second. */
int64_t draft_allowance(const roller_equation *equation);

/* `def` is valid, and its cells are a number. */
draft draft_begin(const roller_equation *equation, const roller_mesh_def *def);
void draft_free(draft *mesh);

/* Makes a mesh of the faces that were not dropped, and of their vertices. NULL if memory runs out.
 * Either way the draft still has to be freed. */
roller_mesh *draft_finish(draft *mesh);

/* Divides the domain along axis 0, 1 or 2. People put jumps, rims and planes at round numbers,
 * where grid lines are too, and a surface through a grid point gives triangles with no area. A
 * `skewed` axis avoids that by moving its inner lines a few hundredths of a cell. */
grid_axis draft_axis(const draft *mesh, int32_t axis, bool skewed);

static inline double grid_line(const grid_axis *axis, int32_t index)
{
    if (index <= 0 || index >= axis->cells) {
        return index <= 0 ? axis->low : axis->high;
    }
    return axis->low + index * axis->step + axis->shift;
}

/* How far from a bound of the domain a sample is taken, when it must not be taken on it. */
static inline double draft_margin(const draft *mesh)
{
    return 16 * mesh->precision;
}

/* Whether a point lies on an x or y bound of the domain. */
bool draft_on_border(const draft *mesh, v3 point);

void draft_reserve(draft *mesh, int64_t vertices, int64_t faces);
int32_t draft_add_vertex(draft *mesh, v3 position, v3 normal, uint8_t marks);
void draft_add_face(draft *mesh, const int32_t corner[3], uint8_t flags, double deviation);

/* Adds a flat triangle with vertices of its own, unless it has no area. */
void draft_add_riser(draft *mesh, v3 a, v3 b, v3 c);

static inline facet draft_facet(const draft *mesh, const int32_t corner[3])
{
    const v3 *point = mesh->positions.items;
    const v3 *normal = mesh->normals.items;
    return (facet){{point[corner[0]], point[corner[1]], point[corner[2]]},
                   {normal[corner[0]], normal[corner[1]], normal[corner[2]]}};
}

/* Counts a triangle in the census. `bulge` is the part of its deviation that finer cells would
 * mend. */
void draft_judge(draft *mesh, double bulge, bool bent, bool wavy);

/* Evaluations, counted as work. */

static inline bool draft_is_spent(const draft *mesh)
{
    return mesh->work > mesh->allowance || mesh->failed;
}

static inline height_jet draft_slope(draft *mesh, v3 point)
{
    mesh->work++;
    return equation_slope(mesh->equation, point.x, point.y);
}

static inline double draft_field(draft *mesh, v3 point)
{
    mesh->work++;
    const double value = equation_field(mesh->equation, point);
    return isnan(value) ? mesh->undefined : value;
}

static inline field_jet draft_gradient(draft *mesh, v3 point)
{
    mesh->work++;
    field_jet jet = equation_gradient(mesh->equation, point);
    jet.value = isnan(jet.value) ? mesh->undefined : jet.value;
    return jet;
}

static inline interval draft_interval(draft *mesh, roller_box box)
{
    mesh->work += 2;
    return equation_interval(mesh->equation, box);
}

#endif
