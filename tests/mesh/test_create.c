/* Refusals, `auto`, the warning, and running out of memory. */
#include "inspect.h"

#include <stdio.h>
#include <string.h>

static void assert_refused(specimen made, const char *naming)
{
    ck_assert_msg(made.mesh == NULL, "%s was not refused", made.text);
    ck_assert_int_eq(made.error.status, ROLLER_BAD_INPUT);
    ck_assert_msg(strstr(made.error.message, naming) != NULL, "%s: %s", made.text,
                  made.error.message);
    specimen_free(&made);
}

static const char *const EMPTY[][2] = {
    {"x^2 + y^2 + z^2 = -1", "no surface in the domain"},
    {"x^2 + y^2 + z^2 = 400", "no surface in the domain"},
    {"1/z = 0", "no surface in the domain"},
    {"z = sqrt(-1 - x^2)", "undefined"},
    {"z = 10^9", "limit"},
    {"(x^2 + y^2 + z^2 - 16)^2 = 0", "never changes sign"},
    {"abs(z - 0.3) = 0", "never changes sign"},
    {"max(z, 0) = 0", "never changes sign"},
    {"x^2 + y^2 = 0", "never changes sign"},
    {"(z - 0.013)^2 = 0.000001", "--cells"},
};

START_TEST(an_equation_with_nothing_to_show_is_refused_with_the_reason)
{
    assert_refused(specimen_try(EMPTY[_i][0], 5, 20), EMPTY[_i][1]);
}
END_TEST

START_TEST(cells_past_the_limit_are_refused)
{
    assert_refused(specimen_try("z = x", 5, 4097), "4096");
    assert_refused(specimen_try("x = 1", 5, 513), "512");
    assert_refused(specimen_try("z = x", 5, -1), "cells");
}
END_TEST

static const roller_box BAD_DOMAINS[] = {
    {{1, 0, 0}, {1, 5, 1}},    {{0, 5, 0}, {1, 0, 1}},    {{0, 0, 2}, {1, 1, 2}},
    {{NAN, 0, 0}, {1, 1, 1}},  {{0, 0, 0}, {1, 1, NAN}},  {{0, 0, 0}, {INFINITY, 1, 1}},
    {{0, -2e6, 0}, {1, 1, 1}}, {{0, 0, 0}, {1e-9, 1, 1}}, {{0, 0, INFINITY}, {1, 1, INFINITY}},
};

START_TEST(a_bad_domain_or_radius_is_refused)
{
    roller_mesh_def def = roller_mesh_default_def();
    def.domain = BAD_DOMAINS[_i];
    assert_refused(specimen_try_def("z = x", &def), "domain");
    def = roller_mesh_default_def();
    def.ball_radius = (const double[]){0, -1, NAN, 2e6}[_i % 4];
    assert_refused(specimen_try_def("z = x", &def), "radius");
}
END_TEST

static int32_t auto_cells(const char *text, double ball_radius)
{
    roller_mesh_def def = roller_mesh_default_def();
    def.ball_radius = ball_radius;
    specimen made = specimen_make_def(text, &def);
    ck_assert_msg(roller_mesh_warning(made.mesh) == NULL, "%s: %s", text, made.mesh->warning);
    const int32_t cells = made.mesh->cells;
    specimen_free(&made);
    return cells;
}

START_TEST(auto_grows_for_ripples_and_small_balls_only)
{
    const int32_t plain = auto_cells("z = x^2/10 + x/5 + 0.25*cos(y)", 0.5);
    ck_assert(plain >= 50 && plain <= 64);
    ck_assert_int_eq(auto_cells("z = x^2 + y^2", 0.5), plain);
    ck_assert_int_eq(auto_cells("z = abs(x - 0.1)", 0.5), plain);
    ck_assert_int_gt(auto_cells("z = sin(2*x)*cos(2*y)", 0.5), plain);
    ck_assert_int_gt(auto_cells("z = x^2/10", 0.05), plain);
}
END_TEST

START_TEST(auto_resolves_a_small_sphere_in_a_large_domain)
{
    specimen made = specimen_make("(x - 1)^2 + (y - 2)^2 + z^2 = 0.01", 10, ROLLER_CELLS_AUTO);
    ck_assert(made.mesh->closed && made.mesh->triangle_count > 100);
    specimen_free(&made);
}
END_TEST

