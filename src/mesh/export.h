/* Writing a mesh in other programs' formats. The caller checks the stream for errors. */
#ifndef MESH_EXPORT_H
#define MESH_EXPORT_H

#include <roller/mesh.h>

#include <stdio.h>

void mesh_write_obj(const roller_mesh *mesh, FILE *stream);
void mesh_write_stl(const roller_mesh *mesh, FILE *stream);

#endif
