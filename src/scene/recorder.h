/* The trajectory, as CSV. */
#ifndef SCENE_RECORDER_H
#define SCENE_RECORDER_H

#include "scene/scene.h"

typedef struct recorder recorder;

/* Writes the header to `path`, or to standard output if that is NULL. */
recorder *recorder_open(const scene *plan, const char *path, roller_error *error);

/* Call this before the first step and after each one: it writes the rows that are due. `steps`
 * counts the steps so far, and `last` says that no more will come. A step is never written twice.
 */
bool recorder_add(recorder *rows, const stage *live, int64_t steps, bool last, roller_error *error);

/* Whether the rows go to a terminal, where a progress bar would run into them. */
bool recorder_on_terminal(const recorder *rows);

/* Each of these frees the recorder. */
bool recorder_commit(recorder *rows, roller_error *error);
void recorder_abandon(recorder *rows);

/* The word in the `state` column. */
const char *motion_name(roller_motion motion);

/* The number of whole steps that come nearest to the scene's time. */
int64_t scene_step_count(const scene *plan);

#endif
