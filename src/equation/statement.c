/* The shape of a whole text: any definitions, then one equation, which may start with a head. */
#include "equation/parser.h"

#define DECLARATION_WORDS "const let var auto double float return def function"

/* What starts a function, as `f(x, y) =` and `lambda u, v:` do. */
typedef struct head {
    const char *names[3];
    int32_t count;
    const char *end; /* NULL if there is no head */
} head;

static const char *skip_declaration_words(const parser_state *parser, const char *at)
{
    for (;;) {
        const int32_t length = word_length(at);
        if (!text_is_among(at, length, DECLARATION_WORDS) || at[length] != ' ' ||
            scope_knows_word(&parser->in.scope, at, length)) {
            return at;
        }
        at = text_skip_spaces(at + length);
    }
}

/* What follows `mark`, if that comes next, else NULL. These helpers pass a NULL on. */
static const char *after(const char *at, const char *mark)
{
    if (at == NULL || !text_starts_with(text_skip_spaces(at), mark)) {
        return NULL;
    }
    return text_skip_spaces(text_skip_spaces(at) + strlen(mark));
}

static const char *either(const char *first, const char *second)
{
    return first != NULL ? first : second;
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

static const char *after_names(const parser_state *parser, const char *at, head *found)
{
    for (found->count = 0; at != NULL && found->count < COUNT_OF(found->names);) {
        at = found->names[found->count++] = skip_declaration_words(parser, at);
        const char *next = after(after_word(at), ",");
        if (next == NULL) {
            return after_word(at);
        }
        at = next;
    }
    return NULL;
}

static const char *after_bracketed_names(const parser_state *parser, const char *at, head *found)
{
    const char *end = after_names(parser, either(after(at, "("), after(at, "[")), found);
    return either(after(end, ")"), after(end, "]"));
}

/* Not the product a(x), nor sin(x), nor a slip for it. */
static bool can_name_function(const parser_state *parser, const char *word)
{
    const int32_t length = word_length(word);
    if (length == 0 || (length == 1 && axis_of(*word) == 2)) {
        return length > 0;
    }
    int32_t edits;
    scope_nearest(&parser->in.scope, word, length, &edits);
    return !scope_knows_word(&parser->in.scope, word, length) && (length < 3 || edits > 1);
}

static head scan_head(const parser_state *parser, const char *at)
{
    head found = {0};
    const char *start = either(after_equals(after_word(at)), at); /* f = ... */
    if (start != at && *at != 'z' && *at != 'Z' && !can_name_function(parser, at)) {
        return found;
    }
    found.end = after(after_names(parser, after(start, "lambda "), &found), ":");
    if (found.end == NULL) {
        found.end = after_bracketed_names(parser, after(start, "@"), &found);
    }
    if (found.end == NULL) {
        const char *list = after_bracketed_names(parser, start, &found);
        found.end = either(after(list, "=>"), after(list, "->"));
    }
    if (found.end == NULL && can_name_function(parser, start)) {
        const char *list = after_bracketed_names(parser, after_word(start), &found);
        found.end = either(after_equals(list), either(after(list, "=="), after(list, ":")));
    }
    return found;
}

static bool define(parser_state *parser, const char *word, int32_t length, node_id node)
{
    text_reader *in = &parser->in;
    int32_t known;
    const binding *earlier = scope_find(&in->scope, word, &known);
    if (earlier != NULL && known == length && earlier->parameter != NULL) {
        source_fail(&in->source, word, "'%s' is defined here, and also as a parameter",
                    excerpt_of(word, length).text);
    } else if (in->scope.bindings.count >= MAX_BINDINGS) {
        source_fail(&in->source, word, "too many names: the limit is %d", MAX_BINDINGS);
    } else if (!scope_bind(&in->scope, word, length, node, NULL)) {
        source_fail_memory(&in->source);
    }
    return !in->source.failed;
}

/* Other names than x, y and z stand for the coordinates, in order. */
static bool bind_head(parser_state *parser, const head *found)
{
    int32_t taken = 0;
    for (int32_t i = 0; i < found->count; i++) {
        const char *name = found->names[i];
        int32_t length = word_length(name);
        length -= name[length - 1] == '_'; /* Wolfram's x_ */
        const bool is_coordinate = length == 1 && axis_of(*name) >= 0;
        const int32_t axis = is_coordinate ? axis_of(*name) : i;
        if ((taken & 1 << axis) != 0) {
            parser_fail(parser, name,
                        "expected x, y and z, or other names for them, in that order");
            return false;
        }
        taken |= 1 << axis;
        if (!is_coordinate && !define(parser, name, length, graph_variable(&parser->in.nodes, i))) {
            return false;
        }
    }
    return true;
}

static node_id parse_side(parser_state *parser)
{
    const node_id side = parse_expression(parser);
    if (side != NO_NODE && parser->compared != NULL) {
        return parser_fail(
            parser, parser->compared,
            *parser->compared == '='
                ? "an equation has one '=', and this is a second"
                : "an inequality is a region, not a surface: write = for its boundary");
    }
    return side;
}

/* Takes `name = value` if another statement follows it, and returns where that starts. */
static const char *parse_definition(parser_state *parser, const char *word)
{
    const int32_t length = word_length(word);
    const char *value = after_equals(after_word(word));
    if (value == NULL || (length == 1 && axis_of(*word) >= 0) ||
        scan_head(parser, word).end != NULL) {
        return NULL;
    }
    parser->is_right_side = true;
    lexer_start(&parser->in, value);
    const node_id node = parse_expression(parser);
    const bool is_defined = node != NO_NODE && parser_sees(parser, TOKEN_SEPARATOR) &&
                            define(parser, word, length, node);
    return is_defined ? parser->in.next.end : NULL;
}

static node_id expect_end(parser_state *parser, node_id last)
{
    const token *next = &parser->in.next;
    if (last == NO_NODE || next->kind == TOKEN_END) {
        return last;
    }
    if (next->kind == TOKEN_CLOSE) {
        source_fail(&parser->in.source, next->start, "the %s '%s' closes nothing",
                    *next->start == ')' ? "parenthesis" : "bracket",
                    source_excerpt(&parser->in.source, next->start, next->end).text);
    } else if (parser->in.is_constant) {
        parser_expected(parser, "an operator or the end of the number");
    } else if (next->kind == TOKEN_SEPARATOR) {
        parser_fail(
            parser, next->end,
            "expected one equation, but more follows; definitions such as r = 2 go before it");
    } else if (next->kind == TOKEN_EQUALS) {
        parser_fail(parser, next->start, "an equation has one '=', and this is a second");
    }
    return parser_expected(parser, "an operator");
}

static bool uses_z(const graph *nodes, node_id id)
{
    return (graph_at(nodes, id)->variables & USES_Z) != 0;
}

static equation_sides parse_sides(parser_state *parser, const char *start, const head *found)
{
    graph *nodes = &parser->in.nodes;
    parser->is_right_side = false;
    lexer_start(&parser->in, start);
    const node_id left = parse_side(parser);
    if (left != NO_NODE && (parser_sees(parser, TOKEN_EQUALS) || parser_sees(parser, TOKEN_SAME))) {
        parser->is_right_side = true;
        lexer_advance(&parser->in);
        return (equation_sides){left, expect_end(parser, parse_side(parser))};
    }
    if (expect_end(parser, left) == NO_NODE) {
        return (equation_sides){NO_NODE, NO_NODE};
    }
    const int32_t inputs = found->end != NULL ? found->count : 0;
    if (inputs != 3 && !uses_z(nodes, left)) {
        return (equation_sides){graph_variable(nodes, 2), left};
    }
    if (inputs == 1 || inputs == 2) {
        parser_fail(parser, start, "a height cannot depend on z: for F = 0, write F(x, y, z) =");
    }
    return (equation_sides){left, graph_number(nodes, 0)};
}

equation_sides parse_equation(parser_state *parser)
{
    const equation_sides none = {NO_NODE, NO_NODE};
    const graph *nodes = &parser->in.nodes;
    const char *start = parser->in.source.folded.ascii.bytes.items;
    for (const char *next = start; next != NULL; next = parse_definition(parser, start)) {
        start = skip_declaration_words(parser, lexer_skip_blanks(&parser->in, next));
    }
    if (*start == '\0') {
        parser_fail(parser, start, "the equation is empty: try z = sin(x)*cos(y)");
        return none;
    }
    const head found = scan_head(parser, start);
    if (found.end != NULL && !bind_head(parser, &found)) {
        return none;
    }
    const equation_sides sides =
        parse_sides(parser, skip_declaration_words(parser, either(found.end, start)), &found);
    if (sides.left == NO_NODE || sides.right == NO_NODE) {
        return none;
    }
    const graph_node *left = graph_at(nodes, sides.left);
    const graph_node *right = graph_at(nodes, sides.right);
    if (left->variables == 0 && right->variables == 0) {
        parser_fail(parser, start, "the equation has no x, y or z, so it is not a surface");
    } else if (isnan(left->value) || isnan(right->value)) {
        parser_fail(parser, start, "nan is not a number, so this is not a surface");
    }
    const bool is_reversed = right->op == OP_Z && !uses_z(nodes, sides.left);
    return is_reversed ? (equation_sides){sides.right, sides.left} : sides;
}

node_id parse_constant(parser_state *parser)
{
    const char *start = parser->in.source.folded.ascii.bytes.items;
    lexer_start(&parser->in, start);
    const node_id constant = expect_end(parser, parse_sum(parser));
    if (constant != NO_NODE && isnan(graph_at(&parser->in.nodes, constant)->value)) {
        return parser_fail(parser, text_skip_spaces(start), "nan is not a finite number");
    }
    return constant;
}
