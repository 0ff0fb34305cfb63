/* A file that is written whole or not at all: beside its target, then renamed over it. Devices and
 * pipes are written directly. */
#ifndef SYSTEM_OUTPUT_H
#define SYSTEM_OUTPUT_H

#include <roller/types.h>

#include <stdio.h>

typedef struct output output;

/* A NULL path means standard output. */
output *output_open(const char *path, roller_error *error);

/* Opens the first of STEM-1.EXTENSION, STEM-2.EXTENSION, ... that does not exist. */
output *output_open_new(const char *stem, const char *extension, roller_error *error);

FILE *output_stream(const output *file);
const char *output_path(const output *file);

/* Each of these ends the output and frees it. */
bool output_commit(output *file, roller_error *error);
void output_abandon(output *file);

#endif
