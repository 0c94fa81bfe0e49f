#include "model/reading.h"

#include "base/number.h"
#include "base/safe.h"

#include <string.h>

enum { MESSAGE_COLUMNS = 900 };

const char *const failure_names[FAILURE_KIND_COUNT] = {
    "none",      "sign-in", "forbidden", "not-found", "rejected", "too-large",
    "untrusted", "busy",    "network",   "server",    "bad-reply"};

void failure_set(struct failure *failure, enum failure_kind kind, const char *format, ...)
{
    struct text raw = {0}, shown = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    raw.bytes[safe_line_length(raw.bytes, MESSAGE_COLUMNS, CHARSET_ASCII)] = '\0';
    safe_add(&shown, raw.bytes, CHARSET_UTF8);
    text_free(&raw);
    free(failure->message);
    failure->kind = kind;
    failure->message = text_take(&shown);
}

void failure_copy(struct failure *to, const struct failure *from)
{
    to->kind = from->kind;
    to->signing_in = from->signing_in;
    to->retry_after = from->retry_after;
    string_set(&to->message, from->message);
}

void failure_clear(struct failure *failure)
{
    free(failure->message);
    *failure = (struct failure){0};
}

bool failure_lasts(const struct failure *failure)
{
    switch (failure->kind) {
    case FAILURE_SIGN_IN:
    case FAILURE_FORBIDDEN:
    case FAILURE_NOT_FOUND:
    case FAILURE_REJECTED:
    case FAILURE_TOO_LARGE:
    case FAILURE_UNTRUSTED: return true;
    case FAILURE_NONE:
    case FAILURE_BUSY:
    case FAILURE_NETWORK:
    case FAILURE_SERVER:
    case FAILURE_BAD_REPLY:
    case FAILURE_KIND_COUNT: break;
    }
    return false;
}

/* The question's strings live just after the reading, in the same allocation. */
struct reading *reading_new(const struct question *question)
{
    const char *strings[] = {question->account,   question->database, question->container,
                             question->partition, question->key,      question->client};
    size_t size = sizeof(struct reading);
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        size += strlen(or_empty(strings[i])) + 1;
    struct reading *reading = xcalloc(1, size);
    struct question *copy = &reading->question;
    *copy = *question;
    const char **copies[] = {&copy->account,   &copy->database, &copy->container,
                             &copy->partition, &copy->key,      &copy->client};
    char *text = (char *)(reading + 1);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        *copies[i] = text;
        text = stpcpy(text, or_empty(strings[i])) + 1;
    }
    reading_retain(copy->destinations);
    reading_retain(copy->tables);
    reading_retain(copy->previous);

    reading->records.type = topics[question->topic].records;
    time_t grain = MAX(question->grain, MINUTE);
    reading->series = (struct series_set){
        .start = question->span.start,
        .grain = grain,
        .finished = question->finished,
        .api = question->api,
        .points = (int)((question->span.end - question->span.start + grain - 1) / grain)};
    return reading;
}

/* Azure leaves out a count of what has not happened yet, and so a container not yet used. */
static bool begins_after(const struct series_set *set, const struct series *series, int points)
{
    for (int i = 0; i < set->points && *series->labels[LABEL_STATUS]; i++)
        if (is_positive(series->values[i]))
            return i >= points;
    return false;
}

struct reading *reading_cut(struct reading *whole, struct span span)
{
    const struct series_set *set = &whole->series;
    struct question question = whole->question;
    question.span = (struct span){MAX(span.start, set->start), MIN(span.end, question.span.end)};
    question.finished = MIN(question.finished, question.span.end);
    question.keep_from = 0;
    if (question.span.start >= question.span.end)
        return NULL;
    if (question.span.start == set->start && question.span.end == whole->question.span.end)
        return reading_retain(whole);
    struct reading *part = reading_new(&question);
    int first = series_index(set, question.span.start);
    FOR_EACH (series, set->all)
        if (!begins_after(set, series, first + part->series.points))
            memcpy(alloc_check(series_add(&part->series, series->labels)), series->values + first,
                   (size_t)part->series.points * sizeof *series->values);
    return part;
}

struct reading *reading_retain(struct reading *reading)
{
    if (reading)
        refcount_retain(&reading->references);
    return reading;
}

void reading_seal(struct reading *reading)
{
    reading_release(reading->question.destinations);
    reading_release(reading->question.tables);
    reading_release(reading->question.previous);
    reading->question.destinations = reading->question.tables = reading->question.previous = NULL;
}

void reading_release(struct reading *reading)
{
    if (!reading || !refcount_release(&reading->references))
        return;
    reading_seal(reading);
    failure_clear(&reading->failure);
    series_free(&reading->series);
    records_free(&reading->records);
    if (reading->notes)
        reading->free_notes(reading->notes);
    free(reading->request);
    free(reading);
}
