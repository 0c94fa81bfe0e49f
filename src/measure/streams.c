#include "measure/streams.h"

#include "measure/logs.h"
#include "measure/lookup.h"
#include "measure/onset.h"
#include "measure/pool.h"
#include "model/client.h"

#define OUTGROWN 2.0 /* times the share of refusals */

bool streams_window_wanted(const struct facts *facts, struct span *window)
{
    time_t logged = log_end(logs_tables(facts->account));
    window->end = round_down(logged - LOG_RETRY_MARGIN, MINUTE);
    window->start = window->end - RECENT;
    /* The containers of a shared database share the answer, and each has an onset of its own. */
    if (onset_lasts(&facts->onset) && facts->pool.kind != POOL_SHARED)
        window->start = MAX(window->start, facts->onset.start);
    return logged && window->start < window->end;
}

static bool is_behind(const struct facts *facts, time_t window_end)
{
    return window_end < facts->when.recent.start;
}

bool streams_are_awaited(const struct facts *facts)
{
    const struct reading *answer = logs_answer(facts, TOPIC_STREAMS);
    struct span window;
    if (log_state_of(facts->account) == LOGS_UNKNOWN)
        return true;
    if (!streams_window_wanted(facts, &window) || is_behind(facts, window.end))
        return false;
    return answer ? !lookup_feed(facts, TOPIC_STREAMS)->failed &&
                        is_behind(facts, answer->question.span.end - LOG_RETRY_MARGIN)
                  : logs_gap(facts, TOPIC_STREAMS) == LOG_GAP_PENDING;
}

double stream_operations(const struct stream *stream)
{
    return stream->row->served + stream->row->failed;
}

bool stream_is_placed(const struct stream *stream)
{
    return stream->row->partition && !same_text(stream->row->partition, "*");
}

/* A partition may have served too few of a stream's operations to tell their price, and failed none
 * to tell their tries; the client's other partitions then speak for it. */
static void learn(struct stream *stream, struct records rows, int usual_tries)
{
    const struct stream_row *own = stream->row;
    struct stream_row alike = {0}, all = {0};
    FOR_EACH_RECORD (const struct stream_row, row, rows) {
        all.ru += or_zero(row->ru);
        all.served += or_zero(row->served);
        if (!same_text(row->client, own->client) || !same_text(row->operation, own->operation))
            continue;
        alike.ru += or_zero(row->ru);
        alike.served += or_zero(row->served);
        alike.delayed += or_zero(row->delayed);
        alike.failed += or_zero(row->failed);
        alike.refused_failed += or_zero(row->refused_failed);
    }
    const struct stream_row *priced = is_positive(own->served)    ? own
                                      : is_positive(alike.served) ? &alike
                                                                  : &all;
    stream->price = fmax(priced->ru / priced->served, 1);
    /* The row without a name is of many clients, and one's retries vouch for no other's. */
    stream->traced =
        client_keeps_ids(own->client, own->operation) || !is_positive(own->refused) ||
        (own->client && (is_positive(alike.delayed) || alike.refused_failed > alike.failed));
    stream->tries =
        is_positive(alike.failed) && usual_tries != SERVER_TRIES
            ? (int)fmin(fmax(round(alike.refused_failed / alike.failed), 1), SERVER_TRIES)
            : usual_tries;
}

static bool is_whole(const struct stream_row *row)
{
    return is_positive(row->served + row->failed) && is_positive(row->sampled) &&
           !isnan(row->ru + row->delayed + row->refused + row->refused_failed);
}

struct streams streams_read(const struct facts *facts)
{
    const struct reading *answer = logs_answer(facts, TOPIC_STREAMS);
    struct streams streams = {0};
    if (!answer)
        return streams;
    struct span span = answer->question.span;
    streams.window = (struct span){span.start, span.end - LOG_RETRY_MARGIN};
    time_t length = streams.window.end - streams.window.start;
    if (is_behind(facts, streams.window.end) || length < MINUTE || length > RECENT)
        return streams;
    int usual_tries =
        account_retries_on_server(facts->account) ? SERVER_TRIES : SDK_TRIES_BY_DEFAULT;
    FOR_EACH_RECORD (const struct stream_row, row, answer->records) {
        if (!is_whole(row) || !pool_includes(facts, or_empty(row->container)))
            continue;
        struct stream *stream = ARRAY_ADD(streams);
        stream->row = row;
        learn(stream, answer->records, usual_tries);
    }
    return streams;
}

bool streams_are_outgrown(struct streams streams, const struct facts *whole)
{
    struct tally logged = {0};
    FOR_EACH (stream, streams) {
        if (!same_name(stream->row->container, whole->subject.container))
            continue;
        logged.refused += stream->row->refused + stream->row->delayed;
        logged.requests += stream->row->refused + stream->row->served;
    }
    return OUTGROWN * tally_ratio(logged) < tally_ratio(whole->traffic.now);
}

void stream_add_seconds(const struct stream *stream, double weight, double *ru, size_t count)
{
    struct log_point point;
    for (const char *points = stream->row->seconds; log_points_next(&points, count, &point);)
        ru[point.step] += weight * (point.ru + point.count * stream->price);
}

const char *streams_range_of(const struct facts *facts, const char *physical)
{
    const struct feed *feed = lookup_feed(facts, TOPIC_RANGES);
    if (!feed || !feed->good)
        return NULL;
    FOR_EACH_RECORD (const struct range_row, row, feed->good->records)
        if (same_name(row->physical, physical))
            return row->partition;
    return NULL;
}

double streams_failures(double served, double refused, int tries)
{
    if (!is_positive(refused) || !is_positive(served))
        return refused / tries;
    double lost = pow(refused / (served + refused), tries);
    return fmin(served * lost / (1 - lost), refused / tries);
}
