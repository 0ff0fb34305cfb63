/* A camera that circles a target, and the mapping between the world and the picture. */
#ifndef VIEW_PLAY_CAMERA_H
#define VIEW_PLAY_CAMERA_H

#include "view/play/framing.h"

typedef enum camera_mode { CAMERA_FOLLOW, CAMERA_OVERVIEW } camera_mode;

typedef struct camera {
    camera_mode mode;
    double heading;  /* where it looks: anticlockwise from the x axis */
    double pitch;    /* down from level */
    double zoom;     /* the distance, as a share of the mode's own */
    bool close_up;   /* there are details at the ball to be seen */
    double headroom; /* the share of the picture, at its top, that the overview keeps clear */
    v3 target;
    double distance;
} camera;

/* A camera at one instant. Pixels count from the top left. */
typedef struct lens {
    v3 eye, right, up, forward;
    double width, height, focal_length; /* in pixels */
    double near, far;
} lens;

/* Takes up the frame's best view. */
void camera_home(camera *view, const framing *frame);

void camera_turn(camera *view, double rightward, double downward);
void camera_zoom(camera *view, double notches);

/* Glides for `seconds` toward where the mode wants it; INFINITY gets there at once. `aspect` is the
 * picture's width over its height. Returns whether it has further to go. */
bool camera_track(camera *view, const framing *frame, v3 ball, double radius, double aspect,
                  double seconds);

lens camera_lens(const camera *view, int32_t width, int32_t height);

/* x and y in pixels, and z the distance ahead of the eye, which must be positive for those to mean
 * anything. */
v3 lens_project(const lens *optics, v3 point);

/* The unit direction from the eye through a pixel. */
v3 lens_ray(const lens *optics, double x, double y);

#endif
