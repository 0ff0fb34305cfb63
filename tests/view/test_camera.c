/* The camera, and the framing that it works from. */
#include "player.h"

#include "base/random.h"
#include "surface/surface.h"

static bool in_picture(const viewer *seen, v3 point)
{
    const lens optics = viewer_lens(seen);
    const v3 pixel = lens_project(&optics, point);
    return pixel.z > optics.near && pixel.x > 0 && pixel.x < seen->width && pixel.y > 0 &&
           pixel.y < seen->height;
}

static const char *const FRAMED[][3] = {
    {"valley", "-10,10,-10,10", "0.5"},
    {"x^2 + y^2", "-10,10,-10,10", "0.5"},
    {"exp(x*y)", "-10,10,-10,10", "0.5"},
    {"z = 0", "-500,500,-1,1", "0.5"},
    {"5*(x^2 + y^2)", "-0.1,0.1,-0.1,0.1", "0.005"},
    {"sin(x) + 9000", "99990,100010,-10,10", "0.5"},
    {"x^2 + y^2 + z^2 = 9", "-10,10,-10,10", "0.5"},
};

START_TEST(the_overview_holds_and_fills_a_window_of_any_shape)
{
    static const int32_t SIZES[][2] = {{1280, 720}, {300, 900}, {3000, 400}, {64, 64}};
    app *state = player_start(FRAMED[_i][0], "domain", FRAMED[_i][1], "radius", FRAMED[_i][2],
                              "cells", "60", NULL);
    viewer *seen = state->seen;
    const framing *frame = &seen->play.now.frame;
    const roller_mesh *mesh = seen->play.now.live.surface->mesh;
    seen->view.mode = CAMERA_OVERVIEW;
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
        seen->width = SIZES[size][0];
        seen->height = SIZES[size][1];
        viewer_update(seen, HUGE_VAL);
        const lens optics = viewer_lens(seen);
        roller_box span = {{HUGE_VAL, HUGE_VAL, 0}, {0, 0, 0}};
        bool inside = in_picture(seen, player_ball(state).position);
        for (int32_t i = 0; i < mesh->vertex_count; i++) {
            const v3 point = mesh->positions[i];
            if (point.z >= frame->floor && point.z <= frame->ceiling) {
                inside &= in_picture(seen, point);
                span.min = v3_min(span.min, lens_project(&optics, point));
                span.max = v3_max(span.max, lens_project(&optics, point));
            }
        }
        const v3 filled = v3_sub(span.max, span.min);
        ck_assert(inside);
        ck_assert_double_gt(greater(filled.x / seen->width, filled.y / seen->height), 0.4);
    }
    app_destroy(state);
}
END_TEST

START_TEST(a_steep_bowl_is_cut_near_the_reach_of_the_ball)
{
    app *state = player_start("x^2 + y^2", "on", "1,0", NULL);
    const framing *frame = &state->seen->play.now.frame;
    ck_assert_double_gt(frame->ceiling, player_ball(state).position.z + 0.5);
    ck_assert_double_lt(frame->ceiling, frame->shown.max.x - frame->shown.min.x);
    assert_near(frame->shown.min.z, 0, 0.05);
    app_destroy(state);
}
END_TEST

START_TEST(the_frame_grows_with_a_ball_that_leaves_it)
{
    app *state = player_start("-x^2 - y^2", "on", "0.5,0", NULL);
    const framing *frame = &state->seen->play.now.frame;
    const double first_floor = frame->floor;
    player_wait(state, 4);
    ck_assert_double_lt(player_ball(state).position.z, first_floor);
    ck_assert_double_lt(frame->floor, player_ball(state).position.z);
    app_destroy(state);
}
END_TEST

START_TEST(a_closed_surface_is_glass_to_a_ball_inside_it_only)
{
    const char *const starts[] = {"0,0,0", "0,0,5"};
    app *state = player_start("x^2 + y^2 + z^2 = 16", "at", starts[_i], "cells", "30", NULL);
    ck_assert(state->seen->play.now.frame.glass == (_i == 0));
    app_destroy(state);
}
END_TEST

START_TEST(what_hides_the_ball_is_cut_away)
{
    app *state = player_start("z = 0", "on", "0,0", NULL);
    player_wait(state, 0.5);
    assert_near(state->seen->cutaway, 0, 0);
    camera_turn(&state->seen->view, 0, -1.2);
    player_wait(state, 0.5);
    assert_near(state->seen->cutaway, 1, 0);
    app_destroy(state);
}
END_TEST

START_TEST(a_fast_ball_stays_in_the_picture_and_the_heading_stays)
{
    app *state = player_start("z = 0", "domain", "-500,500,-500,500", "on", "0,0", "velocity",
                              "900,300,0", "restitution", "1", NULL);
    const double heading = state->seen->view.heading;
    for (int frame = 0; frame < 90; frame++) {
        player_wait(state, 1.0 / 60);
        ck_assert(in_picture(state->seen, game_pose(&state->seen->play, 0).position));
    }
    assert_near(state->seen->view.heading, heading, 0);
    app_destroy(state);
}
END_TEST

START_TEST(the_ray_through_a_pixel_projects_back_onto_it)
{
    dice random = {7};
    for (int i = 0; i < 100; i++) {
        camera view = {.distance = 30, .target = dice_direction(&random)};
        camera_turn(&view, dice_between(&random, -9, 9), dice_between(&random, -9, 9));
        const lens optics = camera_lens(&view, 800, 600);
        const v3 pixel = dice_point(&random, (roller_box){{0, 0, 0}, {800, 600, 0}});
        const v3 back = lens_project(
            &optics, v3_add_scaled(optics.eye, 5, lens_ray(&optics, pixel.x, pixel.y)));
        assert_near(hypot(back.x - pixel.x, back.y - pixel.y), 0, 1e-9);
        ck_assert_double_gt(optics.up.z, 0);
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_overview_holds_and_fills_a_window_of_any_shape, 0,
                        COUNT_OF(FRAMED));
    tcase_add_test(tests, a_steep_bowl_is_cut_near_the_reach_of_the_ball);
    tcase_add_test(tests, the_frame_grows_with_a_ball_that_leaves_it);
    tcase_add_loop_test(tests, a_closed_surface_is_glass_to_a_ball_inside_it_only, 0, 2);
    tcase_add_test(tests, what_hides_the_ball_is_cut_away);
    tcase_add_test(tests, a_fast_ball_stays_in_the_picture_and_the_heading_stays);
    tcase_add_test(tests, the_ray_through_a_pixel_projects_back_onto_it);
    return "camera";
}
