#include "physics/shift.h"

#include "surface/survey.h"

/* Over this share of the radius, a gentle surface leaves its tangent plane by less than the skin.
 */
static const double LONGEST_CREEP = 1e-3;

/* The fast path, for a ball in the clear or one that hardly moves. */
static bool creep(ball *self, const conditions *rules, v3 shift)
{
    ball_motion *now = &self->now;
    const v3 centre = v3_add(now->centre, shift);
    const double crept = (double)now->crept + v3_length(shift);
    if ((now->contact_count > 0 && crept > LONGEST_CREEP * self->body.radius) ||
        !lookout_is_quiet(&rules->terrain, &now->known, centre)) {
        return false;
    }
    for (int32_t i = 0; i < now->contact_count; i++) {
        if (self->contacts[i].gap + v3_dot(self->contacts[i].normal, shift) < -ball_skin(self)) {
            return false;
        }
    }
    for (int32_t i = 0; i < now->contact_count; i++) {
        self->contacts[i].gap += v3_dot(self->contacts[i].normal, shift);
    }
    now->centre = centre;
    now->crept = now->contact_count > 0 ? (float)crept : 0;
    return true;
}

static void follow(const conditions *rules, stance *at, v3 stride)
{
    at->centre = v3_add(at->centre, stride);
    for (int32_t i = 0; i < at->contacts.count; i++) {
        survey_follow(&rules->terrain, at->centre, stride, 0, &at->contacts.items[i]);
    }
}

void ball_shift(ball *self, const conditions *rules, v3 shift)
{
    if (creep(self, rules, shift)) {
        return;
    }
    ball_motion *now = &self->now;
    stance at;
    stance_load(&at, self);
    const intent move = {at.centre, shift, 0};
    follow(rules, &at,
           v3_scale(shift, lookout_ahead(&rules->terrain, &move, &now->known, &at.contacts)));
    lookout_arrive(&rules->terrain, at.centre, v3_length(shift), &now->known, &at.contacts);
    stance_push_out(rules, &at);
    at.velocity = now->velocity;
    now->crept = 0;
    stance_drop_planes(now, &at);
    stance_store(&at, self);
}

void ball_return(ball *self, const conditions *rules, v3 centre)
{
    ball_motion *now = &self->now;
    const v3 stride = v3_sub(centre, now->centre);
    if (now->known.ground == TERRAIN_ROUGH || v3_length2(stride) > square(self->body.radius)) {
        ball_forget_surface(self);
    }
    stance at;
    stance_load(&at, self);
    follow(rules, &at, stride);
    at.centre = centre;
    stance_drop_planes(now, &at);
    stance_store(&at, self);
}
