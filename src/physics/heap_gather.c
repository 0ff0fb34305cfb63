/* Finding a heap's bonds, and what is remembered of them from step to step. */
#include "physics/world.h"

/* Balls with a gap under this share of the smaller radius have a bond, in case it closes. */
static const double BOND_GAP = 0.02;

/* Balls with a gap under this share of it keep each other company. */
static const double COMPANY_GAP = 0.25;

/* An overlap of this share of the smaller radius is left alone, so that contacts stay closed. */
static const double OVERLAP_SLOP = 0.002;

/* A contact with the surface is the same as last time's if the cosine between them is above this.
 */
static const double SAME_CONTACT_COSINE = 0.99;

/* What `owner` remembers of its bond with `other`. For the surface, the normal tells which. */
static const bond_memory *recall(const roller_world *world, roller_ball_id owner,
                                 roller_ball_id other, v3 normal)
{
    const bond_run run = world->pile.recalled.items[owner];
    for (int32_t i = run.first; i < run.first + run.count; i++) {
        const bond_memory *memory = &world->lanes[run.lane].bonds.memories.items[i];
        if (memory->other == other &&
            (other >= 0 || v3_dot(v3_unpack(memory->normal), normal) > SAME_CONTACT_COSINE)) {
            return memory;
        }
    }
    return NULL;
}

static void start_warm(const roller_world *world, roller_ball_id owner, bond *link)
{
    double scale = world->step;
    const bond_memory *memory = recall(world, owner, link->other, link->normal);
    if (memory == NULL && link->other >= 0) {
        memory = recall(world, link->other, owner, link->normal);
        scale = -scale;
    }
    if (memory != NULL && memory->load > 0) {
        link->load = (double)memory->load * world->step;
        link->grip = v3_scale(v3_across(v3_unpack(memory->grip), link->normal), scale);
        link->brake = v3_scale(v3_unpack(memory->brake), scale);
    }
}

static void add_bond(roller_world *world, lane *worker, const bond *link)
{
    bond_store *store = &worker->bonds;
    store->overlap = link->overlap > store->overlap ? link->overlap : store->overlap;
    const bool inner = link->other < 0 || link->b < worker->end;
    index_list *colour = inner                     ? &store->inner
                         : link->b < worker[1].end ? &store->seam
                                                   : &store->far;
    if (!array_push(&store->bonds, *link) || !array_push(colour, store->bonds.count - 1)) {
        worker->out_of_memory = true;
    } else if (link->target > -HUGE_VAL) {
        start_warm(world, world->near.members.items[link->a].id,
                   &store->bonds.items[store->bonds.count - 1]);
    }
}

/* A pair that comes together fast is an impact, and one that parts fast needs no holding, unless
 * a heap may stop the one that is giving way. */
static void bond_with_ball(roller_world *world, lane *worker, int32_t rank, int32_t other)
{
    const ball *a = world_ball_at(world, rank);
    const ball *b = world_ball_at(world, other);
    bond link = bond_between(a, b);
    const v3 relative = v3_sub(a->now.velocity.linear, b->now.velocity.linear);
    const double approach = -v3_dot(relative, link.normal);
    const double leaning = lesser(a->leaning_speed, b->leaning_speed);
    const bool leans = a->jammed || b->jammed ||
                       (approach <= leaning && (approach >= -leaning || a->crowded || b->crowded));
    link.target = leans ? lesser((double)link.overlap, 0) / world->step : -HUGE_VAL;
    link.overlap -= (float)(OVERLAP_SLOP * lesser(a->body.radius, b->body.radius));
    if (a->body.mass != b->body.mass && !a->fixed && !b->fixed) {
        const double ratio =
            greater(a->body.mass, b->body.mass) / lesser(a->body.mass, b->body.mass);
        worker->bonds.imbalance = greater(worker->bonds.imbalance, ratio);
    }
    if (leans || link.overlap > 0) {
        add_bond(world, worker, &link);
    }
}

static void bond_with_surface(roller_world *world, lane *worker, int32_t rank)
{
    const ball *self = world_ball_at(world, rank);
    for (int32_t i = 0; i < self->now.contact_count; i++) {
        const contact *touch = &self->contacts[i];
        const double approach = -v3_dot(self->now.velocity.linear, touch->normal);
        if (touch->gap < BOND_GAP * self->body.radius + greater(approach, 0) * world->step) {
            support rough;
            support_begin(&rough, touch, &self->body);
            const bool leans = self->jammed || approach <= self->resting_speed;
            add_bond(world, worker,
                     &(bond){.normal = touch->normal,
                             .target = leans ? -greater(touch->gap, 0) / world->step : -HUGE_VAL,
                             .overlap = (float)-greater(touch->gap, 0),
                             .friction = (float)rough.friction,
                             .resistance = (float)(rough.rolling_resistance * self->body.radius),
                             .a = rank,
                             .b = world->near.members.count,
                             .other = contact_owner(touch)});
        }
    }
}

