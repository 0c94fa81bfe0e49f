/* Every partition's heat over time. When they outnumber the rows, the cooler ones share them. */
#include "ui/panes/partitions.h"
#include "ui/widgets/axis.h"
#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/table.h"

#include <math.h>

enum { TALLEST_ROW = 3 };

/* Which of the pane's rows go on each of its lines. */
struct bins {
    int rows, lines;
    int single; /* the first so many have a line each */
};

static struct bins bins_for(const struct pane_state *state, int lines)
{
    struct bins bins = {state->length, MIN(lines, state->length), 0};
    if (bins.rows <= lines)
        return (struct bins){bins.rows, bins.lines, bins.rows};
    while (bins.single < lines / 2 &&
           ((const struct partition *)state->rows.items[bins.single])->minutes_full)
        bins.single++;
    return bins;
}

static int first_on(struct bins bins, int line)
{
    return line <= bins.single ? line
                               : bins.single + (line - bins.single) * (bins.rows - bins.single) /
                                                   (bins.lines - bins.single);
}

/* The highest heat of each line at each point, which is kept until the rows change. */
struct peaks {
    int lines;
    double values[][CHART_POINTS];
};

static const struct peaks *peaks_of(const struct scene *scene, struct pane_state *state,
                                    struct bins bins, struct chart *chart)
{
    struct peaks *peaks = pane_drawing(scene, PANE_HEAT_MAP);
    if (peaks && peaks->lines == bins.lines)
        return peaks;
    peaks = pane_keep_drawing(scene, PANE_HEAT_MAP,
                              sizeof *peaks + (size_t)bins.lines * sizeof *peaks->values);
    peaks->lines = bins.lines;
    const struct series_set *set = lookup_window(scene->judgement->whole, TOPIC_HEAT).set;
    for (int line = 0; line < bins.lines; line++)
        partitions_chart_hottest(peaks->values[line], chart, set,
                                 &state->rows.items[first_on(bins, line)],
                                 first_on(bins, line + 1) - first_on(bins, line));
    return peaks;
}

/* Without shades of colour, the texture says it. */
static void paint_heat(const struct scene *scene, double heat, struct canvas *canvas,
                       struct rect area)
{
    enum role role = scene_heat_role(scene, heat);
    if (!canvas->shaded) {
        canvas_fill(canvas, area, L"░▒▓█"[role - ROLE_HEAT_COOL], role);
        return;
    }
    role = scene_heat_shade(scene, heat);
    canvas_fill(canvas, area, L'█', role);
    canvas_fill(canvas, (struct rect){area.x, area.y, area.width, 1}, L'▇', role);
}

static void draw_strip(const struct scene *scene, const struct chart *chart, time_t split,
                       struct canvas *canvas, struct rect area)
{
    for (int x = 0; x < area.width; x++) {
        struct sample sample = chart_sample(chart, x, area.width);
        struct rect column = {area.x + x, area.y, 1, area.height};
        if (split >= sample.span.start && split < sample.span.end) {
            canvas_fill(canvas, column, L'◆', ROLE_NOTE);
            split = 0;
        } else if (sample.filling) {
            canvas_fill(canvas, column, L'·', ROLE_FILLING);
        } else if (is_positive(sample.value)) {
            paint_heat(scene, sample.value, canvas, column);
        }
    }
}

static void draw_name(const struct pane_state *state, int first, int end, struct canvas *canvas,
                      struct rect line)
{
    bool selected = state->active && state->cursor >= first && state->cursor < end;
    struct text name = {0};
    for (int i = first; i < end && (int)name.length < line.width; i++)
        text_join(&name, ",", ((const struct partition *)state->rows.items[i])->id);
    if (end - first > 1 && (int)name.length >= line.width) {
        text_clear(&name);
        text_printf(&name, "x%s",
                    (end - first < 10 ? format_count : format_compact)(end - first).text);
    }
    enum role role = selected ? ROLE_SELECTION : end - first > 1 ? ROLE_MUTED : ROLE_TEXT;
    canvas_fill(canvas, line, L' ', role);
    if (selected)
        canvas_put(canvas, line.x, line.y, L'▶', role);
    canvas_text_right(canvas, line.x, line.y, line.width, text_string(&name), role);
    text_free(&name);
}

