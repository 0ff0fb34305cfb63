/* Embree, as the peer of the octree: single rays, on one thread. */
#ifndef RAYS_EMBREE_H
#define RAYS_EMBREE_H

#include "cli/bench_timing.h"

/* Ways to set Embree up. Each result is taken from whichever is fastest for it. */
enum { EMBREE_DEFAULT = 0, EMBREE_ROBUST = 1, EMBREE_SETTINGS = 8 };

const char *embree_setting_name(int32_t setting);

typedef struct embree embree;

/* Copies the triangles, and builds nothing yet. */
embree *embree_create(const roller_octree_def *mesh, int32_t setting, roller_error *error);
void embree_destroy(embree *peer);

/* Drops the tree, if there is one, and builds it anew. Returns the seconds that the build took. */
double embree_build(embree *peer);

/* What the tree holds, without the copied triangles. */
int64_t embree_bytes(const embree *peer);

query_runner embree_run;

#endif
