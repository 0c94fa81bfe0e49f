#include "recording/format.h"

#include "base/text.h"
#include "model/log_records.h"
#include "model/records_json.h"
#include "recording/series_patch.h"
#include "recording/streams_patch.h"
#include "recording/version_1.h"

enum { VALUES_AROUND_A_SERIES = 8 }; /* what its brackets count for, with some to spare */
enum { POINTS_PER_SERIES = 4032, FEEDS_PER_ACCOUNT = 5000, ACCOUNTS = 20000 };

#define FURTHEST (400 * DAY) /* that any time of a reading lies from its line's */

/* Written as seconds from the line's own time, which repeat and so compress well. */
static const struct {
    const char *name;
    size_t offset;
} moments[] = {
    {"asked", offsetof(struct question, asked)},
    {"start", offsetof(struct question, span.start)},
    {"end", offsetof(struct question, span.end)},
    {"finished", offsetof(struct question, finished)},
    {"baseline", offsetof(struct question, baseline)},
};

static time_t *moment_in(struct question *question, size_t index)
{
    void *member = (char *)question + moments[index].offset;
    return member;
}

static void set_text(json_t *line, const char *name, const char *text)
{
    if (!is_empty(text))
        json_object_set_new(line, name, json_string(text));
}

static json_t *begin_line(time_t when, const struct question *question)
{
    json_t *line = alloc_check(json_pack("{s:I}", "t", (json_int_t)when));
    set_text(line, "account", question->account);
    set_text(line, "topic", topics[question->topic].name);
    set_text(line, "database", question->database);
    set_text(line, "container", question->container);
    if (question->grain)
        json_object_set_new(line, "grain", json_integer(question->grain));
    if (question->anchor)
        json_object_set_new(line, "anchor", json_integer(question->anchor));
    return line;
}

json_t *line_of_removal(time_t when, const struct question *question)
{
    json_t *line = begin_line(when, question);
    json_object_set_new(line, "removed", json_true());
    return line;
}

static json_t *records_to_json(const struct records *records)
{
    json_t *array = json_array();
    for (size_t i = 0; i < records->count; i++)
        json_array_append_new(array, record_to_json(records->type, records_at(records, i)));
    return array;
}

static void add_records(json_t *line, const struct reading *reading, const struct reading *previous)
{
    json_t *records = records_to_json(&reading->records),
           *before = previous ? records_to_json(&previous->records) : NULL;
    if (!json_equal(records, before)) {
        if (reading->records.type == &stream_row_type)
            streams_patch_write(records, previous, reading);
        json_object_set(line, "records", records);
    }
    json_decref(records);
    json_decref(before);
}

bool reading_fits_a_line(const struct reading *reading)
{
    return reading->series.all.count *
               (size_t)(reading->series.points + LABEL_COUNT + VALUES_AROUND_A_SERIES) <
           RECORDING_VALUE_LIMIT;
}

json_t *line_of_reading(time_t when, const struct reading *reading, const struct reading *previous)
{
    struct question question = reading->question;
    if (question.grain && !reading->failure.kind)
        question.span.start = reading->series.start;
    json_t *line = begin_line(when, &question);
    set_text(line, "partition", question.partition);
    set_text(line, "key", question.key);
    set_text(line, "client", question.client);
    set_text(line, "api", api_names[question.api]);
    for (size_t i = 0; i < COUNT_OF(moments); i++)
        if (*moment_in(&question, i))
            json_object_set_new(line, moments[i].name,
                                json_integer(*moment_in(&question, i) - when));

    bool fits = reading_fits_a_line(reading);
    if (reading->failure.kind || !fits) {
        set_text(line, "failure", failure_names[fits ? reading->failure.kind : FAILURE_TOO_LARGE]);
        set_text(line, "message",
                 fits ? reading->failure.message : "this metric had too many points to record");
    } else if (reading->records.type) {
        add_records(line, reading, previous);
    } else {
        patch_write(line, previous ? &previous->series : NULL, &reading->series);
    }
    return line;
}

