#include "ui/widgets/chart.h"

#include "diagnose/signs.h"
#include "ui/widgets/axis.h"

#include <math.h>
#include <string.h>

enum { SCALE_WIDTH = 5, ROWS_PER_LABEL = 4, WIDE_BAR = 4 };
/* A line that is this many times the highest value would flatten the rest, and is left out. */
#define DISTANT_LINE 2.5
/* Columns to a point. */
#define ROOM_FOR_GAPS 1.35

void chart_init(struct chart *chart, const struct series_set *set, struct span window)
{
    int first = MAX(MAX(series_index(set, window.start), set->points - CHART_POINTS), 0);
    chart->grain = set->grain;
    chart->start = set->start + first * set->grain;
    chart->count = set->points - first;
    /* Minutes that are late are drawn as filling, and not as zero. */
    chart->finished =
        series_index(set, set->grain == MINUTE ? MIN(set->finished, window.end) : set->finished) -
        first;
    chart->alarm = 1;
    chart->format = format_compact;
    chart->painter = (struct column_painter){0};
    chart_set_line(chart, NAN);
}

void chart_set_line(struct chart *chart, double line)
{
    for (int i = 0; i < chart->count; i++)
        chart->lines[i] = line;
}

void chart_of_ratio(struct chart *chart, struct slice requests, const struct judgement *judgement)
{
    struct timeline timeline = timeline_of(requests);
    chart_init(chart, requests.set, judgement->whole->when.window);
    for (int i = 0; i < chart->count; i++)
        chart->values[i] = tally_ratio(timeline.points[timeline.count - chart->count + i]);
    chart_set_line(chart, judgement->whole->thresholds->healthy_ratio);
    timeline_free(&timeline);
    chart->format = format_percent;
}

void chart_of_errors(struct chart *chart, struct slice requests, const struct facts *facts)
{
    struct timeline timeline = timeline_of(requests);
    unsigned failures = signs_error_outcomes(facts);
    chart_init(chart, requests.set, facts->when.window);
    for (int i = 0; i < chart->count; i++) {
        struct span span = {chart->start + i * chart->grain, chart->start + (i + 1) * chart->grain};
        struct tally point = timeline_at(&timeline, span.start);
        chart->values[i] =
            tally_share(point, or_zero(slice_sum(requests, (struct match){failures}, span)));
    }
    chart_set_line(chart, facts->thresholds->error_share);
    chart->format = format_percent;
    timeline_free(&timeline);
}

struct span chart_span(const struct chart *chart)
{
    return (struct span){chart->start, chart->start + chart->count * chart->grain};
}

struct rect chart_plot(struct rect area)
{
    return (struct rect){area.x + SCALE_WIDTH + 1, area.y, area.width - SCALE_WIDTH - 2,
                         area.height - (area.height > 2)};
}

struct sample chart_sample(const struct chart *chart, int x, int width)
{
    int first = x * chart->count / width,
        end = MIN(MAX((x + 1) * chart->count / width, first + 1), chart->count);
    struct sample sample = {
        NAN,
        first < chart->count ? chart->lines[first] : NAN,
        first >= chart->finished,
        {chart->start + first * chart->grain, chart->start + end * chart->grain}};
    for (int i = first; i < (sample.filling ? end : MIN(end, chart->finished)); i++) {
        if (isnan(chart->values[i]) || known_at_least(sample.value, chart->values[i]))
            continue;
        sample.value = chart->values[i];
        sample.point = i;
    }
    return sample;
}

/* A round number that holds every finished value, and the line. */
static double top_of(const struct chart *chart)
{
    static const double steps[] = {1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10};
    double highest = NAN, tallest = NAN;
    for (int i = 0; i < chart->count; i++)
        tallest = fmax(tallest, chart->values[i]);
    for (int i = 0; i < chart->count; i++) {
        /* A low threshold stays clear of the top. */
        double line =
            chart->lines[i] * (chart->format == format_percent && chart->lines[i] < 0.5 ? 2 : 1);
        bool distant = chart->format != format_percent && line > DISTANT_LINE * tallest;
        highest = fmax(highest, distant ? tallest : fmax(line, tallest));
    }
    if (!is_positive(highest))
        return 1;
    double scale = pow(10, floor(log10(highest)));
    size_t step = 0;
    while (step + 1 < COUNT_OF(steps) && steps[step] * scale < highest * 0.999)
        step++;
    return steps[step] * scale;
}

/* Bars stand apart where that costs few of the points. Narrow ones are all of one width, or they
 * would look ragged; wide ones are one to a point. */
struct bars {
    int count, span, gap; /* so many over so many columns */
};

static struct bars bars_of(const struct chart *chart, struct rect area)
{
    if (area.height == 1 || !chart->count || area.width < ROOM_FOR_GAPS * chart->count)
        return (struct bars){area.width, area.width, 0};
    int pitch = MAX(area.width / chart->count, 2), count = (area.width + 1) / pitch;
    if (pitch >= WIDE_BAR)
        return (struct bars){chart->count, area.width, 1};
    return (struct bars){count, count * pitch, 1};
}

static void draw_plain_bar(const struct chart *chart, struct sample sample, double top, bool alone,
                           struct canvas *canvas, struct rect bar)
{
    bool alarming = sample.value > chart->alarm * sample.line;
    /* A value that is held at its limit has no excess to colour. */
    double calm = !alarming ? INFINITY : sample.value > sample.line ? sample.line / top : 0;
    canvas_meter(canvas, bar, (struct meter){sample.value / top, calm, .striped = !alone});
}

