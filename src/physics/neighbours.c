#include "physics/neighbours.h"

#include "physics/world.h"

#include <string.h>

/* Reach beyond what a ball's own speed needs, as a share of its radius. It covers being moved out
 * of an overlap, and most blows from other balls. */
static const double HEADROOM = 0.15;

enum {
    /* The grid is fitted to this many balls, and ignores the few of them that lie farthest out. */
    SAMPLES = 64,
    CELLS_PER_BALL = 3,
    SORTS_PER_TIDYING = 48,
    PAIRS_PER_BALL = 32,
    /* Balls in one place would make pairs by the square of their number. A ball attends to this
     * many that overlap it by half a radius, and to the rest once those have left. */
    MAX_DEEP_OVERLAPS = 12
};

static member member_of(const roller_world *world, int32_t slot)
{
    const ball *self = &world->balls.items[slot];
    member made = {self->now.centre,  self->now.velocity.linear,
                   self->body.radius, self->body.radius,
                   self->id,          slot,
                   self->fixed,       self->crowded || self->fixed};
    if (!self->fixed) {
        /* A bounce can turn spin into speed, but the energy bounds the speed. */
        const double speed = sqrt(twist_energy(&self->now.velocity, self->body.inertia));
        const double pull = world->gravity + 2 * v3_largest(self->push);
        made.reach += (speed + pull * world->step) * world->step + HEADROOM * made.radius;
    }
    return made;
}

static int compare_doubles(const void *a, const void *b)
{
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static grid fit_grid(const roller_world *world)
{
    double values[4][SAMPLES] = {{0}};
    int32_t count = 0;
    const int32_t stride = (world->balls.count + SAMPLES - 1) / SAMPLES;
    for (int32_t slot = 0; slot < world->balls.count; slot += stride) {
        const member one = member_of(world, slot);
        values[0][count] = one.centre.x;
        values[1][count] = one.centre.y;
        values[2][count] = one.centre.z;
        values[3][count++] = one.reach;
    }
    for (int32_t i = 0; i < 4; i++) {
        qsort(values[i], (size_t)count, sizeof(double), compare_doubles);
    }
    const int32_t low = count / 16;
    const int32_t high = count - 1 - low;
    const v3 min = {values[0][low], values[1][low], values[2][low]};
    const v3 max = {values[0][high], values[1][high], values[2][high]};
    const roller_box box = {v3_lerp(min, max, -0.2), v3_lerp(min, max, 1.2)};
    /* A cell holds most balls, with a little to spare for those that were not sampled. */
    return grid_fit(box, 2.02 * values[3][count * 7 / 8], CELLS_PER_BALL * world->balls.count);
}

static void locate_task(void *work, int32_t index)
{
    roller_world *world = work;
    const lane *worker = &world->lanes[index];
    for (int32_t slot = worker->begin; slot < worker->end; slot++) {
        world->near.homes.items[slot] =
            grid_cell_of(&world->near.cells, world->balls.items[slot].now.centre);
    }
}

static void enrol_task(void *work, int32_t index)
{
    roller_world *world = work;
    const lane *worker = &world->lanes[index];
    for (int32_t rank = worker->begin; rank < worker->end; rank++) {
        const int32_t slot = world->near.order.items[rank];
        world->near.members.items[rank] = member_of(world, slot);
        world->balls.items[slot].rank = rank;
    }
}

/* Turns counts into the ends of their runs. Filling each run backward then leaves its start. */
static void accumulate(index_list *counts)
{
    for (int32_t i = 1; i < counts->count; i++) {
        counts->items[i] += counts->items[i - 1];
    }
}

static void clear(index_list *list)
{
    memset(list->items, 0, (size_t)list->count * sizeof *list->items);
}

/* A counting sort. */
static void sort_by_cell(neighbourhood *near)
{
    clear(&near->cell_starts);
    for (int32_t slot = 0; slot < near->homes.count; slot++) {
        near->cell_starts.items[near->homes.items[slot]]++;
    }
    accumulate(&near->cell_starts);
    for (int32_t slot = near->homes.count - 1; slot >= 0; slot--) {
        near->order.items[--near->cell_starts.items[near->homes.items[slot]]] = slot;
    }
}

/* Moves each ball to the slot of its rank, cycle by cycle, so that neighbours share the caches. */
static void tidy_memory(roller_world *world)
{
    ball *balls = world->balls.items;
    int32_t *order = world->near.order.items;
    for (int32_t start = 0; start < world->balls.count; start++) {
        if (order[start] != start) {
            const ball displaced = balls[start];
            for (int32_t slot = start; order[slot] != slot;) {
                const int32_t source = order[slot];
                balls[slot] = source == start ? displaced : balls[source];
                world->slots.items[balls[slot].id] = order[slot] = slot;
                slot = source;
            }
        }
    }
}

typedef struct search {
    const neighbourhood *near;
    lane *worker;
    int32_t rank, deep_overlaps;
    bool small; /* the ball fits in a cell */
} search;

/* Of two small balls, the one of lower rank finds the other, which halves the work. Otherwise the
 * one with the longer reach does, so no ball looks far on account of a larger one. */
static bool finds(const search *job, int32_t rank)
{
    const member *self = &job->near->members.items[job->rank];
    const member *other = &job->near->members.items[rank];
    if (self->fixed && other->fixed) {
        return false;
    }
    if (job->small) {
        return 2 * other->reach <= job->near->cells.cell_size;
    }
    return other->reach < self->reach || (other->reach == self->reach && rank > job->rank);
}

static bool pair_with(search *job, const int32_t *ranks, int32_t count)
{
    const member *members = job->near->members.items;
    const member *self = &members[job->rank];
    for (int32_t i = 0; i < count && job->deep_overlaps <= MAX_DEEP_OVERLAPS; i++) {
        if (finds(job, ranks[i])) {
            job->worker->out_of_memory |=
                !array_push(&job->worker->pairs, (pair){job->rank, ranks[i]});
            const member *other = &members[ranks[i]];
            const double distance2 = v3_distance2(self->centre, other->centre);
            job->deep_overlaps += distance2 < square(self->radius + other->radius -
                                                     lesser(self->radius, other->radius) / 2);
            job->worker->distant_pairs += distance2 > square(2 * (self->radius + other->radius));
        }
    }
    return job->deep_overlaps <= MAX_DEEP_OVERLAPS;
}

static inline bool pair_with_run(void *user, int32_t begin, int32_t end)
{
    enum { BATCH = 32 };
    search *job = user;
    const member *members = job->near->members.items;
    const v3 centre = members[job->rank].centre;
    const double reach = members[job->rank].reach;
    const int32_t last = job->near->cell_starts.items[end];
    int32_t rank = job->near->cell_starts.items[begin];
    rank = job->small && rank <= job->rank ? job->rank + 1 : rank;
    while (rank < last) {
        /* Whether a ball is near cannot be predicted, so this loop does not branch on it. */
        int32_t found[BATCH];
        int32_t count = 0;
        for (const int32_t stop = rank + BATCH < last ? rank + BATCH : last; rank < stop; rank++) {
            found[count] = rank;
            const double together = reach + members[rank].reach;
            count += v3_distance2(centre, members[rank].centre) < square(together) ? 1 : 0;
        }
        if (!pair_with(job, found, count)) {
            return false;
        }
    }
    return true;
}

static bool has_too_many(const roller_world *world, const lane *worker)
{
    const int64_t most =
        (int64_t)PAIRS_PER_BALL * (worker->end - worker->begin) + world->near.members.count;
    return world->near.limited && worker->distant_pairs > most;
}

static void pair_task(void *work, int32_t index)
{
    roller_world *world = work;
    const neighbourhood *near = &world->near;
    lane *worker = &world->lanes[index];
    worker->pairs.count = worker->distant_pairs = 0;
    for (int32_t rank = worker->begin; rank < worker->end && !has_too_many(world, worker); rank++) {
        const member *self = &near->members.items[rank];
        const double half_cell = near->cells.cell_size / 2;
        search job = {near, worker, rank, 0, self->reach <= half_cell};
        grid_visit(&near->cells, self->centre, self->reach + greater(self->reach, half_cell),
                   pair_with_run, &job);
    }
}

static pairing link_pairs(roller_world *world)
{
    neighbourhood *near = &world->near;
    clear(&near->first);
    int32_t *first = near->first.items;
    int64_t total = 0;
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        if (worker->out_of_memory || has_too_many(world, worker)) {
            return worker->out_of_memory ? PAIRING_OUT_OF_MEMORY : PAIRING_TOO_MANY;
        }
        total += 2 * (int64_t)worker->pairs.count;
    }
    if (!array_reserve(&near->links, total)) {
        return PAIRING_OUT_OF_MEMORY;
    }
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        for (int32_t i = 0; i < worker->pairs.count; i++) {
            first[worker->pairs.items[i].a]++;
            first[worker->pairs.items[i].b]++;
        }
    }
    accumulate(&near->first);
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        for (int32_t i = 0; i < worker->pairs.count; i++) {
            const pair two = worker->pairs.items[i];
            near->links.items[--first[two.a]] = two.b;
            near->links.items[--first[two.b]] = two.a;
        }
    }
    return PAIRING_DONE;
}

