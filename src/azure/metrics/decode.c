#include "azure/metrics/decode.h"

#include "azure/http/cursor.h"
#include "azure/http/service_error.h"
#include "azure/metrics/assemble.h"

#include <math.h>
#include <string.h>

enum { STAMP_SIZE = 40 };

/* Every series repeats the same times in the same order, so each is parsed once. */
struct stamp {
    char text[STAMP_SIZE];
    time_t when;
};

struct decoder {
    struct cursor cursor;
    const struct metric *metric;
    struct stamp *stamps; /* one for each point */

    /* Of the account being read. */
    struct series_set *set;
    struct failure *failure;
    size_t most_series;

    /* Of the series being read, whose labels may come after its points. */
    struct text labels[LABEL_COUNT], dimension;
    double *values;
};

static struct decoder decoder_new(const struct text *body, const struct metric *metric, int points)
{
    return (struct decoder){.cursor = cursor_over(body),
                            .metric = metric,
                            .stamps = xcalloc((size_t)points + 1, sizeof(struct stamp)),
                            .values = xcalloc((size_t)points + 1, sizeof(double))};
}

static void decoder_free(struct decoder *decoder)
{
    for (int label = 0; label < LABEL_COUNT; label++)
        text_free(&decoder->labels[label]);
    text_free(&decoder->dimension);
    text_free(&decoder->cursor.string);
    free(decoder->stamps);
    free(decoder->values);
}

/* The position among `names` of a {"value": ..., "localizedValue": ...}, or -1. */
static int read_name(struct cursor *cursor, const char *const *names, size_t count)
{
    int index = -1;
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "value"))
            index = name_index(cursor_string(cursor), names, count);
        else
            cursor_skip(cursor);
    }
    return index;
}

/* Dimensions come lower-cased and in any order, with several spellings of "none". */
static void read_dimension(struct decoder *decoder, const char **labels)
{
    struct cursor *cursor = &decoder->cursor;
    int label = -1;
    text_clear(&decoder->dimension);
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "name"))
            label = read_name(cursor, decoder->metric->dimensions, LABEL_COUNT);
        else if (cursor_is_at(cursor, "value"))
            text_add(&decoder->dimension, cursor_string(cursor));
        else
            cursor_skip(cursor);
    }
    if (label < 0)
        return;
    const char *value = text_string(&decoder->dimension);
    text_clear(&decoder->labels[label]);
    if (!same_name(value, "<empty>") && !same_name(value, "__Empty"))
        text_add(&decoder->labels[label], value);
    labels[label] = text_string(&decoder->labels[label]);
}

static bool read_time(struct cursor *cursor, struct stamp *known)
{
    const char *text = cursor_string(cursor);
    if (*text && !strcmp(text, known->text))
        return true;
    bool parsed = parse_iso(text, ZONE_UTC, &known->when);
    known->text[0] = '\0';
    if (parsed && cursor->string.length < sizeof known->text)
        memcpy(known->text, text, cursor->string.length + 1);
    return parsed;
}

static void read_point(struct decoder *decoder, struct stamp *stamp)
{
    struct cursor *cursor = &decoder->cursor;
    double value = NAN;
    bool timed = false;
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "timeStamp"))
            timed = read_time(cursor, stamp);
        else if (cursor_is_at(cursor, decoder->metric->aggregation))
            value = cursor_amount(cursor);
        else
            cursor_skip(cursor);
    }
    if (isnan(value))
        return;
    cursor->broken = cursor->broken || !timed;
    int index = timed ? series_index(decoder->set, stamp->when) : -1;
    if (index >= 0 && index < decoder->set->points)
        decoder->values[index] = value;
}

static void read_series(struct decoder *decoder, int variant)
{
    struct cursor *cursor = &decoder->cursor;
    const char *labels[LABEL_COUNT] = {[LABEL_VARIANT] = decoder->metric->variants[variant]};
    int points = decoder->set->points;
    bool has_data = false;
    for (int i = 0; i < points; i++)
        decoder->values[i] = NAN;
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "metadatavalues")) {
            for (cursor_enter(cursor, '['); cursor_element(cursor);)
                read_dimension(decoder, labels);
        } else if (cursor_is_at(cursor, "data")) {
            has_data = true;
            cursor_enter(cursor, '[');
            for (int i = 0; cursor_element(cursor); i = MIN(i + 1, points))
                read_point(decoder, &decoder->stamps[i]);
        } else {
            cursor_skip(cursor);
        }
    }
    /* Without its status, a count of refusals would pass for requests served. */
    if (!has_data || (decoder->metric->dimensions[LABEL_STATUS] && !labels[LABEL_STATUS]))
        cursor->broken = true;
    if (cursor->broken || decoder->failure->kind)
        return;
    double *values = series_add(decoder->set, labels);
    if (values)
        memcpy(values, decoder->values, (size_t)points * sizeof *values);
    else
        metric_fail_too_large(decoder->failure);
}

/* Passes over them if the metric is not known. */
static void read_all_series(struct decoder *decoder, int variant)
{
    size_t count = 0;
    for (cursor_enter(&decoder->cursor, '['); cursor_element(&decoder->cursor); count++) {
        if (variant < 0)
            cursor_skip(&decoder->cursor);
        else
            read_series(decoder, variant);
    }
    decoder->most_series = MAX(decoder->most_series, count);
}

