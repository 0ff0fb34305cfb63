/* Writing a scene file. */
#include "scene/scene.h"

#include "equation/equation.h"
#include "scene/option_types.h"

#include <ctype.h>
#include <string.h>

/* Whether the text would come back unchanged from a line of a file. */
static bool fits_on_a_line(const char *text)
{
    while (*text != '\0') {
        uint32_t code;
        const size_t length = text_read_character(text, &code);
        if (length == 0 || (length == 1 && (iscntrl(*text) || strchr("#;\"'", *text) != NULL))) {
            return false;
        }
        text += length;
    }
    return true;
}

/* Keeps the user's own spelling where it can. Parameters that an earlier equation left behind
 * stay out, since a file may not have unused ones. */
static void write_equation(const scene *saved, FILE *stream)
{
    roller_equation *equation = scene_compile(saved, NULL);
    const bool respell = equation != NULL && !fits_on_a_line(saved->equation);
    fputs("equation = ", stream);
    for (const char *at = respell ? roller_equation_text(equation) : saved->equation; *at != '\0';
         at++) {
        fputc(iscntrl((unsigned char)*at) ? ' ' : *at, stream);
    }
    fputc('\n', stream);

    for (int32_t i = 0; i < saved->parameters.count; i++) {
        const roller_parameter *parameter = &saved->parameters.items[i];
        if (equation == NULL || equation_uses_parameter(equation, parameter->name)) {
            char value[NUMBER_TEXT_SIZE];
            text_from_number(value, parameter->value);
            fprintf(stream, "set = %s=%s\n", parameter->name, value);
        }
    }
    roller_equation_destroy(equation);
}

/* Leaves out what `owner` has in common with `usual`, which may be NULL. */
static void write_keys(section part, const void *owner, const void *usual, FILE *stream)
{
    for (const option *entry = scene_options; entry < scene_options + OPTION_COUNT; entry++) {
        if (entry->section != part) {
            continue;
        }
        char text[OPTION_TEXT_SIZE];
        char usual_text[OPTION_TEXT_SIZE] = "";
        option_show(entry, owner, text);
        if (usual != NULL) {
            option_show(entry, usual, usual_text);
        }
        if (text[0] != '\0' && strcmp(text, usual_text) != 0) {
            fprintf(stream, "%s = %s\n", entry->key, text);
        }
    }
}

/* The first ball shows every key, as an example to edit. The others are kept short. */
static void write_balls(const scene *saved, FILE *stream)
{
    const scene_ball usual = scene_default_ball();
    bool plain_heading_used = false;
    for (int32_t i = 0; i < saved->balls.count; i++) {
        const scene_ball *ball = &saved->balls.items[i];
        if (ball->name != NULL) {
            fprintf(stream, "\n[ball %s]\n", ball->name);
        } else if (plain_heading_used) {
            fprintf(stream, "\n[ball number %d]\n", i);
        } else {
            fputs("\n[ball]\n", stream);
            plain_heading_used = true;
        }
        write_keys(SECTION_BALL, ball, i > 0 ? &usual : NULL, stream);
    }
}

void scene_write(const scene *saved, FILE *stream)
{
    for (section part = 0; part < SECTION_COUNT; part++) {
        if (part == SECTION_BALL) {
            write_balls(saved, stream);
            continue;
        }
        fprintf(stream, "%s[%s]\n", part > 0 ? "\n" : "", section_name(part));
        if (part == SECTION_SURFACE) {
            write_equation(saved, stream);
        }
        write_keys(part, saved, NULL, stream);
    }
}
