/* Asking a surface about one ball. The choices of cast, search and contact end here. */
#ifndef SURFACE_PROBE_H
#define SURFACE_PROBE_H

#include "base/array.h"
#include "octree/query.h"
#include "surface/surface.h"

#include <roller/world.h>

/* The point of one triangle that is nearest to a ball's centre. */
typedef struct facet_point {
    v3 point;
    v3 weights; /* of the three corners: one is zero on an edge, and two at a vertex */
    double distance2;
    int32_t triangle;
} facet_point;

/* The least squared distance among the triangles that share a vertex or an edge. */
typedef struct feature_entry {
    uint64_t key;
    double distance2;
} feature_entry;

/* Room for one thread's queries. It grows to what they need, and stays. A zeroed one is empty. */
typedef struct probe_room {
    ARRAY_OF(int32_t) triangles;
    ARRAY_OF(facet_point) points;
    ARRAY_OF(feature_entry) features;
    bool out_of_memory; /* some answer was incomplete */
} probe_room;

typedef struct probe {
    const roller_surface *surface;
    octree_search search;
    roller_cast cast;
    bool exact; /* refine onto the equation */
    double radius;
    probe_room *room;
} probe;

probe probe_make(const roller_surface *surface, const roller_world_def *settings, double radius,
                 probe_room *room);
void probe_room_free(probe_room *room);

/* How far the surface that the ball feels may be from the triangles. */
static inline double probe_deviation(const probe *ball)
{
    return ball->exact ? ball->surface->mesh->deviation : 0;
}

/* Leaves in `room->triangles` every triangle within `reach` of `point`, and perhaps a few more. */
void probe_find_triangles(const probe *ball, v3 point, double reach);

#endif