static const char *const TOO_FINE[] = {
    "z = sin(20*x)",
    "z = 0.05*sin(20*x)",
    "z = cos(2*pi*x)", /* flat at every grid point */
    "z = 3*exp(-5000*((x - 0.1)^2 + (y - 0.13)^2))",
    "z = sin(1/x)",
    "z = floor(1000*x)",
    "z - sin(20*x) = 0",
    "(x - 0.3)^2*(z - 1) = 0",
    "((z - 0.313)^2 - 0.000001)*(z + 8) = 0",
    "min(z + 8, (x - 7.3)^2 + (y - 7.3)^2 + (z - 0.3)^2 - 0.002) = 0",
    "exp(-1000*((x - 7.3)^2 + (y - 7.3)^2 + (z - 0.3)^2)) + exp(-(z + 10)/4) = 0.5",
};

START_TEST(too_few_cells_is_said)
{
    specimen made = specimen_make(TOO_FINE[_i], 10, 20);
    const char *warning = roller_mesh_warning(made.mesh);
    ck_assert_msg(warning != NULL && strstr(warning, "--cells") != NULL, "%s", made.text);
    specimen_free(&made);
}
END_TEST

static const char *const FINE[] = {
    "z = sin(x)*cos(y)",      "z = 10*abs(x - 0.1)", "z = -5*sqrt((x - 0.1)^2 + y^2)",
    "z = exp(x*y)",           "z = exp(x^2 + y^2)",  "z = tan(x)",
    "z = -1/sqrt(x^2 + y^2)", "z = log(x)",          "z = 20*(x^2 + y^2)",
};

START_TEST(ordinary_surfaces_get_no_warning)
{
    specimen made = specimen_make(FINE[_i], 10, 50);
    ck_assert_msg(roller_mesh_warning(made.mesh) == NULL, "%s: %s", made.text, made.mesh->warning);
    specimen_free(&made);
}
END_TEST

START_TEST(a_very_long_equation_gets_few_cells)
{
    static char text[60000] = "z = 0";
    size_t length = strlen(text);
    for (int32_t i = 1; length + 40 < sizeof text; i++) {
        length += (size_t)snprintf(text + length, 40, "+sin(x/%d+y/7)/9999", i);
    }
    specimen made = specimen_make(text, 10, ROLLER_CELLS_AUTO);
    ck_assert_int_le(made.mesh->cells, 20);
    specimen_free(&made);
}
END_TEST

static const char *const HUNGRY[] = {"z = floor(sqrt(x^2 + y^2))", "z = 9*abs(x - 0.3*y)",
                                     "z - floor(x)*sqrt(y) = 0"};

START_TEST(any_allocation_may_fail)
{
    specimen made = specimen_make(HUNGRY[_i], 2, 4);
    const roller_mesh_def def = {made.mesh->domain, 4, 0.5};
    const int64_t before = allocation_count();
    roller_mesh_destroy(roller_mesh_create(made.equation, &def, NULL));
    const int64_t allocations = allocation_count() - before;
    for (int64_t i = 0; i < allocations; i++) {
        allocation_fail_after(i);
        ck_assert_ptr_null(roller_mesh_create(made.equation, &def, &made.error));
        ck_assert_int_eq(made.error.status, ROLLER_OUT_OF_MEMORY);
    }
    specimen_free(&made);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_equation_with_nothing_to_show_is_refused_with_the_reason, 0,
                        COUNT_OF(EMPTY));
    tcase_add_test(tests, cells_past_the_limit_are_refused);
    tcase_add_loop_test(tests, a_bad_domain_or_radius_is_refused, 0, COUNT_OF(BAD_DOMAINS));
    tcase_add_test(tests, auto_grows_for_ripples_and_small_balls_only);
    tcase_add_test(tests, auto_resolves_a_small_sphere_in_a_large_domain);
    tcase_add_loop_test(tests, too_few_cells_is_said, 0, COUNT_OF(TOO_FINE));
    tcase_add_loop_test(tests, ordinary_surfaces_get_no_warning, 0, COUNT_OF(FINE));
    tcase_add_test(tests, a_very_long_equation_gets_few_cells);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, COUNT_OF(HUNGRY));
    return "creating meshes";
}
