#include "model/account.h"

#include "base/text.h"

#include <string.h>

struct account *account_retain(struct account *account)
{
    refcount_retain(&account->references);
    return account;
}

static void feed_release(struct feed *feed)
{
    reading_release(feed->good);
    reading_release(feed->failed);
}

void account_release(struct account *account)
{
    if (!account || !refcount_release(&account->references))
        return;
    FOR_EACH (feed, account->feeds)
        feed_release(feed);
    free(account->feeds.items);
    free(account->id);
    free(account);
}

struct account *account_new(const char *id, const struct account *previous)
{
    struct account *account = xcalloc(1, sizeof *account);
    account->id = xstrdup(id);
    account->name = resource_name(account->id);
    if (!previous)
        return account;
    FOR_EACH (feed, previous->feeds) {
        *ARRAY_ADD(account->feeds) = *feed;
        reading_retain(feed->good);
        reading_retain(feed->failed);
    }
    return account;
}

const struct reading *feed_latest(const struct feed *feed)
{
    return feed->failed ? feed->failed : feed->good;
}

const struct question *feed_question(const struct feed *feed)
{
    return &feed_latest(feed)->question;
}

static int question_against_feed(const void *question, const void *feed)
{
    return question_compare(question, feed_question(feed));
}

static int feed_by_question(const void *a, const void *b)
{
    return question_against_feed(feed_question(a), b);
}

static struct feed *find_feed(const struct account *account, const struct question *question)
{
    if (!account->feeds.items)
        return NULL;
    return bsearch(question, account->feeds.items, account->feeds.count, sizeof(struct feed),
                   question_against_feed);
}

/* A routine refresh holds only the newest minutes; the rest come from the answer before it. */
static void extend_backwards(struct reading *reading, const struct reading *previous)
{
    time_t start = reading->question.keep_from;
    if (!previous || !start || start >= reading->series.start ||
        series_end(&previous->series) < reading->series.start)
        return;
    struct series_set merged;
    series_merge(&merged, &previous->series, &reading->series, MAX(start, previous->series.start));
    series_free(&reading->series);
    reading->series = merged;
}

void feed_update(struct feed *feed, struct reading *reading)
{
    if (reading->failure.kind) {
        reading_release(feed->failed);
        feed->failed = reading;
        feed->failures++;
    } else {
        extend_backwards(reading, feed->good);
        feed_release(feed);
        *feed = (struct feed){.good = reading};
    }
}

struct feed *account_fold(struct account *account, struct reading *reading)
{
    struct feed *feed = find_feed(account, &reading->question);
    if (!feed) {
        ARRAY_ADD(account->feeds)->failed = reading_retain(reading);
        ARRAY_SORT(account->feeds, feed_by_question);
        feed = alloc_check(find_feed(account, &reading->question));
    }
    feed_update(feed, reading);
    return feed;
}

void account_drop_feed(struct account *account, size_t index)
{
    struct feed *feed = &account->feeds.items[index];
    feed_release(feed);
    memmove(feed, feed + 1, (--account->feeds.count - index) * sizeof *feed);
}

const struct feed *account_feed_for(const struct account *account, const struct question *question)
{
    return find_feed(account, question);
}

const struct feed *account_feed(const struct account *account, enum topic topic,
                                const char *database, const char *container)
{
    return find_feed(account, &(struct question){.topic = topic,
                                                 .database = database,
                                                 .container = container,
                                                 .grain = topics[topic].grain});
}

/* The first feed that is not ordered before the question. */
static const struct feed *first_feed_from(const struct account *account,
                                          const struct question *question)
{
    size_t low = 0, high = account->feeds.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (question_against_feed(question, &account->feeds.items[middle]) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return account->feeds.items + low;
}

enum { USELESS = -2, ONLY_A_FAILURE, OUT_OF_DATE };

/* Seconds of the span that are finished in the feed. Holding none, it ranks by what it offers. */
static time_t merit_of(const struct feed *feed, struct span span)
{

    time_t held = feed->good ? MIN(span.end, feed->good->series.finished) -
                                   MAX(span.start, feed->good->series.start)
                             : 0;
    if (held > 0)
        return held;
    return feed_question(feed)->anchor ? USELESS : feed->good ? OUT_OF_DATE : ONLY_A_FAILURE;
}

const struct feed *account_feed_over(const struct account *account, enum topic topic,
                                     const char *database, const char *container, struct span span,
                                     time_t grain)
{
    const struct question subjects[] = {
        {.topic = topic}, {.topic = topic, .database = database, .container = container}};
    const struct feed *best = NULL;
    time_t best_merit = USELESS;
    for (size_t i = 0; i < COUNT_OF(subjects) && account->feeds.count; i++) {
        for (const struct feed *feed = first_feed_from(account, &subjects[i]);
             feed < account->feeds.items + account->feeds.count; feed++) {
            const struct question *asked = feed_question(feed);
            if (asked->topic != topic || !same_name(asked->database, subjects[i].database) ||
                !same_name(asked->container, subjects[i].container))
                break;
            if (asked->grain != grain || merit_of(feed, span) <= best_merit)
                continue;
            best = feed;
            best_merit = merit_of(feed, span);
        }
    }
    return best;
}

struct reading *account_reading(const struct account *account, enum topic topic,
                                const char *database, const char *container)
{
    const struct feed *feed = account_feed(account, topic, database, container);
    return feed ? feed->good : NULL;
}

const struct series_set *account_series(const struct account *account, enum topic topic,
                                        const char *database, const char *container)
{
    const struct reading *reading = account_reading(account, topic, database, container);
    return reading ? &reading->series : NULL;
}

const struct failure *account_failure(const struct account *account, enum topic topic,
                                      const char *database, const char *container)
{
    const struct feed *feed = account_feed(account, topic, database, container);
    return feed && feed->failed ? &feed->failed->failure : NULL;
}

const struct account_details *account_details(const struct account *account)
{
    const struct reading *reading = account_reading(account, TOPIC_DETAILS, NULL, NULL);
    return reading && reading->records.count ? reading->records.items : NULL;
}

static char *segment_after(const char *id, const char *marker)
{
    const char *found = strcasestr(id, marker);
    found = found ? found + strlen(marker) : "";
    return xstrndup(found, strcspn(found, "/"));
}

char *resource_subscription(const char *id)
{
    return segment_after(id, "/subscriptions/");
}

char *resource_group(const char *id)
{
    return segment_after(id, "/resourceGroups/");
}

const char *resource_name(const char *id)
{
    const char *slash = strrchr(id, '/');
    return slash ? slash + 1 : id;
}

enum api account_api(const struct account *account)
{
    const struct account_details *details = account_details(account);
    return details ? details->api : API_NOSQL;
}

double account_regions(const struct account *account)
{
    const struct account_details *details = account_details(account);
    return details && details->regions > 1 ? details->regions : 1;
}

bool account_is_serverless(const struct account *account)
{
    const struct account_details *details = account_details(account);
    return details && details->serverless;
}

bool account_retries_on_server(const struct account *account)
{
    const struct account_details *details = account_details(account);
    return details && details->server_side_retry;
}
