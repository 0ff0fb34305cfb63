/* Turning triangles into contacts, and following those as the ball moves. */
#ifndef SURFACE_SURVEY_H
#define SURFACE_SURVEY_H

#include "surface/contact.h"
#include "surface/probe.h"

/* The contact that is reached by going downhill in distance from a triangle. */
contact survey_from_triangle(const probe *ball, int32_t triangle, v3 centre);

/* Adds every contact with a gap under `horizon`, and drops those that are farther. */
void survey_around(const probe *ball, v3 centre, double horizon, contact_list *contacts);

/* Updates a contact for a centre that moved by `stride`, to `centre`, in `seconds`. */
void survey_follow(const probe *ball, v3 centre, v3 stride, double seconds, contact *touch);

/* Lists the walls with a gap under `horizon`, in place of those that were listed. */
void survey_walls(const probe *ball, v3 centre, double horizon, contact_list *contacts);

/* Moves `centre` the shortest way that leaves no contact's plane overlapped. */
v3 survey_push_out(v3 centre, double skin, contact_list *contacts);

#endif
