#include "equation/lexer.h"

#include "equation/number.h"

/* Longer spellings come before those that they start with. */
static const struct {
    const char *spelling;
    token_kind kind;
} OPERATORS[] = {
    {"+", TOKEN_PLUS},
    {"-", TOKEN_MINUS},
    {"**", TOKEN_POWER},
    {"^", TOKEN_POWER},
    {".^", TOKEN_POWER},
    {"*", TOKEN_TIMES},
    {".*", TOKEN_TIMES},
    {"/", TOKEN_DIVIDE},
    {"./", TOKEN_DIVIDE},
    {",", TOKEN_COMMA},
    {"|", TOKEN_BAR},
    {"===", TOKEN_SAME},
    {"==", TOKEN_SAME},
    {"=", TOKEN_EQUALS},
    {":=", TOKEN_EQUALS},
    {"<=", TOKEN_LESS_EQUAL},
    {"<", TOKEN_LESS},
    {">=", TOKEN_GREATER_EQUAL},
    {">", TOKEN_GREATER},
    {"!==", TOKEN_DIFFERENT},
    {"!=", TOKEN_DIFFERENT},
    {"~=", TOKEN_DIFFERENT},
    {"!", TOKEN_FACTORIAL},
    {"&&", TOKEN_AND},
    {"&", TOKEN_AND},
    {"?", TOKEN_QUESTION},
    {":", TOKEN_COLON},
    {"_", TOKEN_SUBSCRIPT},
    {FRACTION_SIGN, TOKEN_FRACTION},
    {OVER_SIGN, TOKEN_OVER},
    {DEGREE_SIGN, TOKEN_DEGREES},
};

/* A shorter word after % or // is more likely a parameter that was not set. */
enum { SHORTEST_COMMENT_WORD = 3 };

static bool is_mod_or_floor_division(const char *at)
{
    return *at == '%' || text_starts_with(at, "//");
}

/* % and // start a comment in one language and divide in another. Prose after them decides it. */
static bool is_followed_by_prose(const text_reader *reader, const char *at)
{
    const char *word = at + strspn(at, "%/ ");
    const int32_t length = text_count_letters(word);
    return length >= SHORTEST_COMMENT_WORD && !char_is_one_of(word[length], ".(_") &&
           !scope_knows_word(&reader->scope, word, length);
}

/* The end of the comment that starts at `at`, or `at` if none does. */
static const char *skip_comment(text_reader *reader, const char *at, bool starts_line)
{
    if (text_starts_with(at, "/*") || text_starts_with(at, "(*")) {
        const char *close = strstr(at + 2, *at == '/' ? "*/" : "*)");
        return close != NULL ? close + 2 : at;
    }
    if (*at != '#' && !is_mod_or_floor_division(at)) {
        return at;
    }
    const char *end = at + strcspn(at, "\n");
    if (*at == '#' || starts_line) {
        return end;
    }
    if (!is_followed_by_prose(reader, at)) {
        return at;
    }
    source_note(&reader->source, at, end, "a comment", "to divide, write mod(a, b) or floor(a/b)");
    return end;
}

static const char *skip_blanks(text_reader *reader, const char *at, bool *starts_line)
{
    for (;;) {
        const char *after = skip_comment(reader, at, *starts_line);
        if (text_starts_with(at, "...") && at[3 + strspn(at + 3, " ")] == '\n') {
            after = text_skip_spaces(at + 3); /* MATLAB's line that goes on */
        } else if (*at == ' ' || *at == '\n' || at == reader->ignored) {
            *starts_line = *starts_line || *at == '\n';
            after++;
        }
        if (after == at) {
            return at;
        }
        at = after;
    }
}

const char *lexer_skip_blanks(text_reader *reader, const char *at)
{
    bool starts_line = true;
    return skip_blanks(reader, at, &starts_line);
}

static token fail(text_reader *reader, const char *at, const char *cause)
{
    source_fail(&reader->source, at, "%s", cause);
    return (token){.kind = TOKEN_END, .start = at, .end = at};
}

