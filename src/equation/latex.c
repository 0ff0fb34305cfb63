#include "equation/latex.h"

#include "equation/fold.h"

/* Any other command becomes the word that it is, as \sin and \pi do. */
static const struct {
    const char *names; /* with spaces between them */
    const char *to;
} COMMANDS[] = {
    {"cdot times ast", "*"},
    {"div", "/"},
    {"frac dfrac tfrac cfrac", FRACTION_SIGN},
    {"over", OVER_SIGN},
    {"surd", " sqrt "},
    {"bmod", " mod "},
    {"infty", " inf "},
    {"degree", DEGREE_SIGN},
    {"{ lbrace", "{"},
    {"} rbrace", "}"},
    {"lbrack", "["},
    {"rbrack", "]"},
    {"vert mid", "|"},
    {"lvert", OPEN_ABS},
    {"rvert", CLOSE_ABS},
    {"lfloor", OPEN_FLOOR},
    {"rfloor", CLOSE_FLOOR},
    {"lceil", OPEN_CEILING},
    {"rceil", CLOSE_CEILING},
    {"lt", "<"},
    {"gt", ">"},
    {"le leq leqslant", "<="},
    {"ge geq geqslant", ">="},
    {"ne neq", "!="},
    {"coloneqq", ":="},
    {"mapsto", "=>"},
    {"land wedge", "&"},
    {"lor vee", " or "},
    {"varphi", " phi "},
    {"vartheta", " theta "},
    {"varepsilon", " epsilon "},
    {"varrho", " rho "},
    {", ; : ! ( ) [ ] quad qquad space thinspace enspace displaystyle textstyle scriptstyle rm",
     " "},
};

#define LEFT_COMMANDS "left bigl Bigl biggl Biggl mleft"
#define RIGHT_COMMANDS "right bigr Bigr biggr Biggr mright"
#define SIZE_COMMANDS "big Big bigg Bigg"
#define FONT_COMMANDS "operatorname mathrm mathit mathbf mathsf mathop text textrm boldsymbol"
#define PLAIN_ENVIRONMENTS "aligned align align* equation equation* split"

/* Whatever is not a command and its name alone. */
static const struct {
    const char *spelling, *to;
} PHRASES[] = {
    {"^\\circ", DEGREE_SIGN},
    {"^{\\circ}", DEGREE_SIGN},
    {"^{\\circ }", DEGREE_SIGN},
    {"\\[Pi]", " pi "}, /* as Wolfram copies it */

};

static const latex_piece NO_LATEX = {0};

static latex_piece fold_into(const char *end, const char *text)
{
    return (latex_piece){.end = end, .text = text};
}

/* \left and \right say nothing, but for which way a bar faces. */
static latex_piece read_sized_bracket(const char *bracket, const char *bar)
{
    if (text_starts_with(bracket, "\\vert")) {
        return fold_into(bracket + strlen("\\vert"), bar);
    }
    return *bracket == '|' ? fold_into(bracket + 1, bar) : fold_into(bracket, "");
}

/* One word in braces, as \operatorname{mod} and \begin{aligned} take. */
static latex_piece read_braced_word(const char *open)
{
    if (*open != '{') {
        return NO_LATEX;
    }
    const char *word = text_skip_spaces(open + 1);
    int32_t length = text_count_letters(word);
    length += length > 0 && word[length] == '*' ? 1 : text_count_digits(word + length);
    const char *close = text_skip_spaces(word + length);
    return *close == '}' ? (latex_piece){close + 1, length > 0 ? word : " ", length} : NO_LATEX;
}

/* A backslash before something that is not a word, and not in the table. */
static latex_piece read_escape(const char *name, bool in_environment)
{
    if (*name == '\\' && in_environment) { /* a new line, and perhaps its height, as in \\[3pt] */
        const char *close = name[1] == '[' ? name + 2 + strspn(name + 2, "0123456789.ptmex") : name;
        const bool has_height = *close == ']' && char_is_digit(name[2]);
        return fold_into(has_height ? close + 1 : name + 1, " ");
    }
    const size_t spaces = strspn(name, " \r\n"); /* a space, or a line that goes on */
    return fold_into(name + spaces, spaces > 0 ? " " : UNREADABLE);
}

