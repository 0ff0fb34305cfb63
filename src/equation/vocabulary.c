/* A function that is no operation of its own is built here from those that are. */
#include "equation/vocabulary.h"

#include "equation/text.h"

static node_id number(const call *made, double value)
{
    return graph_number(made->nodes, value);
}

static node_id apply(const call *made, operation op, node_id a)
{
    return graph_unary(made->nodes, op, a);
}

static node_id join(const call *made, node_id a, operation op, node_id b)
{
    return graph_binary(made->nodes, op, a, b);
}

node_id vocabulary_radians(graph *nodes, node_id degrees)
{
    const node_id scaled = graph_binary(nodes, OP_MULTIPLY, degrees, graph_number(nodes, PI));
    return graph_binary(nodes, OP_DIVIDE, scaled, graph_number(nodes, 180));
}

node_id vocabulary_root(graph *nodes, node_id radicand, node_id degree)
{
    if (graph_equals(nodes, degree, 3)) {
        return graph_unary(nodes, OP_CBRT, radicand);
    }
    const node_id exponent = graph_binary(nodes, OP_DIVIDE, graph_number(nodes, 1), degree);
    return graph_binary(nodes, OP_POWER, radicand, exponent);
}

node_id vocabulary_logarithm(graph *nodes, node_id of, node_id base)
{
    if (graph_equals(nodes, base, 2) || graph_equals(nodes, base, 10)) {
        return graph_unary(nodes, graph_equals(nodes, base, 2) ? OP_LOG2 : OP_LOG10, of);
    }
    const node_id natural = graph_unary(nodes, OP_LN, of);
    return graph_binary(nodes, OP_DIVIDE, natural, graph_unary(nodes, OP_LN, base));
}

node_id vocabulary_factorial(graph *nodes, node_id n)
{
    return graph_unary(nodes, OP_GAMMA, graph_binary(nodes, OP_ADD, n, graph_number(nodes, 1)));
}

static node_id itself(const call *made)
{
    return made->count == 1 ? apply(made, made->op, made->arguments[0])
                            : join(made, made->arguments[0], made->op, made->arguments[1]);
}

static node_id reciprocal(const call *made)
{
    return join(made, number(made, 1), OP_DIVIDE, itself(made));
}

static node_id of_reciprocal(const call *made)
{
    return apply(made, made->op, join(made, number(made, 1), OP_DIVIDE, made->arguments[0]));
}

static node_id cotangent(const call *made)
{
    return join(made, apply(made, OP_COS, made->arguments[0]), OP_DIVIDE, itself(made));
}

/* From degrees, through `op` if there is one. */
static node_id of_degrees(const call *made)
{
    const node_id angle = vocabulary_radians(made->nodes, made->arguments[0]);
    return made->op == OP_NUMBER ? angle : apply(made, made->op, angle);
}

static node_id in_degrees(const call *made)
{
    const node_id angle = made->op == OP_NUMBER ? made->arguments[0] : itself(made);
    return join(made, join(made, angle, OP_MULTIPLY, number(made, 180)), OP_DIVIDE,
                number(made, PI));
}

static node_id angle_y_first(const call *made)
{
    return made->count == 1 ? itself(made)
                            : join(made, made->arguments[0], OP_ATAN2, made->arguments[1]);
}

static node_id angle_x_first(const call *made)
{
    return made->count == 1 ? itself(made)
                            : join(made, made->arguments[1], OP_ATAN2, made->arguments[0]);
}

static node_id log_base_last(const call *made)
{
    return made->count == 1
               ? itself(made)
               : vocabulary_logarithm(made->nodes, made->arguments[0], made->arguments[1]);
}

static node_id log_base_first(const call *made)
{
    return made->count == 1
               ? itself(made)
               : vocabulary_logarithm(made->nodes, made->arguments[1], made->arguments[0]);
}

static node_id root(const call *made)
{
    return vocabulary_root(made->nodes, made->arguments[0], made->arguments[1]);
}

static node_id squared(const call *made)
{
    return join(made, made->arguments[0], OP_POWER, number(made, 2));
}

/* 2^a, or a * 2^b. */
static node_id power_of_two(const call *made)
{
    const node_id power = join(made, number(made, 2), OP_POWER, made->arguments[made->count - 1]);
    return made->count == 1 ? power : join(made, made->arguments[0], OP_MULTIPLY, power);
}

static node_id power_of_ten(const call *made)
{
    return join(made, number(made, 10), OP_POWER, made->arguments[0]);
}

static node_id sine_ratio(const call *made, node_id angle)
{
    return graph_equals(made->nodes, angle, 0)
               ? number(made, 1)
               : join(made, apply(made, OP_SIN, angle), OP_DIVIDE, angle);
}

