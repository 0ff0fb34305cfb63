/* The second stage: folded text becomes tokens, one at a time, since a definition changes how the
 * words after it are split. */
#ifndef EQUATION_LEXER_H
#define EQUATION_LEXER_H

#include "equation/scope.h"

typedef enum token_kind {
    TOKEN_END,       /* also after a failure */
    TOKEN_SEPARATOR, /* between statements */
    TOKEN_NUMBER,
    TOKEN_VALUE, /* a variable, a constant, a parameter or a definition */
    TOKEN_FUNCTION,
    TOKEN_FRACTION,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_BAR,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_TIMES,
    TOKEN_DIVIDE,
    TOKEN_OVER,
    TOKEN_POWER,
    TOKEN_FACTORIAL,
    TOKEN_DEGREES,
    TOKEN_SUBSCRIPT,
    TOKEN_COMMA,
    TOKEN_EQUALS,
    TOKEN_LESS,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER,
    TOKEN_GREATER_EQUAL,
    TOKEN_SAME,
    TOKEN_DIFFERENT,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_QUESTION,
    TOKEN_COLON,
    TOKEN_ELSE
} token_kind;

typedef struct token {
    token_kind kind;
    const char *start, *end;
    node_id node;            /* of a number or a value */
    const builtin *function; /* of a function */
} token;

/* Everything that reading one text needs. */
typedef struct text_reader {
    source_text source;
    name_scope scope;
    graph nodes;
    bool is_constant; /* the text is a number, and not an equation */
    token previous, next;
    int32_t open_brackets;
    const char *ignored; /* the brace that closes a function's body, or NULL */
} text_reader;

/* Makes `next` the first token from `at` on, as at the start of a statement. */
void lexer_start(text_reader *reader, const char *at);
void lexer_advance(text_reader *reader);

/* Skips spaces, line ends and comments. */
const char *lexer_skip_blanks(text_reader *reader, const char *at);

/* For the lexer alone, in word.c: reads the first name of a word, or says why there is none. */
token lexer_read_name(text_reader *reader, const char *start);

#endif
