#include "report/json_detail.h"

#include "measure/drill.h"
#include "measure/lookup.h"
#include "measure/sampling.h"
#include "measure/seconds.h"
#include "tell/names.h"

#include <stdlib.h>

static json_t *partitions_json(const struct judgement *judgement)
{
    if (judgement->subject.kind != SUBJECT_CONTAINER ||
        !lookup_slice(judgement->whole, TOPIC_HEAT).set)
        return NULL;
    json_t *array = json_array();
    FOR_EACH (partition, judgement->partitions) {
        json_t *object = json_add_object(array);
        json_put_text(object, "id", partition->id);
        json_put_text(object, "region", partition->region);
        json_put(object, "peak", json_figure(partition->peak_percent));
        json_put_number(object, "now", 100 * partition->heat);
        json_put_number(object, "minutes_full", partition->minutes_full);
        json_put_number(object, "budget", partition->budget);
        const struct pool_place *place =
            demand_place(&judgement->demand, partition->region, partition->id);
        json_put_range(object, "asked",
                       demand_asked(&judgement->demand, partition->region, partition->id));
        json_put_number(object, "ratio", place ? place->refused_share : NAN);
        json_put(object, "retired", json_boolean(partition->retired));
    }
    return array;
}

static json_t *regions_json(const struct judgement *judgement)
{
    json_t *array = json_array();
    FOR_EACH (finding, judgement->findings) {
        const struct facts *facts = finding->facts;
        if (!facts->subject.region || finding != judgement_in_region(judgement, facts))
            continue;
        json_t *object = json_add_object(array);
        json_put_text(object, "name", facts->subject.region);
        json_put_number(object, "requests", facts->traffic.total.requests);
        json_put_number(object, "throttled", facts->traffic.total.refused);
        json_put_text(object, "verdict", finding->rule->name);
        json_put_range(object, "asked",
                       demand_asked(&judgement->demand, facts->subject.region, NULL));
    }
    return array;
}

json_t *json_of_events(event_list events)
{
    static const char *const kinds[EVENT_KIND_COUNT] = {
        [EVENT_THROUGHPUT] = "throughput", [EVENT_SPLIT] = "split", [EVENT_FAILOVER] = "failover"};
    json_t *array = json_array();
    FOR_EACH (event, events) {
        json_t *object = json_add_object(array);
        struct text words = {0};
        names_add_event(&words, event);
        json_put_time(object, "time", event->time);
        json_put_text(object, "kind", kinds[event->kind]);
        json_put_text(object, "text", words.bytes);
        if (event->kind == EVENT_THROUGHPUT) {
            json_put_number(object, "from", event->from);
            json_put_number(object, "to", event->to);
        }
        text_free(&words);
    }
    return array;
}

void json_put_episode(json_t *object, const struct episode *episode)
{
    json_put_time(object, "start", episode->run.span.start);
    json_put_time(object, "end", episode->run.lasts ? 0 : episode->run.span.end);
    json_put_number(object, "throttled", episode->run.refused);
    json_put_number(object, "peak_ratio", episode->run.peak_ratio);
    json_put_text(object, "verdict", episode->verdict->name);
}

static void put_key(json_t *object, const struct judgement *judgement, const void *row)
{
    const struct key_row *key = row;
    struct key_rate rate = drill_key_rate(judgement->worst, key);
    json_put_text(object, "key", key->key);
    json_put_text(object, "partition", key->partition);
    json_put_number(object, "ru", key->ru);
    json_put_number(object, "share", key->share);
    json_put_number(object, "ru_per_second", rate.ru_per_second);
    json_put_number(object, "peak_ru_per_second", rate.peak);
    json_put_text(object, "operation", rate.operation);
}

static void put_client(json_t *object, const struct judgement *judgement, const void *row)
{
    const struct client_row *client = row;
    const struct client_impact *impact = impact_of_client(&judgement->impact, client->name);
    json_put_text(object, "name", client->name);
    json_put_number(object, "ru", client->spending.ru);
    json_put_number(object, "throttled", client->spending.refused);
    json_put_number(object, "ru_per_call", logs_ru_per_call(&client->spending));
    json_put_range(object, "delayed", impact ? impact->delayed : RANGE_UNKNOWN);
    json_put_range(object, "failed", impact ? impact->failed : RANGE_UNKNOWN);
}

