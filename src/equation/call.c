/* Functions and their arguments: sin(x), Sin[x], sin 2x, sin^2 x, log_2 x and \sqrt[3]{x}. */
#include "equation/parser.h"

static bool is_radical(const builtin *function)
{
    return function->op == OP_SQRT || function->op == OP_CBRT;
}

/* Whether the next factor belongs to an argument with no brackets, of which `so_far` is read. */
static bool argument_goes_on(const parser_state *parser, node_id so_far)
{
    const token *next = &parser->in.next;
    if (!parser_sees_factor(parser, so_far)) {
        return false;
    }
    const bool is_coefficient = graph_is_constant(&parser->in.nodes, so_far);
    if (next->kind == TOKEN_FUNCTION) {
        return is_coefficient && is_radical(next->function);
    }
    return is_coefficient || next->kind == TOKEN_VALUE;
}

/* A product with no signs, up to the next function: sin 2x cos y. A radical takes one factor.
 * `is_doubtful` tells whether its writer may have meant it to end elsewhere. */
static node_id parse_bare_argument(parser_state *parser, const builtin *function, bool *is_doubtful)
{
    const graph *nodes = &parser->in.nodes;
    node_id argument = parse_signed(parser);
    while (!is_radical(function) && argument_goes_on(parser, argument)) {
        const token next = parser->in.next;
        *is_doubtful |=
            !graph_is_constant(nodes, argument) && next.start != parser->in.previous.end;
        argument =
            parser_join(parser, next.start, argument, OP_MULTIPLY, parse_implied_factor(parser));
    }
    const token_kind after = parser->in.next.kind;
    if (after == TOKEN_DIVIDE) {
        *is_doubtful = true;
    } else if (after == TOKEN_TIMES || after == TOKEN_FUNCTION) {
        *is_doubtful |= graph_is_constant(nodes, argument) && !is_radical(function);
    } else {
        *is_doubtful |= parser_sees_factor(parser, argument);
    }
    return argument;
}

static node_id parse_argument_list(parser_state *parser, const builtin *function, call *made,
                                   int32_t *given)
{
    const group opened = parser_open(parser);
    node_id argument;
    do {
        argument = parse_expression(parser);
        if (argument != NO_NODE && parser_accept(parser, TOKEN_OVER)) {
            const char *at = parser->in.previous.start;
            argument = parser_join(parser, at, argument, OP_DIVIDE, parse_expression(parser));
        }
        if (function->most == ANY_NUMBER && made->count == 2) {
            made->arguments[0] = function->build(made);
            made->count = 1;
        }
        if (made->count < MAX_ARGUMENTS) {
            made->arguments[made->count++] = argument;
        }
        ++*given;
    } while (argument != NO_NODE && parser_accept(parser, TOKEN_COMMA));
    return parser_close(parser, opened, argument);
}

static node_id refuse_count(parser_state *parser, const token *name, int32_t given)
{
    const builtin *function = name->function;
    source_text *source = &parser->in.source;
    const excerpt shown = source_excerpt(source, name->start, name->end);
    if (function->op == OP_LN && given == 2) {
        return parser_fail(parser, name->start,
                           "a logarithm with two arguments is ambiguous, since tools differ on "
                           "which is the base: write log_b(x), or ln(x)/ln(b)");
    }
    const bool too_few = given < function->least;
    const int32_t wanted = too_few ? function->least : function->most;
    const char *bound = too_few ? "at least " : "at most ";
    source_fail(source, name->start, "'%s' takes %s%d argument%s, but has %d%s", shown.text,
                function->least == function->most ? "" : bound, wanted, wanted == 1 ? "" : "s",
                given, too_few ? "" : " (a comma is never a decimal point)");
    return NO_NODE;
}

