/* The report for programs. docs/formats.md describes it. */
#include "report/json_detail.h"
#include "report/json_estimates.h"

#include "model/logs.h"
#include "tell/headline.h"

#include <stdlib.h>

enum { JSON_VERSION = 1 };

static json_t *onset_json(struct onset onset)
{
    if (!onset.start)
        return NULL;
    json_t *object = json_object();
    json_put_time(object, "start", onset.start);
    json_put(object, "earlier", json_boolean(onset.earlier));
    json_put_time(object, "end", onset.end);
    return object;
}

static json_t *findings_json(const struct judgement *judgement)
{
    json_t *array = json_array();
    FOR_EACH (finding, judgement->findings) {
        if (severity_is_calm(finding->severity))
            continue;
        json_t *object = json_add_object(array);
        json_put_text(object, "rule", finding->rule->name);
        json_put_text(object, "region",
                      finding->rule->of_whole ? NULL : finding->facts->subject.region);
        json_put(object, "onset", finding->rule->of_whole ? NULL : onset_json(finding->onset));
        json_put(object, "causes", json_causes(judgement, finding));
    }
    return array;
}

static void put_verdict(json_t *object, const struct judgement *judgement)
{
    json_t *flags = json_array();
    for (const struct rule *const *rule = rules; *rule; rule++)
        if ((*rule)->kind == RULE_FLAG && judgement_finding(judgement, *rule))
            json_array_append_new(flags, json_string((*rule)->name));
    struct onset onset = judgement_incident(judgement);
    json_put_number(object, "requests", judgement->whole->traffic.total.requests);
    json_put_number(object, "throttled", judgement->whole->traffic.total.refused);
    json_put_text(object, "verdict", judgement->verdict->rule->name);
    json_put(object, "flags", flags);
    json_put(object, "onset", onset_json(onset.start ? onset : judgement->whole->onset));
}

static void put_container(json_t *object, const struct report *report,
                          const struct judgement *judgement, bool in_depth)
{
    const struct pool *pool = &judgement->whole->pool;
    const struct traffic *traffic = &judgement->whole->traffic;
    json_put_text(object, "database", judgement->subject.database);
    json_put_text(object, "container", judgement->subject.container);
    put_verdict(object, judgement);
    json_put(object, "causes", json_causes(judgement, NULL));
    json_put_text(object, "pool", report_pool_names[pool->kind]);
    json_put_number(object, "limit", pool->limit);
    json_put(object, "autoscale", isnan(pool->limit) ? NULL : json_boolean(pool->autoscale));
    json_t *recent = json_object();
    json_put_number(recent, "requests", traffic->now.requests);
    json_put_number(recent, "throttled", traffic->now.refused);
    json_put_number(recent, "errors", traffic->now.errors);
    json_put_number(recent, "ru_per_second", traffic->ru_per_second);
    json_put_number(recent, "peak", 100 * traffic->peak);
    json_put_number(recent, "latency_ms", traffic->latency_ms);
    json_put(object, "recent", recent);
    if (in_depth || !severity_is_calm(judgement->severity))
        json_put(object, "findings", findings_json(judgement));
    if (in_depth)
        json_put_detail(object, judgement);
    if (in_depth || !severity_is_calm(judgement->severity))
        json_put_estimates(object, report, judgement);
    if (in_depth || judgement_has_flag(judgement))
        json_put_story(object, report, judgement);
}

static json_t *containers_json(const struct report *report, const struct diagnosis *diagnosis)
{
    if (!diagnosis_requests(diagnosis))
        return NULL;
    json_t *array = json_array();
    judgement_list subjects = report_subjects(report, diagnosis);
    size_t next = 0;
    FOR_EACH (judgement, diagnosis->containers) {
        bool in_depth = next < subjects.count && subjects.items[next] == judgement;
        next += in_depth;
        put_container(json_add_object(array), report, judgement, in_depth);
    }
    free(subjects.items);
    return array;
}

static void add_error(json_t *errors, enum topic topic, const struct failure *failure)
{
    json_t *object = json_add_object(errors);
    json_put_text(object, "topic", topics[topic].name);
    json_put_text(object, "kind", failure_names[failure->kind]);
    json_put_text(object, "message", failure->message);
}

static void put_account(json_t *object, const struct report *report,
                        const struct diagnosis *diagnosis)
{
    static const char *const arrivals[] = {[ARRIVAL_ON_TIME] = "on-time",
                                           [ARRIVAL_LATE] = "late",
                                           [ARRIVAL_UNSURE] = "late-or-silent"};
    const struct account *account = diagnosis->account;
    const struct account_details *details = account_details(account);
    struct headline headline = headline_of_account(diagnosis, ZONE_UTC);
    struct text summary = {0};
    json_t *errors = json_array(), *metadata = json_object();
    headline_add(&summary, &headline);
    FOR_EACH (feed, account->feeds)
        if (feed->failed)
            add_error(errors, feed->failed->question.topic, &feed->failed->failure);
    put_verdict(metadata, &diagnosis->metadata);
    if (diagnosis->metadata.severity == SEVERITY_CRITICAL)
        json_put_story(metadata, report, &diagnosis->metadata);

    json_put_text(object, "name", account->name);
    json_put_text(object, "id", account->id);
    json_put_text(object, "api", details ? api_names[details->api] : NULL);
    json_put_text(object, "summary", summary.bytes);
    json_put_span(object, "window", diagnosis->when.window);
    json_put(object, "stale", json_boolean(diagnosis->when.stale));
    json_put_text(object, "metrics",
                  diagnosis_requests(diagnosis) ? arrivals[diagnosis->when.arrival] : NULL);
    json_put_text(object, "logs", log_state_names[log_state_of(account)]);
    json_put(object, "errors", errors);
    json_put(object, "metadata", metadata);
    json_put(object, "containers", containers_json(report, diagnosis));
    text_free(&summary);
    headline_free(&headline);
}

/* An account that was asked for and not found is as much a part of the answer as any other. */
static void put_missing(json_t *object, const struct missing_account *missing)
{
    static const char *const unknown[] = {"id",   "api",      "window",    "metrics",
                                          "logs", "metadata", "containers"};
    char *summary = xformat("NO DATA: %s", missing->message);
    json_t *errors = json_array();
    add_error(errors, TOPIC_ACCOUNTS,
              &(struct failure){FAILURE_NOT_FOUND, .message = missing->message});
    json_put_text(object, "name", missing->name);
    json_put_text(object, "summary", summary);
    json_put(object, "stale", json_false());
    json_put(object, "errors", errors);
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        json_put(object, unknown[i], NULL);
    free(summary);
}

void report_json(struct text *out, const struct report *report)
{
    const struct snapshot *snapshot = report->assessment->snapshot;
    struct report in_utc = *report;
    json_t *root = json_object(), *accounts = json_array();
    in_utc.zone = ZONE_UTC;
    json_put_number(root, "version", JSON_VERSION);
    json_put_time(root, "as_of", snapshot_moment(snapshot));
    json_put(root, "simulated", json_boolean(report->simulated || snapshot->simulated));
    json_put(root, "cut_short", json_boolean(snapshot->cut_short));
    FOR_EACH (diagnosis, report->assessment->accounts)
        put_account(json_add_object(accounts), &in_utc, *diagnosis);
    FOR_EACH (missing, snapshot->missing)
        put_missing(json_add_object(accounts), missing);
    json_put(root, "accounts", accounts);
    json_write_document(out, root);
}
