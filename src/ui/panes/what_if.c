/* What each RU/s would refuse and fail, with the price and the command for one of them. */
#include "ui/panes/what_if.h"

#include "advise/what_if.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/pane.h"

#include <math.h>

enum { STEPS = 48, STEPS_BELOW = 3, STEPS_BEYOND = 4, LEAST_STEPS = 12 };
enum { LEAST_PLOT = 3, BEST_PLOT = 9, SUMMARY_LINES = 2 };

/* The first that is advised, or else today's. */
static double advised(const struct scene *scene)
{
    FOR_EACH (advice, scene_telling(scene, scene->judgement)->story.advice)
        if (is_positive(advice->throughput))
            return advice->throughput;
    return scene->judgement->worst->pool.limit;
}

static double tried(const struct scene *scene)
{
    return is_positive(scene->view->what_if) ? scene->view->what_if : advised(scene);
}

static bool lacks_what_if(const struct scene *scene)
{
    return !scene->judgement || !what_if_applies(scene->judgement);
}

bool what_if_pane_step(const struct scene *scene, bool up)
{
    if (lacks_what_if(scene))
        return false;
    scene->view->what_if = (up ? what_if_above : what_if_below)(scene->judgement, tried(scene));
    return true;
}

struct curve {
    struct step {
        double throughput;
        struct range refused, failed;
    } items[STEPS];
    size_t count;
};

/* From a little under today's setting to a little over the advised one, and further if it is tried.
 */
static const struct curve *curve_of(const struct scene *scene)
{
    const struct judgement *judgement = scene->judgement;
    double wanted = tried(scene), today = judgement->worst->pool.limit;
    struct curve *curve = pane_drawing(scene, PANE_WHAT_IF);
    if (curve && wanted >= curve->items[0].throughput &&
        wanted <= curve->items[curve->count - 1].throughput)
        return curve;
    double first = fmin(fmin(wanted, today), advised(scene)),
           last = fmax(fmax(wanted, today), advised(scene)), settings[8 * STEPS];
    for (int i = 0; i < STEPS_BELOW; i++)
        first = what_if_below(judgement, first);
    size_t count = 0;
    for (int beyond = 0;
         count < COUNT_OF(settings) && (beyond < STEPS_BEYOND || count < LEAST_STEPS); count++) {
        settings[count] = count ? what_if_above(judgement, settings[count - 1]) : first;
        beyond += settings[count] > last;
    }
    curve = pane_keep_drawing(scene, PANE_WHAT_IF, sizeof *curve);
    curve->count = MIN(count, STEPS);
    for (size_t i = 0; i < curve->count; i++) {
        struct what_if at =
            what_if_at(judgement, settings[i * (count - 1) / (curve->count - 1)], ADVICE_UNCHECKED);
        curve->items[i] = (struct step){at.throughput, at.refused, at.failed};
        what_if_free(&at);
    }
    return curve;
}

static size_t step_of(const struct curve *curve, double throughput)
{
    size_t step = 0;
    while (step + 1 < curve->count && curve->items[step + 1].throughput <= throughput)
        step++;
    return step;
}

/* Under the middle of its step, unless something is there already. */
static void mark(const struct curve *curve, double throughput, const char *word, enum role role,
                 struct canvas *canvas, struct rect line)
{
    if (!known_at_least(throughput, curve->items[0].throughput) ||
        throughput > curve->items[curve->count - 1].throughput)
        return;
    char *label = xformat("%s%s", format_compact(throughput).text, word);
    int width = safe_width(label, CHARSET_ASCII),
        x = (int)((2 * step_of(curve, throughput) + 1) * (size_t)line.width / (2 * curve->count)),
        start = x + 1 + width <= line.width ? x + 1 : x - width;
    bool room = start >= 0;
    for (int i = MIN(start, x) - 1; i <= MAX(start + width, x + 1); i++) {
        const struct cell *cell = canvas_cell(canvas, line.x + i, line.y);
        room = room && (i < 0 || i >= line.width || !cell || cell->character == L' ');
    }
    if (room) {
        canvas_put(canvas, line.x + x, line.y, L'▲', role);
        canvas_text(canvas, line.x + start, line.y, width, label, role);
    }
    free(label);
}

