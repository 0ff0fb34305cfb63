#include "view/sketch/plots.h"

/* Every third moment is enough for a curve. */
enum { STRIDE = 3 };

/* Draws the card, its title and its key, and returns the area left for the curves. */
static rect draw_frame(canvas *sheet, rect card, const char *title, const char *const *names,
                       const colour *inks, int count)
{
    draw_card(sheet, card);
    double x = card.x + PADDING;
    canvas_text(sheet, x, card.y + 24, (text_style){FACE_BOLD, 13, INK_TEXT, 0}, title);
    const double y = card.y + card.height - 12;
    for (int i = 0; i < count; i++) {
        canvas_disc(sheet, x + 4, y - 4, 4, inks[i]);
        x += 26 +
             canvas_text(sheet, x + 13, y, (text_style){FACE_PLAIN, 12, INK_QUIET, 0}, names[i]);
    }
    return (rect){card.x + PADDING, card.y + 38, card.width - 2 * PADDING, card.height - 70};
}

/* The first moment to plot. The curves keep to the same moments as they scroll, so do not shimmer.
 */
static int64_t first_plotted(const history *past)
{
    return (history_oldest(past) + STRIDE - 1) / STRIDE * STRIDE;
}

static v3 plot_place(rect area, const history *past, int64_t index, double share)
{
    const double along = (double)(index - history_oldest(past)) / (HISTORY_LENGTH - 1);
    return (v3){area.x + along * area.width, area.y + (1 - clamp(share, 0, 1)) * area.height,
                IN_FRONT};
}

/* Potential energy counts from the lowest that the ball could have on what is shown. */
static double least_potential(const game *play)
{
    const level *now = &play->now;
    const roller_ball_def *ball = &now->live.starts.items[now->steered];
    const v3 gravity = now->plan.world.gravity;
    const roller_box box = now->frame.shown;
    const v3 lowest = {gravity.x > 0 ? box.max.x : box.min.x, gravity.y > 0 ? box.max.y : box.min.y,
                       gravity.z > 0 ? box.max.z : box.min.z};
    double least = ball->mass * (ball->radius * v3_length(gravity) - v3_dot(gravity, lowest));
    for (int64_t i = history_oldest(&play->past); i < play->past.count; i++) {
        least = lesser(least, history_at(&play->past, i)->energies[ENERGY_POTENTIAL]);
    }
    return least;
}

/* The sum of the first `kinds` energies. */
static double stacked(const history *past, int64_t index, int kinds, double zero)
{
    double sum = kinds > 0 ? -zero : 0;
    for (int kind = 0; kind < kinds; kind++) {
        sum += history_at(past, index)->energies[kind];
    }
    return sum;
}

void sketch_energy_plot(canvas *sheet, rect card, const game *play)
{
    static const char *const NAMES[ENERGY_KINDS] = {"potential", "translational", "rotational"};
    const colour inks[ENERGY_KINDS] = {0x7F8CF0FF, INK_SKY, INK_ROSE};
    const rect area = draw_frame(sheet, card, "Energy", NAMES, inks, ENERGY_KINDS);
    const history *past = &play->past;
    const double zero = least_potential(play);
    double top = 1e-12;
    for (int64_t i = history_oldest(past); i < past->count; i++) {
        top = greater(top, stacked(past, i, ENERGY_KINDS, zero));
    }
    canvas_box(sheet, (rect){area.x, area.y + area.height, area.width, 1}, 0, INK_RULE);
    for (int kind = ENERGY_KINDS - 1; kind >= 0; kind--) {
        for (int64_t i = first_plotted(past); i + STRIDE < past->count; i += STRIDE) {
            v3 corners[4];
            for (int k = 0; k < 4; k++) {
                const int64_t at = k & 1 ? i + STRIDE : i;
                corners[k] =
                    plot_place(area, past, at, stacked(past, at, kind + k / 2, zero) / top);
            }
            const colour fill = colour_faded(inks[kind], 0.55);
            canvas_triangle(sheet, corners[0], corners[1], corners[2], fill);
            canvas_triangle(sheet, corners[1], corners[2], corners[3], fill);
            canvas_line(sheet, corners[2], corners[3], 1.5, inks[kind]);
        }
    }
    if (past->count > 0) {
        char total[48];
        snprintf(total, sizeof total, "%.4g J", stacked(past, past->count - 1, ENERGY_KINDS, zero));
        canvas_text(sheet, area.x + area.width, card.y + 24,
                    (text_style){FACE_PLAIN, 13, INK_TEXT, 1}, total);
    }
}

/* Both curves share the rules: one triangle stands level with one nanosecond. */
static double decades(const moment *at, int curve)
{
    return log10(greater(curve == 0 ? at->cast_seconds * 1e9 : at->triangles_tested, 1));
}

void sketch_cost_plot(canvas *sheet, rect card, const game *play)
{
    static const char *const NAMES[] = {"time", "triangles tested"};
    const colour inks[] = {INK_AMBER, INK_SKY};
    rect area = draw_frame(sheet, card, "Cost of a cast", NAMES, inks, COUNT_OF(NAMES));
    area.x += 48;
    area.width -= 48 + 54;
    const history *past = &play->past;
    int top = 4;
    for (int64_t i = first_plotted(past); i < past->count; i += STRIDE) {
        const moment *at = history_at(past, i);
        top = (int)greater(top, ceil(greater(decades(at, 0), decades(at, 1))));
    }
    for (int decade = 0; decade <= top; decade += top > 5 ? 2 : 1) {
        const double y = round(area.y + area.height * (1 - (double)decade / top));
        canvas_box(sheet, (rect){area.x, y, area.width, 1}, 0, INK_RULE);
        canvas_text(sheet, area.x - 6, y + 4, (text_style){FACE_PLAIN, 11, inks[0], 1},
                    spell_seconds(pow(10, decade - 9)).text);
        canvas_text(sheet, area.x + area.width + 6, y + 4, (text_style){FACE_PLAIN, 11, inks[1], 0},
                    spell_count(pow(10, decade)).text);
    }
    for (int curve = 0; curve < COUNT_OF(NAMES); curve++) {
        for (int64_t i = first_plotted(past); i + STRIDE < past->count; i += STRIDE) {
            const int64_t next = i + STRIDE;
            canvas_line(sheet, plot_place(area, past, i, decades(history_at(past, i), curve) / top),
                        plot_place(area, past, next, decades(history_at(past, next), curve) / top),
                        1.6, inks[curve]);
        }
    }
}
