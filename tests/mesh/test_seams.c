/* Jumps, poles and holes, on both kinds of surface. */
#include "inspect.h"

typedef struct stairs {
    const char *text;
    double riser_area, within; /* on -4 to 4 */
} stairs;

static const stairs STAIRS[] = {
    {"z = floor(x)", 7 * 8, 1e-9}, /* on grid lines, and on the domain's bound */
    {"z = floor(x/3)", 3 * 8, 1e-9},
    {"z = sign(x - 1)", 2 * 8, 1e-9},
    {"z = x/abs(x)", 2 * 8, 1e-9},
    {"z = floor(x) + 1.3*floor(y)", 2.3 * 7 * 8, 1e-6},
    {"z = floor((x + y)/4)", 16 * 1.4142135623730951, 1e-6},
    {"z = floor(max(abs(x), abs(y)))", 8 * (1 + 2 + 3), 1e-2},
    {"z = min(3, floor(sqrt(x^2 + y^2)))", 2 * PI *(1 + 2 + 3), 2e-2},
    {"z = atan2(y, x)", 2 * PI * 4, 2e-2},
    {"z = sin(y) + 0.01*floor(x/3)", 0.01 * 3 * 8, 1e-9},
};

static double plan_area_of(const roller_mesh *mesh)
{
    double area = 0;
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        const facet t = facet_of(mesh, i);
        area += area_vector(t.point[0], t.point[1], t.point[2]).z / 2;
    }
    return area;
}

START_TEST(jumps_get_upright_risers_that_face_the_low_side)
{
    specimen made = specimen_make(STAIRS[_i].text, 4, 24);
    const roller_mesh *mesh = made.mesh;
    assert_near(area_where(mesh, TRIANGLE_FLAT, TRIANGLE_FLAT), STAIRS[_i].riser_area,
                STAIRS[_i].within);
    assert_near(plan_area_of(mesh), 64, 1e-6);
    assert_on_surface(&made, 1e-12);
    assert_deviations_hold(&made, 2000);
    ck_assert_int_eq(count_edges(mesh).open_amiss, 0);
    ck_assert_ptr_null(roller_mesh_warning(mesh));
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        const facet t = facet_of(mesh, i);
        const v3 area = area_vector(t.point[0], t.point[1], t.point[2]);
        if ((mesh->flags[i] & TRIANGLE_FLAT) != 0 && v3_length(area) > 0.01) {
            const v3 front = v3_add_scaled(off_centre(t.point), 0.005, t.normal[0]);
            const v3 back = v3_add_scaled(off_centre(t.point), -0.005, t.normal[0]);
            assert_near_v3(t.normal[0], v3_unit_or(area, area), 1e-12);
            assert_near(t.normal[0].z, 0, 1e-6);
            ck_assert(equation_field(made.equation, front) > equation_field(made.equation, back));
        }
    }
    specimen_free(&made);
}
END_TEST

static const char *const TANGENTS[] = {"z = tan(x)", "z - tan(x) = 0"};

START_TEST(no_triangle_spans_a_pole)
{
    specimen made = specimen_make(TANGENTS[_i], 3, 50);
    for (int32_t i = 0; i < made.mesh->triangle_count; i++) {
        const roller_box box = mesh_bounds_of(facet_of(made.mesh, i).point, 3);
        ck_assert(round(box.min.x / PI) == round(box.max.x / PI));
    }
    assert_near(area_where(made.mesh, TRIANGLE_FLAT, TRIANGLE_FLAT), 0, 0);
    assert_near(made.mesh->bounds.max.z, made.mesh->domain.max.z, 1e-5);
    assert_on_surface(&made, 1e-8);
    assert_deviations_hold(&made, 2000);
    specimen_free(&made);
}
END_TEST

static const char *const POLES_ON_THE_Y_AXIS[] = {
    "z = 1/x",    "z = 1/x^2", "z = log(abs(x))", "z = 0.001/x + y", "z = y^3*x - log(x^2)",
    "z - 1/x = 0"};

START_TEST(a_pole_on_a_grid_line_is_a_gap)
{
    specimen made = specimen_make(POLES_ON_THE_Y_AXIS[_i], 4, 20);
    for (int32_t i = 0; i < made.mesh->triangle_count; i++) {
        const roller_box box = mesh_bounds_of(facet_of(made.mesh, i).point, 3);
        ck_assert(box.min.x > 0 || box.max.x < 0);
    }
    specimen_free(&made);
}
END_TEST