/* Each step shows the worse end of its range: refused behind, and failed in front. */
static void draw_curve(const struct scene *scene, const struct what_if *at, struct canvas *canvas,
                       struct rect area)
{
    const struct curve *curve = curve_of(scene);
    struct rect plot = chart_plot(area);
    struct chart chart = {.format = format_percent};
    if (plot.width < 1)
        return;
    FOR_EACH (step, *curve)
        chart.values[chart.count++] = fmax(step->refused.high, step->failed.high);
    chart_set_line(&chart, scene->judgement->whole->thresholds->healthy_ratio);
    double top = chart_draw_scale(&chart, canvas, area);
    size_t chosen = step_of(curve, at->throughput);
    for (int x = 0; x < plot.width; x++) {
        size_t index = (size_t)x * curve->count / (size_t)plot.width;
        const struct step *step = &curve->items[index];
        struct rect column = {plot.x + x, plot.y, 1, plot.height};
        if ((size_t)x == (2 * chosen + 1) * (size_t)plot.width / (2 * curve->count))
            canvas_fill(canvas, column, L'┊', ROLE_FOCUS);
        bool ends_step = (size_t)(x + 1) * curve->count / (size_t)plot.width != index;
        if (ends_step && (size_t)plot.width >= 2 * curve->count)
            continue;
        canvas_column(canvas, column, step->refused.high / top,
                      index == chosen ? ROLE_FOCUS : ROLE_HEAT_WARM);
        canvas_column_in_front(canvas, column, step->failed.high / top, ROLE_HEAT_FULL);
    }
    chart_draw_line(&chart, top, canvas, plot);
    struct rect axis = {plot.x, plot.y + plot.height, plot.width, 1};
    mark(curve, at->throughput, "", ROLE_FOCUS, canvas, axis);
    mark(curve, scene->judgement->worst->pool.limit, " now", ROLE_TEXT, canvas, axis);
    mark(curve, at->instant_limit, " instant limit", ROLE_WARNING, canvas, axis);
    mark(curve, curve->items[0].throughput, "", ROLE_MUTED, canvas, axis);
    mark(curve, curve->items[curve->count - 1].throughput, "", ROLE_MUTED, canvas, axis);
}

static int draw_words(struct canvas *canvas, struct rect *line, const char *words, enum role role)
{
    int used = canvas_text(canvas, line->x, line->y, line->width, words, role);
    line->x += used;
    line->width -= used;
    return used;
}

static void draw_summary(const struct what_if *at, struct canvas *canvas, struct rect area)
{
    struct rect line = area;
    struct text text = {0};
    text_printf(&text, "%s RU/s  ", format_count(at->throughput).text);
    draw_words(canvas, &line, text.bytes, ROLE_FOCUS);
    const struct {
        struct range shares;
        const char *word;
        enum role role;
    } parts[] = {{at->refused, "refused", ROLE_HEAT_WARM}, {at->failed, "fail", ROLE_HEAT_FULL}};
    for (size_t i = 0; i < COUNT_OF(parts) && line.width > 0; i++) {
        canvas_put(canvas, line.x++, line.y, L'■', parts[i].role);
        line.width--;
        text_clear(&text);
        text_printf(&text, " %s %s  ", range_percent(parts[i].shares).text, parts[i].word);
        draw_words(canvas, &line, text.bytes, ROLE_TITLE);
    }
    line = (struct rect){area.x, area.y + 1, area.height > 1 ? area.width : 0, 1};
    text_clear(&text);
    what_if_add_cost(&text, at);
    text_add(&text, "; ");
    draw_words(canvas, &line, text.bytes, ROLE_TEXT);
    text_clear(&text);
    text_printf(&text, at->splits ? "over %s, so it splits and takes hours" : "instant up to %s",
                format_count(at->instant_limit).text);
    draw_words(canvas, &line, text.bytes, at->splits ? ROLE_WARNING : ROLE_MUTED);
    text_free(&text);
}

static const char *last_words(const struct what_if *at)
{
    return at->command.length ? at->command.bytes : or_empty(at->obstacle);
}

static void draw_what_if(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    struct rect words = {area.x + 1, area.y, area.width - 2, area.height};
    if (lacks_what_if(scene)) {
        canvas_paragraph(canvas, words,
                         "This needs a setting in RU/s, and enough known of its load.", ROLE_MUTED);
        return;
    }
    struct what_if at = what_if_at(scene->judgement, tried(scene), scene->now);
    int lines = canvas_count_lines(last_words(&at), words.width, canvas_charset(canvas));
    bool whole = SUMMARY_LINES + lines <= area.height;
    lines = whole ? lines : area.height > SUMMARY_LINES;
    int plot = area.height - SUMMARY_LINES - lines;
    plot = plot > LEAST_PLOT ? plot : 0;
    draw_summary(&at, canvas, words);
    if (plot)
        draw_curve(scene, &at, canvas,
                   (struct rect){area.x, area.y + SUMMARY_LINES, area.width, plot});
    canvas_paragraph(canvas,
                     (struct rect){words.x, area.y + SUMMARY_LINES + plot, words.width, lines},
                     whole || !at.command.length ? last_words(&at) : "y copies the command",
                     whole && at.command.length ? ROLE_COMMAND : ROLE_MUTED);
    what_if_free(&at);
}

static int height_of_what_if(const struct scene *scene, int width)
{
    enum { USUAL_COMMAND = 200 };
    return lacks_what_if(scene) ? 2 : SUMMARY_LINES + BEST_PLOT + 1 + USUAL_COMMAND / MAX(width, 1);
}

static void caption_what_if(const struct scene *scene, struct text *out)
{
    if (!lacks_what_if(scene))
        text_add(out, "+ and - move the RU/s");
}

static void select_what_if(const struct scene *scene, struct selection *out)
{
    if (lacks_what_if(scene))
        return;
    struct what_if at = what_if_at(scene->judgement, tried(scene), scene->now);
    text_add(&out->text, at.command.bytes);
    text_printf(&out->what, "the command for %s RU/s", format_count(at.throughput).text);
    what_if_free(&at);
}

const struct pane what_if_pane = {"What if",
                                  caption_what_if,
                                  .draw = draw_what_if,
                                  .height = height_of_what_if,
                                  .is_moot = lacks_what_if,
                                  .select = select_what_if,
                                  .holds_commands = true};
