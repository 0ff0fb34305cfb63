/* One ball's part in the impacts of a step: moving ahead, foreseeing, going back, and bouncing. */
#include "physics/meeting.h"
#include "physics/shift.h"
#include "physics/sleep.h"
#include "physics/world.h"

/* A ball that has had this many impacts in one step is jammed. It waits where it is, and so does
 * any ball that runs into it. In the next step they lean on each other. */
enum { MAX_IMPACTS = 1024 };

/* A ball that has had this many is in a heap, whatever its neighbours were when the step began. */
enum { CROWDING_IMPACTS = 8 };

/* A ball that strikes one in a heap that is this many times lighter ploughs in, and joins it. */
static const double PLOUGHING_RATIO = 3;

/* Impacts between balls are timed to this share of the usual skin, since that costs so little. */
static const double MEETING_SKIN = 1e-3;

static void stand_still(const roller_world *world, const ball *self, arc *path)
{
    *path = (arc){.begin = self->now.clock, .end = world->step, .start = self->now.centre};
}

/* The heap has already answered the surface for a pressed ball, unless it meets it too fast. */
static bool drifts(const ball *self)
{
    return self->pressed && self->now.clock == 0 &&
           v3_length2(self->now.velocity.linear) < square(self->resting_speed);
}

static arc drift(ball *self, const conditions *rules)
{
    const arc path = {
        .end = rules->step, .start = self->now.centre, .velocity = self->now.velocity.linear};
    ball_shift(self, rules, v3_scale(path.velocity, rules->step));
    ball_turn(&self->now, v3_scale(self->now.velocity.rim, rules->step / self->body.radius));
    self->now.clock = rules->step;
    return path;
}

void plan_next_arc(roller_world *world, int32_t rank, lane *worker)
{
    const member *home = &world->near.members.items[rank];
    ball *self = world_ball_at(world, rank);
    plan *own = &world->events.plans.items[rank];
    own->edition++;
    own->radius = home->radius;
    own->leaning_speed = self->leaning_speed;
    own->asleep = self->asleep;
    if (self->asleep || self->jammed) {
        stand_still(world, self, &own->path);
        own->bulk = home->radius;
        own->variation = 0;
        return;
    }
    checkpoint *saved = &world->events.checkpoints.items[rank];
    *saved = (checkpoint){self->now.velocity, self->now.orientation};
    conditions rules;
    world_conditions(world, self, worker, &rules);
    own->path = drifts(self)
                    ? drift(self, &rules)
                    : ball_advance(self, &rules, world->step, &worker->log, &saved->velocity);

    /* A parabola stays within |a| t^2 / 8 of its chord. */
    const double duration = own->path.end - own->path.begin;
    own->variation = 2 * v3_largest(own->path.acceleration) * duration;
    const double bulge = own->variation * duration / 8;
    own->bulk = home->radius + v3_distance(own->path.start, self->now.centre) + bulge;
    const double room = home->reach - home->radius - bulge;
    own->stray |= room < 0 || v3_distance2(self->now.centre, home->centre) > square(room);
}

typedef struct forecast {
    roller_world *world;
    int32_t rank;
    double now;
} forecast;

static meeting meeting_of(const arc *own, const arc *other, double now, double distance,
                          double skin)
{
    /* Only a stray can be behind in time. To it, the other ball has not set off yet. */
    if (other->begin > now) {
        const arc waiting = {.begin = now, .end = other->begin, .start = other->start};
        const meeting early = meeting_find(own, &waiting, now, distance, skin);
        if (early.time < HUGE_VAL) {
            return early;
        }
    }
    return meeting_find(own, other, greater(now, other->begin), distance, skin);
}

static inline void consider(const forecast *job, int32_t other)
{
    const roller_world *world = job->world;
    plan *own = &world->events.plans.items[job->rank];
    const plan *theirs = &world->events.plans.items[other];
    if (other == job->rank ||
        v3_distance2(own->path.start, theirs->path.start) >= square(own->bulk + theirs->bulk)) {
        return;
    }
    const double leaning = lesser(own->leaning_speed, theirs->leaning_speed);
    const double slack = leaning - own->variation - theirs->variation;
    if (slack > 0 && theirs->path.begin <= job->now &&
        v3_distance2(own->path.velocity, theirs->path.velocity) <= square(slack)) {
        return;
    }
    const double skin =
        contact_skin(own->path.start, MEETING_SKIN * lesser(own->radius, theirs->radius));
    const meeting met =
        meeting_of(&own->path, &theirs->path, job->now, own->radius + theirs->radius, skin);
    if (met.time < own->due && met.speed > leaning) {
        own->due = met.time;
        own->partner = other;
        own->partner_edition = theirs->edition;
    }
}

