/* What a world tells about its balls. */
#include "physics/world.h"

/* A slip below this share of the ball's speed is rolling. */
static const double NO_SLIP = 1e-4;

/* A ball that leaves or nears what it touches at more than this share of its speed is bouncing. */
static const double NO_PARTING = 0.05;

/* In a heap or on facets, a gap below this share of the radius counts as touching, and more slip as
 * rolling. */
static const double LOOSE_GAP = 0.01;
static const double LOOSE_NO_SLIP = 0.05;

static bool is_loose(const ball *self)
{
    return self->pressed ||
           (self->now.contact_count > 0 && self->contacts[0].kind == CONTACT_SMOOTHED);
}

static bool leans_on(const ball *self, const contact *touch)
{
    if (self->pressed) {
        return touch->gap <= LOOSE_GAP * self->body.radius;
    }
    const v3 velocity = self->now.velocity.linear;
    return touch->gap <= ball_skin(self) && fabs(v3_dot(velocity, touch->normal)) <=
                                                NO_PARTING * v3_length(velocity) + ball_skin(self);
}

static int32_t report(roller_contact found, roller_contact *contacts, int32_t count,
                      int32_t capacity)
{
    if (count < capacity) {
        contacts[count] = found;
    }
    return count + 1;
}

static bool touches_ball(const ball *self, const ball *other, v3 *normal)
{
    const v3 offset = v3_sub(self->now.centre, other->now.centre);
    *normal = v3_unit_or(offset, (v3){0, 0, 1});
    const double gap = v3_length(offset) - self->body.radius - other->body.radius;
    return gap <=
           (self->pressed || other->pressed ? LOOSE_GAP * self->body.radius : ball_skin(self));
}

int32_t roller_world_contacts(const roller_world *world, roller_ball_id id,
                              roller_contact *contacts, int32_t capacity)
{
    const ball *self = world_ball(world, id);
    int32_t count = 0;
    for (int32_t i = 0; i < self->now.contact_count; i++) {
        const contact *touch = &self->contacts[i];
        if (leans_on(self, touch)) {
            const roller_ball_id other = contact_owner(touch);
            const v3 force = self->pressed ? heap_force(world, id, other, touch->normal)
                                           : v3_scale(v3_unpack(touch->force), self->body.mass);
            const v3 point = contact_point(touch, self->now.centre, self->body.radius);
            count = report((roller_contact){other, point, touch->normal, force}, contacts, count,
                           capacity);
        }
    }
    for (int32_t i = 0; i < neighbours_count(world, self); i++) {
        const ball *other = neighbours_get(world, self, i);
        v3 normal;
        if (other != NULL && touches_ball(self, other, &normal)) {
            const v3 point = v3_add_scaled(self->now.centre, -self->body.radius, normal);
            const v3 force = heap_force(world, id, other->id, normal);
            count = report((roller_contact){other->id, point, normal, force}, contacts, count,
                           capacity);
        }
    }
    return count;
}

/* Walls have no friction, so they say nothing about rolling unless they are all that is touched. */
static roller_motion motion_of(const roller_world *world, roller_ball_id id)
{
    enum { MOST = 16 };
    const ball *self = world_ball(world, id);
    roller_contact contacts[MOST];
    const int32_t count = roller_world_contacts(world, id, contacts, MOST);
    const twist *velocity = &self->now.velocity;
    const double speed = v3_length(velocity->linear) + v3_length(velocity->rim);
    if (self->fixed || (count > 0 && speed == 0)) {
        return ROLLER_RESTING;
    }
    for (int32_t i = 0; i < count && i < MOST; i++) {
        twist relative = *velocity;
        if (contacts[i].other >= 0) {
            const twist *other = &world_ball(world, contacts[i].other)->now.velocity;
            relative =
                (twist){v3_sub(relative.linear, other->linear), v3_add(relative.rim, other->rim)};
        }
        const v3 slip = v3_across(twist_slip(&relative, contacts[i].normal), contacts[i].normal);
        if (contacts[i].other != ROLLER_WALL_ID &&
            v3_length(slip) <= (is_loose(self) ? LOOSE_NO_SLIP : NO_SLIP) * speed) {
            return ROLLER_ROLLING;
        }
    }
    return count > 0 ? ROLLER_SLIDING : ROLLER_FLYING;
}

roller_ball_state roller_world_ball_state(const roller_world *world, roller_ball_id id)
{
    const ball *self = world_ball(world, id);
    const material *made = &self->body;
    const twist *velocity = &self->now.velocity;
    const double inertia = made->inertia > LEAST_INERTIA ? made->inertia : 0;
    return (roller_ball_state){
        .position = self->now.centre,
        .velocity = velocity->linear,
        .spin = v3_scale(velocity->rim, 1 / made->radius),
        .orientation = self->now.orientation,
        .radius = made->radius,
        .potential_energy = -made->mass * v3_dot(world->settings.gravity, self->now.centre),
        .translational_energy = made->mass * v3_length2(velocity->linear) / 2,
        .rotational_energy = made->mass * inertia * v3_length2(velocity->rim) / 2,
        .motion = motion_of(world, id),
    };
}
