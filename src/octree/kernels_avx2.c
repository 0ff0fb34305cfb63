/* The queries, compiled for AVX2. Nothing calls them on a processor without it. */
#include "octree/near.h"
#include "octree/ray.h"
#include "octree/sphere.h"

const tree_kernels tree_kernels_avx2 = {"AVX2", cast_ray, scan_until_hit, cast_sphere, find_near};
