#include "equations.h"

#define RADIUS "r = sqrt(x^2 + y^2); "

/* Smooth at the origin, though not as they are written. */
static const struct {
    const char *text;
    height_jet at_origin;
} REMOVABLE[] = {
    {RADIUS "sin(r)/r", {1, 0, 0, -1.0 / 3, 0, -1.0 / 3}},
    {RADIUS "5 sin(2r)/r", {10, 0, 0, -40.0 / 3, 0, -40.0 / 3}},
    {RADIUS "(1 - cos(r))/r^2", {0.5, 0, 0, -1.0 / 12, 0, -1.0 / 12}},
    {RADIUS "j1(r)/r", {0.5, 0, 0, -1.0 / 8, 0, -1.0 / 8}},
    {RADIUS "cos(r) + x", {1, 1, 0, -1, 0, -1}},
    {"sin(x)sin(y)/(xy)", {1, 0, 0, -1.0 / 3, 0, -1.0 / 3}},
    {"(exp(x) - 1)/x + y", {1, 0.5, 1, 1.0 / 3, 0, 0}},
    {"(x^2 - y^2)/(x - y)", {0, 1, 1, 0, 0, 0}},
};

START_TEST(a_removable_point_is_smooth_at_every_distance)
{
    roller_equation *equation = compile(REMOVABLE[_i].text);
    const height_jet want = REMOVABLE[_i].at_origin;
    for (int32_t power = 13; power <= 70; power++) {
        const double x = power < 70 ? ldexp(1, -power) : 0;
        const double y = -0.6 * x;
        const double height =
            want.value + want.x * x + want.y * y + (want.xx * x * x + want.yy * y * y) / 2;
        const v3 slope = {want.x + want.xx * x, want.y + want.yy * y, 0};
        const height_jet quick = equation_slope(equation, x, y);
        const height_jet full = equation_height_jet(equation, x, y);
        assert_near(equation_height(equation, x, y), height, 1e-9);
        assert_near(full.value, height, 1e-9);
        assert_near_v3(((v3){quick.x, quick.y, 0}), slope, 1e-6);
        assert_near_v3(((v3){full.x, full.y, 0}), slope, 1e-6);
        assert_near_v3(((v3){full.xx, full.xy, full.yy}), ((v3){want.xx, want.xy, want.yy}), 0.05);
    }
    roller_equation_destroy(equation);
}
END_TEST

/* Not smooth at the origin, but with a value there. */
static const struct {
    const char *text;
    double value;
} ROUGH[] = {
    {"xy/(x^2 + y^2)", 0},
    {"x^2/(x^2 + y^2)", 0.5},
    {"x ln(x^2)", 0},
    {"x ln(x) + 1", 1},
    {RADIUS "r^2 ln(r)", 0},
    {"x sin(1/x)", 0},
    {"abs(x)/x", 0},
    {RADIUS "r", 0},
    {"hypot(x, y)", 0},
    {"abs(x) + abs(y)", 0},
    {"cbrt(x)", 0},
    {"sqrt(x)", 0},
    {"x^x", 1},
    {"atan2(y, x)", 0},
    {RADIUS "exp(-1/r)", 0},
    {"sin(1000x)/x", 1000},
    {"acos(1 - x^2)", 0},
    {"x^(2/3) + y^(2/3)", 0},
};

START_TEST(derivatives_are_finite_wherever_the_value_is)
{
    roller_equation *equation = compile(ROUGH[_i].text);
    const height_jet f = equation_height_jet(equation, 0, 0);
    assert_near(equation_height(equation, 0, 0), ROUGH[_i].value, 1e-8);
    assert_near(f.value, ROUGH[_i].value, 1e-8);
    ck_assert_msg(isfinite(f.x + f.y + f.xx + f.xy + f.yy), "%s", ROUGH[_i].text);
    assert_near(v3_length(roller_equation_normal(equation, (v3){0})), 1, 1e-15);
    roller_equation_destroy(equation);
}
END_TEST