const char *line_text(const json_t *line, const char *name)
{
    return json_string_value(json_object_get(line, name));
}

static bool read_question(const json_t *line, int version, struct question *question)
{
    *question = (struct question){.topic = TOPIC_COUNT,
                                  .anchor = json_integer_value(json_object_get(line, "anchor")),
                                  .account = line_text(line, "account"),
                                  .database = line_text(line, "database"),
                                  .container = line_text(line, "container"),
                                  .partition = line_text(line, "partition"),
                                  .key = line_text(line, "key"),
                                  .client = line_text(line, "client"),
                                  .grain = json_integer_value(json_object_get(line, "grain"))};
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (topic != TOPIC_ACCOUNTS && same_text(topics[topic].name, line_text(line, "topic")))
            question->topic = topic;
    if (version == 1)
        version_1_topic(line_text(line, "topic"), question);
    int api = name_index(line_text(line, "api"), api_names, API_COUNT);
    question->api = api < 0 ? API_NOSQL : (enum api)api;
    json_int_t when = json_integer_value(json_object_get(line, "t"));
    if (when < FURTHEST || when > 1000 * FURTHEST || question->topic == TOPIC_COUNT ||
        is_empty(question->account))
        return false;
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        const json_t *offset = json_object_get(line, moments[i].name);
        if (json_integer_value(offset) > FURTHEST || json_integer_value(offset) < -FURTHEST)
            return false;
        if (offset)
            *moment_in(question, i) = when + json_integer_value(offset);
    }
    time_t length = question->span.end - question->span.start;
    if (json_object_get(line, "removed"))
        return true;
    if (topics[question->topic].records)
        return length >= 0 && length <= FURTHEST && !question->grain;
    bool known_grain =
        question->grain == MINUTE || question->grain == 5 * MINUTE || question->grain == HOUR;
    return known_grain && length > 0 && length / question->grain <= POINTS_PER_SERIES &&
           question->finished >= question->span.start && question->finished <= question->span.end;
}

static bool read_records(const json_t *records, const struct reading *previous,
                         struct reading *reading)
{
    for (size_t i = 0; !records && previous && i < previous->records.count; i++)
        records_add_copy(&reading->records, records_at(&previous->records, i));
    for (size_t i = 0; i < json_array_size(records); i++)
        if (!records_add_json(&reading->records, json_array_get(records, i)))
            return false;
    if (!records)
        return previous;
    return json_is_array(records) && (reading->records.type != &stream_row_type ||
                                      streams_patch_read(records, previous, reading));
}

bool line_apply(const json_t *line, int version, struct snapshot *draft, struct key_mask *mask)
{
    struct question question;
    if (!read_question(line, version, &question))
        return false;
    if (json_object_get(line, "removed")) {
        (version == 1 ? version_1_remove : snapshot_drop_feed)(draft, &question);
        return true;
    }
    const struct account *account = snapshot_account(draft, question.account);
    if (account ? account->feeds.count >= FEEDS_PER_ACCOUNT : draft->accounts.count >= ACCOUNTS)
        return false;
    const struct feed *feed = account ? account_feed_for(account, &question) : NULL;
    const struct reading *previous = feed ? feed->good : NULL;
    const json_t *records = json_object_get(line, "records");
    int failure = name_index(line_text(line, "failure"), failure_names, FAILURE_KIND_COUNT);

    struct reading *reading = reading_new(&question);
    bool read = failure > 0;
    if (read)
        failure_set(&reading->failure, (enum failure_kind)failure, "%s",
                    or_empty(line_text(line, "message")));
    else if (reading->records.type)
        read = read_records(records, previous, reading);
    else
        read = patch_read(line, previous ? &previous->series : NULL, &reading->series);
    if (records)
        key_mask_apply(mask, reading);
    if (read)
        snapshot_fold(draft, reading);
    else
        reading_release(reading);
    return read;
}
