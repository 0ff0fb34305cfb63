/* Projected Gauss-Seidel over a heap's bonds, for velocities and, apart from them, for overlaps.
 *
 * A sweep takes the bonds in four colours: those inside each lane, those across the even seams,
 * those across the odd seams, and the few others. Within a colour no two lanes share a ball. */
#include "physics/shift.h"
#include "physics/world.h"

/* Few sweeps are enough, because each step starts from the forces of the last. */
enum { SWEEPS = 4 };

/* But a light ball passes only its own small share of a heavy one's weight along in each sweep. So
 * unequal masses get more sweeps, as many as their ratio but at most this many. Those overshoot on
 * purpose (successive over-relaxation), and stop once no bond is off by more than a share of the
 * speed that gravity adds in a step. */
static const double MAX_EXTRA_SWEEPS = 100;
static const double EAGERNESS = 1.7;
static const double SETTLED = 0.02;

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

static void sweep_colour(const heap *pile, bond_store *store, const index_list *colour)
{
    const double eagerness = pile->stage == HEAP_HURRYING ? EAGERNESS : 1;
    double error = store->error;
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
        error = greater(bond_solve(link, a, b, eagerness), error);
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
    store->error = error;
}

static void inner_task(void *work, int32_t index)
{
    roller_world *world = work;
    bond_store *store = &world->lanes[index].bonds;
    sweep_colour(&world->pile, store, &store->inner);
}

static void seam_task(void *work, int32_t index)
{
    roller_world *world = work;
    bond_store *store = &world->lanes[index].bonds;
    if (index % 2 == world->pile.parity) {
        sweep_colour(&world->pile, store, &store->seam);
    }
}

/* Returns the largest error that it met. */
static double sweep(roller_world *world, heap_stage stage, bool seams)
{
    heap *pile = &world->pile;
    pile->stage = stage;
    for (int32_t i = 0; i < world->lane_count; i++) {
        world->lanes[i].bonds.error = 0;
        sweep_colour(pile, &world->lanes[i].bonds, &world->lanes[i].bonds.far);
    }
    for (pile->parity = 0; pile->parity < 2 && seams; pile->parity++) {
        world_run(world, seam_task, world->lane_count);
    }
    world_run(world, inner_task, world->lane_count);
    double error = 0;
    for (int32_t i = 0; i < world->lane_count; i++) {
        error = greater(error, world->lanes[i].bonds.error);
    }
    return error;
}

void heap_solve(roller_world *world)
{
    bool bonds = false;
    bool seams = false;
    double imbalance = 1;
    world->pile.overlapping = false;
    for (const lane *worker = world->lanes; worker < world->lanes + world->lane_count; worker++) {
        bonds = bonds || worker->bonds.bonds.count > 0;
        seams = seams || worker->bonds.seam.count > 0;
        imbalance = greater(imbalance, worker->bonds.imbalance);
        world->pile.overlapping |= worker->bonds.overlap > 0;
    }
    if (!bonds) {
        return;
    }
    sweep(world, HEAP_WARMING, seams);
    for (int32_t extra = (int32_t)lesser(imbalance, MAX_EXTRA_SWEEPS) - 1; extra > 0; extra--) {
        if (sweep(world, HEAP_HURRYING, seams) <= SETTLED * world->gravity * world->step) {
            break;
        }
    }
    for (int32_t i = 1; i <= SWEEPS; i++) {
        sweep(world, i < SWEEPS ? HEAP_SOLVING : HEAP_FINISHING, seams);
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
