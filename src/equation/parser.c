/* What every rule of the grammar uses. */
#include "equation/parser.h"

#include "equation/print.h"

/* No text within the limit on length comes near this, but definitions can double at every line. */
enum { MAX_OPERATIONS = 1 << 18 };

bool parser_sees_text(const parser_state *parser, const char *text)
{
    const token *next = &parser->in.next;
    return text_is_among(next->start, (int32_t)(next->end - next->start), text);
}

bool parser_accept(parser_state *parser, token_kind kind)
{
    if (!parser_sees(parser, kind)) {
        return false;
    }
    lexer_advance(&parser->in);
    return true;
}

bool parser_descend(parser_state *parser)
{
    if (++parser->nesting > MAX_NESTING) {
        source_fail(&parser->in.source, parser->in.next.start,
                    "nested too deeply: the limit is %d levels", MAX_NESTING);
    }
    return !parser->in.source.failed;
}

node_id parser_fail(parser_state *parser, const char *at, const char *cause)
{
    source_fail(&parser->in.source, at, "%s", cause);
    return NO_NODE;
}

node_id parser_expected(parser_state *parser, const char *wanted)
{
    const token *next = &parser->in.next;
    source_text *source = &parser->in.source;
    if (next->kind == TOKEN_COMMA && parser->in.previous.kind != TOKEN_SEPARATOR &&
        char_is_digit(next->start[-1]) && char_is_digit(next->start[1])) {
        return parser_fail(parser, next->start,
                           "a decimal comma is not read: write a point, as in 1.5, and no "
                           "separators between thousands");
    }
    if (next->kind == TOKEN_END || next->kind == TOKEN_SEPARATOR) {
        source_fail(source, next->start, "expected %s, but the %s ends here", wanted,
                    next->kind == TOKEN_END ? "text" : "statement");
    } else {
        source_fail(source, next->start, "expected %s, but found %s'%s'", wanted,
                    next->kind == TOKEN_COMMA ? "the comma " : "",
                    source_excerpt(source, next->start, next->end).text);
    }
    return NO_NODE;
}

void parser_note(parser_state *parser, const char *start, node_id reading, const char *reason)
{
    source_text *source = &parser->in.source;
    if (reading != NO_NODE && !source_has_note(source, reason)) {
        source_note(source, start, parser->in.previous.end,
                    print_excerpt(&parser->in.nodes, reading).text, reason);
    }
}

void parser_doubt(parser_state *parser, const char *start, node_id reading, const char *reason)
{
    if (!parser->in.is_constant) {
        parser_note(parser, start, reading, reason);
    } else if (reading != NO_NODE) {
        source_fail(&parser->in.source, start,
                    "this is ambiguous: write %s if that is meant, and else add brackets",
                    print_excerpt(&parser->in.nodes, reading).text);
    }
}

static void check_node(parser_state *parser, const char *at, node_id id)
{
    graph *nodes = &parser->in.nodes;
    source_text *source = &parser->in.source;
    const graph_node *node = graph_at(nodes, id);
    if (node->size > MAX_OPERATIONS) {
        source_fail(source, at, "too large when written out: the limit is %d operations",
                    MAX_OPERATIONS);
    }
    if (node->op == OP_BESSEL) {
        const graph_node *order = graph_at(nodes, node->operands[0]);
        if (order->variables != 0 || order->value != rint(order->value) ||
            fabs(order->value) > MAX_BESSEL_ORDER) {
            source_fail(source, at, "the order of a Bessel function is a whole number, up to %d",
                        MAX_BESSEL_ORDER);
        }
    }
    if (node->op == OP_DIVIDE && graph_equals(nodes, node->operands[1], 0)) {
        source_fail(source, at, "division by zero");
    }
    if (node->variables == 0 && node->op != OP_NUMBER && !isfinite(node->value)) {
        source_fail(source, at, "%s %s", print_excerpt(nodes, id).text,
                    isnan(node->value) ? "has no real value" : "is infinite, or too large");
    }
}

node_id parser_check(parser_state *parser, const char *at, node_id made)
{
    while (parser->first_unchecked < parser->in.nodes.nodes.count && !parser->in.source.failed) {
        check_node(parser, at, parser->first_unchecked++);
    }
    return parser->in.source.failed ? NO_NODE : made;
}

node_id parser_join(parser_state *parser, const char *at, node_id a, operation op, node_id b)
{
    return parser_check(parser, at, graph_binary(&parser->in.nodes, op, a, b));
}
