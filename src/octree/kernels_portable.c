/* The queries, compiled for any processor. */
#include "octree/near.h"
#include "octree/ray.h"
#include "octree/sphere.h"

const tree_kernels tree_kernels_portable = {"portable", cast_ray, scan_until_hit, cast_sphere,
                                            find_near};
