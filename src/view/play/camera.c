#include "view/play/camera.h"

/* The tangent of half the vertical field of view: a long lens, which distorts little. */
static const double HALF_VIEW = 0.3;
/* The shares of the way to the picture's edges that the overview fills, leaving room for labels. */
static const double FILL_ACROSS = 0.84, FILL_DOWN = 0.86;
/* In radii: from further away a ball's spin is hard to see, and so are the arrows around it. */
static const double FURTHEST_FOLLOW = 100, FURTHEST_CLOSE_UP = 40;
static const double GLIDE_SECONDS = 0.18;
static const double STEEPEST_PITCH = 1.5;

static lens axes_for(double heading, double pitch)
{
    lens optics = {.right = {sin(heading), -cos(heading), 0},
                   .forward = {cos(pitch) * cos(heading), cos(pitch) * sin(heading), -sin(pitch)}};
    optics.up = v3_cross(optics.right, optics.forward);
    return optics;
}

/* Toward one edge of the picture, a point at `offset` and `depth` from the target is in view if
 * offset - slope depth <= slope distance. Returns the largest left side. */
static double overhang(const v3 *points, int32_t count, v3 toward, v3 forward, double slope)
{
    double most = -HUGE_VAL;
    for (int32_t i = 0; i < count; i++) {
        most = greater(most, v3_dot(points[i], toward) - slope * v3_dot(points[i], forward));
    }
    return most;
}

/* The distance and target from which the best view takes in the outline and the axes beneath it. */
static double fit(const framing *frame, double aspect, double headroom, v3 *target)
{
    const roller_box box = frame->shown;
    const v3 centre = v3_lerp(box.min, box.max, 0.5);
    v3 points[FRAMING_OUTLINE + 4];
    for (int i = 0; i < COUNT_OF(points); i++) {
        const v3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, box.min.z};
        points[i] = v3_sub(i < 4 ? corner : frame->outline[i - 4], centre);
    }
    const lens best = axes_for(frame->heading, frame->pitch);
    const double side = HALF_VIEW * FILL_ACROSS * aspect;
    const double slopes[] = {side, side, HALF_VIEW * (1 - 2 * headroom), HALF_VIEW * FILL_DOWN};
    const v3 edges[] = {best.right, v3_scale(best.right, -1), best.up, v3_scale(best.up, -1)};
    double over[4];
    for (int i = 0; i < 4; i++) {
        over[i] = overhang(points, COUNT_OF(points), edges[i], best.forward, slopes[i]);
    }
    /* Shifting the target trades room at one edge for room at the opposite one. */
    const double distance = greater((over[0] + over[1]) / (slopes[0] + slopes[1]),
                                    (over[2] + over[3]) / (slopes[2] + slopes[3]));
    *target = centre;
    for (int i = 0; i < 4; i++) {
        *target = v3_add_scaled(*target, (over[i] - slopes[i] * distance) / 2, edges[i]);
    }
    return distance;
}

void camera_home(camera *view, const framing *frame)
{
    view->heading = frame->heading;
    view->pitch = frame->pitch;
    view->zoom = 1;
}

void camera_turn(camera *view, double rightward, double downward)
{
    view->heading -= rightward;
    view->pitch = clamp(view->pitch + downward, -STEEPEST_PITCH, STEEPEST_PITCH);
}

void camera_zoom(camera *view, double notches)
{
    view->zoom = clamp(view->zoom * pow(0.87, notches), 0.04, 20);
}

static v3 at_most(v3 offset, double length)
{
    return v3_scale(offset, lesser(length / v3_length(offset), 1));
}

bool camera_track(camera *view, const framing *frame, v3 ball, double radius, double aspect,
                  double seconds)
{
    v3 target;
    const double whole = greater(fit(frame, aspect, view->headroom, &target), 8 * radius);
    const bool follow = view->mode == CAMERA_FOLLOW;
    const double furthest = (view->close_up ? FURTHEST_CLOSE_UP : FURTHEST_FOLLOW) * radius;
    const double usual = follow ? lesser(whole, furthest / lesser(aspect, 1)) : whole;
    const double distance = greater(view->zoom * usual, 4 * radius);
    const double half_picture = HALF_VIEW * lesser(aspect, 1) * distance;
    if (follow) {
        /* The more of the surface fits the picture, the more its middle draws the eye. */
        const double pull = 0.9 * square(lesser(distance / whole, 1));
        target = v3_add(ball, at_most(v3_scale(v3_sub(target, ball), pull), 0.65 * half_picture));
    }

    const double left = exp(-seconds / GLIDE_SECONDS);
    const v3 lag = v3_scale(v3_sub(view->target, target), left);
    /* However fast the ball, it stays in the picture. */
    view->target = v3_add(target, follow ? at_most(lag, 0.25 * half_picture) : lag);
    view->distance = distance + left * (view->distance - distance);
    const double unseen = 4e-4 * distance;
    return v3_length(lag) > unseen || fabs(view->distance - distance) > unseen;
}

lens camera_lens(const camera *view, int32_t width, int32_t height)
{
    lens optics = axes_for(view->heading, view->pitch);
    optics.eye = v3_add_scaled(view->target, -view->distance, optics.forward);
    optics.width = width;
    optics.height = height;
    optics.focal_length = height / (2 * HALF_VIEW);
    optics.near = 0.03 * view->distance;
    optics.far = 3000 * view->distance;
    return optics;
}

v3 lens_project(const lens *optics, v3 point)
{
    const v3 offset = v3_sub(point, optics->eye);
    const double depth = v3_dot(offset, optics->forward);
    const double scale = optics->focal_length / depth;
    return (v3){optics->width / 2 + scale * v3_dot(offset, optics->right),
                optics->height / 2 - scale * v3_dot(offset, optics->up), depth};
}

v3 lens_ray(const lens *optics, double x, double y)
{
    v3 ray = v3_scale(optics->forward, optics->focal_length);
    ray = v3_add_scaled(ray, x - optics->width / 2, optics->right);
    ray = v3_add_scaled(ray, optics->height / 2 - y, optics->up);
    return v3_unit_or(ray, optics->forward);
}
