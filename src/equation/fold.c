#include "equation/fold.h"

#include <stdio.h>

typedef struct folding {
    const char *from; /* characters, or LaTeX commands with spaces between them */
    const char *to;
} folding;

static const folding SYMBOLS[] = {
    {"−–—‐‑‒﹣", "-"},
    {"·⋅×∙•∗✕⨯", "*"},
    {"÷∕⁄", "/"},
    {"ˆ", "^"},
    {"∣│", "|"},
    {"≤⩽", "<="},
    {"≥⩾", ">="},
    {"≠", "!="},
    {"≔", ":="},
    {"↦", "=>"},
    {"∧", "&"},
    {"∨", " or "},
    {"√", " sqrt "},
    {"∛", " cbrt "},
    {"∜", " sqrt sqrt "},
    {"∞", " inf "},
    {"°º˚", DEGREE_SIGN},
    {"⌊", OPEN_FLOOR},
    {"⌋", CLOSE_FLOOR},
    {"⌈", OPEN_CEILING},
    {"⌉", CLOSE_CEILING},
    {"〖", "{"},
    {"〗", "}"},
    {"½", FRACTION_SIGN "{1}{2}"},
    {"⅓", FRACTION_SIGN "{1}{3}"},
    {"⅔", FRACTION_SIGN "{2}{3}"},
    {"¼", FRACTION_SIGN "{1}{4}"},
    {"¾", FRACTION_SIGN "{3}{4}"},
    {"⅕", FRACTION_SIGN "{1}{5}"},
    {"⅙", FRACTION_SIGN "{1}{6}"},
    {"⅛", FRACTION_SIGN "{1}{8}"},
    {"ℯⅇ", "e"},
    {"ℎ", "h"},
    {"ƒ", "f"},
    {"µ", "mu"},
    {"ϕ", "phi"},
    {"ϑ", "theta"},
    {"ϵ", "epsilon"},
    {"\r\u2028\u2029", "\n"},
    /* Spaces of every width, the invisible operators of MathML, and LaTeX's dollars. */
    {"\t\v\f$\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
     "\u202f\u205f\u3000\u2061\u2062",
     " "},
    /* Joiners, direction marks, the soft hyphen and the byte order mark. */
    {"\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufeff", ""},
};

/* Any other command becomes the word that it is, as \sin and \pi do. */
static const folding COMMANDS[] = {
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
    {"\\", "\n"},
    {", ; : ! ( ) [ ] quad qquad space thinspace enspace displaystyle textstyle scriptstyle rm "
     "big Big bigg Bigg",
     " "},
};

#define LEFT_COMMANDS "left bigl Bigl biggl Biggl mleft"
#define RIGHT_COMMANDS "right bigr Bigr biggr Biggr mright"
#define FONT_COMMANDS "operatorname mathrm mathit mathbf mathsf mathop text textrm boldsymbol"
#define PLAIN_ENVIRONMENTS "aligned align align* equation equation* split"

/* From U+03B1, and with a capital from U+0391. */
static const char *const GREEK[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",   "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",    "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega",
};

/* Raised or lowered characters. A run of them becomes one group. */
typedef struct script {
    const char *opening, *characters, *plain;
} script;

