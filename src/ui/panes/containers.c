/* An account's containers: the list that leads everywhere else. */
#include "diagnose/signs.h"
#include "tell/names.h"
#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/table.h"
#include "ui/widgets/trend.h"

#include <math.h>

static void describe_refusals(struct entry *ratio, struct entry *rate, struct tally now,
                              enum severity severity)
{
    if (severity == SEVERITY_CRITICAL && now.refused > 0)
        ratio->role = severity_role(severity);
    entry_set(ratio, format_percent(tally_ratio(now)), tally_ratio(now));
    entry_set(rate, format_rate(now.refused / RECENT), now.refused);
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
    view_add_identity(out, ((const struct judgement *)row)->subject);
}

enum { NAME, RATIO, RATE, ERRORS, LATENCY, REQUESTS, RU, LIMIT, PEAK, VERDICT, TREND };

static void describe_container(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct judgement *judgement = row;
    const struct facts *facts = judgement->whole;
    const struct traffic *traffic = &facts->traffic;
    double errors = signs_error_share(facts);
    names_add_subject(&entries[NAME].text, judgement->subject);
    describe_refusals(&entries[RATIO], &entries[RATE], traffic->now, judgement->severity);
    if (onset_lasts(&facts->error_onset))
        entries[ERRORS].role = ROLE_WARNING;
    if (signs_of_slowness(judgement->whole))
        entries[LATENCY].role = ROLE_WARNING;
    entry_set(&entries[ERRORS], format_percent(errors), errors);
    entry_set(&entries[LATENCY], format_compact(traffic->latency_ms), traffic->latency_ms);
    entry_set(&entries[REQUESTS], format_compact(traffic->now.requests / RECENT),
              traffic->now.requests);
    entry_set(&entries[RU], format_compact(traffic->ru_per_second), traffic->ru_per_second);
    entry_set(&entries[LIMIT], format_compact(facts->pool.limit), facts->pool.limit);
    text_add(&entries[LIMIT].text, facts->pool.kind == POOL_SHARED ? "*"
                                   : facts->pool.autoscale         ? "^"
                                                                   : " ");
    if (traffic->peak >= facts->thresholds->full)
        entries[PEAK].role = ROLE_HEAT_FULL;
    entry_set(&entries[PEAK], format_percent(traffic->peak), traffic->peak);
    names_add_verdict(&entries[VERDICT].text, judgement);
    entries[VERDICT].order = diagnosis_severity_of(scene->diagnosis, judgement);
    entries[VERDICT].role = judgement->verdict->pending
                                ? ROLE_MUTED
                                : severity_role(diagnosis_severity_of(scene->diagnosis, judgement));
}

static void paint_container(const struct scene *scene, const void *row, struct canvas *canvas,
                            struct rect area)
{
    struct incident incident = incident_of(scene->diagnosis, row);
    trend_draw(scene, &incident, canvas, area);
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
