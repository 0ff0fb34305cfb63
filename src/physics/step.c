/* One step of a world. */
#include "base/error.h"
#include "physics/sleep.h"
#include "physics/world.h"

/* A crowd too fast for its step takes half steps, down to this many halvings. */
enum { MAX_HALVINGS = 8 };

void world_run(roller_world *world, roller_task *task, int32_t count)
{
    if (count > 1 && world->settings.parallel_for != NULL) {
        world->settings.parallel_for(task, world, count, world->settings.user);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        task(world, i);
    }
}

static void deal_lanes(roller_world *world)
{
    /* An even number of lanes shares well between threads. */
    const int64_t count = world->balls.count;
    const int32_t lanes = (int32_t)count / (2 * BALLS_PER_LANE) * 2;
    world->lane_count = lanes < 1 ? 1 : lanes > MAX_LANES ? MAX_LANES : lanes;
    for (int32_t i = 0; i < world->lane_count; i++) {
        world->lanes[i].begin = i == 0 ? 0 : world->lanes[i - 1].end;
        world->lanes[i].end = (int32_t)(count * (i + 1) / world->lane_count);
    }
}

void world_conditions(const roller_world *world, const ball *self, lane *worker, conditions *rules)
{
    rules->terrain = world->terrain;
    rules->terrain.radius = self->body.radius;
    rules->terrain.room = &worker->room;
    rules->body = &self->body;
    rules->pull = self->pressed ? (v3){0, 0, 0} : v3_add(world->settings.gravity, self->push);
    rules->resting_speed = self->resting_speed;
    rules->step = world->step;
}

static void step_alone_task(void *work, int32_t index)
{
    roller_world *world = work;
    lane *worker = &world->lanes[index];
    worker->restless = false;
    for (int32_t slot = worker->begin; slot < worker->end; slot++) {
        ball *self = &world->balls.items[slot];
        sleep_decide_alone(self);
        if (self->asleep) {
            continue;
        }
        self->pressed = self->crowded = self->jammed = false;
        ball_update_resting_speed(self, world->gravity, world->step);
        self->now.clock = 0;
        self->now.legs = 0;
        const twist before = self->now.velocity;
        conditions rules;
        world_conditions(world, self, worker, &rules);
        while (self->now.clock < world->step) {
            ball_advance(self, &rules, world->step, &worker->log, NULL);
        }
        sleep_observe(self, &before, world->gravity, world->step);
        worker->restless = true;
    }
}

static pairing step_together(roller_world *world, bool limited)
{
    const pairing found = neighbours_find(world, limited);
    if (found != PAIRING_DONE) {
        return found;
    }
    if (!heap_gather(world) || !impacts_reserve(world)) {
        return PAIRING_OUT_OF_MEMORY;
    }
    sleep_decide_together(world);
    heap_solve(world);
    impacts_run(world);
    return PAIRING_DONE;
}

/* Empties the lanes of their impacts and their complaints. False if memory ran out. */
static bool collect(roller_world *world, double elapsed)
{
    bool whole = true;
    world->restless = false;
    for (lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        for (int32_t i = 0; i < worker->log.impacts.count; i++) {
            worker->log.impacts.items[i].time += elapsed;
            whole = whole && array_push(&world->impacts, worker->log.impacts.items[i]);
        }
        whole = whole && !worker->out_of_memory && !worker->room.out_of_memory &&
                !worker->log.out_of_memory;
        worker->log.impacts.count = 0;
        worker->out_of_memory = worker->room.out_of_memory = worker->log.out_of_memory = false;
        world->restless = world->restless || worker->restless;
    }
    return whole;
}

static bool step_in_parts(roller_world *world, double seconds)
{
    const bool together = world->settings.collide && world->balls.count > 1;
    world->step = seconds;
    for (int32_t done = 0, parts = 1; done < parts;) {
        pairing outcome = PAIRING_DONE;
        if (together) {
            outcome = step_together(world, parts < 1 << MAX_HALVINGS);
        } else {
            world->near.linked = false;
            world_run(world, step_alone_task, world->lane_count);
        }
        if (outcome == PAIRING_TOO_MANY) {
            done *= 2;
            parts *= 2;
            world->step /= 2;
        } else if (!collect(world, done++ * world->step) || outcome == PAIRING_OUT_OF_MEMORY) {
            world->restless = true;
            return false;
        }
    }
    return true;
}

static bool earlier(const roller_impact *a, const roller_impact *b)
{
    return a->time < b->time;
}

/* A merge sort, which keeps a chain of impacts at one moment in its order. It uses the second half
 * of the array's room. */
static void sort_by_time(roller_impact *items, int32_t count)
{
    roller_impact *from = items;
    roller_impact *to = items + count;
    for (int32_t width = 1; width < count || from != items; width *= 2) {
        for (int32_t begin = 0; begin < count; begin += 2 * width) {
            const int32_t middle = begin + width < count ? begin + width : count;
            const int32_t end = middle + width < count ? middle + width : count;
            for (int32_t i = begin, j = middle, k = begin; k < end; k++) {
                to[k] =
                    i < middle && !(j < end && earlier(&from[j], &from[i])) ? from[i++] : from[j++];
            }
        }
        roller_impact *sorted = to;
        to = from;
        from = sorted;
    }
}

const roller_impact *roller_world_impacts(roller_world *world, int32_t *count)
{
    if (world->impacts.count > 1) {
        sort_by_time(world->impacts.items, world->impacts.count);
    }
    *count = world->impacts.count;
    return world->impacts.items;
}

bool roller_world_step(roller_world *world, double seconds, roller_error *error)
{
    if (!(seconds >= 1e-9 && seconds <= ROLLER_MAX_MAGNITUDE)) {
        return fail_input(error, "a step must last from 1e-9 to 1e6 seconds");
    }
    world->impacts.count = 0;
    if (!world->restless) {
        return true;
    }
    deal_lanes(world);
    if (!step_in_parts(world, seconds) ||
        !array_reserve(&world->impacts, 2 * (int64_t)world->impacts.count)) {
        world->impacts.count = 0;
        return fail_memory(error);
    }
    return true;
}
