/* Each short cut against the plain way to the same answer. */
#include "base/random.h"
#include "physics/shift.h"
#include "physics/world.h"
#include "rig.h"
#include "support/testing.h"

static v3 random_vector(dice *random, double longest)
{
    const v3 direction = dice_direction(random);
    return v3_scale(direction, dice_between(random, 0, longest));
}

START_TEST(one_support_gets_the_same_answer_as_by_sweeps)
{
    dice random = {3};
    for (int32_t i = 0; i < 2000; i++) {
        support quick = {.normal = dice_direction(&random)};
        quick.measure =
            v3_unit_or(v3_add(quick.normal, random_vector(&random, 0.02)), quick.normal);
        quick.leverage = 1 / v3_dot(quick.normal, quick.measure);
        quick.friction = dice_between(&random, 0, 2);
        support plain = quick;
        twist first = {.linear = random_vector(&random, 3)};
        first.rim = random_vector(&random, 3);
        twist second = first;
        const double inertia = dice_between(&random, LEAST_INERTIA, 1);
        respond(&first, inertia, &quick, 1);
        respond_by_sweeps(&second, inertia, &plain, 1);
        assert_near_v3(first.linear, second.linear, 1e-8);
        assert_near_v3(first.rim, second.rim, 1e-8);
    }
}
END_TEST

START_TEST(a_creeping_ball_knows_its_true_gap)
{
    rig made = rig_make((rig_def){.equation = VALLEY});
    ball *self =
        world_ball(made.world, rig_add(&made, rig_ball_on(&made, 2, 1, 0.5, (v3){0, 0, 0})));
    conditions rules;
    world_conditions(made.world, self, &made.world->lanes[0], &rules);
    for (int32_t i = 0; i < 3000; i++) {
        ball_shift(self, &rules, v3_across((v3){-1e-4, 5e-5, 0}, self->contacts[0].normal));
        roller_placement touching;
        roller_error error;
        rig_require(
            roller_surface_place_near(made.surface, self->now.centre, 0.5, &touching, &error),
            &error);
        const double gap = v3_dot(v3_sub(self->now.centre, touching.centre), touching.normal);
        assert_near(self->contacts[0].gap, gap, ball_skin(self));
    }
    rig_free(&made);
}
END_TEST

/* A sheet, a cloud, and a line with one ball far away. */
static const roller_box CLOUDS[] = {
    {{-9, -9, 0}, {9, 9, 0.5}}, {{-4, -4, 0}, {4, 4, 8}}, {{0, 0, 0}, {1, 1, 400}}};

START_TEST(the_grid_finds_the_same_pairs_as_trying_all)
{
    rig made = rig_make((rig_def){.equation = "z = -50", .cells = 4});
    dice random = {(uint64_t)_i};
    for (int32_t i = 0; i < 700; i++) {
        roller_ball_def def = rig_ball_at(dice_point(&random, CLOUDS[_i]), 0.1);
        def.position.z += i == 1 ? 9e5 : 0;
        def.radius = i % 100 == 0 ? 0.9 : dice_between(&random, 0.05, 0.2);
        def.velocity = random_vector(&random, i % 10 == 0 ? 200 : 3);
        rig_add(&made, def);
    }
    rig_step(&made);
    const neighbourhood *near = &made.world->near;
    for (int32_t a = 0; a < made.count; a++) {
        int64_t wanted = 0;
        for (int32_t b = 0; b < made.count; b++) {
            const member *one = &near->members.items[a];
            const member *other = &near->members.items[b];
            if (a != b &&
                v3_distance2(one->centre, other->centre) < square(one->reach + other->reach)) {
                wanted += 1 + (int64_t)b * b;
            }
        }
        int64_t found = 0;
        for (int32_t i = near->first.items[a]; i < near->first.items[a + 1]; i++) {
            found += 1 + (int64_t)near->links.items[i] * near->links.items[i];
        }
        ck_assert_int_eq(found, wanted);
    }
    ck_assert_int_gt(near->first.items[made.count], made.count / 10);
    rig_free(&made);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, one_support_gets_the_same_answer_as_by_sweeps);
    tcase_add_test(tests, a_creeping_ball_knows_its_true_gap);
    tcase_add_loop_test(tests, the_grid_finds_the_same_pairs_as_trying_all, 0, COUNT_OF(CLOUDS));
    return "fast paths";
}
