/* The surface, as OpenGL holds and draws it. */
#ifndef VIEW_GL_TERRAIN_H
#define VIEW_GL_TERRAIN_H

#include "view/gl/program.h"
#include "view/play/viewer.h"

typedef struct terrain {
    GLuint solid, cutaway, faded, glass, wire; /* programs */
    GLuint layout, buffers[2], heights;
    GLsizei index_count;
} terrain;

bool terrain_create(terrain *ground, roller_error *error);
void terrain_free(terrain *unwanted);

/* Copies the triangles that the frame shows. */
bool terrain_load(terrain *ground, const level *now, roller_error *error);

void terrain_draw_solid(const terrain *ground, const viewer *seen);

/* What is see-through. It hides nothing that is drawn later, so the balls stay crisp. */
void terrain_draw_ghost(const terrain *ground, const viewer *seen);

#endif