static void consider_all(const forecast *job, const int32_t *ranks, int32_t begin, int32_t end)
{
    for (int32_t i = begin; i < end; i++) {
        consider(job, ranks[i]);
    }
}

static bool consider_cells(void *user, int32_t begin, int32_t end)
{
    const forecast *job = user;
    const int32_t *starts = job->world->near.cell_starts.items;
    for (int32_t rank = starts[begin]; rank < starts[end]; rank++) {
        consider(job, rank);
    }
    return true;
}

void plan_foresee(roller_world *world, int32_t rank, double now, bool anywhere)
{
    const neighbourhood *near = &world->near;
    const schedule *events = &world->events;
    plan *own = &events->plans.items[rank];
    own->due = own->path.end < world->step ? own->path.end : HUGE_VAL;
    own->partner = -1;
    if (own->asleep) {
        return; /* Whatever runs into it foresees that. */
    }
    forecast job = {world, rank, greater(now, own->path.begin)};
    if (anywhere && own->stray) {
        grid_visit(&near->cells, own->path.start, own->bulk + near->cells.cell_size, consider_cells,
                   &job);
        consider_all(&job, events->large.items, 0, events->large.count);
    } else {
        consider_all(&job, near->links.items, near->first.items[rank], near->first.items[rank + 1]);
    }
    if (anywhere) {
        consider_all(&job, events->strays.items, 0, events->strays.count);
    }
}

static void rewind_to(roller_world *world, int32_t rank, double time, lane *worker)
{
    ball *self = world_ball_at(world, rank);
    if (self->fixed) {
        return;
    }
    if (self->asleep) {
        neighbours_disturb(world, self);
        self->asleep = false;
    } else if (!self->jammed) {
        const checkpoint *saved = &world->events.checkpoints.items[rank];
        const arc *path = &world->events.plans.items[rank].path;
        conditions rules;
        world_conditions(world, self, worker, &rules);
        ball_return(self, &rules, path->start);
        self->now.velocity = saved->velocity;
        self->now.orientation = saved->orientation;
        self->now.clock = path->begin;
        while (self->now.clock < time) {
            ball_advance(self, &rules, time, NULL, NULL);
        }
    }
    self->now.clock = time;
    self->calm_time = 0;
}

static void bounce(ball *a, ball *b, double time, impact_log *log)
{
    bond link = bond_between(a, b);
    const double speed =
        v3_dot(v3_sub(b->now.velocity.linear, a->now.velocity.linear), link.normal);
    if (speed <= 0) {
        return;
    }
    link.target = lesser(a->body.restitution, b->body.restitution) * speed;
    body first = body_of(a);
    body second = body_of(b);
    bond_solve(&link, &first, &second, 1);
    a->now.velocity = first.velocity;
    if (!b->fixed) {
        b->now.velocity = second.velocity;
    }
    const v3 point = v3_add_scaled(a->now.centre, -a->body.radius, link.normal);
    impact_log_add(log, &(roller_impact){a->id, b->id, time, point, link.normal, speed});
}

static void count_impact(roller_world *world, int32_t rank, const ball *other)
{
    ball *self = world_ball_at(world, rank);
    const bool ploughs = other->crowded && self->body.mass > PLOUGHING_RATIO * other->body.mass;
    if (!self->fixed &&
        (++world->events.plans.items[rank].impacts >= CROWDING_IMPACTS || ploughs)) {
        self->crowded = true;
        ball_update_resting_speed(self, world->gravity, world->step);
    }
}

void plan_collide(roller_world *world, int32_t rank, lane *worker)
{
    plan *own = &world->events.plans.items[rank];
    const int32_t other = own->partner;
    const double time = own->due;
    ball *a = world_ball_at(world, rank);
    ball *b = world_ball_at(world, other);
    rewind_to(world, rank, time, worker);
    rewind_to(world, other, time, worker);
    count_impact(world, rank, b);
    count_impact(world, other, a);
    if (a->jammed || b->jammed || own->impacts > MAX_IMPACTS) {
        a->jammed = true;
        if (!b->fixed) {
            b->jammed = true;
        }
    } else {
        bounce(a, b, time, &worker->log);
    }
    plan_next_arc(world, rank, worker);
    if (!b->fixed) {
        plan_next_arc(world, other, worker);
    }
}
