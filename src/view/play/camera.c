#include "view/play/camera.h"

/* The tangent of half the vertical field of view: a long lens, which distorts little. */
static const double HALF_VIEW = 0.3;
/* The shares of the picture that the overview fills, leaving room for labels. */
static const double FILL_ACROSS = 0.84, FILL_UP = 0.8;
/* In radii: from further away, a ball's spin is hard to see. */
static const double FURTHEST_FOLLOW = 70;
static const double GLIDE_SECONDS = 0.18;
static const double STEEPEST_PITCH = 1.5;

static lens axes_for(double heading, double pitch)
{
    lens optics = {.right = {sin(heading), -cos(heading), 0},
                   .forward = {cos(pitch) * cos(heading), cos(pitch) * sin(heading), -sin(pitch)}};
    optics.up = v3_cross(optics.right, optics.forward);
    return optics;
}

/* Along one axis of the picture, a point at `offset` and `depth` from the target is in view if
 * |offset - shift| <= slope (depth + distance). The worst point on each side settles the least
 * distance, and the shift that centres them. */
static double fit_axis(const v3 *points, int32_t count, v3 axis, v3 forward, double slope,
                       double *shift)
{
    double ahead = -HUGE_VAL;
    double behind = -HUGE_VAL;
    for (int32_t i = 0; i < count; i++) {
        const double offset = v3_dot(points[i], axis);
        const double room = slope * v3_dot(points[i], forward);
        ahead = greater(ahead, offset - room);
        behind = greater(behind, -offset - room);
    }
    *shift = (ahead - behind) / 2;
    return (ahead + behind) / (2 * slope);
}

/* The distance and target from which the best view takes in the outline and the axes beneath it. */
static double fit(const framing *frame, double aspect, v3 *target)
{
    const roller_box box = frame->shown;
    const v3 centre = v3_lerp(box.min, box.max, 0.5);
    v3 points[FRAMING_OUTLINE + 4];
    for (int i = 0; i < COUNT_OF(points); i++) {
        const v3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, box.min.z};
        points[i] = v3_sub(i < 4 ? corner : frame->outline[i - 4], centre);
    }
    const lens best = axes_for(frame->heading, frame->pitch);
    double rightward = 0;
    double upward = 0;
    const double across = fit_axis(points, COUNT_OF(points), best.right, best.forward,
                                   HALF_VIEW * FILL_ACROSS * aspect, &rightward);
    const double up =
        fit_axis(points, COUNT_OF(points), best.up, best.forward, HALF_VIEW * FILL_UP, &upward);
    *target = v3_add_scaled(v3_add_scaled(centre, rightward, best.right), upward, best.up);
    return greater(across, up);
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
    const double whole = greater(fit(frame, aspect, &target), 8 * radius);
    const bool follow = view->mode == CAMERA_FOLLOW;
    const double usual = follow ? lesser(whole, FURTHEST_FOLLOW * radius) : whole;
    const double distance = greater(view->zoom * usual, 4 * radius);
    const double half_picture = HALF_VIEW * lesser(aspect, 1) * distance;
    if (follow) {
        /* The more of the surface fits the picture, the more its middle draws the eye. */
        const double pull = 0.8 * square(lesser(distance / whole, 1));
        target = v3_add(ball, at_most(v3_scale(v3_sub(target, ball), pull), 0.6 * half_picture));
    }

    const double left = exp(-seconds / GLIDE_SECONDS);
    const v3 lag = v3_scale(v3_sub(view->target, target), left);
    /* However fast the ball, it stays in the picture. */
    view->target = v3_add(target, follow ? at_most(lag, 0.3 * half_picture) : lag);
    view->distance = distance + left * (view->distance - distance);
    const double unseen = 1e-4 * distance;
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
