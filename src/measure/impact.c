#include "measure/impact.h"

#include "measure/logs.h"
#include "measure/statistics.h"
#include "measure/streams.h"
#include "measure/usual.h"

/* Standard errors that a sample is allowed either way. */
#define SAMPLE_MARGIN 2.0

/* How some operations ended, if those that cannot be traced are retried as often as an SDK does,
 * and if they are not retried at all. */
struct fates {
    struct fate {
        double operations, delayed, failed, ru;
    } retried, unretried;
    double sampled;
    int tries;
};

static void add_known(struct fates *sum, struct fate fate)
{
    struct fate *both[] = {&sum->retried, &sum->unretried};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i]->operations += fate.operations;
        both[i]->delayed += fate.delayed;
        both[i]->failed += fate.failed;
        both[i]->ru += fate.ru;
    }
}

static void add_attempts(struct fates *sum, double served, double refused, double price)
{
    if (!is_positive(served + refused))
        return;
    double failed = streams_failures(served, refused, SDK_TRIES_BY_DEFAULT);
    sum->retried.operations += served + failed;
    sum->retried.delayed += fmax((served + failed) * refused / (served + refused) - failed, 0);
    sum->retried.failed += failed;
    sum->retried.ru += (served + failed) * price;
    sum->unretried.operations += served + refused;
    sum->unretried.failed += refused;
    sum->unretried.ru += (served + refused) * price;
}

static void add_stream(struct fates *sum, const struct stream *stream)
{
    const struct stream_row *row = stream->row;
    sum->sampled = row->sampled;
    if (stream->traced && is_positive(row->failed))
        sum->tries = MAX(sum->tries, stream->tries);
    if (stream->traced)
        add_known(sum, (struct fate){stream_operations(stream), row->delayed, row->failed,
                                     stream_operations(stream) * stream->price});
    else
        add_attempts(sum, row->served, row->refused, stream->price);
}

static struct range widened_for_sample(struct range shares, const struct fates *fates)
{
    if (!is_positive(fates->sampled) || fates->sampled >= 1)
        return shares;
    double seen = fmax(fates->retried.operations * fates->sampled, 1);
    double low = SAMPLE_MARGIN * sqrt(shares.low * (1 - shares.low) / seen),
           high = SAMPLE_MARGIN * sqrt((shares.high + 1 / seen) * (1 - shares.high) / seen);
    return (struct range){fmax(shares.low - low, 0), fmin(shares.high + high, 1)};
}

static struct client_impact summed_up(const struct fates *fates, struct span window)
{
    struct fate a = fates->retried, b = fates->unretried;
    double seconds = (double)(window.end - window.start);
    return (struct client_impact){
        .delayed = widened_for_sample(range_between(statistics_share(a.delayed, a.operations),
                                                    statistics_share(b.delayed, b.operations)),
                                      fates),
        .failed = widened_for_sample(range_between(statistics_share(a.failed, a.operations),
                                                   statistics_share(b.failed, b.operations)),
                                     fates),
        .operations = range_between(a.operations / seconds, b.operations / seconds),
        .tries = fates->tries,
        .asked = range_between(a.ru / seconds, b.ru / seconds)};
}

static void set_whole(struct impact *impact, const struct fates *fates)
{
    struct client_impact all = summed_up(fates, impact->window);
    impact->delayed = all.delayed;
    impact->failed = all.failed;
    impact->operations = all.operations;
}

static bool is_own(const struct facts *facts, const struct stream *stream)
{
    return same_name(stream->row->container, facts->subject.container);
}

static void from_streams(struct impact *impact, const struct facts *whole, struct streams streams)
{
    struct fates all = {0};
    impact->window = streams.window;
    impact->doubt = DOUBT_NONE;
    FOR_EACH (stream, streams) {
        if (!is_own(whole, stream))
            continue;
        const char *name = stream->row->client;
        add_stream(&all, stream);
        if (!stream->traced)
            impact->doubt = DOUBT_NEW_IDS;
        if (!name || impact_of_client(impact, name))
            continue;
        struct fates its = {0};
        FOR_EACH (other, streams)
            if (is_own(whole, other) && same_text(other->row->client, name))
                add_stream(&its, other);
        struct client_impact *client = ARRAY_ADD(impact->clients);
        *client = summed_up(&its, streams.window);
        client->name = name;
    }
    set_whole(impact, &all);
}