static void draw_values(const struct chart *chart, double top, struct canvas *canvas,
                        struct rect area)
{
    struct bars bars = bars_of(chart, area);
    for (int i = 0; i < bars.count; i++) {
        struct sample sample = chart_sample(chart, i, bars.count);
        int x = i * bars.span / bars.count, next = (i + 1) * bars.span / bars.count;
        struct rect bar = {area.x + x, area.y, next - x - bars.gap, area.height},
                    base = {bar.x, area.y + area.height - 1, bar.width, 1};
        if (sample.filling) {
            int rows = sample.value > 0 && area.height > 1
                           ? (int)round(fmin(sample.value / top, 1) * area.height)
                           : 0;
            canvas_fill(canvas, base, sample.value > chart->alarm * sample.line ? L'░' : L'·',
                        ROLE_FILLING);
            canvas_fill(canvas, (struct rect){bar.x, area.y + area.height - rows, bar.width, rows},
                        L'░', ROLE_FILLING);
        } else if (isnan(sample.value)) {
            canvas_fill(canvas, base, L'×', ROLE_MUTED);
        } else if (sample.value > 0 && chart->painter.paint) {
            chart->painter.paint(chart->painter.context, sample, top, canvas, bar);
        } else if (sample.value > 0) {
            draw_plain_bar(chart, sample, top, bars.gap, canvas, bar);
        } else {
            canvas_fill(canvas, base, L'_', ROLE_BORDER);
        }
    }
}

void chart_draw_spark(const struct chart *chart, struct canvas *canvas, struct rect area)
{
    /* One scale for every row, or 2% and 60% would look alike. */
    draw_values(chart, fmax(top_of(chart), 0.3), canvas, area);
}

static void draw_scale_label(const struct chart *chart, double value, struct canvas *canvas,
                             struct rect area, int row, enum role role)
{
    struct phrase label = chart->format(value);
    char *needless = strstr(label.text, ".0");
    if (needless)
        memmove(needless, needless + 2, strlen(needless + 2) + 1);
    canvas_fill(canvas, (struct rect){area.x, area.y + row, SCALE_WIDTH, 1}, L' ', ROLE_TEXT);
    canvas_text_right(canvas, area.x, area.y + row, SCALE_WIDTH, label.text, role);
    canvas_put(canvas, area.x + SCALE_WIDTH, area.y + row, L'┤', ROLE_BORDER);
}

/* Well off the plot for no value. */
static int row_of(double value, double top, int height)
{
    return is_positive(value) && value <= top
               ? CLAMP(height - (int)ceil(value / top * height), 0, height - 1)
               : -2;
}

/* Across the minutes that should have finished, and have not. */
static void label_lateness(const struct scene *scene, const struct chart *chart,
                           struct canvas *canvas, struct rect plot)
{
    if (!scene->judgement || chart->grain != MINUTE || !chart->count ||
        scene->judgement->whole->when.arrival == ARRIVAL_ON_TIME)
        return;
    int x = (MAX(chart->finished, 0) * plot.width + chart->count - 1) / chart->count;
    if (plot.width - x > (int)strlen("late"))
        canvas_text(canvas, plot.x + (x + plot.width) / 2 - 2, plot.y + (plot.height - 1) / 2,
                    plot.width - x, "late", ROLE_WARNING);
}

double chart_draw_scale(const struct chart *chart, struct canvas *canvas, struct rect area)
{
    struct rect plot = chart_plot(area);
    double top = top_of(chart), line = chart->count ? chart->lines[chart->count - 1] : NAN;
    int line_row = row_of(line, top, plot.height);
    canvas_fill(canvas, (struct rect){plot.x - 1, plot.y, 1, plot.height}, L'│', ROLE_BORDER);
    if (plot.height > 1)
        draw_scale_label(chart, 0, canvas, area, plot.height - 1, ROLE_MUTED);
    if (plot.height >= 2 * ROWS_PER_LABEL && abs(plot.height / 2 - line_row) > 1)
        draw_scale_label(chart, top / 2, canvas, area, plot.height / 2, ROLE_MUTED);
    draw_scale_label(chart, top, canvas, area, 0, ROLE_MUTED);
    if (line_row >= 0)
        draw_scale_label(chart, line, canvas, area, line_row, ROLE_THRESHOLD);
    return top;
}

void chart_draw_line(const struct chart *chart, double top, struct canvas *canvas, struct rect plot)
{
    for (int x = 0; x < plot.width; x++) {
        int row = row_of(chart_sample(chart, x, plot.width).line, top, plot.height);
        const struct cell *cell = canvas_cell(canvas, plot.x + x, plot.y + row);
        if (row < 0 || !cell)
            continue;
        if (cell->character == L' ' || cell->role == ROLE_BORDER)
            canvas_put(canvas, plot.x + x, plot.y + row, L'┄', ROLE_THRESHOLD);
    }
}

void chart_draw(const struct scene *scene, const struct chart *chart, struct canvas *canvas,
                struct rect area)
{
    struct rect plot = chart_plot(area);
    if (plot.width < 1)
        return;
    double top = chart_draw_scale(chart, canvas, area);
    draw_values(chart, top, canvas, plot);
    chart_draw_line(chart, top, canvas, plot);
    label_lateness(scene, chart, canvas, plot);
    axis_mark_plot(scene, chart_span(chart), canvas, plot);
    if (plot.height < area.height)
        axis_draw(scene, chart_span(chart), canvas,
                  (struct rect){plot.x, plot.y + plot.height, plot.width, 1});
}
