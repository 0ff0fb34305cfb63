#include "view/gl/target.h"

#include "base/error.h"

void target_free(target *unwanted)
{
    glDeleteFramebuffers(1, &unwanted->framebuffer);
    glDeleteRenderbuffers(2, unwanted->buffers);
    *unwanted = (target){0};
}

static void attach_buffer(const target *sheet, GLuint buffer, GLenum format, GLenum role)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, sheet->samples, format, sheet->width,
                                     sheet->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, buffer);
}

bool target_check_size(int32_t width, int32_t height, roller_error *error)
{
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    return (width <= largest && height <= largest) ||
           fail_input(error, "size: the graphics driver's limit is %d pixels a side", largest);
}

bool target_bind(target *sheet, int32_t width, int32_t height, int32_t samples, roller_error *error)
{
    if (sheet->width == width && sheet->height == height && sheet->samples == samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
        return true;
    }
    if (!target_check_size(width, height, error)) {
        return false;
    }
    target_free(sheet);
    *sheet = (target){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &sheet->framebuffer);
    glGenRenderbuffers(2, sheet->buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    attach_buffer(sheet, sheet->buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach_buffer(sheet, sheet->buffers[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        target_free(sheet);
        return opengl_check(error) &&
               fail_system(error, "OpenGL cannot draw a picture of %dx%d", width, height);
    }
    return true;
}
