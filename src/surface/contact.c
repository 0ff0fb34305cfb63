#include "surface/contact.h"

#include <stddef.h>

/* Normals this close, in radians, are one contact: telling them apart would move the ball by less
 * than the skin. */
static const double SAME_NORMAL = 1e-3;

/* A ball in a hollow of the mesh touches the facets on both sides of a seam, although they stand
 * for one smooth surface. */
static const double SAME_SMOOTHED_NORMAL = 0.25;

static bool same_contact(const contact *a, const contact *b)
{
    if ((a->kind == CONTACT_WALL) != (b->kind == CONTACT_WALL)) {
        return false;
    }
    const bool smoothed = a->kind == CONTACT_SMOOTHED && b->kind == CONTACT_SMOOTHED;
    return v3_distance2(a->normal, b->normal) <
           square(smoothed ? SAME_SMOOTHED_NORMAL : SAME_NORMAL);
}

static int32_t most_redundant(const contact_list *list)
{
    int32_t chosen = 0;
    double closest = HUGE_VAL;
    for (int32_t i = 0; i < list->count; i++) {
        for (int32_t j = 0; j < i; j++) {
            const double apart = v3_distance2(list->items[i].normal, list->items[j].normal);
            if (apart < closest) {
                closest = apart;
                chosen = list->items[i].gap >= list->items[j].gap ? i : j;
            }
        }
    }
    return chosen;
}

void contact_list_add(contact_list *list, const contact *added)
{
    for (int32_t i = 0; i < list->count; i++) {
        contact *known = &list->items[i];
        if (same_contact(known, added)) {
            if (added->gap < known->gap) {
                known->normal = added->normal;
                known->gap = added->gap;
                known->triangle = added->triangle;
                known->kind = added->kind;
            }
            return;
        }
    }
    list->items[list->count++] = *added;
    if (list->count > CONTACT_LIST_CAPACITY) {
        contact_list_remove(list, most_redundant(list));
    }
}

void contact_list_remove(contact_list *list, int32_t index)
{
    list->items[index] = list->items[--list->count];
}

void contact_list_remove_kind(contact_list *list, contact_kind kind)
{
    for (int32_t i = list->count - 1; i >= 0; i--) {
        if (list->items[i].kind == kind) {
            contact_list_remove(list, i);
        }
    }
}

void contact_list_remove_beyond(contact_list *list, double gap)
{
    for (int32_t i = list->count - 1; i >= 0; i--) {
        if (list->items[i].gap > gap) {
            contact_list_remove(list, i);
        }
    }
}

const contact *contact_list_nearest(const contact_list *list)
{
    const contact *nearest = NULL;
    for (int32_t i = 0; i < list->count; i++) {
        if (nearest == NULL || list->items[i].gap < nearest->gap) {
            nearest = &list->items[i];
        }
    }
    return nearest;
}