/* The 3 of \sqrt[3]{x}, or the 2 of log_2 x. False if there is none. */
static bool parse_index(parser_state *parser, const token *name, node_id *index)
{
    const bool is_tex = source_character(&parser->in.source, name->start) == '\\';
    if (name->function->op == OP_SQRT && is_tex && parser_sees_text(parser, "[") &&
        source_character(&parser->in.source, parser->in.next.start) == '[' &&
        parser->in.next.start == name->end + 1) {
        *index = parse_operand(parser);
        return true;
    }
    if (name->function->op != OP_LN || !parser_accept(parser, TOKEN_SUBSCRIPT)) {
        return false;
    }
    *index = parser_sees(parser, TOKEN_FUNCTION) ? parser_expected(parser, "a base")
                                                 : parse_operand(parser);
    return true;
}

/* A call as it was written, before it is built. */
typedef struct written_call {
    token name;
    call made;
    bool has_index, has_power, is_inverse, is_doubtful;
    node_id index, power;
} written_call;

static bool parse_decorations(parser_state *parser, written_call *written)
{
    written->has_index = parse_index(parser, &written->name, &written->index);
    written->has_power = parser_accept(parser, TOKEN_POWER);
    if (written->has_power) {
        written->power = parse_function_power(parser);
    }
    if (!written->has_power || !graph_equals(&parser->in.nodes, written->power, -1)) {
        return true;
    }
    if (written->name.function->inverse == NULL) {
        parser_fail(
            parser, written->name.start,
            "a power of -1 on this function is ambiguous: name its inverse, or divide by it");
        return false;
    }
    int32_t length;
    written->name.function =
        vocabulary_find(written->name.function->inverse, DIALECT_PLAIN, &length);
    written->is_inverse = true;
    written->has_power = false;
    return true;
}

static node_id build(parser_state *parser, const written_call *written)
{
    graph *nodes = &parser->in.nodes;
    const builtin *function = written->name.function;
    const char *start = written->name.start;
    const node_id first = written->made.arguments[0];
    node_id result;
    if (!written->has_index) {
        result = function->build(&written->made);
    } else if (function->op == OP_SQRT) {
        result = vocabulary_root(nodes, first, written->index);
    } else {
        result = vocabulary_logarithm(nodes, first, written->index);
    }
    if (written->has_power) {
        result = graph_binary(nodes, OP_POWER, result, written->power);
    }
    result = parser_check(parser, start, result);

    if (function->note != NULL && !written->has_index) {
        parser_note(parser, start, result, function->note);
    }
    if (written->is_inverse) {
        parser_note(parser, start, result,
                    "a power of -1 means the inverse function, not 1 over it");
    }
    if (written->is_doubtful) {
        parser_note(parser, start, result, "for another argument, write brackets");
    }
    if (written->made.count == 2 && char_is_capital(*start) &&
        (function->op == OP_ATAN || function->op == OP_ATAN2) && function->dialects == 0) {
        parser_note(parser, start, result, "y comes first; Wolfram and spreadsheets put x first");
    }
    return result;
}

node_id parse_call(parser_state *parser)
{
    written_call written = {.name = parser->in.next};
    lexer_advance(&parser->in);
    if (!parse_decorations(parser, &written)) {
        return NO_NODE;
    }
    const builtin *function = written.name.function;
    written.made = (call){.nodes = &parser->in.nodes, .op = function->op};
    int32_t given = 0;
    node_id last;
    if (parser_sees_text(parser, "( [ {")) {
        last = parse_argument_list(parser, function, &written.made, &given);
    } else {
        last = parser_descend(parser) ? parse_bare_argument(parser, function, &written.is_doubtful)
                                      : NO_NODE;
        parser->nesting--;
        written.made.arguments[0] = last;
        written.made.count = given = 1;
    }
    if (last == NO_NODE) {
        return NO_NODE;
    }
    if (given < function->least || given > function->most || (written.has_index && given > 1)) {
        return refuse_count(parser, &written.name, given);
    }
    return build(parser, &written);
}
