/* The colours, and the pieces that every panel is made of. */
#ifndef VIEW_SKETCH_THEME_H
#define VIEW_SKETCH_THEME_H

#include "view/play/game.h"
#include "view/sketch/canvas.h"

static const colour INK_TEXT = 0xEEF2F8FF, INK_QUIET = 0x9BA8BDFF, INK_RULE = 0xB4C4E030;
static const colour INK_CARD = 0x0B101AE4, INK_TROUBLE = 0xFF8F85FF;
static const colour INK_AMBER = 0xFFC14DFF, INK_SKY = 0x62C6FFFF, INK_ROSE = 0xFF7AB6FF;

/* Between a panel and the picture's edge, and between a panel's edge and what it holds. */
enum { MARGIN = 20, PADDING = 14 };

colour theme_ball(const level *now, roller_ball_id ball);

/* From 0, the lowest, to 1. Equal steps look equally large. */
colour theme_height(double share);

/* A round step, 1, 2 or 5 times a power of ten, that cuts `range` into at most `count` pieces. */
double round_step(double range, double count);

void draw_card(canvas *sheet, rect area);

/* Text that stays legible on any background. It moves down, out of the way of earlier labels. */
void draw_label(canvas *sheet, double x, double y, text_style style, const char *text);

/* Breaks text into lines of at most `width`. Returns their height; draws nothing if `y` is NaN. */
double draw_wrapped(canvas *sheet, double x, double y, double width, text_style style,
                    const char *text);

typedef struct short_text {
    char text[48];
} short_text;

/* With thousands set apart, and in the unit that suits. */
short_text spell_count(double count);
short_text spell_seconds(double seconds);

#endif