static node_id sinc(const call *made)
{
    return sine_ratio(made, made->arguments[0]);
}

static node_id normalised_sinc(const call *made)
{
    return sine_ratio(made, join(made, number(made, PI), OP_MULTIPLY, made->arguments[0]));
}

static node_id factorial(const call *made)
{
    return vocabulary_factorial(made->nodes, made->arguments[0]);
}

static node_id permutations(const call *made)
{
    const node_id rest = join(made, made->arguments[0], OP_SUBTRACT, made->arguments[1]);
    const node_id all = factorial(made);
    return join(made, all, OP_DIVIDE, vocabulary_factorial(made->nodes, rest));
}

static node_id combinations(const call *made)
{
    const node_id ordered = permutations(made);
    return join(made, ordered, OP_DIVIDE, vocabulary_factorial(made->nodes, made->arguments[1]));
}

static node_id log_gamma(const call *made)
{
    return apply(made, OP_LN, apply(made, OP_ABS, itself(made)));
}

static node_id bessel_0(const call *made)
{
    return join(made, number(made, 0), OP_BESSEL, made->arguments[0]);
}

static node_id bessel_1(const call *made)
{
    return join(made, number(made, 1), OP_BESSEL, made->arguments[0]);
}

static node_id fractional_part(const call *made)
{
    return join(made, made->arguments[0], made->op, number(made, 1));
}

/* What is left after the nearest multiple, as in C. */
static node_id nearest_remainder(const call *made)
{
    const node_id count = apply(made, OP_RINT, itself(made));
    return join(made, made->arguments[0], OP_SUBTRACT,
                join(made, made->arguments[1], OP_MULTIPLY, count));
}

static node_id with_sign(const call *made)
{
    const node_id is_negative = join(made, made->arguments[1], OP_LESS, number(made, 0));
    const node_id size = apply(made, OP_ABS, made->arguments[0]);
    return graph_if(made->nodes, is_negative, apply(made, OP_NEGATE, size), size);
}

static node_id positive_part(const call *made)
{
    const node_id whole = made->count == 1 ? made->arguments[0] : itself(made);
    return join(made, whole, OP_MAX, number(made, 0));
}

static node_id multiply_add(const call *made)
{
    return join(made, itself(made), OP_ADD, made->arguments[2]);
}

static node_id clamped(const call *made)
{
    return join(made, itself(made), OP_MIN, made->arguments[2]);
}

static node_id mixed(const call *made)
{
    const node_id span = join(made, made->arguments[1], OP_SUBTRACT, made->arguments[0]);
    return join(made, made->arguments[0], OP_ADD,
                join(made, span, OP_MULTIPLY, made->arguments[2]));
}

/* step(x), or step(edge, x). */
static node_id step(const call *made)
{
    const node_id edge = made->count == 1 ? number(made, 0) : made->arguments[0];
    return join(made, edge, OP_LESS_EQUAL, made->arguments[made->count - 1]);
}

/* The second argument, or else a half, is the value at 0. */
static node_id heaviside(const call *made)
{
    const node_id zero = number(made, 0);
    const node_id at_zero = made->count == 1 ? number(made, 0.5) : made->arguments[1];
    const node_id is_zero = join(made, made->arguments[0], OP_EQUAL, zero);
    return graph_if(made->nodes, is_zero, at_zero, join(made, zero, OP_LESS, made->arguments[0]));
}

static node_id choice(const call *made)
{
    const node_id otherwise = made->count == 2 ? number(made, (double)NAN) : made->arguments[2];
    return graph_if(made->nodes, made->arguments[0], made->arguments[1], otherwise);
}

#define FUNCTION(spellings, fewest, largest, builder, ...)                                         \
    {                                                                                              \
        .names = (spellings), .least = (fewest), .most = (largest), .build = (builder),            \
        .op = __VA_ARGS__                                                                          \
    }
#define UNARY(spellings, ...) FUNCTION(spellings, 1, 1, itself, __VA_ARGS__)
#define BINARY(spellings, ...) FUNCTION(spellings, 2, 2, itself, __VA_ARGS__)
#define NO_OP OP_NUMBER

