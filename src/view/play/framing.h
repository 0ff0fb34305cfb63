/* Which part of a surface to show, and from where. */
#ifndef VIEW_PLAY_FRAMING_H
#define VIEW_PLAY_FRAMING_H

#include "scene/scene.h"

enum { FRAMING_BEARINGS = 16, FRAMING_OUTLINE = 3 * FRAMING_BEARINGS };

typedef struct framing {
    double floor, ceiling; /* the surface is drawn between these heights; infinite if not cut */
    roller_box shown;      /* the bounds of what is drawn */
    /* The outermost points of that and of the balls' starts: a camera that sees these sees all. */
    v3 outline[FRAMING_OUTLINE];
    double heading, pitch; /* of the best view: see camera.h */
    double side;           /* 1 if the normals point to the steered ball's side, else -1 */
    bool glass;            /* the other side would hide the ball's, so it is drawn see-through */
} framing;

/* Frames the region that the balls can reach. `steered` indexes `balls`. */
framing framing_choose(const roller_surface *surface, const ball_defs *balls, int32_t steered,
                       v3 gravity);

/* Moves the floor or the ceiling away if a ball has got there. Returns whether it did. */
bool framing_admit(framing *frame, const roller_surface *surface, v3 centre, double radius);

typedef struct sighting {
    v3 point;
    v3 normal; /* toward the one who looks */
    bool ball_side;
} sighting;

/* Finds the first opaque piece of the drawn surface along a ray. `direction` has unit length. */
bool framing_sight(const framing *frame, const roller_surface *surface, v3 from, v3 direction,
                   double length, sighting *seen);

/* The longer of the sides along x and y. */
double width_of(roller_box box);

/* The corners of a triangle, and its normal, as long as twice its area. */
v3 triangle_corners(const roller_mesh *mesh, int32_t triangle, v3 corners[3]);

/* Shortens a segment to its part between two heights. False if it has none. */
bool clip_to_heights(v3 *from, v3 *to, double low, double high);

#endif
