/* Damped Newton's method on the squared distance. */
#include "surface/refine.h"

/* A step shorter than this share of the scale, which turns the normal by less than this angle, is
 * taken on the quadratic model with no further evaluation. The error is about its square. */
static const double LAST_STEP = 5e-4;

/* On a ring of contact the steps stay long but gain nothing. A share of the scale, squared. */
static const double NO_GAIN = 1e-11;

/* The least curvature of the squared distance that a step may assume; it is 1 on a plane. */
static const double LEAST_CURVATURE = 1e-3;

enum { MAX_SAMPLES = 24, MAX_REFUSALS = 5 };

/* With slope s and Hessian H of the height, g has the Hessian G + rise * H, where G = I + s s^T
 * measures lengths on the surface and `rise` is the height above the centre. In a pit tighter than
 * the ball that is not positive, so it is mixed with G to give each curvature its absolute value.
 */
static v3 newton_step(const sample *at, double rise)
{
    const height_jet *h = &at->height;
    const double gxx = 1 + h->x * h->x;
    const double gxy = h->x * h->y;
    const double gyy = 1 + h->y * h->y;
    double xx = gxx + rise * h->xx;
    double xy = gxy + rise * h->xy;
    double yy = gyy + rise * h->yy;

    /* The sum and the product of the two curvatures, each times `area`. */
    const double area = gxx + gyy - 1;
    const double sum = gyy * xx - 2 * gxy * xy + gxx * yy;
    double product = xx * yy - xy * xy;
    if (!(sum > 0 && product > LEAST_CURVATURE * sum)) {
        const double spread = sqrt(greater(sum * sum - 4 * area * product, 0)) / area;
        const double least = (sum / area - spread) / 2;
        const double low = greater(fabs(least), LEAST_CURVATURE);
        const double high = greater(fabs(least + spread), LEAST_CURVATURE);
        const double kept = spread > 0 ? clamp((high - low) / spread, -1, 1) : 0;
        const double added = low - kept * least;
        xx = kept * xx + added * gxx;
        xy = kept * xy + added * gxy;
        yy = kept * yy + added * gyy;
        product = xx * yy - xy * xy;
    }
    const double inverse = 1 / product;
    const double x = (xy * at->cost_y - yy * at->cost_x) * inverse;
    const double y = (xy * at->cost_x - xx * at->cost_y) * inverse;
    return (v3){x, y, h->x * x + h->y * y};
}

/* How much a step changes the slope, as a vector in the plane of the chart. */
static v3 slope_change(const height_jet *h, v3 step)
{
    return (v3){h->xx * step.x + h->xy * step.y, h->xy * step.x + h->yy * step.y, 0};
}

static foot foot_after(const chart *map, v3 centre, const sample *at, v3 step)
{
    const v3 change = slope_change(&at->height, step);
    v3 point = v3_add(at->point, step);
    point.z += v3_dot(change, step) / 2;
    const v3 upward = {-(at->height.x + change.x), -(at->height.y + change.y), 1};
    const double height = v3_dot(upward, v3_sub(centre, point));
    const double scale = copysign(1 / v3_length(upward), height);
    return (foot){chart_to_world(map, point),
                  chart_direction_to_world(map, v3_scale(upward, scale)), height * scale};
}

static bool in_extent(const roller_surface *surface, v3 point)
{
    return v3_largest(box_excess(&surface->extent, point)) == 0;
}

static bool is_smooth_near(const roller_surface *surface, v3 point, double reach)
{
    const v3 corner = {reach, reach, reach};
    const roller_box box = {v3_sub(point, corner), v3_add(point, corner)};
    return equation_interval(surface->equation, box).hazards == 0;
}

bool refine_smooth(const roller_surface *surface, const refine_start *start, foot *nearest)
{
    const chart map = chart_at(surface->equation, start->point, start->facing, start->scale);
    const v3 centre = chart_from_world(&map, start->centre);
    sample at;
    if (!sample_at(&map, centre, (v3){0, 0, 0}, &at)) {
        return false;
    }
    double trust = start->trust;
    double stumble = 0; /* the length of the last step that was refused */
    for (int32_t samples = 1, refusals = 0; samples < MAX_SAMPLES && refusals < MAX_REFUSALS;
         samples++) {
        v3 step = newton_step(&at, at.point.z - centre.z);
        const bool last = v3_length2(step) <= square(LAST_STEP * start->scale) &&
                          v3_length2(slope_change(&at.height, step)) <= square(LAST_STEP);
        const double gain = -(at.cost_x * step.x + at.cost_y * step.y);
        if (last || fabs(gain) <= NO_GAIN * square(start->scale)) {
            *nearest = foot_after(&map, centre, &at, last ? step : (v3){0, 0, 0});
            return in_extent(surface, nearest->point);
        }
        const double length = v3_length(step);
        step = v3_scale(step, lesser(trust / length, 1));
        sample next;
        if (sample_at(&map, centre, v3_add(at.point, step), &next) && next.cost < at.cost) {
            at = next;
            trust *= 2;
        } else {
            stumble = lesser(trust, length);
            trust = stumble / 4;
            refusals++;
        }
    }
    /* On a smooth surface only a ring is this slow, and any point of a ring will do. */
    const v3 point = chart_to_world(&map, at.point);
    *nearest = foot_at(point, start);
    return in_extent(surface, point) && is_smooth_near(surface, point, stumble);
}