/* Of two entries with one name, the first that belongs to the dialect counts. */
static const builtin BUILTINS[] = {
    FUNCTION("arctan", 1, 2, angle_x_first, OP_ATAN, .dialects = DIALECT_WOLFRAM),
    FUNCTION("log", 1, 2, log_base_first, OP_LN, .dialects = DIALECT_WOLFRAM),
    FUNCTION("log", 1, 2, log_base_last, OP_LN, .dialects = DIALECT_NUMPY | DIALECT_CODE),
    FUNCTION("sinc", 1, 1, sinc, NO_OP, .dialects = DIALECT_WOLFRAM),
    FUNCTION("sinc", 1, 1, normalised_sinc, NO_OP, .dialects = DIALECT_NUMPY),
    UNARY("round around", OP_RINT, .dialects = DIALECT_NUMPY | DIALECT_WOLFRAM),
    BINARY("remainder", OP_MOD, .dialects = DIALECT_NUMPY),

    UNARY("sin sine", OP_SIN, .inverse = "asin"),
    UNARY("cos cosine", OP_COS, .inverse = "acos"),
    UNARY("tan tg", OP_TAN, .inverse = "atan"),
    FUNCTION("sec", 1, 1, reciprocal, OP_COS, .inverse = "asec"),
    FUNCTION("csc cosec", 1, 1, reciprocal, OP_SIN, .inverse = "acsc"),
    FUNCTION("cot ctg", 1, 1, cotangent, OP_SIN, .inverse = "acot"),
    UNARY("asin arcsin", OP_ASIN),
    UNARY("acos arccos", OP_ACOS),
    FUNCTION("atan arctan arctg", 1, 2, angle_y_first, OP_ATAN),
    BINARY("atan2 arctan2", OP_ATAN2),
    FUNCTION("asec arcsec", 1, 1, of_reciprocal, OP_ACOS),
    FUNCTION("acsc arccsc", 1, 1, of_reciprocal, OP_ASIN),
    FUNCTION("acot arccot", 1, 1, of_reciprocal, OP_ATAN,
             .note = "for values from 0 to pi, write pi/2 - atan(x)"),
    UNARY("sinh", OP_SINH, .inverse = "asinh"),
    UNARY("cosh", OP_COSH, .inverse = "acosh"),
    UNARY("tanh", OP_TANH, .inverse = "atanh"),
    FUNCTION("sech", 1, 1, reciprocal, OP_COSH, .inverse = "asech"),
    FUNCTION("csch cosech", 1, 1, reciprocal, OP_SINH, .inverse = "acsch"),
    FUNCTION("coth", 1, 1, reciprocal, OP_TANH, .inverse = "acoth"),
    UNARY("asinh arcsinh arsinh", OP_ASINH),
    UNARY("acosh arccosh arcosh", OP_ACOSH),
    UNARY("atanh arctanh artanh", OP_ATANH),
    FUNCTION("asech arcsech arsech", 1, 1, of_reciprocal, OP_ACOSH),
    FUNCTION("acsch arccsch arcsch", 1, 1, of_reciprocal, OP_ASINH),
    FUNCTION("acoth arccoth arcoth", 1, 1, of_reciprocal, OP_ATANH),
    FUNCTION("sind", 1, 1, of_degrees, OP_SIN),
    FUNCTION("cosd", 1, 1, of_degrees, OP_COS),
    FUNCTION("tand", 1, 1, of_degrees, OP_TAN),
    FUNCTION("asind", 1, 1, in_degrees, OP_ASIN),
    FUNCTION("acosd", 1, 1, in_degrees, OP_ACOS),
    FUNCTION("atand", 1, 1, in_degrees, OP_ATAN),
    FUNCTION("radians deg2rad", 1, 1, of_degrees, NO_OP),
    FUNCTION("degrees rad2deg", 1, 1, in_degrees, NO_OP),

    UNARY("sqrt", OP_SQRT),
    UNARY("cbrt cuberoot", OP_CBRT),
    FUNCTION("root nthroot surd", 2, 2, root, NO_OP),
    BINARY("pow power", OP_POWER),
    FUNCTION("square", 1, 1, squared, NO_OP, .dialects = DIALECT_NUMPY),
    FUNCTION("hypot", 2, ANY_NUMBER, itself, OP_HYPOT),
    UNARY("exp", OP_EXP),
    FUNCTION("exp2", 1, 1, power_of_two, NO_OP),
    FUNCTION("exp10", 1, 1, power_of_ten, NO_OP),
    FUNCTION("ldexp scalbn", 2, 2, power_of_two, NO_OP),
    UNARY("expm1", OP_EXPM1),
    UNARY("ln", OP_LN),
    UNARY("log", OP_LN, .note = "log is the natural logarithm; for base 10, write log10"),
    UNARY("log10 lg", OP_LOG10),
    UNARY("log2", OP_LOG2),
    UNARY("log1p", OP_LOG1P),

    UNARY("abs fabs absolute realabs", OP_ABS),
    UNARY("sign sgn signum", OP_SIGN),
    FUNCTION("copysign", 2, 2, with_sign, NO_OP),
    UNARY("floor", OP_FLOOR),
    UNARY("ceil ceiling", OP_CEIL),
    UNARY("round", OP_ROUND),
    UNARY("rint nearbyint", OP_RINT),
    UNARY("trunc fix integerpart", OP_TRUNC),
    FUNCTION("fract", 1, 1, fractional_part, OP_MOD),
    FUNCTION("fractionalpart", 1, 1, fractional_part, OP_FMOD),
    BINARY("mod", OP_MOD),
    BINARY("fmod rem", OP_FMOD),
    FUNCTION("remainder", 2, 2, nearest_remainder, OP_DIVIDE),
    FUNCTION("min fmin minimum", 2, ANY_NUMBER, itself, OP_MIN),
    FUNCTION("max fmax maximum", 2, ANY_NUMBER, itself, OP_MAX),
    FUNCTION("clamp clip", 3, 3, clamped, OP_MAX),
    FUNCTION("fdim", 2, 2, positive_part, OP_SUBTRACT),
    FUNCTION("ramp relu", 1, 1, positive_part, NO_OP),
    FUNCTION("fma", 3, 3, multiply_add, OP_MULTIPLY),
    FUNCTION("mix lerp", 3, 3, mixed, NO_OP),
    FUNCTION("step", 1, 2, step, NO_OP),
    FUNCTION("unitstep", 1, 1, step, NO_OP),
    FUNCTION("heaviside", 1, 2, heaviside, NO_OP),
    FUNCTION("heavisidetheta", 1, 1, heaviside, NO_OP),
    FUNCTION("if where", 2, 3, choice, NO_OP),

    FUNCTION("sinc", 1, 1, sinc, NO_OP, .note = "MATLAB and NumPy mean sinc(pi*x) by it"),
    UNARY("erf", OP_ERF),
    UNARY("erfc", OP_ERFC),
    UNARY("gamma tgamma", OP_GAMMA),
    FUNCTION("lgamma gammaln loggamma", 1, 1, log_gamma, OP_GAMMA),
    FUNCTION("factorial", 1, 1, factorial, NO_OP),
    FUNCTION("nPr", 2, 2, permutations, NO_OP),
    FUNCTION("nCr binomial", 2, 2, combinations, NO_OP),
    BINARY("besselj jn jv", OP_BESSEL),
    FUNCTION("j0 J_0 J_{0}", 1, 1, bessel_0, NO_OP),
    FUNCTION("j1 J_1 J_{1}", 1, 1, bessel_1, NO_OP),

    {"pi M_PI", .value = PI},
    {"e M_E", .value = M_E},
    {"tau", .value = 2 * PI, .dialects = DIALECT_CODE},
    {"tau", .value = 2 * PI, .note = "tau is 2*pi, unless --set gives it another value"},
    {"goldenratio", .value = 1.61803398874989484820},
    {"nan", .value = (double)NAN},
    {"M_PI_2", .value = M_PI_2},
    {"M_PI_4", .value = M_PI_4},
    {"M_1_PI", .value = M_1_PI},
    {"M_2_PI", .value = M_2_PI},
    {"M_2_SQRTPI", .value = M_2_SQRTPI},
    {"M_SQRT2", .value = M_SQRT2},
    {"M_SQRT1_2", .value = M_SQRT1_2},
    {"M_LN2", .value = M_LN2},
    {"M_LN10", .value = M_LN10},
    {"M_LOG2E", .value = M_LOG2E},
    {"M_LOG10E", .value = M_LOG10E},
    {"SQRT2", .value = M_SQRT2, .dialects = DIALECT_CODE},
    {"SQRT1_2", .value = M_SQRT1_2, .dialects = DIALECT_CODE},
    {"LN2", .value = M_LN2, .dialects = DIALECT_CODE},
    {"LN10", .value = M_LN10, .dialects = DIALECT_CODE},
    {"LOG2E", .value = M_LOG2E, .dialects = DIALECT_CODE},
    {"LOG10E", .value = M_LOG10E, .dialects = DIALECT_CODE},
};

const builtin *vocabulary_at(int32_t index)
{
    return index < COUNT_OF(BUILTINS) ? &BUILTINS[index] : NULL;
}

const builtin *vocabulary_find(const char *text, dialect spoken, int32_t *length)
{
    const builtin *found = NULL;
    *length = 0;
    for (const builtin *entry = BUILTINS; entry < BUILTINS + COUNT_OF(BUILTINS); entry++) {
        if (entry->dialects != 0 && (entry->dialects & spoken) == 0) {
            continue;
        }
        for (const char *name = entry->names; name != NULL; name = text_next_name(name)) {
            const int32_t matched = text_match_any_case(text, name);
            if (matched > *length) {
                found = entry;
                *length = matched;
            }
        }
    }
    return found;
}
