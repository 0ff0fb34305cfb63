/* Drops a ball on an equation, and prints where it is each second and when it bounces.
 *
 *     cc roll.c $(pkg-config --cflags --libs roller) */
#include <roller/roller.h>

#include <stdio.h>

enum { RATE = 240 };

static bool roll(roller_world *world, roller_error *error)
{
    roller_ball_def def = roller_ball_default_def();
    def.position = (roller_vec3){2, 1, 4};
    const roller_ball_id ball = roller_world_add_ball(world, &def, error);
    if (ball < 0) {
        return false;
    }
    for (int32_t step = 1; step <= 5 * RATE; step++) {
        if (!roller_world_step(world, 1.0 / RATE, error)) {
            return false;
        }
        int32_t count;
        const roller_impact *impacts = roller_world_impacts(world, &count);
        for (int32_t i = 0; i < count; i++) {
            printf("a bounce at %.2f m/s\n", impacts[i].speed);
        }
        if (step % RATE == 0) {
            const roller_vec3 at = roller_world_ball_state(world, ball).position;
            printf("%d s: %.3f, %.3f, %.3f\n", step / RATE, at.x, at.y, at.z);
        }
    }
    return true;
}

int main(void)
{
    roller_error error;
    roller_equation *equation =
        roller_equation_create("z = x^2/10 + x/5 + 0.25*cos(y)", NULL, 0, &error);

    roller_surface_def shape = roller_surface_default_def();
    shape.equation = equation;
    roller_surface *surface = equation ? roller_surface_create(&shape, &error) : NULL;

    const roller_world_def settings = roller_world_default_def();
    roller_world *world = surface ? roller_world_create(surface, &settings, &error) : NULL;

    const bool done = world && roll(world, &error);
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    roller_world_destroy(world);
    roller_surface_destroy(surface);
    roller_equation_destroy(equation);
    return done ? 0 : 1;
}
