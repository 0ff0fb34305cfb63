/* Shader programs, and what they all share. */
#ifndef VIEW_GL_PROGRAM_H
#define VIEW_GL_PROGRAM_H

#include <roller/types.h>

#include <GL/glew.h>

#include <stddef.h>

/* Each texture stays bound to its own unit. */
enum { UNIT_GLYPHS, UNIT_HEIGHTS, UNIT_SHADOWS };

/* Builds shaders/NAME.glsl with `variant` defined. Returns 0 on failure. */
GLuint program_create(const char *name, const char *variant, roller_error *error);

/* Makes a texture with no mipmaps on `unit`. `pixels` are RGBA bytes, or NULL. */
GLuint texture_create(GLenum unit, GLint format, GLsizei width, GLsizei height, const void *pixels);

/* Feeds an attribute from the bound buffer: floats, or bytes as shares of 255. */
void attribute_enable(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

/* Fails if OpenGL has reported an error since the last call. */
bool opengl_check(roller_error *error);

#endif
