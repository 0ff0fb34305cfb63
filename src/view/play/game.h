/* A scene in motion: its clock, the player's hand in it, and what it leaves to draw. */
#ifndef VIEW_PLAY_GAME_H
#define VIEW_PLAY_GAME_H

#include "scene/recorder.h"
#include "view/play/framing.h"
#include "view/play/gauge.h"
#include "view/play/history.h"
#include "view/play/steering.h"

typedef struct pose {
    v3 position;
    roller_quat orientation;
} pose;

/* A scene that is ready to play. Making one may take seconds, and may happen on any thread. */
typedef struct level {
    scene plan;
    stage live;
    framing frame;
    roller_ball_id steered; /* the first ball that is no peg */
} level;

typedef struct game {
    level now;
    int32_t own_balls; /* the scene's; the player added the rest */
    uint32_t revision; /* changes with the surface and its frame */
    int64_t steps;
    bool returns_fallen; /* a ball that falls away comes back to its start */
    recorder *rows;      /* may be NULL */
    steering hand;
    ARRAY_OF(pose) before; /* the poses before the last step, or none */
    double blend;          /* how far from those to the present poses the picture is */
    gauge casts;
    history past;
} game;

/* Builds and frames `made->plan`. On failure that plan is all there is to free. */
bool level_build(level *made, roller_error *error);
void level_free(level *unwanted);

/* Takes over `next` in place of what was playing, if anything. The clock goes on. */
void game_enter(game *play, level *next);
void game_free(game *play);

bool game_step(game *play, roller_error *error);
double game_seconds(const game *play);

/* Call this before a frame's last step, so that the picture can lie between two steps. */
void game_remember_poses(game *play);
pose game_pose(const game *play, roller_ball_id ball);

static inline v3 game_steered_centre(const game *play)
{
    return game_pose(play, play->now.steered).position;
}

static inline double game_steered_radius(const game *play)
{
    return play->now.live.starts.items[play->now.steered].radius;
}

/* Makes the steered ball's casts anew. */
void game_gauge(game *play);

/* On failure each of these leaves the game as it was. */
bool game_restart(game *play, roller_error *error);
bool game_add_balls(game *play, int32_t count, roller_error *error);
bool game_drop_ball(game *play, const sighting *spot, roller_error *error);
bool game_set_method(game *play, roller_cast cast, roller_search search, roller_error *error);

#endif
