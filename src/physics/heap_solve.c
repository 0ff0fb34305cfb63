/* Projected Gauss-Seidel over a heap's bonds, for velocities and, apart from them, for overlaps.
 *
 * A sweep takes the bonds in four colours: those inside each lane, those across the even seams,
 * those across the odd seams, and the few others. Within a colour no two lanes share a ball. */
#include "physics/shift.h"
#include "physics/world.h"

/* Few sweeps are enough, because each step starts from the forces of the last. */
enum { SWEEPS = 4 };

/* A ball with this many others close by is in a heap. One in a chain, as in a cradle, has two. */
enum { CROWD = 3 };

/* The farthest that a ball is moved out of others in one step, as a share of its radius. */
static const double LONGEST_SHIFT = 0.02;

static void separate(const bond *link, body *a, body *b)
{
    const double overlap = (double)link->overlap - v3_dot(v3_sub(a->shift, b->shift), link->normal);
    if (overlap > 0) {
        const double push = overlap / (a->lightness + b->lightness);
        if (a->lightness > 0) {
            a->shift = v3_add_scaled(a->shift, push * a->lightness, link->normal);
        }
        if (b->lightness > 0) {
            b->shift = v3_add_scaled(b->shift, -push * b->lightness, link->normal);
        }
    }
}

static void sweep_colour(const heap *pile, const bond_store *store, const index_list *colour)
{
    for (int32_t i = 0; i < colour->count; i++) {
        bond *link = &store->bonds.items[colour->items[i]];
        body *a = &pile->bodies.items[link->a];
        body *b = &pile->bodies.items[link->b];
        if (a->lightness + b->lightness == 0) {
            continue; /* asleep */
        }
        if (pile->stage == HEAP_WARMING) {
            bond_apply(link, a, b, v3_add_scaled(link->grip, link->load, link->normal),
                       link->brake);
            continue;
        }
        bond_solve(link, a, b);
        if (pile->overlapping) {
            separate(link, a, b);
        }
        if (pile->stage == HEAP_FINISHING && link->load > 0 && link->other >= 0) {
            if (a->lightness > 0) {
                a->pressed = true;
            }
            if (b->lightness > 0) {
                b->pressed = true;
            }
        }
    }
}

static void inner_task(void *work, int32_t index)
{
    const roller_world *world = work;
    const bond_store *store = &world->lanes[index].bonds;
    sweep_colour(&world->pile, store, &store->inner);
}

static void seam_task(void *work, int32_t index)
{
    const roller_world *world = work;
    const bond_store *store = &world->lanes[index].bonds;
    if (index % 2 == world->pile.parity) {
        sweep_colour(&world->pile, store, &store->seam);
    }
}

static void sweep(roller_world *world, heap_stage stage, bool seams)
{
    heap *pile = &world->pile;
    pile->stage = stage;
    for (int32_t i = 0; i < world->lane_count; i++) {
        sweep_colour(pile, &world->lanes[i].bonds, &world->lanes[i].bonds.far);
    }
    for (pile->parity = 0; pile->parity < 2 && seams; pile->parity++) {
        world_run(world, seam_task, world->lane_count);
    }
    world_run(world, inner_task, world->lane_count);
}

void heap_solve(roller_world *world)
{
    bool bonds = false;
    bool seams = false;
    world->pile.overlapping = false;
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        bonds = bonds || worker->bonds.bonds.count > 0;
        seams = seams || worker->bonds.seam.count > 0;
        world->pile.overlapping |= worker->bonds.overlap > 0;
    }
    for (int32_t i = 0; i <= SWEEPS && bonds; i++) {
        sweep(world, i == 0 ? HEAP_WARMING : i < SWEEPS ? HEAP_SOLVING : HEAP_FINISHING, seams);
    }
}

void heap_apply(roller_world *world, int32_t rank, lane *worker)
{
    ball *self = world_ball_at(world, rank);
    const body *solved = &world->pile.bodies.items[rank];
    const bool bonded = solved->curvature > 0;
    self->jammed = false;
    self->pressed = bonded && solved->pressed;
    self->crowded = self->pressed || solved->company >= CROWD;
    ball_update_resting_speed(self, world->gravity, world->step);
    if (self->pressed) {
        self->now.velocity = solved->velocity;
        self->now.acceleration = (v3){0, 0, 0};
    }
    const double length = bonded ? v3_length(solved->shift) : 0;
    if (length > ball_skin(self)) {
        conditions rules;
        world_conditions(world, self, worker, &rules);
        ball_shift(self, &rules,
                   v3_scale(solved->shift, lesser(LONGEST_SHIFT * self->body.radius / length, 1)));
    }
}
