/* Scenes from text, and back. */
#ifndef SCENE_LOADING_H
#define SCENE_LOADING_H

#include "scene/scene.h"
#include "support/scratch.h"

/* These fail the test if the scene is refused. */
scene load_source(const char *source, const setting *settings, int32_t count);
scene load_text(const char *text);

/* These return the message with which the scene must be refused as bad input. */
roller_error refuse_source(const char *source, const setting *settings, int32_t count);
roller_error refuse_text(const char *text);

/* The scene as `scene_write` puts it. */
const char *written(const scene *plan);

#endif
