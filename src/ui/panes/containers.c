/* An account's containers: the list that leads everywhere else. */
#include "diagnose/signs.h"
#include "tell/names.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/table.h"

#include <math.h>

static void describe_refusals(struct entry *ratio, struct entry *rate, struct tally now,
                              enum severity severity)
{
    if (severity == SEVERITY_CRITICAL && now.refused > 0)
        ratio->role = severity_role(severity);
    entry_set(ratio, format_percent(tally_ratio(now)), tally_ratio(now));
    entry_set(rate, format_rate(now.refused / RECENT), now.refused);
}

static void paint_trend(const struct judgement *judgement, struct slice requests,
                        struct canvas *canvas, struct rect area)
{
    struct chart chart;
    if (!requests.set)
        return;
    if (judgement->verdict->rule->harm == HARM_ERRORS)
        chart_of_errors(&chart, requests, judgement->whole);
    else
        chart_of_ratio(&chart, requests, judgement);
    chart_draw_spark(&chart, canvas, area);
}

static const void *diagnosis_if_read(const struct scene *scene)
{
    return scene->diagnosis && diagnosis_requests(scene->diagnosis) ? scene->diagnosis : NULL;
}

static row_list list_containers(const struct scene *scene)
{
    row_list rows = {0};
    const struct judgement *metadata = &scene->diagnosis->metadata;
    bool metadata_first = diagnosis_worst(scene->diagnosis) == metadata, listed = false;
    FOR_EACH (judgement, scene->diagnosis->containers) {
        bool outranked =
            metadata->severity >= SEVERITY_WARNING && metadata->severity > judgement->severity;
        if (!listed && (metadata_first || outranked))
            *ARRAY_ADD(rows) = metadata;
        listed = listed || metadata_first || outranked;
        *ARRAY_ADD(rows) = judgement;
    }
    if (!listed)
        *ARRAY_ADD(rows) = metadata;
    return rows;
}

static void name_container(const void *row, struct text *out)
{
    names_add_subject(out, ((const struct judgement *)row)->subject);
}

static void identify_container(const void *row, struct text *out)
{
    view_add_identity(out, row);
}

enum { NAME, RATIO, RATE, ERRORS, LATENCY, REQUESTS, RU, LIMIT, PEAK, VERDICT, TREND };

static void describe_container(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct judgement *judgement = row;
    double errors =
        tally_share(judgement->whole->traffic.now,
                    judgement->whole->traffic.now.errors + judgement->whole->traffic.now.forbidden);
    names_add_subject(&entries[NAME].text, judgement->subject);
    describe_refusals(&entries[RATIO], &entries[RATE], judgement->whole->traffic.now,
                      judgement->severity);
    if (onset_lasts(&judgement->whole->error_onset))
        entries[ERRORS].role = ROLE_WARNING;
    if (signs_of_slowness(judgement->whole))
        entries[LATENCY].role = ROLE_WARNING;
    entry_set(&entries[ERRORS], format_percent(errors), errors);
    entry_set(&entries[LATENCY], format_compact(judgement->whole->traffic.latency_ms),
              judgement->whole->traffic.latency_ms);
    entry_set(&entries[REQUESTS], format_compact(judgement->whole->traffic.now.requests / RECENT),
              judgement->whole->traffic.now.requests);
    entry_set(&entries[RU], format_compact(judgement->whole->traffic.ru_per_second),
              judgement->whole->traffic.ru_per_second);
    entry_set(&entries[LIMIT], format_compact(judgement->whole->pool.limit),
              judgement->whole->pool.limit);
    text_add(&entries[LIMIT].text, judgement->whole->pool.kind == POOL_SHARED ? "*"
                                   : judgement->whole->pool.autoscale         ? "^"
                                                                              : " ");
    if (judgement->whole->traffic.peak >= judgement->whole->thresholds->full)
        entries[PEAK].role = ROLE_HEAT_FULL;
    entry_set(&entries[PEAK], format_percent(judgement->whole->traffic.peak),
              judgement->whole->traffic.peak);
    names_add_verdict(&entries[VERDICT].text, judgement);
    entries[VERDICT].order = diagnosis_severity_of(scene->diagnosis, judgement);
    entries[VERDICT].role = judgement->verdict->pending
                                ? ROLE_MUTED
                                : severity_role(diagnosis_severity_of(scene->diagnosis, judgement));
}

static void paint_container(const struct scene *scene, const void *row, struct canvas *canvas,
                            struct rect area)
{
    (void)scene;
    const struct judgement *judgement = row;
    paint_trend(judgement, lookup_window(judgement->whole, lookup_counts(judgement->whole)), canvas,
                area);
}

static void excuse_containers(const struct scene *scene, struct text *reason, struct text *command)
{
    (void)command;
    missing_explain(scene, TOPIC_REQUESTS, reason);
}

static const struct table containers = {
    .columns = {[NAME] = {"CONTAINER", COLUMN_NAME, 12, 0},
                [RATIO] = {"429%", COLUMN_NUMBER, 5, 0},
                [RATE] = {"429/s", COLUMN_NUMBER, 6, 74},
                [ERRORS] = {"ERR%", COLUMN_NUMBER, 5, 66},
                [LATENCY] = {"ms", COLUMN_NUMBER, 4, 80},
                [REQUESTS] = {"REQ/s", COLUMN_NUMBER, 6, 110},
                [RU] = {"RU/s", COLUMN_NUMBER, 5, 60},
                [LIMIT] = {"LIMIT ", COLUMN_NUMBER, 6, 60},
                [PEAK] = {"PEAK", COLUMN_NUMBER, 4, 40},
                [VERDICT] = {"VERDICT", COLUMN_WORD, 7, 0},
                [TREND] = {"TREND", COLUMN_PICTURE, 5, 70}},
    .names_first = true,
    .opens = SCREEN_CONTAINER,
    .source = diagnosis_if_read,
    .list = list_containers,
    .name = name_container,
    .identify = identify_container,
    .describe = describe_container,
    .paint = paint_container,
    .excuse = excuse_containers,
};

const struct pane containers_pane = {
    .topic = TOPIC_REQUESTS, .table = &containers, .tab = "Containers"};
