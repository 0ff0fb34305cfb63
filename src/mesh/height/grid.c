#include "mesh/height/grid.h"

#include "mesh/height/sample.h"

/* With no z range given, the surface is cut this many domain widths from its level. */
static const double CUT_IN_WIDTHS = 100;

/* Follows a change of sign between two points, and returns the height nearest to zero on the way:
 * next to nothing, unless the change is a jump or a pole. */
static double least_height_between(draft *mesh, v3 below, v3 above)
{
    double least = -below.z < above.z ? below.z : above.z;
    while (least != 0 && v3_largest(plan_of(v3_sub(above, below))) > mesh->precision) {
        const v3 middle = sample_height(mesh, v3_lerp(below, above, 0.5)).point;
        least = fabs(middle.z) < fabs(least) ? middle.z : least;
        *(middle.z < 0 ? &below : &above) = middle;
    }
    return least;
}

/* The height nearest to zero, or 0 if no grid point has one. */
static double find_level(draft *mesh)
{
    v3 below = {0, 0, -HUGE_VAL};
    v3 above = {0, 0, HUGE_VAL};
    for (int32_t i = 0; i < mesh->positions.count; i++) {
        const v3 point = mesh->positions.items[i];
        if (point.z < 0 && point.z > below.z) {
            below = point;
        } else if (point.z >= 0 && point.z < above.z) {
            above = point;
        }
    }
    if (isfinite(below.z) && isfinite(above.z)) {
        return least_height_between(mesh, below, above);
    }
    if (isfinite(below.z)) {
        return below.z;
    }
    return isfinite(above.z) ? above.z : 0;
}

static void settle_z_range(draft *mesh)
{
    roller_box *domain = &mesh->domain;
    mesh->level = clamp(find_level(mesh), domain->min.z, domain->max.z);
    const double cut = CUT_IN_WIDTHS * mesh->cell_size * mesh->cells;
    /* Around a level past the limit, the range holds no surface. */
    const double middle = fabs(mesh->level) <= ROLLER_MAX_MAGNITUDE ? mesh->level : 0;
    if (domain->min.z == -HUGE_VAL) {
        domain->min.z = middle - cut;
    }
    if (domain->max.z == HUGE_VAL) {
        domain->max.z = middle + cut;
    }
}

void lay_height_grid(draft *mesh, bool skewed)
{
    grid_axis x = draft_axis(mesh, 0, skewed);
    grid_axis y = draft_axis(mesh, 1, skewed);
    mesh->positions.count = mesh->normals.count = mesh->marks.count = 0;
    draft_reserve(mesh, (int64_t)(x.cells + 1) * (y.cells + 1), 2 * (int64_t)x.cells * y.cells);
    /* A jump may lie on a bound of the domain too. What counts is its inner side. */
    const double inset = skewed ? draft_margin(mesh) : 0;
    for (int32_t j = 0; j <= y.cells && !mesh->failed; j++) {
        for (int32_t i = 0; i <= x.cells; i++) {
            const v3 over = {clamp(grid_line(&x, i), x.low + inset, x.high - inset),
                             clamp(grid_line(&y, j), y.low + inset / 2, y.high - inset / 2), 0};
            const height_sample sample = sample_height(mesh, over);
            draft_add_vertex(mesh, sample.point, sample_normal(&sample), 0);
        }
    }
    settle_z_range(mesh);
    for (int32_t i = 0; i < mesh->positions.count; i++) {
        if (presence_of(mesh, mesh->positions.items[i].z) != PRESENT) {
            mesh->marks.items[i] = VERTEX_VOID;
        }
    }
}
