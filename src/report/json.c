#include "report/report.h"

#include "diagnose/headline.h"
#include "diagnose/log_view.h"
#include "diagnose/story.h"
#include "model/logs.h"
#include "model/records_json.h"

#include <math.h>

enum { JSON_VERSION = 1 };

/* NULL is null. */
static void put(json_t *object, const char *name, json_t *value)
{
    json_object_set_new(object, name, value ? value : json_null());
}

static void put_text(json_t *object, const char *name, const char *text)
{
    put(object, name, json_string(text));
}

static void put_number(json_t *object, const char *name, double value)
{
    put(object, name, json_figure(round(value * 1e4) / 1e4));
}

static json_t *time_json(time_t when)
{
    return when ? json_string(format_iso(when).text) : json_null();
}

static json_t *span_json(struct span span)
{
    return json_pack("{s:o, s:o}", "start", time_json(span.start), "end", time_json(span.end));
}

static json_t *add_object(json_t *array)
{
    json_t *object = json_object();
    json_array_append_new(array, object);
    return object;
}

static json_t *names_json(const bool *present, const char *const *names, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        if (present[i])
            json_array_append_new(array, json_string(names[i]));
    return array;
}

static json_t *partitions_json(const struct finding *finding)
{
    if (!finding_slice(finding, TOPIC_HEAT).set)
        return NULL;
    json_t *array = json_array();
    FOR_EACH (partition, finding->heat.partitions) {
        json_t *object = add_object(array);
        put_text(object, "id", partition->id);
        put_text(object, "region", partition->region);
        put(object, "peak", json_figure(partition->peak_percent));
        put_number(object, "now", 100 * partition->heat);
        put_number(object, "minutes_full", partition->minutes_full);
        put(object, "retired", json_boolean(partition->retired));
    }
    return array;
}

static void describe_row(json_t *object, const struct finding *finding, enum log_list list,
                         const void *row)
{
    const struct key_row *key = row;
    const struct shape_row *shape = row;
    const struct client_row *client = row;
    if (list == LIST_KEYS) {
        put_text(object, "key", key->key);
        put_text(object, "partition", key->partition);
        put_number(object, "ru", key->ru);
        put_number(object, "share", key->share);
    } else if (list == LIST_CLIENTS) {
        put_text(object, "name", client->name);
        put_number(object, "ru", client->spending.ru);
        put_number(object, "throttled", client->spending.refused);
        put_number(object, "ru_per_call", spending_per_call(&client->spending));
    } else {
        put_text(object, "operation", shape->operation);
        put_text(object, "text", shape->text);
        put_number(object, "throttled", shape->spending.refused);
        put_number(object, "ru", shape->spending.ru);
        put_number(object, "ru_per_call", spending_per_call(&shape->spending));
        put(object, "fans_out", shape->text ? json_boolean(shape_fans_out(finding, shape)) : NULL);
        put(object, "could_be_point_read", shape->text ? json_boolean(shape->by_id) : NULL);
        put_text(object, "activity_id", shape->activity);
    }
}

static void put_logs(json_t *object, const struct finding *finding)
{
    static const struct {
        const char *name;
        enum log_list list;
    } lists[] = {{"keys", LIST_KEYS},
                 {"throttled_queries", LIST_THROTTLED},
                 {"spenders", LIST_SPENDERS},
                 {"clients", LIST_CLIENTS}};
    const struct reading *any = log_any_answer(finding);
    put(object, "log_window", any ? span_json(any->question.span) : NULL);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_t *array = log_answer(finding, log_list_topic(lists[i].list)) ? json_array() : NULL;
        row_list rows = log_rows(finding, lists[i].list);
        FOR_EACH (row, rows)
            describe_row(add_object(array), finding, lists[i].list, *row);
        free(rows.items);
        put(object, lists[i].name, array);
    }
}

static json_t *notes_json(const struct notes *notes)
{
    json_t *array = json_array();
    FOR_EACH (sentence, *notes)
        json_array_append_new(array, json_string(*sentence));
    return array;
}

static void put_story(json_t *object, const struct finding *finding)
{
    struct story story = story_of(finding, ZONE_UTC);
    json_t *array = json_array();
    FOR_EACH (advice, story.advice) {
        json_t *entry = add_object(array);
        put_text(entry, "text", advice->text.bytes);
        put_number(entry, "throughput", advice->throughput);
        put(entry, "splits", isnan(advice->throughput) ? NULL : json_boolean(advice->splits));
        put_text(entry, "command", advice->command.bytes);
        put_text(entry, "undo", advice->undo.bytes);
    }
    put(object, "evidence", notes_json(&story.evidence));
    put(object, "ruled_out", notes_json(&story.ruled_out));
    put(object, "changes", notes_json(&story.changes));
    put(object, "advice", array);
    story_free(&story);
}

