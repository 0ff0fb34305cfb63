/* The steered ball's two casts, made for show. The simulation keeps its candidates from step to
 * step, so these are made afresh, through the same queries, and counted and timed. */
#ifndef VIEW_PLAY_GAUGE_H
#define VIEW_PLAY_GAUGE_H

#include "octree/query.h"
#include "scene/scene.h"

enum { GAUGE_AHEAD, GAUGE_DOWN, GAUGE_CASTS };
enum { GAUGE_MOST_BOXES = 256 };

typedef struct gauge_cast {
    v3 direction;
    double length;    /* to the hit, if there is one */
    int32_t triangle; /* that was hit, or -1 */
} gauge_cast;

typedef struct gauge {
    gauge_cast casts[GAUGE_CASTS];
    octree_box boxes[GAUGE_MOST_BOXES]; /* the first that were entered */
    int32_t box_count;
    /* Each is for one cast: the mean of the two. */
    double triangles_tested, seconds;
} gauge;

void gauge_measure(gauge *result, const roller_surface *surface, const roller_world_def *world,
                   const roller_ball_state *ball);

#endif
