/* From a point near the true surface to the point of it that is nearest to a ball's centre. */
#ifndef SURFACE_REFINE_H
#define SURFACE_REFINE_H

#include "surface/chart.h"
#include "surface/surface.h"

typedef struct refine_start {
    v3 centre;
    v3 point;     /* on or near the surface */
    v3 facing;    /* roughly the surface's normal there, toward the ball */
    double trust; /* about how far away the answer may be */
    double scale; /* about the distance from the centre to the surface, or the radius if more */
} refine_start;

typedef struct foot {
    v3 point;
    v3 normal;       /* toward the centre */
    double distance; /* to the centre */
} foot;

/* Newton's method. It fails where the nearest point is on a ridge, a tip or a rim. */
bool refine_smooth(const roller_surface *surface, const refine_start *start, foot *nearest);

/* Slower, but needs no smoothness. It fails only if it finds no point of the surface at all. */
bool refine_rough(const roller_surface *surface, const refine_start *start, foot *nearest);

/* What the two searches share. They minimise g(x, y) = |p - centre|^2 / 2 over a chart. */

typedef struct sample {
    v3 point; /* in the chart */
    height_jet height;
    double cost;           /* g */
    double cost_x, cost_y; /* its gradient */
} sample;

/* Samples the surface over the x and y of `guess`. `centre` is in the chart too. */
static inline bool sample_at(const chart *map, v3 centre, v3 guess, sample *taken)
{
    if (!chart_lift(map, guess.x, guess.y, guess.z, &taken->height)) {
        return false;
    }
    taken->point = (v3){guess.x, guess.y, taken->height.value};
    const v3 offset = v3_sub(taken->point, centre);
    taken->cost = v3_length2(offset) / 2;
    taken->cost_x = offset.x + offset.z * taken->height.x;
    taken->cost_y = offset.y + offset.z * taken->height.y;
    return true;
}

static inline foot foot_at(v3 point, const refine_start *start)
{
    const v3 offset = v3_sub(start->centre, point);
    return (foot){point, v3_unit_or(offset, start->facing), v3_length(offset)};
}

/* From the nearest point of a box to `point`: zero inside it. */
static inline v3 box_excess(const roller_box *box, v3 point)
{
    return v3_sub(point, v3_min(v3_max(point, box->min), box->max));
}

#endif
