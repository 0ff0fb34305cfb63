/* Sliders for the equation's parameters, the balls and the domain. */
#ifndef VIEW_CONTROLS_SLIDERS_H
#define VIEW_CONTROLS_SLIDERS_H

#include "view/play/game.h"

typedef enum slider_kind {
    SLIDER_PARAMETER,
    SLIDER_RADIUS,
    SLIDER_RESTITUTION,
    SLIDER_FRICTION,
    SLIDER_DOMAIN
} slider_kind;

typedef struct slider {
    slider_kind kind;
    int32_t parameter; /* its index in the scene */
    char name[24];
    double low, high, value;
    bool moved;
} slider;

enum { MOST_SLIDERS = 14 };

typedef struct sliders {
    slider items[MOST_SLIDERS];
    int32_t count;
} sliders;

/* In units of the layout, from the top left of the window: the panel, and its first track. */
enum {
    SLIDERS_LEFT = 20,
    SLIDERS_TOP = 92,
    SLIDERS_WIDTH = 220,
    SLIDER_PITCH = 42,
    SLIDER_TRACK_LEFT = SLIDERS_LEFT + 16,
    SLIDER_TRACK_TOP = SLIDERS_TOP + 38,
    SLIDER_TRACK_WIDTH = SLIDERS_WIDTH - 32
};

/* Sliders that stand at the level's values. */
sliders sliders_for(const level *now);

/* The index of the slider at a point, or -1. */
int32_t sliders_find(const sliders *panel, double x, double y);

/* Moves the knob to `x`, and to a round value. Returns whether the value changed. */
bool slider_drag(slider *knob, double x);

/* Where the knob stands, from 0 to 1. */
double slider_share(const slider *knob);

/* Writes what was moved into `plan`, which is a copy of the level's. */
void sliders_apply(const sliders *panel, const level *now, scene *plan);

#endif
