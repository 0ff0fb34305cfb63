/* A framebuffer with colour and depth. A zeroed one holds nothing yet. */
#ifndef VIEW_GL_TARGET_H
#define VIEW_GL_TARGET_H

#include "view/gl/program.h"

typedef struct target {
    GLuint framebuffer, buffers[2];
    int32_t width, height, samples;
} target;

/* Refuses a size that the driver cannot draw. */
bool target_check_size(int32_t width, int32_t height, roller_error *error);

/* Binds the target, after making it anew if it had another shape. 0 samples is no multisampling. */
bool target_bind(target *sheet, int32_t width, int32_t height, int32_t samples,
                 roller_error *error);
void target_free(target *unwanted);

#endif
