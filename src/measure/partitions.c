#include "measure/partitions.h"

#include "measure/budgets.h"
#include "measure/heat.h"
#include "measure/lookup.h"
#include "measure/splits.h"

#include <stdlib.h>
#include <string.h>

static struct partition named(const struct facts *worst, const struct series *series)
{
    return (struct partition){.id = series->labels[LABEL_PARTITION],
                              .region = series->labels[LABEL_REGION],
                              .heat = NAN,
                              .peak_percent = NAN,
                              .budget = NAN,
                              .in_worst_region =
                                  same_region(series->labels[LABEL_REGION], worst->subject.region)};
}

static void count_minutes(struct partition *partition, const struct facts *facts,
                          const struct series_set *set)
{
    struct span window = facts->when.window;
    for (time_t minute = MAX(window.start, set->start); minute < MIN(window.end, set->finished);
         minute += set->grain) {
        double heat = or_zero(series_at(set, partition->series, minute) / 100);
        partition->mean += heat * (double)set->grain / (double)(window.end - window.start);
        partition->minutes_full += heat >= facts->thresholds->full;
    }
}

/* The partitions are still in the order of `minutes`. */
static void add_window(partition_list *partitions, const struct facts *worst, struct slice minutes,
                       struct slice window)
{
    FOR_EACH (series, window) {
        const struct series *twin = slice_find(minutes, series);
        struct partition *partition =
            twin ? &partitions->items[twin - minutes.items] : ARRAY_ADD(*partitions);
        if (!twin) {
            *partition = named(worst, series);
            partition->retired = minutes.set->start;
        }
        partition->window_series = series;
        partition->peak_percent =
            slice_max(slice_one(window, series), (struct match){0}, worst->when.window);
    }
}

/* Ids are numbers of any length. */
static int compare_ids(const char *a, const char *b)
{
    int order = COMPARE(strlen(a), strlen(b));
    return order ? order : strcmp(a, b);
}

static int hottest_first(const void *left, const void *right)
{
    const struct partition *a = left, *b = right;
    int order = COMPARE(a->retired != 0, b->retired != 0);
    if (!order)
        order = COMPARE(fmax(b->heat, -1), fmax(a->heat, -1));
    if (!order)
        order = COMPARE(b->in_worst_region, a->in_worst_region);
    if (!order)
        order = COMPARE(b->mean, a->mean);
    if (!order)
        order = compare_ids(a->id, b->id);
    return order ? order : strcmp(a->region, b->region);
}

partition_list partitions_measure(const struct facts *worst)
{
    partition_list partitions = {0};
    struct facts everywhere = facts_in_region(worst, NULL);
    struct slice minutes = lookup_slice(&everywhere, TOPIC_HEAT);
    if (!minutes.count)
        return partitions;
    struct timeline requests = traffic_timeline(worst);
    struct points points = heat_points(worst, &requests, minutes);
    /* Where the heat moves, no partition is typically hot, so the newest minute is shown. */
    if (worst->heat.moves)
        points.count = MIN(points.count, 1);
    struct lifetime *lifetimes = splits_find(&everywhere, minutes);
    struct budgets budgets = budgets_of(worst, worst->heat.active);
    for (size_t i = 0; i < minutes.count; i++) {
        struct partition *partition = ARRAY_ADD(partitions);
        *partition = named(worst, &minutes.items[i]);
        partition->series = &minutes.items[i];
        partition->heat = heat_typical(minutes.set, partition->series, points);
        partition->born = lifetimes[i].born;
        partition->retired = lifetimes[i].retired;
        if (!partition->retired)
            partition->budget = budgets_for(&budgets, partition->series);
        count_minutes(partition, worst, minutes.set);
    }
    add_window(&partitions, worst, minutes, lookup_window(&everywhere, TOPIC_HEAT));
    ARRAY_SORT(partitions, hottest_first);
    timeline_free(&requests);
    free(lifetimes);
    return partitions;
}
