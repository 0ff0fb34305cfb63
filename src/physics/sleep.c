#include "physics/sleep.h"

#include "physics/groups.h"
#include "physics/world.h"

/* A lone ball is at rest only if its speed, before and after a step, is below this share of what
 * the pull adds in one. At the top of a swing one of the two is always far larger. With several
 * contacts the responder leaves more behind. */
static const double STILL_ON_ONE = 1e-7;
static const double STILL_ON_SEVERAL = 1e-5;

/* A heap never stops trembling, so it is at rest when every ball has been slower than this share
 * of sqrt(g r) for some time. */
static const double HEAP_CALM = 0.004;
static const float CALM_SECONDS = 0.5F;

static double speed_of(const twist *velocity)
{
    return greater(v3_largest(velocity->linear), v3_largest(velocity->rim));
}

void sleep_observe(ball *self, const twist *before, double gravity, double step)
{
    const double speed = greater(speed_of(before), speed_of(&self->now.velocity));
    const double pull = gravity + v3_largest(self->push);
    if (self->pressed) {
        const bool calm = speed <= HEAP_CALM * sqrt(pull * self->body.radius);
        self->calm_time = calm ? self->calm_time + (float)step : 0;
    } else if (speed <=
               (self->now.contact_count > 1 ? STILL_ON_SEVERAL : STILL_ON_ONE) * pull * step) {
        self->now.velocity = (twist){{0, 0, 0}, {0, 0, 0}};
        self->calm_time = CALM_SECONDS;
    } else {
        self->calm_time = 0;
    }
}

void sleep_decide_alone(ball *self)
{
    self->asleep = self->calm_time >= CALM_SECONDS && !self->pressed;
}

/* Overlap that is still being removed keeps a ball awake: this much, as a share of the radius. */
static const double SLEEPING_OVERLAP = 0.015;

static void join_bonded(roller_world *world)
{
    const member *members = world->near.members.items;
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        for (int32_t i = 0; i < worker->bonds.bonds.count; i++) {
            const bond *link = &worker->bonds.bonds.items[i];
            if (link->other < 0) {
                continue;
            }
            const member *a = &members[link->a];
            const member *b = &members[link->b];
            if (!a->fixed && !b->fixed) {
                groups_join(world->pile.groups.items, link->a, link->b);
            }
            if ((double)link->overlap > SLEEPING_OVERLAP * lesser(a->radius, b->radius)) {
                world->pile.restless.items[a->fixed ? link->b : link->a] = true;
            }
        }
    }
}

static void mark_task(void *work, int32_t index)
{
    roller_world *world = work;
    lane *worker = &world->lanes[index];
    worker->drowsy = false;
    for (int32_t rank = worker->begin; rank < worker->end; rank++) {
        ball *self = world_ball_at(world, rank);
        const bool calm = self->calm_time >= CALM_SECONDS;
        world->pile.restless.items[rank] = !calm;
        if (world->pile.bodies.items[rank].curvature == 0) {
            sleep_decide_alone(self);
        } else if (!self->fixed) {
            self->asleep = false;
            worker->drowsy |= calm;
        }
    }
}

static void settle_task(void *work, int32_t index)
{
    roller_world *world = work;
    const heap *pile = &world->pile;
    const lane *worker = &world->lanes[index];
    for (int32_t rank = worker->begin; rank < worker->end; rank++) {
        body *own = &pile->bodies.items[rank];
        if (own->curvature > 0 && !pile->restless.items[pile->groups.items[rank]]) {
            ball *self = world_ball_at(world, rank);
            self->asleep = true;
            self->now.velocity = (twist){{0, 0, 0}, {0, 0, 0}};
            own->lightness = 0;
        }
    }
}

void sleep_decide_together(roller_world *world)
{
    heap *pile = &world->pile;
    world_run(world, mark_task, world->lane_count);
    bool drowsy = false;
    for (int32_t i = 0; i < world->lane_count; i++) {
        drowsy = drowsy || world->lanes[i].drowsy;
    }
    if (!drowsy) {
        return;
    }
    groups_reset(pile->groups.items, 0, pile->groups.count);
    join_bonded(world);
    groups_flatten(pile->groups.items, pile->groups.count);
    for (int32_t rank = 0; rank < pile->groups.count; rank++) {
        pile->restless.items[pile->groups.items[rank]] |= pile->restless.items[rank];
    }
    world_run(world, settle_task, world->lane_count);
}
