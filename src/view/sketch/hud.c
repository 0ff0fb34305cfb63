#include "view/sketch/hud.h"

#include "surface/surface.h"
#include "view/sketch/plots.h"

#include <ctype.h>
#include <string.h>

enum { STATS_WIDTH = 250, STATS_ROW = 21, STATS_HEIGHT = 5 * STATS_ROW + 20, GAP = 10 };
/* In a smaller picture the figures take one line. */
enum { ROOMY_WIDTH = 760, ROOMY_HEIGHT = 400 };

/* A power of one digit, with nothing after it that would change how it binds. */
static bool is_small_power(const char *text)
{
    if (text[0] != '^' || !isdigit((unsigned char)text[1])) {
        return false;
    }
    const char next = text[2 + strspn(text + 2, " ")];
    return !isdigit((unsigned char)text[2]) && next != '.' && next != '^';
}

void typeset_equation(char *typeset, size_t size, const char *equation)
{
    static const char *const POWERS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    size_t used = 0;
    typeset[0] = '\0';
    for (const char *at = equation; *at && used + 4 < size; at++) {
        const bool lone_star = *at == '*' && at[1] != '*' && (at == equation || at[-1] != '*');
        const char same[] = {*at, '\0'};
        const char *piece = lone_star ? "·" : *at == '-' ? "−" : same;
        if (is_small_power(at)) {
            piece = POWERS[*++at - '0'];
        }
        used += (size_t)snprintf(typeset + used, size - used, "%s", piece);
    }
}

static bool roomy(const canvas *sheet)
{
    return sheet->width >= ROOMY_WIDTH && sheet->height >= ROOMY_HEIGHT;
}

/* Shrinks the text a little to fit, and then cuts it short. `text` must have room for an ellipsis.
 * Returns its width. */
static double squeeze(const canvas *sheet, double room, text_style *style, char *text)
{
    style->size *= clamp(0.97 * room / canvas_measure(sheet, *style, text), 0.65, 1);
    if (canvas_measure(sheet, *style, text) > room) {
        memcpy(text + canvas_fit(sheet, *style, text, room - style->size), "…", sizeof "…");
    }
    return canvas_measure(sheet, *style, text);
}

void sketch_caption(canvas *sheet, const viewer *seen)
{
    enum { LONGEST = 400 };
    const scene *plan = &seen->play.now.plan;
    const bool beside_stats = (seen->overlays & SHOW_STATS) && roomy(sheet);
    const double room = sheet->width - 2 * MARGIN - (beside_stats ? STATS_WIDTH + 2 * GAP : 0);
    char name[LONGEST + sizeof "…"];
    char equation[LONGEST + sizeof "…"];
    snprintf(name, LONGEST, "%s", plan->name ? plan->name : "");
    typeset_equation(equation, LONGEST, plan->equation);
    text_style small = {FACE_BOLD, 15, INK_AMBER, 0};
    text_style large = {FACE_PLAIN, 21, INK_TEXT, 0};
    const double width =
        greater(squeeze(sheet, room, &small, name), squeeze(sheet, room, &large, equation));
    const double baseline = MARGIN + (plan->name ? 38 : 17);
    /* In the background's colour, so that it shows only where the surface passes behind. */
    canvas_box(sheet, (rect){MARGIN - GAP, MARGIN - GAP, width + 2 * GAP, baseline + 1}, 10,
               0x121723C8);
    canvas_text(sheet, MARGIN, MARGIN + 11, small, name);
    canvas_text(sheet, MARGIN, baseline, large, equation);
}

static void draw_stat(canvas *sheet, int row, const char *name, const char *value, colour ink)
{
    const double right = sheet->width - MARGIN - PADDING;
    const double y = MARGIN + 25 + row * STATS_ROW;
    canvas_text(sheet, right - STATS_WIDTH + 2 * PADDING, y,
                (text_style){FACE_PLAIN, 13, INK_QUIET, 0}, name);
    canvas_text(sheet, right, y, (text_style){FACE_PLAIN, 13, ink, 1}, value);
}

/* The best of the last whole quarter second, unless the cost has jumped since: a figure that
 * changed with every frame could not be read. */
static double steady_cast_seconds(const game *play)
{
    const history *past = &play->past;
    const double latest = play->casts.seconds;
    const int64_t end = past->count - past->count % (HISTORY_RATE / 4);
    double least = HUGE_VAL;
    for (int64_t i = end - HISTORY_RATE / 4; i >= 0 && i < end; i++) {
        least = lesser(least, history_at(past, i)->cast_seconds);
    }
    return least < 3 * latest && latest < 3 * least ? least : latest;
}

static void draw_stats(canvas *sheet, const game *play)
{
    const level *now = &play->now;
    const bool linear = now->plan.world.search == ROLLER_SEARCH_LINEAR;
    const colour ink = linear ? INK_TROUBLE : INK_TEXT;
    const short_text time = spell_seconds(steady_cast_seconds(play));
    char tested[100];
    snprintf(tested, sizeof tested, "%s of %s", spell_count(play->casts.triangles_tested).text,
             spell_count(now->live.surface->mesh->triangle_count).text);
    char text[200];
    if (!roomy(sheet)) {
        snprintf(text, sizeof text, "%s triangles, %s a cast", tested, time.text);
        draw_label(sheet, sheet->width - MARGIN, sheet->height - MARGIN,
                   (text_style){FACE_PLAIN, 13, ink, 1}, text);
        return;
    }
    draw_card(sheet,
              (rect){sheet->width - MARGIN - STATS_WIDTH, MARGIN, STATS_WIDTH, STATS_HEIGHT});
    snprintf(text, sizeof text, "%s, %s", linear ? "linear" : "octree",
             now->plan.world.cast == ROLLER_CAST_RAY ? "rays" : "spheres");
    draw_stat(sheet, 0, "search", text, ink);
    draw_stat(sheet, 1, "triangles tested", tested, ink);
    draw_stat(sheet, 2, "time per cast", time.text, ink);

    const roller_ball_state ball = roller_world_ball_state(now->live.world, now->steered);
    snprintf(text, sizeof text, "%.2f m/s", v3_length(ball.velocity));
    draw_stat(sheet, 3, motion_name(ball.motion), text, INK_TEXT);
    char crowd[64] = "clock";
    if (now->live.starts.count > 1) {
        snprintf(crowd, sizeof crowd, "%s balls", spell_count(now->live.starts.count).text);
    }
    snprintf(text, sizeof text, "%.2f s", game_seconds(play));
    draw_stat(sheet, 4, crowd, text, INK_TEXT);
}

void sketch_instruments(canvas *sheet, const viewer *seen)
{
    const bool stats = seen->overlays & SHOW_STATS;
    if (stats) {
        draw_stats(sheet, &seen->play);
    }
    /* The plots stack up from the bottom right, or stand side by side in a low picture. */
    rect card = {sheet->width - MARGIN - PLOT_WIDTH, sheet->height - MARGIN - PLOT_HEIGHT,
                 PLOT_WIDTH, PLOT_HEIGHT};
    card.y -= stats && !roomy(sheet) ? 2 * PADDING : 0;
    if (seen->overlays & SHOW_ENERGY) {
        sketch_energy_plot(sheet, card, &seen->play);
        if (card.y - PLOT_HEIGHT - GAP > MARGIN + STATS_HEIGHT || card.x < PLOT_WIDTH + GAP) {
            card.y -= PLOT_HEIGHT + GAP;
        } else {
            card.x -= PLOT_WIDTH + GAP;
        }
    }
    if (seen->overlays & SHOW_COST) {
        sketch_cost_plot(sheet, card, &seen->play);
    }
}