static const script SCRIPTS[] = {
    {"^{", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟⁿˣʸᶻᵃᵇᵏ", "0123456789+-()/nxyzabk"},
    {"_{", "₀₁₂₃₄₅₆₇₈₉ₓₐₑₒᵢₙ", "0123456789xaeoin"},
};

typedef struct folder {
    folded_text *out;
    const char *original;
    const char *at;
    bool in_environment; /* where & only lines things up */
} folder;

static void put(folder *state, const char *ascii, int32_t count)
{
    text_append_bytes(&state->out->ascii, ascii, count);
    for (int32_t i = 0; i < count; i++) {
        if (!array_push(&state->out->origins, (int32_t)(state->at - state->original))) {
            state->out->ascii.out_of_memory = true;
        }
    }
}

/* Puts `ascii` in place of the next `length` bytes. */
static void replace(folder *state, int32_t length, const char *ascii)
{
    put(state, ascii, (int32_t)strlen(ascii));
    state->at += length;
}

/* Puts a word in place of everything up to `end`, apart from its neighbours. */
static void replace_with_word(folder *state, const char *end, const char *word, int32_t length)
{
    put(state, " ", 1);
    put(state, word, length);
    const bool has_subscript = *text_skip_spaces(end) == '_';
    put(state, " ", has_subscript ? 0 : 1);
    state->at = has_subscript ? text_skip_spaces(end) : end;
}

/* The place of a character among some, or -1. */
static int32_t find_character(const char *characters, int32_t code)
{
    for (int32_t index = 0; *characters != '\0'; index++) {
        int32_t candidate;
        characters += utf8_decode(characters, &candidate);
        if (candidate == code) {
            return index;
        }
    }
    return -1;
}

static bool fold_script(folder *state, const script *kind)
{
    for (int32_t count = 0;; count++) {
        int32_t code;
        const int32_t length = utf8_decode(state->at, &code);
        const int32_t index = find_character(kind->characters, code);
        if (index < 0) {
            replace(state, 0, count > 0 ? "}" : "");
            return count > 0;
        }
        replace(state, 0, count == 0 ? kind->opening : "");
        put(state, &kind->plain[index], 1);
        state->at += length;
    }
}

/* Wide forms, and the bold and italic alphabets of mathematics, stand for ordinary characters. */
static int32_t plain_character(int32_t code)
{
    if (code >= 0xff01 && code <= 0xff5e) {
        return code - 0xff01 + '!';
    }
    if (code >= 0x1d400 && code <= 0x1d6a3) {
        const int32_t letter = (code - 0x1d400) % 52;
        return letter < 26 ? 'A' + letter : 'a' + letter - 26;
    }
    return code >= 0x1d6fc && code <= 0x1d714 ? code - 0x1d6fc + 0x3b1 : code;
}

static bool fold_greek(folder *state, int32_t code, int32_t length)
{
    const bool is_capital = code < 0x3b1;
    const int32_t index = code - (is_capital ? 0x391 : 0x3b1);
    /* A capital sigma or pi is a sum or a product. */
    if (index < 0 || index >= COUNT_OF(GREEK) || find_character("ΣΠ", code) >= 0) {
        return false;
    }
    char name[sizeof "omicron"];
    snprintf(name, sizeof name, "%s", GREEK[index]);
    name[0] = (char)(name[0] - (is_capital ? 'a' - 'A' : 0));
    replace(state, length, name);
    return true;
}

static void fold_character(folder *state)
{
    int32_t code;
    const int32_t length = utf8_decode(state->at, &code);
    code = plain_character(code);
    if (code == '\n' || (code >= ' ' && code <= '~' && code != '$')) {
        const bool is_layout = code == '&' && state->in_environment;
        replace(state, length, (char[]){(char)(is_layout ? ' ' : code), '\0'});
        return;
    }
    if (fold_script(state, &SCRIPTS[0]) || fold_script(state, &SCRIPTS[1]) ||
        fold_greek(state, code, length)) {
        return;
    }
    for (int32_t i = 0; i < COUNT_OF(SYMBOLS); i++) {
        if (find_character(SYMBOLS[i].from, code) >= 0) {
            replace(state, length, SYMBOLS[i].to);
            return;
        }
    }
    replace(state, length, UNREADABLE);
}

/* \left and \right say nothing, but for which way a bar faces. */
static void fold_sized_bracket(folder *state, const char *bracket, const char *bar)
{
    int32_t length = *bracket == '|';
    if (text_starts_with(bracket, "\\vert")) {
        length = (int32_t)strlen("\\vert");
    }
    replace(state, (int32_t)(bracket - state->at) + length, length > 0 ? bar : "");
}

/* Folds a command that takes one word in braces, as \operatorname{mod} and \begin{aligned} do. */
static bool fold_braced_word(folder *state, const char *name, int32_t length)
{
    const char *open = text_skip_spaces(name + length);
    if (*open != '{') {
        return false;
    }
    const char *word = text_skip_spaces(open + 1);
    int32_t size = text_count_letters(word);
    size += size > 0 && word[size] == '*' ? 1 : text_count_digits(word + size);
    const char *close = text_skip_spaces(word + size);
    if (*close != '}') {
        return false;
    }
    if (text_is_among(name, length, FONT_COMMANDS)) {
        replace_with_word(state, close + 1, word, size);
        return true;
    }
    if (text_is_among(name, length, "begin end") && text_is_among(word, size, PLAIN_ENVIRONMENTS)) {
        state->in_environment = true;
        replace(state, (int32_t)(close + 1 - state->at), " ");
        return true;
    }
    return false;
}

static void fold_command(folder *state)
{
    const char *name = state->at + 1;
    const int32_t letters = text_count_letters(name);
    const int32_t length = letters > 0 ? letters : *name != '\0';
    if (text_starts_with(name, "[Pi]")) { /* as Wolfram copies it */
        replace(state, (int32_t)strlen("\\[Pi]"), " pi ");
        return;
    }
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_is_among(name, length, COMMANDS[i].from)) {
            replace(state, 1 + length, COMMANDS[i].to);
            return;
        }
    }
    if (letters == 0) { /* a space, or a line that goes on */
        const bool is_space = char_is_one_of(*name, " \r\n");
        replace(state, 1 + (is_space ? (int32_t)strspn(name, " \r\n") : 0),
                is_space ? " " : UNREADABLE);
    } else if (text_is_among(name, length, LEFT_COMMANDS)) {
        fold_sized_bracket(state, text_skip_spaces(name + length), OPEN_ABS);
    } else if (text_is_among(name, length, RIGHT_COMMANDS)) {
        fold_sized_bracket(state, text_skip_spaces(name + length), CLOSE_ABS);
    } else if (fold_braced_word(state, name, length)) {
        return;
    } else if (text_is_among(name, length, FONT_COMMANDS)) {
        replace(state, 1 + length, " ");
    } else {
        replace_with_word(state, name + length, name, length);
    }
}

