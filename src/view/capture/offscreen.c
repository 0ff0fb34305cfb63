#include "view/capture/offscreen.h"

#include "base/error.h"

#include <GL/glew.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

static bool make_context(offscreen *screen, EGLDisplay display)
{
    static const EGLint WISHES[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    *screen = (offscreen){.display = display};
    if (eglBindAPI(EGL_OPENGL_API)) {
        screen->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WISHES);
    }
    if (!screen->context ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, screen->context)) {
        offscreen_close(screen);
        return false;
    }
    return true;
}

bool offscreen_open(offscreen *screen, roller_error *error)
{
    if (!make_context(screen, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA,
                                                    EGL_DEFAULT_DISPLAY, NULL)) &&
        !make_context(screen, eglGetDisplay(EGL_DEFAULT_DISPLAY))) {
        return fail_system(error, "cannot start OpenGL 3.3 through EGL: install Mesa (libegl-mesa0 "
                                  "and libgl1-mesa-dri)");
    }
    /* GLEW looks for GLX last, when it has already found all that we need. */
    const GLenum status = glewInit();
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
        offscreen_close(screen);
        return fail_system(error, "cannot start OpenGL: %s", glewGetErrorString(status));
    }
    return true;
}

void offscreen_close(offscreen *screen)
{
    eglMakeCurrent(screen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (screen->context) {
        eglDestroyContext(screen->display, screen->context);
    }
    eglTerminate(screen->display);
    *screen = (offscreen){0};
}
