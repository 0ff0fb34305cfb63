/* For tests that touch files or run programs. File names are relative to a folder that each test
 * has to itself. The text that these return lasts until the test ends. */
#ifndef SUPPORT_SCRATCH_H
#define SUPPORT_SCRATCH_H

#include "support/testing.h"

#include <string.h>

/* Call this in `add_tests`. */
void scratch_use(TCase *tests);

const char *scratch_path(const char *name);

/* These return the file's path. */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const char *bytes, size_t size);

const char *scratch_read(const char *name);

typedef struct shell_result {
    int status;
    const char *out, *err;
} shell_result;

/* Runs a shell command in the folder, with no display. `roller` is the program just built, $ROOT is
 * the source tree, and $BUILD is the build folder as make knows it. */
shell_result shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Runs a command that must succeed, and returns what it printed. */
const char *shell_output(const char *command);

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "'%s' is not in: %.1000s", part, text)

#endif