static latex_piece read_command(const char *name, bool *in_environment)
{
    const int32_t letters = text_count_letters(name);
    const int32_t length = letters > 0 ? letters : *name != '\0';
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_is_among(name, length, COMMANDS[i].names)) {
            return fold_into(name + length, COMMANDS[i].to);
        }
    }
    if (letters <= 1) {
        return read_escape(name, *in_environment);
    }
    const char *next = text_skip_spaces(name + length);
    if (text_is_among(name, length, LEFT_COMMANDS " " RIGHT_COMMANDS)) {
        return read_sized_bracket(next, text_is_among(name, length, LEFT_COMMANDS) ? OPEN_ABS
                                                                                   : CLOSE_ABS);
    }
    if (text_is_among(name, length, SIZE_COMMANDS)) {
        return fold_into(next, "");
    }
    const latex_piece word = read_braced_word(next);
    if (text_is_among(name, length, FONT_COMMANDS)) {
        return word.end != NULL ? word : fold_into(next, " ");
    }
    if (word.end != NULL && text_is_among(name, length, "begin end") &&
        text_is_among(word.text, word.word_length, PLAIN_ENVIRONMENTS)) {
        *in_environment = true;
        return fold_into(word.end, " ");
    }
    return (latex_piece){name + length, name, length};
}

/* Wikipedia puts braces around a bracket with a size, as in {\bigl (}. They group nothing. */
static latex_piece read_wrapped_bracket(const char *open, bool *in_environment)
{
    if (!text_starts_with(open, "{\\big") && !text_starts_with(open, "{\\Big")) {
        return NO_LATEX;
    }
    latex_piece piece = read_command(open + 2, in_environment);
    if (piece.text[0] == '\0' && piece.end[0] == '\\') {
        piece = read_command(piece.end + 1, in_environment);
    } else if (piece.text[0] == '\0' && char_is_one_of(piece.end[0], "()[]|")) {
        static const char *const BRACKETS[] = {"(", ")", "[", "]", "|"};
        const char *all = "()[]|";
        piece = fold_into(piece.end + 1, BRACKETS[strchr(all, piece.end[0]) - all]);
    }
    const char *close = text_skip_spaces(piece.end);
    return *close == '}' && piece.word_length == 0 ? fold_into(close + 1, piece.text) : NO_LATEX;
}

latex_piece latex_read(const char *at, bool *in_environment)
{
    for (int32_t i = 0; i < COUNT_OF(PHRASES); i++) {
        if (text_starts_with(at, PHRASES[i].spelling)) {
            return fold_into(at + strlen(PHRASES[i].spelling), PHRASES[i].to);
        }
    }
    if (*in_environment && (*at == '&' || text_starts_with(at, "{}"))) {
        return fold_into(at + (*at == '&' ? 1 : 2), " ");
    }
    return *at == '\\' ? read_command(at + 1, in_environment)
                       : read_wrapped_bracket(at, in_environment);
}

/* The brace that closes the one at `open`, if only spaces and stops follow it before `end`. */
static const char *find_final_brace(const char *open, const char *end)
{
    int32_t depth = 0;
    for (const char *c = open; c < end; c++) {
        depth += (*c == '{') - (*c == '}');
        if (depth == 0) {
            return c + 1 + strspn(c + 1, " \t\r\n.,") >= end ? c : NULL;
        }
    }
    return NULL;
}

void latex_unwrap(const char **start, const char **end)
{
    static const char *const WRAPPERS[] = {"{\\displaystyle", "{\\textstyle", "{\\begin"};
    const char *equals = strchr(*start, '=');
    const char *first = *start + strspn(*start, " \t\r\n");
    for (int32_t i = 0; i < COUNT_OF(WRAPPERS); i++) {
        const char *open = strstr(*start, WRAPPERS[i]);
        const char *close = open != NULL ? find_final_brace(open, *end) : NULL;
        if (close == NULL) {
            continue;
        }
        const bool has_twin = equals != NULL && equals < open && strchr(open, '=') != NULL;
        if (has_twin || open == first) {
            *start = open + 1;
            *end = close;
            first = text_skip_spaces(open + strlen(WRAPPERS[i]));
        }
    }
}
