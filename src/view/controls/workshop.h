/* Builds levels on another thread, one at a time, so that the window never waits. A zeroed one is
 * idle. */
#ifndef VIEW_CONTROLS_WORKSHOP_H
#define VIEW_CONTROLS_WORKSHOP_H

#include "view/play/game.h"

typedef enum order_kind {
    ORDER_SCENE,    /* another scene */
    ORDER_RELOAD,   /* the scene's file again */
    ORDER_EQUATION, /* a typed equation */
    ORDER_TUNING    /* a slider's change */
} order_kind;

typedef struct order {
    order_kind kind;
    level made;
    bool built;
    roller_error error; /* why not */
} order;

typedef struct workshop {
    struct workshop_job *running, *waiting;
} workshop;

/* Takes over `plan`, even on failure. An order that has not been started yet is dropped. With
 * `adapt`, a start that does not suit the new surface is replaced. */
bool workshop_order(workshop *shop, order_kind kind, scene *plan, bool adapt, roller_error *error);

/* Hands over an order if one is finished. The caller then owns its level, built or not. */
bool workshop_collect(workshop *shop, order *finished);

/* Whether an order is under way that will change more than the sliders do. */
bool workshop_replacing(const workshop *shop);

/* Returns at once: a running build frees itself when it ends. */
void workshop_close(workshop *shop);

/* Whether each ball with a fixed starting point starts over the surface, and not far over it. */
bool level_starts_over_surface(const level *made);

/* Gives a ball another kind of start, from rest. */
void ball_start_afresh(scene_ball *ball, start_kind start);

#endif
