#include "physics/stance.h"

#include "surface/survey.h"

void stance_copy(stance *to, const stance *from)
{
    to->centre = from->centre;
    to->velocity = from->velocity;
    to->contacts.count = from->contacts.count;
    for (int32_t i = 0; i < from->contacts.count; i++) {
        to->contacts.items[i] = from->contacts.items[i];
    }
}

void stance_load(stance *at, const ball *self)
{
    at->centre = self->now.centre;
    at->velocity = self->now.velocity;
    at->contacts.count = self->now.contact_count;
    for (int32_t i = 0; i < at->contacts.count; i++) {
        at->contacts.items[i] = self->contacts[i];
    }
}

void stance_store(stance *at, ball *self)
{
    while (at->contacts.count > BALL_CONTACTS) {
        const contact *items = at->contacts.items;
        int32_t least = 0;
        for (int32_t i = 1; i < at->contacts.count; i++) {
            const double more =
                v3_length2(v3_unpack(items[i].force)) - v3_length2(v3_unpack(items[least].force));
            least = more < 0 || (more == 0 && items[i].gap > items[least].gap) ? i : least;
        }
        contact_list_remove(&at->contacts, least);
        self->now.known.ground = TERRAIN_UNKNOWN;
    }
    self->now.centre = at->centre;
    self->now.velocity = at->velocity;
    self->now.contact_count = at->contacts.count;
    for (int32_t i = 0; i < at->contacts.count; i++) {
        self->contacts[i] = at->contacts.items[i];
    }
}

void twist_cap_energy(twist *velocity, double inertia, double most)
{
    const double energy = twist_energy(velocity, inertia);
    if (energy > most && energy > 0) {
        const double scale = sqrt(greater(most, 0) / energy);
        *velocity = (twist){v3_scale(velocity->linear, scale), v3_scale(velocity->rim, scale)};
    }
}

const contact *stance_deepest_overlap(const conditions *rules, const stance *at)
{
    const contact *nearest = contact_list_nearest(&at->contacts);
    const bool overlaps =
        nearest != NULL && nearest->gap < -contact_skin(at->centre, rules->body->radius);
    return overlaps ? nearest : NULL;
}

void stance_push_out(const conditions *rules, stance *at)
{
    const contact *deepest = stance_deepest_overlap(rules, at);
    if (deepest == NULL) {
        return;
    }
    const bool pays = deepest->kind != CONTACT_SMOOTHED;
    const double radius = rules->body->radius;
    contact_list planes = at->contacts;
    v3 shift =
        v3_sub(survey_push_out(at->centre, contact_skin(at->centre, radius), &planes), at->centre);
    shift = v3_scale(shift, lesser(radius / 2 / v3_length(shift), 1));
    at->centre = v3_add(at->centre, shift);
    for (int32_t i = 0; i < at->contacts.count; i++) {
        survey_follow(&rules->terrain, at->centre, shift, 0, &at->contacts.items[i]);
    }
    if (pays) {
        const double energy = twist_energy(&at->velocity, rules->body->inertia);
        twist_cap_energy(&at->velocity, rules->body->inertia,
                         energy + 2 * v3_dot(rules->pull, shift));
    }
}

void stance_drop_planes(ball_motion *now, stance *at)
{
    const int32_t before = at->contacts.count;
    contact_list_remove_kind(&at->contacts, CONTACT_PLANE);
    if (at->contacts.count < before) {
        now->known.ground = TERRAIN_UNKNOWN;
    }
}
