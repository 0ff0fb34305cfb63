/* The order of events: islands side by side, then whatever a stray has left unfinished. */
#include "physics/impacts.h"

#include "physics/groups.h"
#include "physics/sleep.h"
#include "physics/world.h"

bool impacts_reserve(roller_world *world)
{
    schedule *events = &world->events;
    const int32_t count = world->near.members.count;
    return array_resize(&events->plans, count) && array_resize(&events->checkpoints, count) &&
           array_resize(&events->entries, count) && array_reserve(&events->islands, count) &&
           array_resize(&events->slots, count) && array_resize(&events->groups, count) &&
           array_resize(&events->sizes, count) && array_reserve(&events->strays, count) &&
           array_reserve(&events->large, count);
}

static void first_arc_task(void *work, int32_t index)
{
    roller_world *world = work;
    lane *worker = &world->lanes[index];
    worker->restless = false;
    for (int32_t rank = worker->begin; rank < worker->end; rank++) {
        ball *self = world_ball_at(world, rank);
        plan *own = &world->events.plans.items[rank];
        own->edition = own->impacts = 0;
        own->stray = own->listed = false;
        self->now.clock = 0;
        self->now.legs = 0;
        heap_remember(world, rank);
        if (self->asleep) {
            plan_next_arc(world, rank, worker);
            continue;
        }
        const twist before = self->now.velocity;
        heap_apply(world, rank, worker);
        plan_next_arc(world, rank, worker);
        sleep_observe(self, &before, world->gravity, world->step);
        worker->restless = true;
    }
}

static void foresee_task(void *work, int32_t index)
{
    roller_world *world = work;
    lane *worker = &world->lanes[index];
    worker->eventful.count = 0;
    for (int32_t rank = worker->begin; rank < worker->end; rank++) {
        plan_foresee(world, rank, 0, false);
        world->events.slots.items[rank] = -1;
        const plan *own = &world->events.plans.items[rank];
        if (own->due < HUGE_VAL || own->stray) {
            worker->out_of_memory |= !array_push(&worker->eventful, rank);
        }
    }
}

/* Joins the pairs within a lane, and leaves in its list only those that lead out of it. Pegs never
 * change, so islands can share them. */
static void group_task(void *work, int32_t index)
{
    roller_world *world = work;
    lane *worker = &world->lanes[index];
    const member *members = world->near.members.items;
    int32_t *groups = world->events.groups.items;
    groups_reset(groups, worker->begin, worker->end);
    int32_t kept = 0;
    for (int32_t i = 0; i < worker->pairs.count; i++) {
        const pair two = worker->pairs.items[i];
        if (members[two.a].fixed || members[two.b].fixed) {
            continue;
        }
        if (two.b >= worker->begin && two.b < worker->end) {
            groups_join(groups, two.a, two.b);
        } else {
            worker->pairs.items[kept++] = two;
        }
    }
    worker->pairs.count = kept;
}

static void group_neighbours(roller_world *world)
{
    schedule *events = &world->events;
    world_run(world, group_task, world->lane_count);
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        for (int32_t i = 0; i < worker->pairs.count; i++) {
            groups_join(events->groups.items, worker->pairs.items[i].a, worker->pairs.items[i].b);
        }
    }
    groups_flatten(events->groups.items, events->groups.count);
    for (int32_t rank = 0; rank < events->groups.count; rank++) {
        events->sizes.items[rank] = 0;
        events->sizes.items[events->groups.items[rank]]++;
    }
}

/* Gives each island that has events a queue. Its size is then replaced by -1 - the queue's index.
 */
