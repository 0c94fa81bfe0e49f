/* The window as days by hours, with the listed episodes on it. */
#include "ui/reviewing.h"
#include "ui/widgets/table.h"

#include <stdio.h>

enum { DAY_HOURS = 24, AXIS_WIDTH = 4, WIDEST_DAY = 9, DATE_WIDTH = 8 };

/* An episode this much slighter than the worst is drawn a grade lower. */
#define SLIGHTER 5.0

struct hour {
    bool read, selected;
    double harm;
};

struct day {
    time_t first; /* of its hours that are in the window */
    struct hour hours[DAY_HOURS];
};

struct calendar {
    ARRAY(struct day) days;
    int selected_day; /* or the last */
    double most_harm;
};

static struct hour hour_at(const struct scene *scene, time_t start)
{
    const struct past_episode *selected = table_selected(scene, PANE_EPISODES);
    struct hour hour = {0};
    FOR_EACH (account, scene->view->review.latest.review->accounts) {
        const struct timeline *hours = &(*account)->hours;
        int index = timeline_index(hours, start);
        hour.read = hour.read ||
                    (index >= 0 && index < hours->count && !isnan(hours->points[index].requests));
    }
    FOR_EACH (row, scene->view->panes[PANE_EPISODES].rows) {
        const struct past_episode *past = *row;
        struct span span = past->episode.run.span;
        time_t shared = MIN(span.end, start + HOUR) - MAX(span.start, start);
        if (shared <= 0)
            continue;
        hour.harm += (past->episode.run.refused + past->errors) * (double)shared /
                     (double)(span.end - span.start);
        hour.selected = hour.selected || (past == selected && span.start >= start);
    }
    return hour;
}

static void merge(struct hour *into, struct hour other)
{
    into->read = into->read || other.read;
    into->selected = into->selected || other.selected;
    into->harm = fmax(into->harm, other.harm);
}

static struct calendar calendar_of(const struct scene *scene)
{
    struct span window = scene->view->review.latest.review->window;
    struct calendar calendar = {.selected_day = -1};
    int before = 0;
    for (time_t when = round_down(window.start, HOUR); when < window.end; when += HOUR) {
        int of_day = zone_fields(when, scene->zone).tm_hour;
        if (!calendar.days.count || of_day < before)
            ARRAY_ADD(calendar.days)->first = when;
        before = of_day;
        struct hour hour = hour_at(scene, when);
        merge(&calendar.days.items[calendar.days.count - 1].hours[of_day], hour);
        calendar.most_harm = fmax(calendar.most_harm, hour.harm);
        if (hour.selected)
            calendar.selected_day = (int)calendar.days.count - 1;
    }
    if (calendar.selected_day < 0)
        calendar.selected_day = (int)calendar.days.count - 1;
    return calendar;
}

static struct hour hours_of(const struct day *day, int first, int count)
{
    struct hour all = {0};
    for (int i = first; i < first + count; i++)
        merge(&all, day->hours[i]);
    return all;
}

/* Both the block and the colour tell how bad it was, for terminals that have only one of them. */
static const struct grade {
    wchar_t block;
    enum role role;
    const char *name;
} grades[] = {{L'█', ROLE_HEAT_FULL, " worst "},
              {L'▆', ROLE_HEAT_WARM, " less "},
              {L'▄', ROLE_HEAT_WARM, " slight "}};

static void draw_legend(struct canvas *canvas, struct rect line)
{
    int x = line.x, end = line.x + line.width;
    x += canvas_text(canvas, x, line.y, end - x, " ", ROLE_MUTED);
    for (const struct grade *grade = grades; grade < grades + COUNT_OF(grades) && x < end;
         grade++) {
        canvas_put(canvas, x++, line.y, grade->block, grade->role);
        x += canvas_text(canvas, x, line.y, end - x, grade->name, ROLE_MUTED);
    }
}

static void draw_cell(struct canvas *canvas, const struct calendar *calendar, struct hour hours,
                      struct rect cell)
{
    if (is_positive(hours.harm)) {
        size_t grade = MIN((size_t)(log(calendar->most_harm / hours.harm) / log(SLIGHTER)),
                           COUNT_OF(grades) - 1);
        canvas_fill(canvas, cell, hours.selected ? L'◆' : grades[grade].block,
                    hours.selected ? ROLE_SELECTION : grades[grade].role);
    } else if (hours.read) {
        canvas_put(canvas, cell.x, cell.y, L'·', ROLE_BORDER);
    }
}

/* Whole weeks apart, so that they mark one weekday. */
static void draw_dates(const struct scene *scene, const struct calendar *calendar, int first,
                       int width, struct canvas *canvas, struct rect line)
{
    int count = (int)calendar->days.count, step = count < 2 * DAYS_A_WEEK ? 1 : DAYS_A_WEEK;
    while (step * width < DATE_WIDTH)
        step *= 2;
    for (int day = first, x = 0; day < count && x + DATE_WIDTH <= line.width;
         day += step, x += step * width)
        canvas_text(canvas, line.x + x, line.y, DATE_WIDTH,
                    format_day(calendar->days.items[day].first, scene->zone).text, ROLE_MUTED);
}

static void draw_calendar(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    if (!scene->view->review.latest.review || area.height < 2 || area.width <= AXIS_WIDTH)
        return;
    struct calendar calendar = calendar_of(scene);
    int per_row = 1, count = (int)calendar.days.count, room = area.width - AXIS_WIDTH;
    while (DAY_HOURS % per_row || DAY_HOURS / per_row > area.height - 1)
        per_row++;
    int width = CLAMP(room / MAX(count, 1), 1, WIDEST_DAY), shown = MIN(count, room / width),
        first = CLAMP(calendar.selected_day - shown / 2, 0, count - shown),
        rows = DAY_HOURS / per_row;
    for (int row = 0; row < rows; row++) {
        char label[16];
        snprintf(label, sizeof label, "%02dh", row * per_row);
        canvas_text(canvas, area.x, area.y + row, AXIS_WIDTH, label, ROLE_MUTED);
        for (int i = 0; i < shown; i++)
            draw_cell(canvas, &calendar,
                      hours_of(&calendar.days.items[first + i], row * per_row, per_row),
                      (struct rect){area.x + AXIS_WIDTH + i * width, area.y + row,
                                    width - (width > 1), 1});
    }
    draw_dates(scene, &calendar, first, width, canvas,
               (struct rect){area.x + AXIS_WIDTH, area.y + rows, room, 1});
    draw_legend(canvas, scene->view->panes[PANE_CALENDAR].legend);
    free(calendar.days.items);
}

static int calendar_height(const struct scene *scene, int width)
{
    (void)scene;
    (void)width;
    return DAY_HOURS + 1;
}

const struct pane calendar_pane = {"Days by hours", .draw = draw_calendar,
                                   .height = calendar_height};