/* Whether the brace at `open` closes at the end of the text. */
static bool is_outermost(const char *open)
{
    int32_t depth = 0;
    for (const char *c = open; *c != '\0'; c++) {
        depth += (*c == '{') - (*c == '}');
        if (depth == 0) {
            return c[1 + strspn(c + 1, " \t\r\n.,")] == '\0';
        }
    }
    return false;
}

/* Wikipedia wraps each formula as {\displaystyle ...}, and a copy from the page puts a flattened
 * twin before that. Narrows the range to what is wrapped. */
static void unwrap(const char **start, const char **end)
{
    const char *open = strstr(*start, "{\\displaystyle");
    if (open == NULL || !is_outermost(open)) {
        return;
    }
    const char *equals = strchr(*start, '=');
    const bool has_twin = equals != NULL && equals < open && strchr(open, '=') != NULL;
    if (has_twin || open == *start + strspn(*start, " \t\r\n")) {
        *start = open + 1;
        *end = strrchr(open, '}');
    }
}

/* The length of LaTeX's raised circle at the start of `text`, or 0. */
static int32_t degree_length(const char *text)
{
    static const char *const SPELLINGS[] = {"^\\circ", "^{\\circ}", "^{\\circ }"};
    for (int32_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (text_starts_with(text, SPELLINGS[i])) {
            return (int32_t)strlen(SPELLINGS[i]);
        }
    }
    return 0;
}

bool fold_text(folded_text *folded, const char *original)
{
    folder state = {.out = folded, .original = original, .at = original};
    const char *end = original + strlen(original);
    unwrap(&state.at, &end);
    while (state.at < end) {
        const int32_t degree = degree_length(state.at);
        if (degree > 0) {
            replace(&state, degree, DEGREE_SIGN);
        } else if (*state.at == '\\') {
            fold_command(&state);
        } else {
            fold_character(&state);
        }
    }
    put(&state, "", 1); /* The end has an origin too. */
    return !folded->ascii.out_of_memory;
}

void fold_free(folded_text *unwanted)
{
    array_free(&unwanted->ascii.bytes);
    array_free(&unwanted->origins);
}

int32_t fold_greek_length(const char *text)
{
    for (int32_t i = 0; i < COUNT_OF(GREEK); i++) {
        const int32_t length = text_match_any_case(text, GREEK[i]);
        if (length > 0) {
            return length;
        }
    }
    return 0;
}
