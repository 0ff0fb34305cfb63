/* Casts a ray at triangles of your own, then rolls a ball on them by tilting gravity.
 *
 *     cc triangles.c $(pkg-config --cflags --libs roller) */
#include <roller/roller.h>

#include <stdio.h>

/* A tray that slopes toward its middle. */
enum { VERTICES = 5, TRIANGLES = 4 };
static const roller_vec3 CORNERS[VERTICES] = {
    {0, 0, 0}, {-5, -5, 1}, {5, -5, 1}, {5, 5, 1}, {-5, 5, 1}};
static const uint32_t INDICES[3 * TRIANGLES] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};

static bool cast(roller_error *error)
{
    float vertices[VERTICES][3];
    for (int32_t i = 0; i < VERTICES; i++) {
        vertices[i][0] = (float)CORNERS[i].x;
        vertices[i][1] = (float)CORNERS[i].y;
        vertices[i][2] = (float)CORNERS[i].z;
    }
    roller_octree_def def = roller_octree_default_def();
    def.vertices = (const float *)vertices;
    def.vertex_count = VERTICES;
    def.indices = INDICES;
    def.triangle_count = TRIANGLES;
    roller_octree *octree = roller_octree_create(&def, error);
    if (!octree) {
        return false;
    }
    const roller_ray ray = {.origin = {3, 1, 10}, .direction = {0, 0, -1}, .length = 100};
    roller_hit hit;
    if (roller_octree_cast_ray(octree, &ray, &hit)) {
        printf("the ray hits triangle %d after %.2f m\n", hit.triangle, (double)hit.distance);
    }
    roller_octree_destroy(octree);
    return true;
}

static bool roll(const roller_surface *surface, roller_error *error)
{
    roller_world_def settings = roller_world_default_def();
    settings.gravity.x = 4; /* To tilt it as you go, pass new settings to roller_world_configure. */
    roller_world *world = roller_world_create(surface, &settings, error);

    roller_ball_def def = roller_ball_default_def();
    def.position = (roller_vec3){-2, 1, 2};
    const roller_ball_id ball = world ? roller_world_add_ball(world, &def, error) : -1;
    bool done = ball >= 0;
    for (int32_t step = 0; done && step < 480; step++) {
        done = roller_world_step(world, 1.0 / 240, error);
    }
    if (done) {
        const roller_vec3 at = roller_world_ball_state(world, ball).position;
        printf("after 2 s the ball is at %.2f, %.2f, %.2f\n", at.x, at.y, at.z);
    }
    roller_world_destroy(world);
    return done;
}

int main(void)
{
    roller_error error;
    roller_surface_def shape = roller_surface_default_def();
    shape.vertices = CORNERS;
    shape.vertex_count = VERTICES;
    shape.indices = INDICES;
    shape.triangle_count = TRIANGLES;
    roller_surface *surface = roller_surface_create(&shape, &error);

    const bool done = surface && cast(&error) && roll(surface, &error);
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    roller_surface_destroy(surface);
    return done ? 0 : 1;
}
