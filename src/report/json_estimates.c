#include "report/json_estimates.h"

#include "advise/what_if.h"
#include "measure/progress.h"
#include "predict/replay.h"

static json_t *impact_json(const struct impact *impact)
{
    if (!range_is_known(impact->failed))
        return NULL;
    json_t *object = json_object();
    json_put_span(object, "window", impact->window);
    json_put_range(object, "delayed", impact->delayed);
    json_put_range(object, "failed", impact->failed);
    return object;
}

static json_t *bursts_json(const struct bursts *bursts)
{
    if (!is_positive(bursts->every))
        return NULL;
    json_t *object = json_object();
    json_put_number(object, "every", bursts->every);
    json_put_number(object, "lasts", bursts->lasts);
    json_put_number(object, "ru_per_second", bursts->ru_per_second);
    json_put_text(object, "operation", bursts->operation);
    json_put_text(object, "client", bursts->client);
    return object;
}

static json_t *progress_json(struct progress progress)
{
    if (!progress.raise.time)
        return NULL;
    json_t *object = json_object();
    json_put_time(object, "time", progress.raise.time);
    json_put_number(object, "throughput", progress.raise.to);
    json_put_number(object, "before", progress.before);
    json_put_number(object, "since", progress.since);
    json_put_number(object, "calm_minutes", progress.calm_minutes);
    return object;
}

static json_t *what_if_json(const struct report *report, const struct judgement *judgement)
{
    if (!what_if_applies(judgement))
        return NULL;
    struct what_if what_if = what_if_at(judgement, report->what_if, report_now(report));
    json_t *object = json_object();
    json_put_number(object, "throughput", what_if.throughput);
    json_put_range(object, "refused", what_if.refused);
    json_put_range(object, "failed", what_if.failed);
    json_put_number(object, "hourly_cost", what_if.hourly);
    json_put(object, "splits", json_boolean(what_if.splits));
    json_put_words(object, "command", what_if.command.bytes);
    json_put_words(object, "undo", what_if.undo.bytes);
    what_if_free(&what_if);
    return object;
}

void json_put_estimates(json_t *object, const struct report *report,
                        const struct judgement *judgement)
{
    const struct demand *demand = &judgement->demand;
    json_put(object, "impact", impact_json(&judgement->impact));
    /* Null says that no setting is enough, so where nothing is known it is left out. */
    if (demand->seconds)
        json_put_range(object, "needed",
                       replay_needed(demand, judgement->worst->thresholds->healthy_ratio));
    json_put(object, "bursts", bursts_json(&judgement->bursts));
    json_put(object, "progress", progress_json(progress_measure(judgement->whole)));
    if (is_positive(report->what_if))
        json_put(object, "what_if", what_if_json(report, judgement));
}
