/* The balls and their shadows, each drawn with one instanced call. */
#ifndef VIEW_GL_BALLS_H
#define VIEW_GL_BALLS_H

#include "view/gl/program.h"
#include "view/gl/uniforms.h"

typedef struct ball_instance {
    float centre[3], radius;
    float turn[4]; /* from the camera's axes to the ball's */
    uint8_t paint[4];
    float depth; /* for sorting */
} ball_instance;

typedef struct ball_batch {
    GLuint solid, hidden, shadow; /* programs */
    GLuint layout, buffer, shadows, shadow_framebuffer;
    /* The steered ball, then all balls from the furthest, so that their smooth edges blend. */
    ARRAY_OF(ball_instance) instances;
} ball_batch;

bool ball_batch_create(ball_batch *batch, roller_error *error);
void ball_batch_free(ball_batch *unwanted);

bool ball_batch_load(ball_batch *batch, const game *play, uniforms *values, roller_error *error);

/* Fills the shadow map, for the first `count` instances. This changes the framebuffer and the
 * viewport.
 */
void ball_batch_cast_shadows(const ball_batch *batch, int32_t count);

void ball_batch_draw(const ball_batch *batch);

/* Draws the steered ball again where something covers it. */
void ball_batch_show_through(const ball_batch *batch);

#endif
