/* Creating a world, and changing it between steps. */
#include "physics/world.h"

#include "base/error.h"
#include "physics/shift.h"
#include "surface/clearing.h"

/* Limits that keep products and quotients of these well inside the range of a float. */
static const double LEAST_RADIUS = 1e-9;
static const double LEAST_MASS = 1e-12;
static const double MOST_MASS = 1e12;

roller_world_def roller_world_default_def(void)
{
    return (roller_world_def){.gravity = {0, 0, -9.81},
                              .cast = ROLLER_CAST_SPHERE,
                              .search = ROLLER_SEARCH_OCTREE,
                              .contact = ROLLER_CONTACT_EXACT,
                              .collide = true};
}

roller_ball_def roller_ball_default_def(void)
{
    return (roller_ball_def){
        .radius = 0.5, .mass = 1, .inertia = 0.4, .restitution = 0.6, .friction = 1};
}

static bool check_vector(v3 vector, const char *name, roller_error *error)
{
    return (v3_is_finite(vector) && v3_largest(vector) <= ROLLER_MAX_MAGNITUDE) ||
           fail_input(error, "%s must be finite, and at most 1e6 in size", name);
}

static bool check_number(double value, double low, double high, const char *name,
                         roller_error *error)
{
    return (value >= low && value <= high) ||
           fail_input(error, "%s must be from %g to %g, not %g", name, low, high, value);
}

static bool check_settings(const roller_world_def *def, roller_error *error)
{
    if ((unsigned)def->cast > ROLLER_CAST_RAY || (unsigned)def->search > ROLLER_SEARCH_LINEAR ||
        (unsigned)def->contact > ROLLER_CONTACT_MESH) {
        return fail_input(error, "cast, search or contact is not one of its enum's values");
    }
    return check_vector(def->gravity, "gravity", error);
}

static bool check_material(const roller_ball_def *def, roller_error *error)
{
    return check_number(def->radius, LEAST_RADIUS, ROLLER_MAX_MAGNITUDE, "radius", error) &&
           check_number(def->mass, LEAST_MASS, MOST_MASS, "mass", error) &&
           check_number(def->inertia, 0, 1, "inertia", error) &&
           check_number(def->restitution, 0, 1, "restitution", error) &&
           check_number(def->friction, 0, HUGE_VAL, "friction", error) &&
           check_number(def->rolling_resistance, 0, ROLLER_MAX_MAGNITUDE, "rolling resistance",
                        error);
}

static bool check_between_walls(const roller_surface *surface, double radius, roller_error *error)
{
    const v3 size = v3_sub(surface->mesh->domain.max, surface->mesh->domain.min);
    if (surface->edge == ROLLER_EDGE_WALL && lesser(size.x, size.y) < 2 * radius) {
        return fail_input(error,
                          "a ball of radius %g does not fit between walls %g apart: use a smaller "
                          "radius, a wider domain or an open edge",
                          radius, lesser(size.x, size.y));
    }
    return true;
}

static bool check_inside_walls(const roller_surface *surface, v3 centre, roller_error *error)
{
    if (v3_distance2(surface_within_walls(surface, centre, 0), centre) > 0) {
        return fail_input(error,
                          "a ball at (%g, %g, %g) is outside the walls of the domain: move it, "
                          "widen the domain, or use an open edge",
                          centre.x, centre.y, centre.z);
    }
    return true;
}

static void wake(roller_world *world, ball *self)
{
    self->asleep = self->fixed;
    self->calm_time = self->fixed ? INFINITY : 0;
    world->restless = true;
}

/* Moves a ball clear of the surface, and finds what it touches there. */
static bool put_down(roller_world *world, ball *self, roller_error *error)
{
    ball_forget_surface(self);
    self->now.acceleration = (v3){0, 0, 0};
    self->now.pace = 1;
    self->pressed = self->crowded = self->jammed = false;
    if (self->fixed) {
        return true;
    }
    probe_room *room = &world->lanes[0].room;
    conditions rules;
    world_conditions(world, self, &world->lanes[0], &rules);
    const v3 wanted = self->now.centre;
    const bool clear = clearing_move(&rules.terrain, &self->now.centre);
    ball_shift(self, &rules, (v3){0, 0, 0});
    if (room->out_of_memory) {
        room->out_of_memory = false;
        return fail_memory(error);
    }
    return clear || fail_input(error,
                               "there is no room for a ball of radius %g at (%g, %g, %g): use a "
                               "smaller radius or another place",
                               self->body.radius, wanted.x, wanted.y, wanted.z);
}

/* Leaves `self` as it was on failure. */
static bool set_motion(roller_world *world, ball *self, v3 position, v3 velocity, v3 spin,
                       roller_error *error)
{
    if (!check_vector(position, "a position", error) ||
        !check_vector(velocity, "a velocity", error) || !check_vector(spin, "a spin", error)) {
        return false;
    }
    if (self->fixed && v3_largest(velocity) + v3_largest(spin) > 0) {
        return fail_input(error, "a fixed ball cannot have a velocity or a spin");
    }
    if (!self->fixed && !check_inside_walls(world->surface, position, error)) {
        return false;
    }
    ball moved = *self;
    moved.now.centre = position;
    moved.now.velocity = (twist){velocity, v3_scale(spin, self->body.radius)};
    if (!put_down(world, &moved, error)) {
        return false;
    }
    *self = moved;
    wake(world, self);
    return true;
}

static void use_surface(roller_world *world, const roller_surface *surface)
{
    world->surface = surface;
    world->terrain = probe_make(surface, &world->settings, 0, NULL);
}

