/* Heat bars, and one partition's heat over time. */
#include "ui/panes/partitions.h"

#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"

#include <math.h>

static const char *shown_region(const struct scene *scene)
{
    const partition_list *all = &scene->judgement->partitions;
    for (size_t i = 0; scene->view->region && i < all->count; i++)
        if (same_region(all->items[i].region, scene->view->region))
            return all->items[i].region;
    return scene->judgement->worst->subject.region;
}

static row_list list_partitions(const struct scene *scene)
{
    row_list rows = {0};
    const char *region = shown_region(scene);
    FOR_EACH (partition, scene->judgement->partitions)
        if (same_text(partition->region, region) || same_region(partition->region, region))
            *ARRAY_ADD(rows) = partition;
    return rows;
}

static const struct partition *partitions_named(const struct scene *scene, const char *id)
{
    const char *region = shown_region(scene);
    FOR_EACH (partition, scene->judgement->partitions)
        if (same_text(partition->id, id) && same_region(partition->region, region))
            return partition;
    return NULL;
}

static bool open_partition(const struct scene *scene, const void *row)
{
    string_set(&scene->view->partition, ((const struct partition *)row)->id);
    return true;
}

static void name_partition(const void *row, struct text *out)
{
    text_add(out, ((const struct partition *)row)->id);
}

/* Its own 429 ratio, where the logs name it. Once the region is calm, they tell of the past. */
static double refused_on(const struct scene *scene, const struct partition *partition)
{
    const struct pool_place *place =
        demand_place(&scene->judgement->demand, partition->region, partition->id);
    return place && scene_region(scene)->traffic.refusing ? place->refused_share : NAN;
}

enum { RANGE, PICTURE, HEAT, REFUSED, MINUTES_FULL };

static void describe_partition(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct partition *partition = row;
    bool full = !partition->retired && partition->heat >= scene->judgement->whole->thresholds->full;
    text_add(&entries[RANGE].text, partition->id);
    if (partition->retired) {
        entries[RANGE].role = entries[HEAT].role = ROLE_MUTED;
        entry_set(&entries[HEAT], (struct phrase){"split"}, NAN);
    } else {
        if (full)
            entries[HEAT].role = ROLE_CRITICAL;
        entry_set(&entries[HEAT], format_percent(partition->heat), partition->heat);
    }
    double refused = refused_on(scene, partition);
    if (refused > scene->judgement->whole->thresholds->healthy_ratio)
        entries[REFUSED].role = ROLE_CRITICAL;
    entry_set(&entries[REFUSED], format_percent(refused), refused);
    /* It was full earlier in the window, and is not now. */
    if (!full)
        entries[MINUTES_FULL].role = ROLE_MUTED;
    entry_set(&entries[MINUTES_FULL], (struct phrase){"-"}, partition->minutes_full);
    if (!partition->minutes_full)
        return;
    text_clear(&entries[MINUTES_FULL].text);
    text_printf(&entries[MINUTES_FULL].text, partition->minutes_full < 100 ? "%d min" : "%dm",
                partition->minutes_full);
}

#define FIRST_BRIGHT ((enum role)(ROLE_HEAT_SHADE + 2))

static void paint_bar(const struct scene *scene, const void *row, struct canvas *canvas,
                      struct rect area)
{
    const struct partition *partition = row;
    if (partition->retired)
        return;
    int length =
        partition->heat > 0 ? MAX((int)round(fmin(partition->heat, 1) * area.width), 1) : 0;
    enum role role = scene_heat_role(scene, partition->heat);
    for (int x = 0; x < area.width; x++) {
        /* A full bar is of one hue from end to end, so that it stands out from the warm ones. */
        enum role shade = role == ROLE_HEAT_FULL
                              ? role
                              : MAX(scene_heat_shade(scene, (double)x / area.width), FIRST_BRIGHT);
        if (x < length)
            canvas_put(canvas, area.x + x, area.y, L'■', canvas->shaded ? shade : role);
        else
            canvas_put(canvas, area.x + x, area.y, L'·', ROLE_BORDER);
    }
}

static void excuse_partitions(const struct scene *scene, struct text *reason, struct text *command)
{
    (void)command;
    missing_explain(scene, TOPIC_HEAT, reason);
}

void partitions_add_region(const struct scene *scene, struct text *out)
{
    if (scene->judgement->whole->pool.kind == POOL_SHARED)
        text_add(out, "shared");
    if (shown_region(scene))
        text_join(out, ", ", shown_region(scene));
}

/* Stands for all the partitions that are scrolled out of sight. */
static void summarise(const struct scene *scene, struct text *out)
{
    const struct heat *heat = &scene_region(scene)->heat;
    if (!heat->known || !same_region(shown_region(scene), heat->region))
        return;
    text_printf(out, "%s of %s full", format_count(heat->full).text,
                format_count(heat->active).text);
    if (heat->full < heat->active)
        text_printf(out, ", %s near %s", heat->full ? "rest" : "most",
                    format_percent(heat->others).text);
}

