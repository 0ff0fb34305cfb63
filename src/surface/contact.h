/* The places where a ball touches the surface, or is about to. */
#ifndef SURFACE_CONTACT_H
#define SURFACE_CONTACT_H

#include "base/vec3.h"

#include <float.h>

typedef enum contact_kind {
    CONTACT_EXACT,    /* on the equation */
    CONTACT_FACET,    /* on a triangle, with the normal that points from there to the centre */
    CONTACT_SMOOTHED, /* on a triangle, with the analytic normal of its vertices */
    CONTACT_WALL,
    CONTACT_PLANE /* a tangent plane that stands in, for a moment, for a contact that is unsteady */
} contact_kind;

/* A point of the surface that is nearer to the ball's centre than those around it. */
typedef struct contact {
    v3 normal;  /* toward the centre */
    double gap; /* between the ball and the surface; negative where they overlap */
    packed_v3
        turn; /* how fast the normal changed lately, for guessing where the contact goes next */
    packed_v3 force;  /* on the ball, for each kilogram of it */
    int32_t triangle; /* under a FACET or SMOOTHED contact */
    contact_kind kind;
} contact;

/* Only a ring of contact, in a cone or a tight pit, has more. */
enum { CONTACT_LIST_CAPACITY = 10 };

typedef struct contact_list {
    int32_t count;
    contact items[CONTACT_LIST_CAPACITY + 1]; /* the spare one is for choosing which to drop */
} contact_list;

/* A gap thinner than this counts as touching: a millionth of the radius, unless the coordinates are
 * too large to show that. */
static inline double contact_skin(v3 centre, double radius)
{
    return 1e-6 * radius + 16 * DBL_EPSILON * v3_largest(centre);
}

static inline v3 contact_point(const contact *touch, v3 centre, double radius)
{
    return v3_add_scaled(centre, -(radius + touch->gap), touch->normal);
}

/* Of two contacts with one normal, the nearer stays. A full list gives up the farther of the two
 * that are most alike, so it still surrounds the ball, and still has the nearest contact of all. */
void contact_list_add(contact_list *list, const contact *added);

void contact_list_remove(contact_list *list, int32_t index);
void contact_list_remove_kind(contact_list *list, contact_kind kind);
void contact_list_remove_beyond(contact_list *list, double gap);

/* The contact with the smallest gap, or NULL if there is none. */
const contact *contact_list_nearest(const contact_list *list);

#endif