START_TEST(no_triangle_spans_a_curved_pole)
{
    specimen made = specimen_make("z = 1/(x^2 + y^2 - 4)", 10, 20 + 4 * _i);
    for (int32_t i = 0; i < made.mesh->triangle_count; i++) {
        const roller_box box = mesh_bounds_of(facet_of(made.mesh, i).point, 3);
        ck_assert(box.min.z > 0 || box.max.z < 0);
    }
    ck_assert_ptr_null(roller_mesh_warning(made.mesh));
    specimen_free(&made);
}
END_TEST

START_TEST(a_well_between_grid_points_is_open_down_to_the_cut)
{
    specimen made = specimen_make("z = -1/((x - 0.1)^2 + (y - 0.13)^2)", 5, 20);
    assert_near(made.mesh->bounds.min.z, made.mesh->domain.min.z, 1e-6);
    ck_assert(made.mesh->deviation <= 1.01 * made.mesh->cell_size);
    specimen_free(&made);
}
END_TEST

static const char *const DOMES[] = {"z = sqrt(9 - x^2 - y^2)", "z - sqrt(9 - x^2 - y^2) = 0",
                                    "sqrt(9 - x^2 - y^2) - z = 0"};

START_TEST(a_dome_reaches_its_rim)
{
    specimen made = specimen_make(DOMES[_i], 5, 50);
    assert_near(area_where(made.mesh, 0, 0), 2 * PI * 9, 0.2);
    assert_near(made.mesh->bounds.min.z, 0, _i == 0 ? 1e-5 : 1e-3);
    assert_on_surface(&made, 1e-8);
    assert_deviations_hold(&made, 2000);
    ck_assert_int_eq(count_edges(made.mesh).open_amiss, 0);
    ck_assert(!made.mesh->closed);
    ck_assert_ptr_null(roller_mesh_warning(made.mesh));
    specimen_free(&made);
}
END_TEST

START_TEST(holes_and_islands_smaller_than_a_cell_are_found)
{
    const double disc = PI * 0.01;
    specimen hole = specimen_make("z = sqrt((x - 0.65)^2 + (y - 0.3)^2 - 0.01)", 4, 8);
    specimen island = specimen_make("z = sqrt(0.01 - (x - 0.65)^2 - (y - 0.3)^2)", 4, 8);
    assert_near(plan_area_of(hole.mesh), 64 - disc, 0.05 * disc);
    assert_near(plan_area_of(island.mesh), disc, 0.05 * disc);
    specimen_free(&hole);
    specimen_free(&island);
}
END_TEST

START_TEST(a_hole_keeps_its_corners)
{
    specimen made = specimen_make("z = sqrt(1 - x^2) + sqrt(4 - y^2)", 4, 15);
    assert_near(plan_area_of(made.mesh), 8, 1e-6);
    specimen_free(&made);
}
END_TEST

START_TEST(an_implicit_step_has_a_riser_with_sharp_edges)
{
    specimen made = specimen_make("z - 2*floor(x/8) = 0", 4, 30);
    assert_near(area_where(made.mesh, TRIANGLE_FLAT, TRIANGLE_FLAT), 2 * 8, 1e-2);
    assert_near(area_where(made.mesh, TRIANGLE_FLAT, 0), 64, 1e-2);
    assert_on_surface(&made, 1e-9);
    ck_assert_ptr_null(roller_mesh_warning(made.mesh));
    specimen_free(&made);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, jumps_get_upright_risers_that_face_the_low_side, 0,
                        COUNT_OF(STAIRS));
    tcase_add_loop_test(tests, no_triangle_spans_a_pole, 0, COUNT_OF(TANGENTS));
    tcase_add_loop_test(tests, a_pole_on_a_grid_line_is_a_gap, 0, COUNT_OF(POLES_ON_THE_Y_AXIS));
    tcase_add_loop_test(tests, no_triangle_spans_a_curved_pole, 0, 11);
    tcase_add_test(tests, a_well_between_grid_points_is_open_down_to_the_cut);
    tcase_add_loop_test(tests, a_dome_reaches_its_rim, 0, COUNT_OF(DOMES));
    tcase_add_test(tests, holes_and_islands_smaller_than_a_cell_are_found);
    tcase_add_test(tests, a_hole_keeps_its_corners);
    tcase_add_test(tests, an_implicit_step_has_a_riser_with_sharp_edges);
    return "seams";
}
