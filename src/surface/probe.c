#include "surface/probe.h"

probe probe_make(const roller_surface *surface, const roller_world_def *settings, double radius,
                 probe_room *room)
{
    return (probe){
        .surface = surface,
        .search = {.octree = surface->octree, .linear = settings->search == ROLLER_SEARCH_LINEAR},
        .cast = settings->cast,
        .exact = settings->contact == ROLLER_CONTACT_EXACT && surface->equation != NULL,
        .radius = radius,
        .room = room,
    };
}

void probe_room_free(probe_room *room)
{
    array_free(&room->triangles);
    array_free(&room->points);
    array_free(&room->features);
}

void probe_find_triangles(const probe *ball, v3 point, double reach)
{
    probe_room *room = ball->room;
    const roller_ray at = surface_ray(ball->surface, point, (v3){0, 0, -1}, 0);
    const float radius = (float)(reach + surface_rounding(ball->surface, point, reach));
    for (;;) {
        const int32_t found = octree_find_near(&ball->search, at.origin, radius,
                                               room->triangles.items, room->triangles.capacity);
        if (found <= room->triangles.capacity) {
            room->triangles.count = found;
            return;
        }
        if (!array_reserve(&room->triangles, 2 * (int64_t)found)) {
            room->triangles.count = 0;
            room->out_of_memory = true;
            return;
        }
    }
}
