/* Turns the names in a word into tokens, and explains a word that is not made of known names. */
#include "equation/lexer.h"

#include <stdio.h>

static const struct {
    const char *prefix;
    dialect spoken;
} LIBRARIES[] = {
    {"np.", DIALECT_NUMPY},
    {"numpy.", DIALECT_NUMPY},
    {"jnp.", DIALECT_NUMPY},
    {"torch.", DIALECT_NUMPY},
    {"special.", DIALECT_NUMPY},
    {"scipy.special.", DIALECT_NUMPY},
    {"math.", DIALECT_CODE},
    {"Math.", DIALECT_CODE},
    {"Mathf.", DIALECT_CODE},
    {"MathF.", DIALECT_CODE},
    {"sp.", DIALECT_CODE},
    {"sympy.", DIALECT_CODE},
    {"std::numbers::", DIALECT_CODE},
    {"std::", DIALECT_CODE},
};

static const struct {
    const char *spellings;
    token_kind kind;
} KEYWORDS[] = {
    {"deg degree degrees Degree", TOKEN_DEGREES},
    {"and", TOKEN_AND},
    {"or", TOKEN_OR},
    {"else", TOKEN_ELSE},
};

/* Words that people have reason to expect. */
static const struct {
    const char *words, *advice;
} ADVICE[] = {
    {"r rho", "for the distance from the z axis, write sqrt(x^2 + y^2)"},
    {"theta", "for the angle around the z axis, write atan2(y, x)"},
    {"x_1 x_2 x_{1} x_{2}", "for coordinates, write x and y, or start with f(x_1, x_2) ="},
    {"f F g h", "a height is written z = ..., or f(x, y) = ..."},
    {"t time", "a surface does not change with time"},
    {"i I j", "complex numbers are not supported"},
    {"u v", "parametric surfaces are not supported"},
};

static const struct {
    const char *words, *cause;
} REFUSALS[] = {
    {"inf Inf infinity Infinity INFINITY", "infinity is not a finite number"},
    {"sum prod int Sum Product Integrate", "sums, products and integrals must be written out"},
    {"begin Piecewise", "write cases as if(condition, a, b), or as {condition: a, b}"},
    {"pm mp", "'plus or minus' makes two surfaces: pick one sign, or square both sides"},
    {"Plot3D ContourPlot3D fsurf ezsurf fimplicit3",
     "give the equation alone, without the command that plots it; --domain sets the ranges"},
    {"rand random Random RandomReal", "an equation cannot be random"},
};

#define UNITS "m mm cm km in ft s ms sec min h kg g Hz hz rad rpm N"

static bool follows_name(const text_reader *reader, const char *start)
{
    const token *last = &reader->previous;
    return last->end == start && (last->kind == TOKEN_VALUE || last->kind == TOKEN_FUNCTION) &&
           char_is_letter(start[-1]);
}

/* Narrows a word such as bxy or 2pik to the one name in it that lacks a value. */
static void narrow(const text_reader *reader, const char *failed, const char **word,
                   int32_t *length)
{
    if (*word + fold_greek_length(*word) > failed) { /* eta starts with e, and xi with x */
        failed = *word;
    }
    const int32_t rest = word_length(failed);
    const int32_t greek = fold_greek_length(failed);
    const int32_t own = greek > 0 ? greek : 1;
    int32_t edits;
    scope_nearest(&reader->scope, *word, *length, &edits);
    const bool is_slip = *length > 2 && edits <= 1 && greek == 0;
    if (!is_slip && scope_knows_word(&reader->scope, failed + own, rest - own) &&
        (*length <= 3 || rest > own || greek > 0)) {
        *word = failed;
        *length = own;
    }
}

static void refuse_unknown(text_reader *reader, const char *word, int32_t length)
{
    const excerpt name = excerpt_of(word, length);
    int32_t edits;
    const excerpt nearest = scope_nearest(&reader->scope, word, length, &edits);
    char guess[sizeof nearest + sizeof " (did you mean ''?)"] = "";
    if (nearest.text[0] != '\0' && strcmp(nearest.text, name.text) != 0) {
        snprintf(guess, sizeof guess, " (did you mean '%s'?)", nearest.text);
    }
    if (length > 2 && char_is_one_of(*text_skip_spaces(word + length), "([") &&
        fold_greek_length(word) != length) {
        source_fail(&reader->source, word, "unknown function '%s'%s", name.text, guess);
        return;
    }
    if (reader->is_constant) {
        source_fail(&reader->source, word, "expected a number, but found the unknown name '%s'%s",
                    name.text, guess);
        return;
    }
    const char *advice = "";
    for (int32_t i = 0; i < COUNT_OF(ADVICE); i++) {
        advice = text_is_among(word, length, ADVICE[i].words) ? ADVICE[i].advice : advice;
    }
    source_fail(&reader->source, word,
                "unknown name '%s'%s: if it is a parameter, give it a value with --set %s=1%s%s",
                name.text, guess, name.text, *advice != '\0' ? "; " : "", advice);
}

/* `failed` is the place in the word where the known names ran out. */
static token refuse_word(text_reader *reader, const char *failed)
{
    const char *word = failed;
    while (word > reader->source.folded.ascii.bytes.items && char_is_letter(word[-1])) {
        word--;
    }
    int32_t length = word_length(word);
    for (int32_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        if (text_is_among(word, length, REFUSALS[i].words) ||
            text_is_among(word, text_count_letters(word), REFUSALS[i].words)) {
            source_fail(&reader->source, word, "%s", REFUSALS[i].cause);
        }
    }
    if (source_character(&reader->source, word) == '\\' && fold_greek_length(word) == 0) {
        source_fail(&reader->source, word, "unknown LaTeX command or name '%s'",
                    excerpt_of(word, length).text);
    }
    narrow(reader, failed, &word, &length);
    refuse_unknown(reader, word, length);
    return (token){TOKEN_END, .start = failed, .end = failed};
}