static void put_shape(json_t *object, const struct judgement *judgement, const void *row)
{
    const struct shape_row *shape = row;
    json_put_text(object, "operation", shape->operation);
    json_put_text(object, "text", shape->text);
    json_put_number(object, "throttled", shape->spending.refused);
    json_put_number(object, "estimated",
                    isnan(shape->estimated) ? shape->spending.refused : shape->estimated);
    json_put_number(object, "ru", shape->spending.ru);
    json_put_number(object, "ru_per_call", logs_shape_price(shape));
    json_put(object, "fans_out",
             shape->text ? json_boolean(logs_shape_fans_out(judgement->worst, shape)) : NULL);
    json_put(object, "could_be_point_read", shape->text ? json_boolean(shape->by_id) : NULL);
    json_put_text(object, "activity_id", shape->activity);
}

static void put_logs(json_t *object, const struct judgement *judgement)
{
    const struct facts *facts = judgement->worst;
    static const struct {
        const char *name;
        enum log_list list;
        void (*put)(json_t *object, const struct judgement *judgement, const void *row);
    } lists[] = {{"keys", LIST_KEYS, put_key},
                 {"throttled_queries", LIST_THROTTLED, put_shape},
                 {"spenders", LIST_SPENDERS, put_shape},
                 {"clients", LIST_CLIENTS, put_client}};
    const struct reading *any = logs_any_answer(facts);
    if (any)
        json_put_span(object, "log_window", any->question.span);
    else
        json_put(object, "log_window", NULL);
    json_put_number(object, "sampled", logs_sampled(facts));
    json_put_number(object, "sampling_error", sampling_error(facts));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_t *array = logs_answer(facts, logs_list_topic(lists[i].list)) ? json_array() : NULL;
        row_list rows = logs_rows(facts, lists[i].list);
        FOR_EACH (row, rows)
            lists[i].put(json_add_object(array), judgement, *row);
        free(rows.items);
        json_put(object, lists[i].name, array);
    }
}

void json_put_detail(json_t *object, const struct judgement *judgement)
{
    json_t *episodes = json_array();
    FOR_EACH (episode, judgement->episodes)
        json_put_episode(json_add_object(episodes), episode);
    json_put(object, "regions", regions_json(judgement));
    json_put(object, "events", json_of_events(judgement->events));
    json_put(object, "episodes", episodes);
    json_put(object, "partitions", partitions_json(judgement));
    struct seconds seconds = seconds_measure(judgement->worst, NULL, NULL);
    json_put_number(object, "scaled_to", seconds.scaled_to);
    json_put_number(object, "burst_ru", seconds.burst_ru);
    seconds_free(&seconds);
    put_logs(object, judgement);
}

static json_t *notes_json(const struct notes *notes)
{
    json_t *array = json_array();
    FOR_EACH (sentence, *notes)
        json_array_append_new(array, json_string(*sentence));
    return array;
}

static json_t *predicted_json(const struct advice *advice)
{
    if (!range_is_known(advice->refused))
        return NULL;
    json_t *object = json_object();
    json_put_range(object, "refused", advice->refused);
    json_put_range(object, "failed", advice->failed);
    return object;
}

void json_put_story(json_t *object, const struct report *report, const struct judgement *judgement)
{
    struct story story = report_story(report, judgement);
    json_t *array = json_array();
    FOR_EACH (advice, story.advice) {
        json_t *entry = json_add_object(array);
        json_put_text(entry, "text", advice->text.bytes);
        json_put_words(entry, "action", advice->action.bytes);
        json_put_words(entry, "effect", advice->effect.bytes);
        json_put_words(entry, "cost", advice->cost.bytes);
        json_put_words(entry, "snippet", advice->snippet.bytes);
        json_put_number(entry, "throughput", advice->throughput);
        json_put(entry, "predicted", predicted_json(advice));
        json_put(entry, "splits", isnan(advice->throughput) ? NULL : json_boolean(advice->splits));
        json_put_words(entry, "command", advice->command.bytes);
        json_put_words(entry, "undo", advice->undo.bytes);
    }
    json_put(object, "evidence", notes_json(&story.evidence));
    json_put(object, "ruled_out", notes_json(&story.ruled_out));
    json_put(object, "changes", notes_json(&story.changes));
    json_put(object, "advice", array);
    story_free(&story);
}

json_t *json_causes(const struct judgement *judgement, const struct finding *only)
{
    json_t *array = json_array();
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (only ? only->causes.present[cause] : judgement_has_cause(judgement, cause))
            json_array_append_new(array, json_string(cause_names[cause]));
    return array;
}
