#include "equation/scope.h"

#include "base/error.h"

enum { MAX_PARAMETER_NAME_BYTES = 255 };

void scope_free(name_scope *unwanted)
{
    array_free(&unwanted->bindings);
    array_free(&unwanted->names.bytes);
}

static bool is_alphanumeric(char c)
{
    return char_is_letter(c) || char_is_digit(c);
}

int32_t word_length(const char *text)
{
    if (!char_is_letter(*text)) {
        return 0;
    }
    int32_t length = 0;
    while (is_alphanumeric(text[length]) || text[length] == '_') {
        length++;
    }
    if (text[length - 1] != '_' || text[length] != '{') {
        return length;
    }
    int32_t close = length + 1;
    while (is_alphanumeric(text[close]) || text[close] == ' ') {
        close++;
    }
    return text[close] == '}' ? close + 1 : length;
}

bool scope_bind(name_scope *scope, const char *word, int32_t length, node_id node,
                const roller_parameter *parameter)
{
    const binding made = {.name = scope->names.bytes.count, .node = node, .parameter = parameter};
    for (int32_t i = 0; i < length; i++) {
        text_append_bytes(&scope->names, &word[i], is_alphanumeric(word[i]));
    }
    text_list_add(&scope->names, "");
    return node != NO_NODE && !scope->names.out_of_memory && array_push(&scope->bindings, made);
}

static bool bind_folded(name_scope *scope, graph *nodes, const roller_parameter *parameter,
                        const char *folded, roller_error *error)
{
    const excerpt shown = excerpt_of(parameter->name, (int32_t)strlen(parameter->name));
    const char *word = text_skip_spaces(folded);
    const int32_t length = word_length(word);
    int32_t known;
    if (length == 0 || word[length - 1] == '_' || *text_skip_spaces(word + length) != '\0') {
        return fail_input(error,
                          "'%s' cannot name a parameter: a name is a letter, and then any letters, "
                          "digits and underscores",
                          shown.text);
    }
    if (length == 1 && axis_of(*word) >= 0) {
        return fail_input(error, "'%s' is a coordinate, and cannot name a parameter", shown.text);
    }
    if (scope_find(scope, word, &known) != NULL && known == length) {
        return fail_input(error, "the parameter '%s' is given twice", shown.text);
    }
    if (!isfinite(parameter->value)) {
        return fail_input(error, "the parameter '%s' is not a finite number", shown.text);
    }
    return scope_bind(scope, word, length, graph_number(nodes, parameter->value), parameter) ||
           fail_memory(error);
}

bool scope_bind_parameters(name_scope *scope, graph *nodes, const roller_parameter *parameters,
                           int32_t count, roller_error *error)
{
    if (count < 0 || count > MAX_BINDINGS || (count > 0 && parameters == NULL)) {
        return fail_input(error, "%d parameters: they must be an array, and the limit is %d", count,
                          MAX_BINDINGS);
    }
    bool bound = true;
    for (int32_t i = 0; bound && i < count; i++) {
        const char *name = parameters[i].name;
        if (name == NULL || strlen(name) > MAX_PARAMETER_NAME_BYTES) {
            return fail_input(error, "a parameter needs a name, of at most %d bytes",
                              MAX_PARAMETER_NAME_BYTES);
        }
        folded_text folded = {0};
        bound = fold_text(&folded, name)
                    ? bind_folded(scope, nodes, &parameters[i], folded.ascii.bytes.items, error)
                    : fail_memory(error);
        fold_free(&folded);
    }
    return bound;
}

/* The length of `name` at the start of `text`, however its subscript is marked there, or 0. */
static int32_t match_name(const char *text, const char *name)
{
    if (*text != *name) {
        return 0;
    }
    const char *at = text;
    bool in_braces = false;
    for (; *name != '\0'; name++) {
        for (; *at == '_' && !in_braces; at += 1 + in_braces) {
            in_braces = at[1] == '{';
        }
        at += in_braces ? strspn(at, " ") : 0;
        if (*at++ != *name) {
            return 0;
        }
    }
    if (in_braces) {
        at += strspn(at, " ");
        return *at == '}' ? (int32_t)(at + 1 - text) : 0;
    }
    return *at != '_' ? (int32_t)(at - text) : 0;
}

