#include "ui/widgets/axis.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS_PER_TIME = 9 };

/* The first column that shows the moment, or -1. */
static int column_of(struct span span, time_t when, int width)
{
    time_t length = span.end - span.start;
    if (when < span.start || when >= span.end)
        return -1;
    time_t first = ((when - span.start) * width + length - 1) / length,
           next = ((when + MINUTE - span.start) * width + length - 1) / length;
    /* Where minutes share a column, the next minute may begin in the same one. */
    return (int)MIN(MIN(first, next - 1), width - 1);
}

static bool is_blank(const struct canvas *canvas, int x, int y, int width)
{
    for (int i = 0; i < width; i++) {
        const struct cell *cell = canvas_cell(canvas, x + i, y);
        if (cell && cell->character != L' ' && cell->role != ROLE_THRESHOLD)
            return false;
    }
    return true;
}

/* On whichever side of column `x` is blank. False if neither is. */
static bool draw_beside(struct canvas *canvas, struct rect line, int x, const char *label,
                        enum role role)
{
    int width = safe_width(label, canvas_charset(canvas));
    const int starts[] = {x + 1, x - width};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (starts[i] < 0 || starts[i] + width > line.width ||
            !is_blank(canvas, line.x + starts[i], line.y, width))
            continue;
        canvas_text(canvas, line.x + starts[i], line.y, width, label, role);
        return true;
    }
    return false;
}

static struct phrase time_label(const struct scene *scene, struct span span, time_t when)
{
    struct phrase seconds;
    snprintf(seconds.text, sizeof seconds.text, ":%02d", (int)(when % MINUTE));
    if (when % MINUTE)
        return seconds;
    return (span.end - span.start > 2 * DAY ? format_day : format_clock)(when, scene->zone);
}

static void mark_time(const struct scene *scene, struct span span, time_t when, wchar_t mark,
                      enum role role, struct canvas *canvas, struct rect line)
{
    int x = column_of(span, when, line.width);
    if (x < 0 || !is_blank(canvas, line.x + x, line.y, 1))
        return;
    canvas_put(canvas, line.x + x, line.y, mark, role);
    draw_beside(canvas, line, x, format_clock(when, scene->zone).text, role);
}

void axis_draw(const struct scene *scene, struct span span, struct canvas *canvas, struct rect line)
{
    static const time_t steps[] = {5,          15,          30,          MINUTE,      2 * MINUTE,
                                   5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR,
                                   2 * HOUR,   3 * HOUR,    6 * HOUR,    12 * HOUR,   DAY,
                                   2 * DAY,    4 * DAY,     WEEK};
    time_t length = span.end - span.start;
    if (length <= 0 || line.width < 1)
        return;
    if (scene->judgement) {
        struct onset onset = judgement_incident(scene->judgement);
        if (!onset.earlier)
            mark_time(scene, span, onset.start, L'▲', ROLE_CRITICAL, canvas, line);
        FOR_EACH (event, scene->judgement->events)
            mark_time(scene, span, event->time, L'◆', ROLE_NOTE, canvas, line);
    }
    size_t step = 0;
    while (step + 1 < COUNT_OF(steps) &&
           (steps[step] * line.width < COLUMNS_PER_TIME * length ||
            (length > RECENT && steps[step] < MINUTE) || (length > 2 * DAY && steps[step] < DAY)))
        step++;
    for (time_t when = round_down(span.start + steps[step] - 1, steps[step]); when < span.end;
         when += steps[step]) {
        struct phrase label = time_label(scene, span, when);
        int x = column_of(span, when, line.width), width = (int)strlen(label.text), before = x > 0;
        if (x + width <= line.width &&
            is_blank(canvas, line.x + x - before, line.y, MIN(width + 1, line.width - x) + before))
            canvas_text(canvas, line.x + x, line.y, width, label.text, ROLE_MUTED);
    }
}

static char *label_of(const struct event *event)
{
    if (event->kind == EVENT_THROUGHPUT)
        return xformat(" %s to %s ", event->to > event->from ? "raised" : "cut",
                       format_compact(event->to).text);
    return xformat(" %s ", event->kind == EVENT_SPLIT ? "split" : "failover");
}

void axis_mark_plot(const struct scene *scene, struct span span, struct canvas *canvas,
                    struct rect plot)
{
    if (!scene->judgement)
        return;
    FOR_EACH (event, scene->judgement->events) {
        int x = column_of(span, event->time, plot.width);
        char *label = label_of(event);
        bool named = false;
        for (int y = plot.y; x >= 0 && y < plot.y + plot.height; y++) {
            if (is_blank(canvas, plot.x + x, y, 1))
                canvas_put(canvas, plot.x + x, y, L'┊', ROLE_NOTE);
            named = named || draw_beside(canvas, (struct rect){plot.x, y, plot.width, 1}, x, label,
                                         ROLE_NOTE);
        }
        free(label);
    }
}
