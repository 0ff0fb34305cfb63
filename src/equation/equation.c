/* The compiler's stages in order: fold the text, parse it into a graph, print it, record a tape. */
#include "equation/equation.h"

#include "base/error.h"
#include "equation/compiled.h"
#include "equation/number.h"
#include "equation/parser.h"
#include "equation/print.h"

enum { MAX_TEXT_KIB = 64, MAX_TEXT_BYTES = MAX_TEXT_KIB * 1024 };

static bool check_length(const char *text, roller_error *error)
{
    return strnlen(text, MAX_TEXT_BYTES + 1) <= MAX_TEXT_BYTES ||
           fail_input(error, "the text is too long: the limit for an equation is %d KiB",
                      MAX_TEXT_KIB);
}

static bool start_parser(parser_state *parser, const char *text, roller_error *error)
{
    *parser =
        (parser_state){.in.source = {.original = text, .error = error}, .restriction = NO_NODE};
    return check_length(text, error) &&
           (fold_text(&parser->in.source.folded, text) || fail_memory(error));
}

/* Running out of memory can look like bad input on the way, so it has the last word. */
static bool has_parsed(parser_state *parser)
{
    if (parser->in.nodes.out_of_memory || parser->in.source.notes.out_of_memory) {
        source_fail_memory(&parser->in.source);
    }
    return !parser->in.source.failed;
}

static void free_parser(parser_state *parser)
{
    fold_free(&parser->in.source.folded);
    array_free(&parser->in.source.notes.bytes);
    scope_free(&parser->in.scope);
    graph_free(&parser->in.nodes);
}

static void print_equation(text_buffer *printed, const graph *nodes, equation_sides sides)
{
    print_expression(printed, nodes, sides.left);
    text_append(printed, " = ");
    print_expression(printed, nodes, sides.right);
    if (printed->bytes.count > MAX_TEXT_BYTES) { /* Without its spaces it may still read back. */
        int32_t kept = 0;
        for (int32_t i = 0; i <= printed->bytes.count; i++) {
            printed->bytes.items[kept] = printed->bytes.items[i];
            kept += printed->bytes.items[i] != ' ';
        }
        printed->bytes.count = kept - 1;
    }
}

static void copy_text(text_buffer *copy, const text_buffer *original)
{
    text_append_bytes(copy, original->bytes.items, original->bytes.count);
}

static bool has_all_text(const roller_equation *equation)
{
    return !equation->printed.out_of_memory && !equation->notes.out_of_memory &&
           !equation->used_parameters.out_of_memory;
}

/* False if memory runs out. */
static bool compile(roller_equation *equation, text_reader *in, equation_sides sides)
{
    graph *nodes = &in->nodes;
    const bool is_height = graph_at(nodes, sides.left)->op == OP_Z &&
                           (graph_at(nodes, sides.right)->variables & USES_Z) == 0;
    equation->kind = is_height ? ROLLER_HEIGHT_FIELD : ROLLER_IMPLICIT;
    print_equation(&equation->printed, nodes, sides);
    copy_text(&equation->notes, &in->source.notes);
    for (int32_t i = 0; i < in->scope.bindings.count; i++) {
        const binding *bound = &in->scope.bindings.items[i];
        if (bound->used && bound->parameter != NULL) {
            text_list_add(&equation->used_parameters, bound->parameter->name);
        }
    }
    node_id root = is_height ? sides.right : sides.left;
    if (!is_height && !graph_equals(nodes, sides.right, 0)) {
        root = graph_binary(nodes, OP_SUBTRACT, sides.left, sides.right);
    }
    return root != NO_NODE && has_all_text(equation) &&
           tape_record(&equation->function, nodes, root);
}

static roller_equation *discard(roller_equation *unfinished, roller_error *error)
{
    roller_equation_destroy(unfinished);
    (void)fail_memory(error);
    return NULL;
}

roller_equation *roller_equation_create(const char *text, const roller_parameter *parameters,
                                        int32_t parameter_count, roller_error *error)
{
    roller_equation *equation = NULL;
    parser_state parser;
    if (start_parser(&parser, text != NULL ? text : "", error) &&
        scope_bind_parameters(&parser.in.scope, &parser.in.nodes, parameters, parameter_count,
                              error)) {
        const equation_sides sides = parse_equation(&parser);
        if (has_parsed(&parser)) {
            equation = calloc(1, sizeof *equation);
            if (equation == NULL || !compile(equation, &parser.in, sides)) {
                equation = discard(equation, error);
            }
        }
    }
    free_parser(&parser);
    return equation;
}

void roller_equation_destroy(roller_equation *equation)
{
    if (equation != NULL) {
        array_free(&equation->function.code);
        array_free(&equation->printed.bytes);
        array_free(&equation->notes.bytes);
        array_free(&equation->used_parameters.bytes);
        free(equation);
    }
}

roller_equation *equation_copy(const roller_equation *equation, roller_error *error)
{
    const tape *function = &equation->function;
    roller_equation *copy = calloc(1, sizeof *copy);
    if (copy == NULL || !array_resize(&copy->function.code, function->code.count)) {
        return discard(copy, error);
    }
    copy->kind = equation->kind;
    copy->function.result = function->result;
    for (int32_t i = 0; i < function->code.count; i++) {
        copy->function.code.items[i] = function->code.items[i];
    }
    copy_text(&copy->printed, &equation->printed);
    copy_text(&copy->notes, &equation->notes);
    copy_text(&copy->used_parameters, &equation->used_parameters);
    return has_all_text(copy) ? copy : discard(copy, error);
}

roller_equation_kind roller_equation_get_kind(const roller_equation *equation)
{
    return equation->kind;
}

const char *roller_equation_text(const roller_equation *equation)
{
    return equation->printed.bytes.items;
}

const char *roller_equation_note(const roller_equation *equation, int32_t index)
{
    const char *note = index >= 0 ? text_list_next(&equation->notes, NULL) : NULL;
    for (; note != NULL && index > 0; index--) {
        note = text_list_next(&equation->notes, note);
    }
    return note;
}

bool equation_uses_parameter(const roller_equation *equation, const char *name)
{
    const char *used = NULL;
    do {
        used = text_list_next(&equation->used_parameters, used);
    } while (used != NULL && strcmp(used, name) != 0);
    return used != NULL;
}

/* Nearly every number in a large scene is one of these, and needs no parser. */
static bool read_plain_number(const char *text, double *value)
{
    const char *start = text_skip_spaces(text);
    const char *digits = start + (*start == '-');
    double size;
    const int32_t length = number_read(digits, &size);
    if (length == 0 || *text_skip_spaces(digits + length) != '\0' || isinf(size)) {
        return false;
    }
    *value = *start == '-' ? -size : size;
    return true;
}

bool equation_read_constant(const char *text, double *value, roller_error *error)
{
    if (!check_length(text, error)) {
        return false;
    }
    if (read_plain_number(text, value)) {
        return true;
    }
    parser_state parser;
    bool is_read = start_parser(&parser, text, error);
    if (is_read) {
        parser.in.is_constant = true;
        const node_id constant = parse_constant(&parser);
        is_read = has_parsed(&parser);
        if (is_read) {
            *value = graph_at(&parser.in.nodes, constant)->value;
        }
    }
    free_parser(&parser);
    return is_read;
}
