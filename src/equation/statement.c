/* The shape of a whole text: any definitions, then one equation, which may start with a head. */
#include "equation/parser.h"

#include "equation/head.h"

static const equation_sides NO_SIDES = {NO_NODE, NO_NODE};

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

/* Other names than x, y and z stand for the coordinates, in order. Returns the set of variables
 * that the head names. */
static int32_t bind_head(parser_state *parser, const function_head *head)
{
    int32_t named = 0;
    for (int32_t i = 0; i < head->count; i++) {
        const char *name = head->names[i];
        int32_t length = word_length(name);
        length -= name[length - 1] == '_'; /* Wolfram's x_ */
        const int32_t axis = length == 1 ? axis_of(*name) : -1;
        const int32_t variable = USES_X << (axis >= 0 ? axis : i);
        if ((named & variable) != 0) {
            parser_fail(parser, name,
                        "expected x, y and z, or other names for them, in that order");
        } else if (axis < 0) {
            define(parser, name, length, graph_variable(&parser->in.nodes, i));
        }
        named |= variable;
    }
    return named;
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
    const char *value = head_skip_assignment(word);
    if (value == NULL || strspn(word, "xyzXYZ") == (size_t)length ||
        head_scan(&parser->in.scope, word).count > 0) {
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

static equation_sides parse_sides(parser_state *parser, const function_head *head)
{
    graph *nodes = &parser->in.nodes;
    const int32_t named = bind_head(parser, head);
    parser->is_right_side = false;
    parser->in.ignored = head->closing_brace;
    lexer_start(&parser->in, head->body);
    const node_id left = parse_side(parser);
    if (left != NO_NODE && (parser_sees(parser, TOKEN_EQUALS) || parser_sees(parser, TOKEN_SAME))) {
        parser->is_right_side = true;
        lexer_advance(&parser->in);
        return (equation_sides){left, expect_end(parser, parse_side(parser))};
    }
    if (expect_end(parser, left) == NO_NODE) {
        return NO_SIDES;
    }
    if (head->count > 0 && (graph_at(nodes, left)->variables & ~named) != 0) {
        parser_fail(parser, head->names[0],
                    "the function uses a coordinate that is not named here: write f(x, y) = for a "
                    "height, or F(x, y, z) = for the surface F = 0");
    }
    return head->count < 3 && !uses_z(nodes, left)
               ? (equation_sides){graph_variable(nodes, 2), left}
               : (equation_sides){left, graph_number(nodes, 0)};
}

/* Returns where the equation itself starts. */
static const char *parse_definitions(parser_state *parser)
{
    text_reader *in = &parser->in;
    const char *start = in->source.folded.ascii.bytes.items;
    for (const char *next = start; next != NULL; next = parse_definition(parser, start)) {
        start = head_skip_declaration(&in->scope, lexer_skip_blanks(in, next));
    }
    return start;
}

equation_sides parse_equation(parser_state *parser)
{
    const graph *nodes = &parser->in.nodes;
    const char *start = parse_definitions(parser);
    if (*start == '\0') {
        parser_fail(parser, start, "the equation is empty: try z = sin(x)*cos(y)");
        return NO_SIDES;
    }
    const function_head head = head_scan(&parser->in.scope, start);
    const equation_sides sides = parse_sides(parser, &head);
    if (sides.left == NO_NODE || sides.right == NO_NODE) {
        return NO_SIDES;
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