static token read_number(text_reader *reader, const char *start, int32_t length, double value)
{
    const char *end = start + length;
    if (isinf(value)) {
        return fail(reader, start, "this number is too large");
    }
    if (*end == '.' && char_is_digit(end[1])) {
        return fail(reader, end, "a number has one decimal point at most");
    }
    /* C's 1.5f, but not 1.5f(x) or 2f, which name something. */
    const bool has_suffix = char_lower(*end) == 'f' && text_count_digits(start) < length &&
                            word_length(end) == 1 && *text_skip_spaces(end + 1) != '(';
    if (has_suffix && !scope_knows_word(&reader->scope, end, 1)) {
        end++;
    }
    return (token){TOKEN_NUMBER, start, end, .node = graph_number(&reader->nodes, value)};
}

static token refuse_character(text_reader *reader, const char *at)
{
    const int32_t code = source_character(&reader->source, at);
    const excerpt shown = source_excerpt(&reader->source, at, at + 1);
    if (code == BAD_UTF8) {
        return fail(reader, at, "the text is not valid UTF-8 here");
    }
    if (*at == '%') {
        return fail(reader, at,
                    reader->is_constant
                        ? "'%' is not read: write 0.5 for 50%, and mod(a, b) for a remainder"
                        : "'%' differs between languages: write mod(a, b) for a remainder with "
                          "the sign of b, as in Python, or fmod(a, b) for the sign of a, as in C");
    }
    if (text_starts_with(at, "//")) {
        return fail(reader, at,
                    "'//' is ambiguous: write floor(a/b) to divide, or # for a comment");
    }
    if (code > ' ' && code <= '~') {
        source_fail(&reader->source, at, "unexpected character '%s'", shown.text);
    } else {
        source_fail(&reader->source, at, "unexpected character '%s' (U+%04X)", shown.text,
                    (unsigned)code);
    }
    return fail(reader, at, "");
}

static token read_symbol(text_reader *reader, const char *start)
{
    if (char_is_one_of(*start, OPENING_BRACKETS)) {
        reader->open_brackets++;
        return (token){TOKEN_OPEN, .start = start, .end = start + 1};
    }
    if (char_is_one_of(*start, CLOSING_BRACKETS)) {
        reader->open_brackets--;
        return (token){TOKEN_CLOSE, .start = start, .end = start + 1};
    }
    for (int32_t i = 0; i < COUNT_OF(OPERATORS) && !is_mod_or_floor_division(start); i++) {
        if (text_starts_with(start, OPERATORS[i].spelling)) {
            return (token){OPERATORS[i].kind, .start = start,
                           .end = start + strlen(OPERATORS[i].spelling)};
        }
    }
    return refuse_character(reader, start);
}

/* A new line starts a statement only where it could not go on with the last one. */
static bool line_starts_statement(const text_reader *reader, const char *start)
{
    const token_kind last = reader->previous.kind;
    return reader->open_brackets == 0 &&
           (last == TOKEN_NUMBER || last == TOKEN_VALUE || last == TOKEN_CLOSE) &&
           (char_is_letter(*start) || char_is_digit(*start) || *start == '(');
}

static token read_token(text_reader *reader, const char *at)
{
    bool starts_line = false;
    const char *start = skip_blanks(reader, at, &starts_line);
    const bool ends_sentence = char_is_one_of(*start, ".,") && !reader->is_constant &&
                               *text_skip_spaces(start + 1) == '\0';
    if (*start == '\0' || ends_sentence || reader->source.failed) {
        return (token){TOKEN_END, .start = start, .end = start};
    }
    if (*start == ';') {
        const char *end = start;
        while (*end == ';') {
            end = lexer_skip_blanks(reader, end + 1);
        }
        return (token){*end == '\0' ? TOKEN_END : TOKEN_SEPARATOR, .start = start, .end = end};
    }
    if (starts_line && line_starts_statement(reader, start)) {
        return (token){TOKEN_SEPARATOR, .start = start, .end = start};
    }
    double value;
    const int32_t length = number_read(start, &value);
    if (length > 0) {
        return read_number(reader, start, length, value);
    }
    return char_is_letter(*start) ? lexer_read_name(reader, start) : read_symbol(reader, start);
}

void lexer_start(text_reader *reader, const char *at)
{
    reader->open_brackets = 0;
    reader->next = (token){TOKEN_SEPARATOR, .start = at, .end = at};
    lexer_advance(reader);
}

void lexer_advance(text_reader *reader)
{
    reader->previous = reader->next;
    reader->next = read_token(reader, reader->previous.end);
}
