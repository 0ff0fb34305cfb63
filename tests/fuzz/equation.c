/* Any text is refused with a harmless message, or else can be evaluated, lies within its intervals,
 * and reads back the same when printed. */
#include "equation/equation.h"
#include "equation/evaluate.h"
#include "equation/text.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *what, const char *text)
{
    if (!holds) {
        fprintf(stderr, "%s: %s\n", what, text);
        abort();
    }
}

static void check_message(const char *message)
{
    require(*message != '\0', "an empty message", message);
    for (const char *at = message; *at != '\0';) {
        int32_t code;
        at += utf8_decode(at, &code);
        require(code == '\n' || (code >= ' ' && (code < 0x7f || code > 0x9f)),
                "a message that is not plain UTF-8", message);
    }
}

static void check_values(const roller_equation *equation)
{
    static const v3 POINTS[] = {{0, 0, 0}, {1.3, 0.7, 0.4}, {-2, 1, 3}};
    const char *text = roller_equation_text(equation);
    for (int32_t i = 0; i < COUNT_OF(POINTS); i++) {
        const v3 point = POINTS[i];
        const v3 reach = {0.25, 0.25, 0.25};
        const interval bounds =
            equation_interval(equation, (roller_box){v3_sub(point, reach), v3_add(point, reach)});
        const double value = roller_equation_value(equation, point);
        require(!isnan(bounds.low) && !isnan(bounds.high), "an interval with a NaN", text);
        require(isnan(value) ? (bounds.hazards & HAZARD_UNDEFINED) != 0
                             : bounds.low <= value && value <= bounds.high,
                "a value outside its interval", text);
        const field_jet f = equation_field_jet(equation, point);
        require(!isfinite(f.value) || v3_is_finite(f.gradient), "a slope that is not finite", text);
    }
}

static void check_printing(const roller_equation *equation)
{
    const char *text = roller_equation_text(equation);
    roller_error error;
    roller_equation *again = roller_equation_create(text, NULL, 0, &error);
    if (again == NULL) { /* Written out in full, it may be past a limit. */
        require(strstr(error.message, "the limit") != NULL, error.message, text);
        return;
    }
    require(strcmp(roller_equation_text(again), text) == 0, "it reads back differently", text);
    require(roller_equation_note(again, 0) == NULL, "it reads back with a note", text);
    require(roller_equation_get_kind(again) == roller_equation_get_kind(equation),
            "it reads back as another kind", text);
    roller_equation_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const roller_parameter PARAMETERS[] = {{"a", 2}, {"R", -0.5}, {"σ_0", 0}};
    char *text = calloc(size + 1, 1);
    if (text == NULL) {
        return 0;
    }
    memcpy(text, data, size);

    roller_error error = {0};
    roller_equation *equation =
        roller_equation_create(text, PARAMETERS, COUNT_OF(PARAMETERS), &error);
    if (equation != NULL) {
        for (int32_t i = 0; roller_equation_note(equation, i) != NULL; i++) {
            check_message(roller_equation_note(equation, i));
        }
        check_values(equation);
        check_printing(equation);
    } else {
        check_message(error.message);
    }
    roller_equation_destroy(equation);

    double constant;
    if (equation_read_constant(text, &constant, &error)) {
        require(isfinite(constant), "a constant that is not finite", text);
    } else {
        check_message(error.message);
    }
    free(text);
    return 0;
}