/* A metric can fail inside an HTTP 200, and then looks exactly like an idle one. */
static void describe_error(struct decoder *decoder, const char *code, const char *message)
{
    if (mentions(code, "Throttl"))
        service_error_set_busy(decoder->failure, "Azure Monitor");
    else
        failure_set(decoder->failure,
                    has_prefix(code, "Invalid") || same_name(code, "BadRequest") ? FAILURE_REJECTED
                                                                                 : FAILURE_SERVER,
                    "Azure Monitor could not read %s (%s: %s)", decoder->metric->names[0], code,
                    or_empty(message));
}

static void read_metric(struct decoder *decoder)
{
    struct cursor *cursor = &decoder->cursor;
    const char *passed_over = NULL;
    char *code = NULL, *message = NULL;
    int variant = -1;
    bool has_series = false;
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "name")) {
            variant = read_name(cursor, decoder->metric->names, METRICS_PER_CALL);
        } else if (cursor_is_at(cursor, "timeseries")) {
            has_series = true;
            passed_over = variant < 0 ? cursor->at : NULL;
            read_all_series(decoder, variant);
        } else if (cursor_is_at(cursor, "errorCode")) {
            string_set(&code, cursor_string(cursor));
        } else if (cursor_is_at(cursor, "errorMessage")) {
            string_set(&message, cursor_string(cursor));
        } else {
            cursor_skip(cursor);
        }
    }
    if (!cursor->broken && !is_empty(code) && !same_name(code, "Success")) {
        describe_error(decoder, code, message);
    } else if (!has_series || variant < 0) {
        cursor->broken = true;
    } else if (passed_over) { /* they came before the name, so go back for them */
        const char *resume = cursor->at;
        cursor->at = passed_over;
        read_all_series(decoder, variant);
        cursor->at = resume;
    }
    free(code);
    free(message);
}

/* A time that cannot be read stays 0, which covers nothing. */
static void parse_span(const char *text, struct span *span)
{
    char *first = xstrndup(text, strcspn(text, "/"));
    if (text[strlen(first)] && parse_iso(first, ZONE_UTC, &span->start))
        parse_iso(text + strlen(first) + 1, ZONE_UTC, &span->end);
    free(first);
}

/* The service may adjust the span, and what it leaves out must not read as no requests. */
static bool covers(struct span span, const struct series_set *set)
{
    return span.start && span.end && span.start < set->start + set->grain &&
           span.end > MIN(set->finished, series_end(set)) - set->grain;
}

/* The whole of a single reply, or one entry of a batch's. Returns the id that it gives, or NULL. */
static char *read_account(struct decoder *decoder, struct series_set *set, struct failure *failure)
{
    struct cursor *cursor = &decoder->cursor;
    struct span span = {0};
    char *id = NULL;
    size_t metrics = 0;
    decoder->set = set;
    decoder->failure = failure;
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "value"))
            for (cursor_enter(cursor, '['); cursor_element(cursor); metrics++)
                read_metric(decoder);
        else if (cursor_is_at(cursor, "timespan"))
            parse_span(cursor_string(cursor), &span);
        else if (cursor_is_at(cursor, "starttime"))
            parse_iso(cursor_string(cursor), ZONE_UTC, &span.start);
        else if (cursor_is_at(cursor, "endtime"))
            parse_iso(cursor_string(cursor), ZONE_UTC, &span.end);
        else if (cursor_is_at(cursor, "resourceid"))
            string_set(&id, cursor_string(cursor));
        else
            cursor_skip(cursor);
    }
    bool whole = !cursor->broken && metrics == (decoder->metric->names[1] ? 2 : 1);
    if (!failure->kind && !whole)
        failure_set(failure, FAILURE_BAD_REPLY,
                    "the reply was empty, cut off or not Azure Monitor's; a proxy may be answering "
                    "in its place");
    else if (!failure->kind && !covers(span, set))
        failure_set(failure, FAILURE_BAD_REPLY,
                    "Azure Monitor answered for another span of time than was asked; check this "
                    "machine's clock");
    return id;
}

size_t metric_decode(const struct text *body, const struct metric *metric, struct series_set *set,
                     struct failure *failure)
{
    struct decoder decoder = decoder_new(body, metric, set->points);
    free(read_account(&decoder, set, failure));
    decoder_free(&decoder);
    return decoder.most_series;
}

static void read_answers(struct decoder *decoder, const struct series_set *blank,
                         metric_answers *answers)
{
    struct cursor *cursor = &decoder->cursor;
    size_t series = 0;
    for (cursor_enter(cursor, '['); cursor_element(cursor);) {
        struct metric_answer *answer = ARRAY_ADD(*answers);
        answer->series = *blank;
        answer->account = read_account(decoder, &answer->series, &answer->failure);
        series += answer->series.all.count;
        if (answers->count > METRIC_BATCH_ACCOUNTS ||
            series * (size_t)blank->points > SERIES_POINT_LIMIT)
            cursor->broken = true;
    }
}

bool metric_decode_batch(const struct text *body, const struct metric *metric,
                         const struct series_set *blank, metric_answers *answers)
{
    struct decoder decoder = decoder_new(body, metric, blank->points);
    struct cursor *cursor = &decoder.cursor;
    for (cursor_enter(cursor, '{'); cursor_member(cursor);) {
        if (cursor_is_at(cursor, "values"))
            read_answers(&decoder, blank, answers);
        else
            cursor_skip(cursor);
    }
    decoder_free(&decoder);
    return !cursor->broken;
}

void metric_answers_free(metric_answers *answers)
{
    FOR_EACH (answer, *answers) {
        free(answer->account);
        series_free(&answer->series);
        failure_clear(&answer->failure);
    }
    free(answers->items);
}
