/* What changed when the trouble began. */
#include "diagnose/story.h"

#include "diagnose/headline.h"
#include "diagnose/log_view.h"

#include <math.h>

/* Growth by less than this part of all the spending did not cause anything. */
#define NOTABLE_SHARE 0.1

struct growth {
    double before, now, total; /* RU/s */
};

static void tell_growth(struct story *story, const char *kind, const char *name,
                        struct growth growth)
{
    if (!(growth.now >= story->finding->thresholds->surge_factor * growth.before) ||
        !(growth.now - growth.before >= NOTABLE_SHARE * growth.total))
        return;
    if (growth.before > 0)
        note(&story->changes, "Up from %s to %s RU/s: %s %s", format_count(growth.before).text,
             format_count(growth.now).text, kind, name);
    else
        note(&story->changes, "New, at %s RU/s: %s %s", format_count(growth.now).text, kind, name);
}

static struct growth logged_growth(const struct story *story, enum topic topic, double before,
                                   double now)
{
    const struct question *question = &log_answer(story->finding, topic)->question;
    double earlier = (double)(question->span.start - question->baseline);
    /* The minutes before the span are the minutes before the onset only if it starts there. */
    if (question->span.start > story->finding->onset.start)
        earlier = NAN;
    return (struct growth){before / earlier,
                           now / (double)(question->span.end - question->span.start),
                           story->finding->ru_per_second};
}

static void tell_logged_growth(struct story *story)
{
    struct records clients = log_evidence(story->finding, TOPIC_CLIENTS),
                   keys = log_evidence(story->finding, TOPIC_KEYS),
                   shapes = log_evidence(story->finding, TOPIC_SHAPES);
    /* Logs that were turned on during the incident would make everything look new. */
    double logged_before = 0;
    FOR_EACH_RECORD (const struct client_row, row, clients)
        logged_before += row->spending.ru_before;
    if (!(logged_before > 0))
        return;
    FOR_EACH_RECORD (const struct client_row, row, clients)
        tell_growth(story, "client", client_label(row),
                    logged_growth(story, TOPIC_CLIENTS, row->spending.ru_before, row->spending.ru));
    FOR_EACH_RECORD (const struct key_row, row, keys)
        if (row->key)
            tell_growth(story, "key", row->key,
                        logged_growth(story, TOPIC_KEYS, row->ru_before, row->ru));
    FOR_EACH_RECORD (const struct shape_row, row, shapes)
        if (row->text)
            tell_growth(
                story, "query", row->text,
                logged_growth(story, TOPIC_SHAPES, row->spending.ru_before, row->spending.ru));
}

static double ru_rate(struct slice spend, struct match match, struct span span)
{
    return slice_sum(spend, match, span) / (double)(span.end - span.start);
}

static void tell_operation_growth(struct story *story)
{
    const struct finding *finding = story->finding;
    struct slice spend = finding_worst_region(finding, finding_fresh_slice(finding, TOPIC_SPEND));
    struct slice earlier = finding_spend_at_onset(finding);
    if (!earlier.set || finding->onset.start <= earlier.set->start)
        return;
    struct span before = {earlier.set->start, finding->onset.start},
                recent = finding_troubled_in(finding, spend);
    double total = ru_rate(spend, (struct match){0}, recent);
    const char *operation = "";
    FOR_EACH (series, spend) {
        if (same_name(operation, series->labels[LABEL_OPERATION]))
            continue;
        operation = series->labels[LABEL_OPERATION];
        struct match served = {OUTCOME_SERVED, LABEL_OPERATION, operation};
        tell_growth(story, "operation", operation,
                    (struct growth){ru_rate(earlier, served, before),
                                    ru_rate(spend, served, recent), total});
    }
    struct match failed = {.outcomes = OUTCOME_FAILED};
    tell_growth(
        story, "charged failures", "(400, 409, 412, 449)",
        (struct growth){ru_rate(earlier, failed, before), ru_rate(spend, failed, recent), total});
}

void tell_changes(struct story *story)
{
    const struct finding *finding = story->finding;
    const struct onset *onset = &finding->onset;
    if (!finding_incident_start(finding))
        return;
    struct text since = {0};
    add_onset(&since, finding, story->zone);
    if (onset->end)
        note(&story->changes, "It was refusing %s, and recovered at %s.", text_string(&since),
             format_clock(onset->end, story->zone).text);
    else
        note(&story->changes, "It has been refusing %s.", text_string(&since));
    text_free(&since);

    if (onset->period)
        note(&story->changes, "The refusals come every %s, like a scheduled job.",
             format_duration(onset->period).text);
    if (finding->heat.split_at)
        note(&story->changes, "A partition split at %s, leaving %d to share the RU/s equally.",
             format_clock(finding->heat.split_at, story->zone).text, finding->heat.active);
    if (!isnan(finding->pool.limit_before))
        note(&story->changes, "The limit was %s RU/s until then, and is now %s.",
             format_count(finding->pool.limit_before).text, format_count(finding->pool.limit).text);
    if (onset->end || onset->earlier || !finding->database)
        return;
    tell_logged_growth(story);
    tell_operation_growth(story);
}