binding *scope_find(const name_scope *scope, const char *text, int32_t *length)
{
    binding *found = NULL;
    *length = 0;
    for (int32_t i = 0; i < scope->bindings.count; i++) {
        binding *candidate = &scope->bindings.items[i];
        const int32_t matched = match_name(text, scope->names.bytes.items + candidate->name);
        if (matched > 0 && matched >= *length) { /* A later definition hides an earlier one. */
            found = candidate;
            *length = matched;
        }
    }
    return found;
}

static bool is_function(meaning found)
{
    return found.built_in != NULL && found.built_in->role != ROLE_CONSTANT;
}

static meaning resolve_built_in(const char *text, dialect spoken)
{
    meaning found = {.axis = axis_of(*text)};
    if (found.axis >= 0) {
        found.length = text[1] != '_';
        return found;
    }
    found.built_in = vocabulary_find(text, spoken, &found.length);
    const char *after = text + found.length;
    if (found.built_in == NULL || (*after == '_' && found.built_in->role != ROLE_LOGARITHM)) {
        return (meaning){0};
    }
    if (is_function(found) && char_is_one_of(*after, "fl") && after[1] == '(') {
        found.built_in = vocabulary_find(text, DIALECT_CODE, &found.length); /* C's sinf, sinl */
        found.length++;
    } else if (spoken == DIALECT_PLAIN && char_is_capital(*text) &&
               *text_skip_spaces(after) == '[') {
        found.built_in = vocabulary_find(text, DIALECT_WOLFRAM, &found.length);
    }
    return found;
}

meaning scope_resolve(const name_scope *scope, const char *text, dialect spoken)
{
    meaning built = resolve_built_in(text, spoken);
    meaning bound = {0};
    bound.bound = spoken == DIALECT_PLAIN ? scope_find(scope, text, &bound.length) : NULL;
    if (bound.bound == NULL) { /* Asin is more often a forgotten amplitude than an arcsine. */
        built.has_two_readings = spoken == DIALECT_PLAIN && is_function(built) &&
                                 text_is_among(text, built.length, "Asin Acos Atan");
        return built;
    }

    if (bound.length >= built.length) {
        const bool is_called = is_function(built) && char_is_one_of(text[bound.length], "([");
        built.has_two_readings = true;
        return bound.length == built.length && is_called ? built : bound;
    }
    const meaning rest = resolve_built_in(text + bound.length, spoken);
    built.has_two_readings =
        is_function(built) && is_function(rest) && bound.length + rest.length == built.length;
    /* Asin is A times the sine, where there is an A. */
    return built.has_two_readings && char_is_capital(*text) ? bound : built;
}

bool scope_knows_word(const name_scope *scope, const char *word, int32_t length)
{
    for (int32_t at = 0, step = 0; at < length; at += step) {
        step = scope_resolve(scope, word + at, DIALECT_PLAIN).length;
        if (step == 0) {
            return false;
        }
    }
    return true;
}

typedef struct search {
    const char *word;
    int32_t length;
    int32_t cost; /* twice the edits, and one more if the first letter differs */
    excerpt nearest;
} search;

static void consider(search *state, const char *name)
{
    const int32_t length = (int32_t)strcspn(name, " ");
    if (length > MAX_COMPARED_LENGTH || state->length > MAX_COMPARED_LENGTH) {
        return;
    }
    const int32_t cost = 2 * text_count_edits(state->word, state->length, name, length) +
                         (char_lower(*name) != char_lower(*state->word));
    if (cost < state->cost) {
        state->cost = cost;
        state->nearest = excerpt_of(name, length);
    }
}

excerpt scope_nearest(const name_scope *scope, const char *word, int32_t length, int32_t *edits)
{
    const int32_t most_edits = 2 * length / 3;
    search state = {word, length, .cost = 2 * most_edits + 1};
    for (int32_t i = 0; i < scope->bindings.count; i++) {
        consider(&state, scope->names.bytes.items + scope->bindings.items[i].name);
    }
    for (int32_t i = 0; vocabulary_at(i) != NULL; i++) {
        const builtin *entry = vocabulary_at(i);
        for (const char *name = entry->names; name != NULL && entry->dialects == 0;
             name = text_next_name(name)) {
            consider(&state, name);
        }
    }
    *edits = state.nearest.text[0] != '\0' ? state.cost / 2 : INT32_MAX;
    return state.nearest;
}