static void form_islands(roller_world *world)
{
    schedule *events = &world->events;
    int32_t used = 0;
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        for (int32_t i = 0; i < worker->eventful.count; i++) {
            if (used == 0) {
                group_neighbours(world);
            }
            const int32_t rank = worker->eventful.items[i];
            int32_t *size = &events->sizes.items[events->groups.items[rank]];
            if (*size > 0) {
                events->islands.items[events->islands.count] =
                    (queue){events->entries.items + used, 0, events->slots.items};
                used += *size;
                *size = -1 - events->islands.count++;
            }
            const plan *own = &events->plans.items[rank];
            queue_set(&events->islands.items[-1 - *size], rank, own->stray ? -1 : own->due);
        }
    }
}

/* In an island, a stray goes to the head of the queue, which ends the island's run. */
static void reschedule(roller_world *world, queue *pending, int32_t rank, double now, bool anywhere)
{
    plan *own = &world->events.plans.items[rank];
    if (anywhere && own->stray && !own->listed) {
        own->listed = true;
        world->events.strays.items[world->events.strays.count++] = rank;
    }
    plan_foresee(world, rank, now, anywhere);
    queue_set(pending, rank, own->stray && !anywhere ? -1 : own->due);
}

static void run_events(roller_world *world, queue *pending, lane *worker, bool anywhere)
{
    const plan *plans = world->events.plans.items;
    while (pending->count > 0 && pending->entries[0].time >= 0) {
        const int32_t rank = pending->entries[0].rank;
        const double now = plans[rank].due;
        const int32_t other = plans[rank].partner;
        if (other < 0) {
            plan_next_arc(world, rank, worker);
        } else if (plans[other].edition == plans[rank].partner_edition) {
            plan_collide(world, rank, worker);
            if (!world->near.members.items[other].fixed) {
                reschedule(world, pending, other, now, anywhere);
            }
        }
        reschedule(world, pending, rank, now, anywhere);
    }
}

static void island_task(void *work, int32_t index)
{
    roller_world *world = work;
    const int64_t count = world->events.islands.count;
    for (int64_t i = count * index / world->lane_count; i < count * (index + 1) / world->lane_count;
         i++) {
        run_events(world, &world->events.islands.items[i], &world->lanes[index], false);
    }
}

static void list_large(roller_world *world)
{
    const neighbourhood *near = &world->near;
    index_list *large = &world->events.large;
    large->count = 0;
    for (int32_t rank = 0; rank < near->members.count; rank++) {
        if (near->members.items[rank].reach > near->cells.cell_size) {
            large->items[large->count++] = rank;
        }
    }
}

/* Merges the queues that strays stopped, and runs them on one thread. */
static void finish_strays(roller_world *world)
{
    schedule *events = &world->events;
    queue merged = {events->entries.items, 0, events->slots.items};
    for (int32_t i = 0; i < events->islands.count; i++) {
        const queue island = events->islands.items[i];
        for (int32_t k = 0; k < island.count; k++) {
            /* The merged queue grows no faster than the islands' entries are read. */
            const queue_entry entry = island.entries[k];
            events->slots.items[entry.rank] = -1;
            queue_set(&merged, entry.rank, entry.time);
        }
    }
    if (merged.count == 0) {
        return;
    }
    list_large(world);
    events->strays.count = 0;
    while (merged.count > 0 && merged.entries[0].time < 0) {
        reschedule(world, &merged, merged.entries[0].rank, 0, true);
    }
    run_events(world, &merged, &world->lanes[0], true);
}

void impacts_run(roller_world *world)
{
    world_run(world, first_arc_task, world->lane_count);
    world_run(world, foresee_task, world->lane_count);
    world->events.islands.count = 0;
    form_islands(world);
    if (world->events.islands.count > 0) {
        world_run(world, island_task, world->lane_count);
        finish_strays(world);
    }
}

void impacts_free(schedule *events)
{
    array_free(&events->plans);
    array_free(&events->checkpoints);
    array_free(&events->entries);
    array_free(&events->islands);
    array_free(&events->slots);
    array_free(&events->groups);
    array_free(&events->sizes);
    array_free(&events->strays);
    array_free(&events->large);
}
