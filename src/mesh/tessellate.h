/* The two tessellators. Each fills a fresh draft, or sets its `failed`. */
#ifndef MESH_TESSELLATE_H
#define MESH_TESSELLATE_H

#include "mesh/draft.h"

/* Also settles the draft's z range and its level. */
void tessellate_height_field(draft *mesh);

void tessellate_implicit(draft *mesh);

#endif