bool partitions_are_unknown(const struct scene *scene)
{
    const struct facts *whole = scene->judgement->whole;
    return !scene->judgement->partitions.count &&
           (whole->subject.kind != SUBJECT_CONTAINER || whole->pool.kind == POOL_SERVERLESS ||
            lookup_feed(whole, TOPIC_HEAT));
}

const struct table partitions_table = {
    .columns = {[RANGE] = {"RANGE", COLUMN_WORD, 5, 0},
                [PICTURE] = {"BUSIEST SECOND", COLUMN_PICTURE, 4, 0},
                [HEAT] = {"NOW", COLUMN_NUMBER, 5, 0},
                [REFUSED] = {"429%", COLUMN_NUMBER, 5, 42},
                [MINUTES_FULL] = {"FULL", COLUMN_NUMBER, 6, 34}},
    .opens = SCREEN_PARTITION,
    .open = open_partition,
    .noun = "range",
    .list = list_partitions,
    .name = name_partition,
    .describe = describe_partition,
    .paint = paint_bar,
    .excuse = excuse_partitions,
};

const struct pane partitions_pane = {
    "Partitions", partitions_add_region,      summarise,
    TOPIC_HEAT,   .table = &partitions_table, .is_moot = partitions_are_unknown};

void partitions_chart_hottest(double *values, const struct chart *chart,
                              const struct series_set *heat, const void *const *partitions,
                              int count)
{
    int first = series_index(heat, chart->start), points = chart->count;
    for (int i = 0; i < points; i++)
        values[i] = -1;
    for (const void *const *row = partitions; row < partitions + count; row++) {
        const struct partition *partition = *row;
        const struct series *series =
            heat->grain == MINUTE ? partition->series : partition->window_series;
        const double *percents = series ? &series->values[first] : NULL;
        /* A missing point is never the greater. */
        for (int i = 0; percents && i < points; i++)
            values[i] = MAX(percents[i], values[i]);
    }
    for (int i = 0; i < points; i++)
        values[i] = values[i] < 0 ? NAN : values[i] / 100;
}

bool partitions_chart(struct chart *chart, const struct scene *scene,
                      const struct partition *partition)
{
    struct slice heat = lookup_window(scene->judgement->whole, TOPIC_HEAT);
    if (!heat.set)
        return false;
    chart_init(chart, heat.set, scene->judgement->whole->when.window);
    partitions_chart_hottest(chart->values, chart, heat.set, &(const void *){partition},
                             partition != NULL);
    chart_set_line(chart, 1);
    chart->alarm = scene->judgement->whole->thresholds->full - 1e-9;
    chart->format = format_percent;
    return true;
}

static void draw_partition_heat(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    struct chart chart;
    const struct partition *partition =
        scene->judgement ? partitions_named(scene, scene->view->partition) : NULL;
    if (partition && partitions_chart(&chart, scene, partition))
        chart_draw(scene, &chart, canvas, area);
    else
        missing_draw(scene, TOPIC_HEAT, canvas, area);
}

const struct pane partition_heat_pane = {"Busiest second", partitions_add_region, NULL, TOPIC_HEAT,
                                         .draw = draw_partition_heat};

static void add_demand(const struct scene *scene, const struct partition *partition,
                       struct page *page)
{
    struct range asked = demand_asked(&scene->judgement->demand, partition->region, partition->id);
    if (!isnan(refused_on(scene, partition)))
        page_add_fact(page, "Refused", "%s of its attempts",
                      format_percent(refused_on(scene, partition)).text);
    if (is_positive(asked.high))
        page_add_fact(page, "Asked for", "%s RU/s, without retries", range_count(asked).text);
}

static void compose_partition(const struct scene *scene, struct page *page)
{
    if (missing_compose(scene, page))
        return;
    const struct partition *partition = partitions_named(scene, scene->view->partition);
    if (!partition) {
        page_add(page, NULL, 0, "Azure reports no heat for this range here.", ROLE_MUTED);
    } else if (partition->retired) {
        page_add_fact(page, "Split", "at %s", format_clock(partition->retired, scene->zone).text);
    } else {
        page_add_fact(page, "Heat", "%s of its %s RU/s; full for %d min",
                      format_percent(partition->heat).text, format_count(partition->budget).text,
                      partition->minutes_full)
            ->role =
            scene_heat_role(scene, partition->heat) == ROLE_HEAT_FULL ? ROLE_CRITICAL : ROLE_TEXT;
        add_demand(scene, partition, page);
    }
}

const struct pane partition_pane = {"Range", partitions_add_region, NULL, TOPIC_HEAT,
                                    .compose = compose_partition};
