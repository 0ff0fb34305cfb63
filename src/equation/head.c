/* Each `after` function returns what follows the thing that it looks for, or NULL if that does not
 * come next. They pass a NULL on, so that they can be chained. */
#include "equation/head.h"

#define DECLARATION_WORDS "const let var static inline auto double float return def function"

const char *head_skip_declaration(const name_scope *scope, const char *at)
{
    for (;;) {
        const int32_t length = word_length(at);
        if (!text_is_among(at, length, DECLARATION_WORDS) || at[length] != ' ' ||
            scope_knows_word(scope, at, length)) {
            return at;
        }
        at = text_skip_spaces(at + length);
    }
}

static const char *either(const char *first, const char *second)
{
    return first != NULL ? first : second;
}

static const char *after(const char *at, const char *mark)
{
    if (at == NULL || !text_starts_with(text_skip_spaces(at), mark)) {
        return NULL;
    }
    return text_skip_spaces(text_skip_spaces(at) + strlen(mark));
}

static const char *after_equals(const char *at)
{
    return after(at, "==") != NULL || after(at, "=>") != NULL
               ? NULL
               : either(after(at, "="), after(at, ":="));
}

static const char *after_word(const char *at)
{
    return at != NULL && word_length(at) > 0 ? at + word_length(at) : NULL;
}

const char *head_skip_assignment(const char *at)
{
    return after_equals(after_word(at));
}

static const char *after_names(const name_scope *scope, const char *at, function_head *found)
{
    for (found->count = 0; at != NULL && found->count < COUNT_OF(found->names);) {
        at = found->names[found->count++] = head_skip_declaration(scope, at);
        const char *next = after(after_word(at), ",");
        if (next == NULL) {
            return after_word(at);
        }
        at = next;
    }
    return NULL;
}

static const char *after_list(const name_scope *scope, const char *at, function_head *found)
{
    const char *end = after_names(scope, either(after(at, "("), after(at, "[")), found);
    return either(after(end, ")"), after(end, "]"));
}

/* Not the product a(x), nor max(x, y), nor a slip for sin(x). */
static bool can_name_function(const name_scope *scope, const char *word, int32_t inputs)
{
    const int32_t length = word_length(word);
    if (length == 1) {
        return axis_of(*word) == 2 || (inputs > 1 && axis_of(*word) < 0) ||
               !scope_knows_word(scope, word, length);
    }
    int32_t edits;
    scope_nearest(scope, word, length, &edits);
    return !scope_knows_word(scope, word, length) && (length < 3 || edits > 1);
}

/* Python's, MATLAB's and JavaScript's. */
static const char *after_nameless_head(const name_scope *scope, const char *at,
                                       function_head *found)
{
    const char *body = after(after_names(scope, after(at, "lambda "), found), ":");
    if (body == NULL) {
        body = after_list(scope, after(at, "@"), found);
    }
    if (body == NULL) {
        const char *list = after_list(scope, at, found);
        body = either(after(list, "=>"), after(list, "->"));
    }
    return body;
}

static const char *after_named_head(const name_scope *scope, const char *at, function_head *found)
{
    const char *list = after_list(scope, after_word(at), found);
    const char *block = after(after(list, "{"), "return ") != NULL ? list : NULL;
    const char *body =
        either(either(after_equals(list), after(list, "==")), either(after(list, ":"), block));
    return body != NULL && can_name_function(scope, at, found->count) ? body : NULL;
}

function_head head_scan(const name_scope *scope, const char *at)
{
    function_head found = {0};
    const char *start = either(head_skip_assignment(at), at); /* as in z = f(x, y) = ... */
    found.body = after_nameless_head(scope, start, &found);
    if (found.body == NULL) {
        found.body = after_named_head(scope, start, &found);
    }
    if (found.body == NULL || (start != at && !can_name_function(scope, at, found.count))) {
        return (function_head){.body = at};
    }
    const char *block = after(after(found.body, "{"), "return ");
    found.closing_brace = block != NULL ? strrchr(block, '}') : NULL;
    found.body = found.closing_brace != NULL ? block : head_skip_declaration(scope, found.body);
    return found;
}