pairing neighbours_find(roller_world *world, bool limited)
{
    neighbourhood *near = &world->near;
    const int32_t count = world->balls.count;
    near->limited = limited;
    near->linked = false;
    near->cells = fit_grid(world);
    if (!array_resize(&near->homes, count) || !array_resize(&near->order, count) ||
        !array_resize(&near->members, count) || !array_resize(&near->first, count + 1) ||
        !array_resize(&near->cell_starts, CELLS_PER_BALL * count + 1)) {
        return PAIRING_OUT_OF_MEMORY;
    }
    near->cell_starts.count = grid_cell_count(&near->cells) + 1;
    world_run(world, locate_task, world->lane_count);
    sort_by_cell(near);
    if (near->sorts == 0) {
        tidy_memory(world);
    }
    near->sorts = (near->sorts + 1) % SORTS_PER_TIDYING;
    world_run(world, enrol_task, world->lane_count);
    world_run(world, pair_task, world->lane_count);
    const pairing outcome = link_pairs(world);
    near->linked = outcome == PAIRING_DONE;
    return outcome;
}

int32_t neighbours_count(const roller_world *world, const ball *self)
{
    const int32_t *first = world->near.first.items;
    return world->near.linked && self->rank >= 0 ? first[self->rank + 1] - first[self->rank] : 0;
}

ball *neighbours_get(const roller_world *world, const ball *self, int32_t index)
{
    const neighbourhood *near = &world->near;
    const int32_t rank = near->links.items[near->first.items[self->rank] + index];
    const int32_t slot = world->slots.items[near->members.items[rank].id];
    return slot >= 0 && world->balls.items[slot].rank == rank ? &world->balls.items[slot] : NULL;
}

void neighbours_disturb(roller_world *world, const ball *self)
{
    for (int32_t i = 0; i < neighbours_count(world, self); i++) {
        ball *other = neighbours_get(world, self, i);
        if (other != NULL && !other->fixed) {
            other->calm_time = 0;
        }
    }
}

void neighbours_free(neighbourhood *near)
{
    array_free(&near->members);
    array_free(&near->homes);
    array_free(&near->order);
    array_free(&near->cell_starts);
    array_free(&near->first);
    array_free(&near->links);
}
