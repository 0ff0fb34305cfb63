/* Reading the text of a scene file. */
#ifndef SCENE_FILE_H
#define SCENE_FILE_H

#include "scene/scene.h"

enum { SCENE_FILE_MEBIBYTES = 64 };

/* Where a file says the things that can be checked only after the command line has had its say.
 * 0 is nowhere. */
typedef struct file_lines {
    int32_t equation;
    int32_t parameters[MOST_PARAMETERS];
} file_lines;

/* Reads text from `input_decode` into a fresh scene that has a name. The caller frees the scene,
 * whatever the result. */
bool scene_read_text(scene *fresh, const char *text, file_lines *lines, roller_error *error);

/* Puts "file:line: " before the message, unless `line` is 0, and is false. */
bool scene_fail_at(const scene *faulty, int32_t line, roller_error *error);

#endif