/* Logs of sums have no ids, but still say whose attempts were refused. */
static void add_listed_clients(struct impact *impact, const struct facts *whole)
{
    struct records rows = logs_evidence(whole, TOPIC_CLIENTS);
    FOR_EACH_RECORD (const struct client_row, row, rows) {
        struct fates its = {0};
        add_attempts(&its, row->spending.served, row->spending.refused,
                     logs_ru_per_call(&row->spending));
        struct client_impact *client = ARRAY_ADD(impact->clients);
        *client = summed_up(&its, logs_answer(whole, TOPIC_CLIENTS)->question.span);
        client->name = row->name;
    }
}

static void from_metrics(struct impact *impact, const struct facts *whole,
                         const struct facts *regions, size_t count)
{
    struct fates all = {0};
    struct tally now = whole->traffic.now;
    for (size_t i = 0; i < count; i++) {
        struct tally here = regions[i].traffic.now;
        add_attempts(&all, here.requests - here.refused, here.refused, NAN);
    }
    set_whole(impact, &all);
    impact->doubt = is_positive(now.refused) ? DOUBT_NO_LOGS : DOUBT_NONE;
    if (is_positive(now.refused))
        add_listed_clients(impact, whole);
    /* The server may hold a request back with no refusal counted, and fails only by time-out. */
    if (account_retries_on_server(whole->account) &&
        !known_below(whole->traffic.peak, whole->thresholds->full)) {
        double late = statistics_share(now.timeouts, now.requests - now.refused);
        impact->failed = (struct range){late, late};
        impact->delayed = (struct range){0, 1 - late};
        impact->doubt = DOUBT_NO_LOGS;
    }
}

/* What ends in a fault, or in a rejection that is not usual, is never served either. */
static void add_errors(struct impact *impact, const struct facts *whole,
                       const struct facts *regions, size_t count)
{
    struct tally ended = tally_ended(whole->traffic.faults);
    double errors = ended.errors - (account_retries_on_server(whole->account) ? ended.timeouts : 0),
           rejected = 0;
    for (size_t i = 0; i < count; i++)
        rejected += usual_blamed_requests(&regions[i]);
    rejected = fmax(rejected, whole->usual.forbidden.unusual ? ended.forbidden : 0);
    double lost = statistics_share(errors + rejected, ended.requests);
    impact->errors = lost;
    impact->failed.low += lost * (1 - impact->failed.low);
    impact->failed.high += lost * (1 - impact->failed.high);
    impact->delayed.low *= 1 - lost;
    impact->delayed.high *= 1 - lost;
}

static int most_hurt_first(const void *left, const void *right)
{
    const struct client_impact *a = left, *b = right;
    int order = COMPARE(b->failed.low * b->operations.low, a->failed.low * a->operations.low);
    if (!order)
        order = COMPARE(b->delayed.high * b->operations.low, a->delayed.high * a->operations.low);
    return order ? order : COMPARE(a->name, b->name);
}

struct impact impact_measure(const struct facts *whole, const struct facts *regions, size_t count,
                             struct streams streams)
{
    struct impact impact = {whole->when.recent, RANGE_UNKNOWN, RANGE_UNKNOWN, RANGE_UNKNOWN};
    if (isnan(whole->traffic.now.requests) || whole->when.stale)
        return impact;
    bool has_own = false;
    FOR_EACH (stream, streams)
        has_own = has_own || is_own(whole, stream);
    if (has_own &&
        (is_positive(whole->traffic.now.refused) || account_retries_on_server(whole->account)))
        from_streams(&impact, whole, streams);
    else
        from_metrics(&impact, whole, regions, count);
    add_errors(&impact, whole, regions, count);
    ARRAY_SORT(impact.clients, most_hurt_first);
    return impact;
}

void impact_free(struct impact *impact)
{
    free(impact->clients.items);
}

const struct client_impact *impact_of_client(const struct impact *impact, const char *name)
{
    FOR_EACH (client, impact->clients)
        if (same_text(client->name, name))
            return client;
    return NULL;
}