/* Refuses what would otherwise be a product that nobody meant: x2, x[1], sin2(x), cosx(y), ex(y).
 */
static void check_ending(text_reader *reader, const token *name)
{
    const char *end = name->end;
    const int32_t length = (int32_t)(end - name->start);
    const int32_t digits = *end != '_' && end[-1] != '}' ? text_count_digits(end) : 0;
    if (digits > 0 && (name->kind == TOKEN_VALUE || end[digits] == '(')) {
        const excerpt shown = excerpt_of(name->start, length);
        const excerpt number = excerpt_of(end, digits);
        const bool is_log = name->kind == TOKEN_FUNCTION && name->function->role == ROLE_LOGARITHM;
        source_fail(&reader->source, name->start,
                    "unknown name '%.20s%.20s' (did you mean %.20s%c%.20s?)%s", shown.text,
                    number.text, shown.text, is_log ? '_' : '^', number.text,
                    name->kind == TOKEN_VALUE ? ": for a parameter, give it a value with --set"
                                              : "");
    }
    if (digits > 0 && char_is_digit(end[-1])) { /* log20 is not log2(0) */
        refuse_unknown(reader, name->start, length + digits);
    }
    if (name->kind != TOKEN_VALUE || !char_is_one_of(*end, "([")) {
        return;
    }
    const int32_t index = text_count_digits(end + 1);
    if (axis_of(*name->start) >= 0 && index == 1 && char_is_one_of(end[2], ")]")) {
        source_fail(
            &reader->source, name->start,
            "this looks like an index: the coordinates are x, y and z; to multiply, write *");
    }
    const token *last = &reader->previous;
    if (follows_name(reader, name->start) &&
        (last->kind == TOKEN_FUNCTION || text_starts_with(last->start, "ex"))) {
        refuse_unknown(reader, last->start, (int32_t)(end - last->start));
    }
}

static token make_token(text_reader *reader, const char *start, const char *end, meaning found)
{
    token made = {TOKEN_VALUE, start, end, .node = NO_NODE};
    if (found.bound != NULL) {
        found.bound->used = true;
        made.node = found.bound->node;
    } else if (found.built_in == NULL) {
        made.node = graph_variable(&reader->nodes, found.axis);
    } else if (found.built_in->role == ROLE_CONSTANT) {
        made.node = graph_number(&reader->nodes, found.built_in->value);
        if (found.built_in->note != NULL) {
            source_note(&reader->source, start, end, "a constant", found.built_in->note);
        }
    } else {
        made.kind = TOKEN_FUNCTION;
        made.function = found.built_in;
    }
    if (found.has_two_readings) {
        source_note(&reader->source, start, end, "one function",
                    "to multiply by a parameter, write *");
    }
    return made;
}

/* In a constant, a word after a number is more often a unit or a slip than a factor. */
static void check_after_number(text_reader *reader, const char *start)
{
    const int32_t length = text_count_letters(start);
    if (text_is_among(start, length, UNITS) && start[length] != '(') {
        source_fail(
            &reader->source, start,
            "leave out the unit '%.*s': numbers are in metres, kilograms, seconds and radians",
            length, start);
    } else if (text_is_among(start, length, "e E") && start[length] != '^') {
        source_fail(&reader->source, start, "expected the digits of an exponent, as in 1e-3");
    }
}

static bool find_keyword(const char *start, meaning found, token *keyword)
{
    const int32_t letters = text_count_letters(start);
    if (found.length >= letters && (found.bound != NULL || start[found.length] == '(')) {
        return false; /* a parameter called deg, or the function degrees(x) */
    }
    for (int32_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (text_is_among(start, letters, KEYWORDS[i].spellings)) {
            *keyword = (token){KEYWORDS[i].kind, .start = start, .end = start + letters};
            return true;
        }
    }
    return false;
}

/* A small gamma is the function only when it is spelt out and has brackets. Else it is a parameter.
 */
static bool is_greek_parameter(const text_reader *reader, const char *name, meaning found)
{
    return found.built_in != NULL && text_is_among(name, found.length, "gamma") &&
           (source_character(&reader->source, name) != 'g' || name[found.length] != '(');
}

token lexer_read_name(text_reader *reader, const char *start)
{
    const char *name = start;
    dialect spoken = DIALECT_PLAIN;
    for (int32_t i = 0; i < COUNT_OF(LIBRARIES) && name == start; i++) {
        if (text_starts_with(start, LIBRARIES[i].prefix)) {
            name += strlen(LIBRARIES[i].prefix);
            spoken = LIBRARIES[i].spoken;
        }
    }
    meaning found = scope_resolve(&reader->scope, name, spoken);
    if (is_greek_parameter(reader, name, found)) {
        found = (meaning){0};
        found.bound = scope_find(&reader->scope, name, &found.length);
    }
    token keyword;
    if (!follows_name(reader, start) && find_keyword(start, found, &keyword)) {
        return keyword;
    }
    if (reader->is_constant && reader->previous.kind == TOKEN_NUMBER) {
        check_after_number(reader, start);
    }
    if (found.length == 0 || (reader->is_constant && found.built_in == NULL) ||
        (spoken != DIALECT_PLAIN && found.length != word_length(name))) {
        return refuse_word(reader, name);
    }
    const token made = make_token(reader, start, name + found.length, found);
    check_ending(reader, &made);
    return made;
}