/* Whether two balls are within `distance` or, in a heap, will be by the end of the step. */
static bool may_close(const roller_world *world, const member *a, const member *b, double distance2,
                      double distance)
{
    if (distance2 < square(distance) || !(a->crowded && b->crowded)) {
        return distance2 < square(distance);
    }
    const v3 later =
        v3_add_scaled(v3_sub(a->centre, b->centre), world->step, v3_sub(a->velocity, b->velocity));
    return v3_length2(later) < square(distance);
}

static void gather_ball(roller_world *world, lane *worker, int32_t rank)
{
    const neighbourhood *near = &world->near;
    const member *self = &near->members.items[rank];
    bool bonded = false;
    int32_t company = 0;
    for (int32_t i = near->first.items[rank]; i < near->first.items[rank + 1]; i++) {
        const int32_t other = near->links.items[i];
        const member *next = &near->members.items[other];
        const double distance2 = v3_distance2(self->centre, next->centre);
        const double touching = self->radius + next->radius;
        const double radius = lesser(self->radius, next->radius);
        company += distance2 < square(touching + COMPANY_GAP * radius);
        if (may_close(world, self, next, distance2, touching + BOND_GAP * radius)) {
            bonded = true;
            if (other > rank) {
                bond_with_ball(world, worker, rank, other);
            }
        }
    }
    body *own = &world->pile.bodies.items[rank];
    own->curvature = 0; /* marks a ball that takes no part */
    if (bonded) {
        const ball *whole = world_ball_at(world, rank);
        *own = body_of(whole);
        if (!self->fixed) {
            const v3 pull = v3_add(world->settings.gravity, whole->push);
            own->velocity.linear = v3_add_scaled(own->velocity.linear, world->step, pull);
            bond_with_surface(world, worker, rank);
        }
    }
    own->company = company;
}

static void gather_task(void *work, int32_t index)
{
    roller_world *world = work;
    lane *worker = &world->lanes[index];
    bond_store *store = &worker->bonds;
    store->bonds.count = store->inner.count = store->seam.count = store->far.count = 0;
    store->overlap = 0;
    store->imbalance = 1;
    for (int32_t rank = worker->begin; rank < worker->end; rank++) {
        const int32_t first = store->bonds.count;
        gather_ball(world, worker, rank);
        world->pile.runs.items[rank] = (bond_run){first, store->bonds.count - first, index};
    }
}

bool heap_gather(roller_world *world)
{
    heap *pile = &world->pile;
    const int32_t count = world->near.members.count;
    if (!array_resize(&pile->bodies, count + 1) || !array_resize(&pile->runs, count) ||
        !array_resize(&pile->groups, count) || !array_resize(&pile->restless, count)) {
        return false;
    }
    while (pile->recalled.count < world->slots.count) {
        if (!array_push(&pile->recalled, (bond_run){0, 0, 0})) {
            return false;
        }
    }
    pile->bodies.items[count] = (body){0};
    world_run(world, gather_task, world->lane_count);
    for (lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        if (worker->out_of_memory ||
            !array_reserve(&worker->bonds.memories, worker->bonds.bonds.capacity)) {
            return false;
        }
    }
    return true;
}

void heap_remember(roller_world *world, int32_t rank)
{
    const double rate = 1 / world->step;
    const bond_run run = world->pile.runs.items[rank];
    bond_store *store = &world->lanes[run.lane].bonds;
    world->pile.recalled.items[world->near.members.items[rank].id] = run;
    for (int32_t i = run.first; i < run.first + run.count; i++) {
        const bond *link = &store->bonds.items[i];
        bond_memory *memory = &store->memories.items[i];
        memory->other = link->other;
        memory->load = (float)(link->load * rate);
        memory->normal = v3_pack(link->normal);
        memory->grip = v3_pack(v3_scale(link->grip, rate));
        memory->brake = v3_pack(v3_scale(link->brake, rate));
    }
}

void heap_forget(heap *pile, roller_ball_id id)
{
    if (id < pile->recalled.count) {
        pile->recalled.items[id].count = 0;
    }
}

v3 heap_force(const roller_world *world, roller_ball_id id, roller_ball_id other, v3 normal)
{
    const int32_t known = world->pile.recalled.count;
    const bond_memory *memory = id < known ? recall(world, id, other, normal) : NULL;
    double sign = 1;
    if (memory == NULL && other >= 0 && other < known) {
        memory = recall(world, other, id, normal);
        sign = -1;
    }
    if (memory == NULL) {
        return (v3){0, 0, 0};
    }
    return v3_scale(
        v3_add_scaled(v3_unpack(memory->grip), (double)memory->load, v3_unpack(memory->normal)),
        sign);
}

void heap_free(heap *pile)
{
    array_free(&pile->bodies);
    array_free(&pile->runs);
    array_free(&pile->recalled);
    array_free(&pile->groups);
    array_free(&pile->restless);
}

void bond_store_free(bond_store *store)
{
    array_free(&store->bonds);
    array_free(&store->memories);
    array_free(&store->inner);
    array_free(&store->seam);
    array_free(&store->far);
}