static const char *const WITHOUT_VALUE[] = {
    "1/x",
    "x/y",
    "x/(x^2 + y^2)",
    "sin(x)/x^2",
    "3xy/(x^2 + y^2)^2.5",
    "ln(x^2)",
    "x/x*ln(x^2)",
    "sqrt(x - 1)",
    "0 sqrt(x - 1)",
    "max(1, sqrt(x - 1))",
    "sqrt(x - 1)^0",
    "1^ln(x - 1)",
    "y {x > 0}",
    "(x - 1)^(1/2)",
    "0/floor(x + 0.5)",
    "1e-9/x",
    "(x - 1)^pi",
    "sin(x)/x + sqrt(x - 1)",
};

START_TEST(poles_and_holes_get_no_value)
{
    roller_equation *equation = compile(WITHOUT_VALUE[_i]);
    ck_assert_msg(!isfinite(equation_height(equation, 0, 0)) &&
                      !isfinite(equation_slope(equation, 0, 0).value) &&
                      !isfinite(equation_height_jet(equation, 0, 0).value),
                  "%s has a value", WITHOUT_VALUE[_i]);
    assert_near_v3(roller_equation_normal(equation, (v3){0}), (v3){0}, 0);
    roller_equation_destroy(equation);
}
END_TEST

START_TEST(a_jump_stays_sharp_beside_its_zero_over_zero)
{
    roller_equation *step = compile("x/abs(x)");
    roller_equation *fan = compile("xy/(x^2 + y^2)");
    for (int32_t power = 1; power < 60; power++) {
        const double x = ldexp(1, -power);
        assert_near(equation_height(step, x, 1), 1, 1e-12);
        assert_near(equation_slope(step, -x, 1).value, -1, 1e-12);
        assert_near(equation_height(fan, x, x), 0.5, 1e-12);
    }
    roller_equation_destroy(step);
    roller_equation_destroy(fan);
}
END_TEST

START_TEST(a_tip_is_level_and_a_rim_is_steep)
{
    roller_equation *cone = compile("sqrt((x - 3)^2 + (y + 2)^2)");
    roller_equation *dome = compile("sqrt(9 - x^2 - y^2)");
    roller_equation *bump = compile("sqrt(max(0, 1 - x^2 - y^2)) + x");
    assert_near_v3(roller_equation_normal(cone, (v3){3, -2, 0}), ((v3){0, 0, 1}), 1e-12);
    assert_near_v3(roller_equation_normal(dome, (v3){3, 0, 0}), ((v3){1, 0, 0}), 1e-4);
    assert_near(equation_height_jet(bump, 2, 2).x, 1, 0);
    roller_equation_destroy(cone);
    roller_equation_destroy(dome);
    roller_equation_destroy(bump);
}
END_TEST

START_TEST(an_implicit_surface_has_limits_too)
{
    roller_equation *shells = compile("r = hypot(x, y, z - 1); 2 sin(r)/r = z");
    const field_jet f = equation_field_jet(shells, (v3){0, 0, 1});
    assert_near(f.value, 1, 1e-9);
    assert_near_v3(f.gradient, ((v3){0, 0, -1}), 1e-9);
    assert_near(f.zz, -2.0 / 3, 1e-3);
    roller_equation_destroy(shells);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_removable_point_is_smooth_at_every_distance, 0,
                        COUNT_OF(REMOVABLE));
    tcase_add_loop_test(tests, derivatives_are_finite_wherever_the_value_is, 0, COUNT_OF(ROUGH));
    tcase_add_loop_test(tests, poles_and_holes_get_no_value, 0, COUNT_OF(WITHOUT_VALUE));
    tcase_add_test(tests, a_jump_stays_sharp_beside_its_zero_over_zero);
    tcase_add_test(tests, a_tip_is_level_and_a_rim_is_steep);
    tcase_add_test(tests, an_implicit_surface_has_limits_too);
    return "singularities";
}
