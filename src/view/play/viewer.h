/* A game with a camera on it: all that a picture is drawn from. */
#ifndef VIEW_PLAY_VIEWER_H
#define VIEW_PLAY_VIEWER_H

#include "view/play/camera.h"
#include "view/play/game.h"
#include "view/view.h"

typedef enum overlay {
    SHOW_OCTREE = 1 << 0,
    SHOW_CASTS = 1 << 1,
    SHOW_WIREFRAME = 1 << 2,
    SHOW_NORMALS = 1 << 3,
    SHOW_ARROWS = 1 << 4,
    SHOW_ENERGY = 1 << 5,
    SHOW_COST = 1 << 6,
    SHOW_STATS = 1 << 7
} overlay;

typedef struct viewer {
    game play;
    camera view;
    camera_mode usual_mode; /* what a scene opens with */
    bool mode_chosen;       /* by the user, so it holds for a crowd too */
    int32_t width, height;  /* in pixels */
    uint32_t overlays;      /* a set of `overlay` */
    double cutaway;         /* how far what hides the ball is cut away, from 0 to 1 */
} viewer;

/* Loads and builds the scene. If the request names no camera, one ball or a few get `usual`, and a
 * crowd gets the overview. */
viewer *viewer_create(const view_request *request, camera_mode usual, roller_error *error);
void viewer_destroy(viewer *unwanted);

/* Takes up the best view of the present scene, at once. */
void viewer_home(viewer *seen);

/* Gets ready to draw, `seconds` after the last time. Returns whether the view is still gliding. */
bool viewer_update(viewer *seen, double seconds);

lens viewer_lens(const viewer *seen);

/* Pixels to a unit of the layout, which is made for 1280 by 720. */
double viewer_scale(const viewer *seen);

#endif