roller_world *roller_world_create(const roller_surface *surface, const roller_world_def *def,
                                  roller_error *error)
{
    assert(surface != NULL);
    roller_world *world = calloc(1, sizeof *world);
    if (world == NULL) {
        (void)fail_memory(error);
        return NULL;
    }
    world->surface = surface;
    if (!roller_world_configure(world, def, error)) {
        free(world);
        return NULL;
    }
    return world;
}

void roller_world_destroy(roller_world *world)
{
    if (world == NULL) {
        return;
    }
    for (lane *worker = world->lanes; worker < world->lanes + MAX_LANES; worker++) {
        probe_room_free(&worker->room);
        array_free(&worker->log.impacts);
        array_free(&worker->pairs);
        array_free(&worker->eventful);
        bond_store_free(&worker->bonds);
    }
    neighbours_free(&world->near);
    heap_free(&world->pile);
    impacts_free(&world->events);
    array_free(&world->impacts);
    array_free(&world->free_ids);
    array_free(&world->slots);
    array_free(&world->balls);
    free(world);
}

bool roller_world_configure(roller_world *world, const roller_world_def *def, roller_error *error)
{
    if (!check_settings(def, error)) {
        return false;
    }
    const roller_world_def old = world->settings;
    const bool new_contacts = def->cast != old.cast || def->contact != old.contact;
    const bool new_forces =
        v3_distance2(def->gravity, old.gravity) > 0 || def->collide != old.collide;
    world->settings = *def;
    world->gravity = v3_length(def->gravity);
    use_surface(world, world->surface);
    for (int32_t i = 0; i < world->balls.count && (new_contacts || new_forces); i++) {
        if (new_contacts) {
            ball_forget_surface(&world->balls.items[i]);
        }
        wake(world, &world->balls.items[i]);
    }
    return true;
}

bool roller_world_set_surface(roller_world *world, const roller_surface *surface,
                              roller_error *error)
{
    assert(surface != NULL);
    const size_t bytes = (size_t)world->balls.count * sizeof(ball);
    ball *moved = malloc(bytes + 1);
    if (moved == NULL) {
        return fail_memory(error);
    }
    const roller_surface *old = world->surface;
    use_surface(world, surface);
    for (int32_t i = 0; i < world->balls.count; i++) {
        ball *self = &moved[i];
        *self = world->balls.items[i];
        if (!self->fixed && !(check_between_walls(surface, self->body.radius, error) &&
                              put_down(world, self, error))) {
            use_surface(world, old);
            free(moved);
            return false;
        }
        wake(world, self);
    }
    free(world->balls.items);
    world->balls.items = moved;
    world->balls.capacity = world->balls.count;
    return true;
}

roller_ball_id roller_world_add_ball(roller_world *world, const roller_ball_def *def,
                                     roller_error *error)
{
    if (world->balls.count >= ROLLER_MAX_BALLS) {
        (void)fail_input(error, "a world has a limit of 1,000,000 balls");
        return -1;
    }
    ball added = {.body = {def->radius, def->mass, greater(def->inertia, LEAST_INERTIA),
                           def->restitution, def->friction, def->rolling_resistance},
                  .leaning_speed = def->fixed ? HUGE_VAL : 0,
                  .id = world->free_ids.count > 0 ? world->free_ids.items[world->free_ids.count - 1]
                                                  : world->slots.count,
                  .rank = -1,
                  .fixed = def->fixed,
                  .now.orientation = {1, 0, 0, 0}};
    if (!check_material(def, error) ||
        !(def->fixed || check_between_walls(world->surface, def->radius, error)) ||
        !set_motion(world, &added, def->position, def->velocity, def->spin, error)) {
        return -1;
    }
    /* The room for its id among the free ones is taken now, so that removing it cannot fail. */
    const int32_t ids = added.id < world->slots.count ? world->slots.count : added.id + 1;
    if (!array_reserve(&world->free_ids, ids) || !array_reserve(&world->slots, ids) ||
        !array_push(&world->balls, added)) {
        (void)fail_memory(error);
        return -1;
    }
    world->slots.count = ids;
    world->free_ids.count = ids - world->balls.count;
    world->slots.items[added.id] = world->balls.count - 1;
    return added.id;
}

void roller_world_remove_ball(roller_world *world, roller_ball_id id)
{
    ball *self = world_ball(world, id);
    neighbours_disturb(world, self);
    *self = world->balls.items[--world->balls.count];
    world->slots.items[self->id] = world->slots.items[id];
    world->slots.items[id] = -1;
    world->free_ids.items[world->free_ids.count++] = id;
    heap_forget(&world->pile, id);
    world->restless = true;
}

bool roller_world_move_ball(roller_world *world, roller_ball_id id, roller_vec3 position,
                            roller_vec3 velocity, roller_vec3 spin, roller_error *error)
{
    if (!set_motion(world, world_ball(world, id), position, velocity, spin, error)) {
        return false;
    }
    neighbours_disturb(world, world_ball(world, id));
    heap_forget(&world->pile, id);
    return true;
}

bool roller_world_push_ball(roller_world *world, roller_ball_id id, roller_vec3 force,
                            roller_error *error)
{
    ball *self = world_ball(world, id);
    const v3 push = v3_scale(force, 1 / self->body.mass);
    if (!check_vector(push, "the acceleration of a push", error)) {
        return false;
    }
    if (v3_distance2(push, self->push) > 0) {
        self->push = push;
        wake(world, self);
    }
    return true;
}