static void put_verdict(json_t *object, const struct finding *finding)
{
    put_number(object, "requests", finding->total.requests);
    put_number(object, "throttled", finding->total.refused);
    put_text(object, "verdict", verdicts[finding->verdict].name);
    put(object, "flags", names_json(finding->flags, flag_names, FLAG_COUNT));
    const struct onset *onset = &finding->onset;
    put(object, "onset",
        !onset->start ? NULL
                      : json_pack("{s:o, s:b, s:o}", "start", time_json(onset->start), "earlier",
                                  onset->earlier, "end", time_json(onset->end)));
}

static void put_container(json_t *object, const struct finding *finding, bool in_depth)
{
    static const char *const pool_names[] = {NULL, "dedicated", "shared", "serverless"};
    put_text(object, "database", finding->database);
    put_text(object, "container", finding->container);
    put_verdict(object, finding);
    put(object, "causes", names_json(finding->causes, cause_names, CAUSE_COUNT));
    put_text(object, "pool", pool_names[finding->pool.kind]);
    put_number(object, "limit", finding->pool.limit);
    put(object, "autoscale",
        isnan(finding->pool.limit) ? NULL : json_boolean(finding->pool.autoscale));

    json_t *recent = json_object();
    put_number(recent, "requests", finding->now.requests);
    put_number(recent, "throttled", finding->now.refused);
    put_number(recent, "errors", finding->now.errors);
    put_number(recent, "ru_per_second", finding->ru_per_second);
    put_number(recent, "peak", 100 * finding->peak);
    put_number(recent, "latency_ms", finding->latency_ms);
    put(object, "recent", recent);
    if (in_depth) {
        put(object, "partitions", partitions_json(finding));
        put_logs(object, finding);
    }
    if (in_depth || finding_has_flag(finding))
        put_story(object, finding);
}

static json_t *containers_json(const struct report *report, const struct diagnosis *diagnosis)
{
    if (!diagnosis_requests(diagnosis))
        return NULL;
    json_t *array = json_array();
    finding_list subjects = report_subjects(report, diagnosis);
    size_t next = 0;
    FOR_EACH (finding, diagnosis->containers) {
        bool in_depth = next < subjects.count && subjects.items[next] == finding;
        next += in_depth;
        put_container(add_object(array), finding, in_depth);
    }
    free(subjects.items);
    return array;
}

static json_t *errors_json(const struct account *account)
{
    json_t *array = json_array();
    FOR_EACH (feed, account->feeds) {
        if (!feed->failed)
            continue;
        json_t *object = add_object(array);
        put_text(object, "topic", topics[feed->failed->question.topic].name);
        put_text(object, "kind", failure_names[feed->failed->failure.kind]);
        put_text(object, "message", feed->failed->failure.message);
    }
    return array;
}

static void put_account(json_t *object, const struct report *report,
                        const struct diagnosis *diagnosis)
{
    const struct account_details *details = account_details(diagnosis->account);
    struct headline headline = headline_of_account(diagnosis, ZONE_UTC);
    struct text summary = {0};
    add_headline(&summary, &headline);
    put_text(object, "name", diagnosis->account->name);
    put_text(object, "id", diagnosis->account->id);
    put_text(object, "api", details ? api_names[details->api] : NULL);
    put_text(object, "summary", summary.bytes);
    put(object, "window", span_json(diagnosis->window));
    put(object, "stale", json_boolean(diagnosis->stale));
    put_text(object, "logs", log_state_names[log_state_of(diagnosis->account)]);
    put(object, "errors", errors_json(diagnosis->account));
    json_t *metadata = json_object();
    put_verdict(metadata, &diagnosis->metadata);
    if (diagnosis->metadata.verdict == VERDICT_THROTTLED)
        put_story(metadata, &diagnosis->metadata);
    put(object, "metadata", metadata);
    put(object, "containers", containers_json(report, diagnosis));
    text_free(&summary);
    headline_free(&headline);
}

void report_json(struct text *out, const struct report *report)
{
    const struct snapshot *snapshot = report->assessment->snapshot;
    json_t *root = json_object(), *accounts = json_array();
    put_number(root, "version", JSON_VERSION);
    put(root, "as_of", time_json(snapshot_moment(snapshot)));
    put(root, "simulated", json_boolean(report->simulated));
    FOR_EACH (diagnosis, report->assessment->accounts)
        put_account(add_object(accounts), report, *diagnosis);
    put(root, "accounts", accounts);
    /* In ASCII, users' text cannot reach a terminal as control characters. */
    char *text =
        alloc_check(json_dumps(root, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15)));
    text_add(out, text);
    text_add(out, "\n");
    free(text);
    json_decref(root);
}