static void draw_legend(const struct scene *scene, struct canvas *canvas, struct rect line)
{
    enum { SWATCHES = 11, ENDS = 11 };
    double full = scene->judgement->whole->thresholds->full;
    if (line.width < SWATCHES + ENDS)
        return;
    char *last = xformat(" %s+ ", format_percent(full).text);
    int x = line.x + canvas_text(canvas, line.x, line.y, line.width, " 0% ", ROLE_MUTED);
    for (int i = 0; i < SWATCHES; i++, x++) {
        double heat = i + 1 < SWATCHES ? full * i / (SWATCHES - 1) : full;
        if (canvas->shaded)
            canvas_put(canvas, x, line.y, L'■', scene_heat_shade(scene, heat));
        else
            paint_heat(scene, heat, canvas, (struct rect){x, line.y, 1, 1});
    }
    canvas_text(canvas, x, line.y, line.x + line.width - x, last, ROLE_MUTED);
    free(last);
}

static void draw_map(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    struct pane_state *state = rows_current(scene, PANE_HEAT_MAP);
    struct rect plot = chart_plot(area);
    struct chart chart;
    if (!state->length || plot.width < 1 || !partitions_chart(&chart, scene, NULL)) {
        table_draw(scene, PANE_HEAT_MAP, state->active, canvas, area);
        return;
    }
    struct bins bins = bins_for(state, plot.height);
    const struct peaks *peaks = peaks_of(scene, state, bins, &chart);
    int height = CLAMP(plot.height / bins.lines, 1, TALLEST_ROW);
    state->top = 0;
    state->page = MAX(bins.rows / bins.lines, bins.lines);
    state->rows_area = plot;
    state->row_height = bins.single == bins.rows ? height : 0;
    for (int line = 0; line < bins.lines; line++) {
        int first = first_on(bins, line), end = first_on(bins, line + 1),
            y = plot.y + line * height;
        const struct partition *partition = state->rows.items[first];
        for (int i = 0; i < chart.count; i++)
            chart.values[i] = peaks->values[line][i];
        draw_name(state, first, end, canvas, (struct rect){area.x, y, plot.x - area.x - 1, 1});
        draw_strip(scene, &chart, end - first > 1 ? 0 : MAX(partition->born, partition->retired),
                   canvas, (struct rect){plot.x, y, plot.width, height});
    }
    if (plot.height < area.height)
        axis_draw(scene, chart_span(&chart), canvas,
                  (struct rect){plot.x, plot.y + bins.lines * height, plot.width, 1});
    draw_legend(scene, canvas, state->legend);
}

static void caption_map(const struct scene *scene, struct text *out)
{
    const struct pane_state *state = &scene->view->panes[PANE_HEAT_MAP];
    const struct partition *selected = table_selected(scene, PANE_HEAT_MAP);
    if (selected && !state->row_height && state->active)
        text_printf(out, "range %s", selected->id);
    else if (selected && !state->row_height)
        text_printf(out, "all %s; xN is the hottest of N", format_count(state->length).text);
    else if (scene->judgement->worst->heat.split_at)
        text_printf(out, "split at %s",
                    format_clock(scene->judgement->worst->heat.split_at, scene->zone).text);
    else
        partitions_add_region(scene, out);
}

const struct pane heat_map_pane = {"Heat map",
                                   caption_map,
                                   NULL,
                                   TOPIC_HEAT,
                                   &partitions_table,
                                   .draw = draw_map,
                                   .is_moot = partitions_are_unknown};
