#include "demo/demo.h"

#include "base/number.h"
#include "base/text.h"
#include "base/wakeup.h"
#include "demo/answers.h"
#include "model/cosmos.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#define ID_PREFIX                                                                        \
    "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo/providers/" \
    "Microsoft.DocumentDB/databaseAccounts/"

typedef ARRAY(struct reading *) reading_queue;

struct demo {
    struct source source;
    struct world world;
    pthread_mutex_t world_lock; /* simulating a minute changes what the world remembers */
    struct {
        reading_queue waiting;
        struct wakeup wakeup;
    } lanes[LANE_COUNT];
};

static struct demo *demo_of(struct source *source)
{
    return (struct demo *)source;
}

static void describe_account(const struct world_account *account, struct records *records)
{
    struct text locations = {0};
    for (int region = 0; region < account->regions; region++)
        text_join(&locations, ", ", world_regions[region]);
    *(struct account_details *)records_add(records) =
        (struct account_details){.id = xformat(ID_PREFIX "%s", account->name),
                                 .location = xstrdup(world_regions[0]),
                                 .locations = locations.bytes,
                                 .total_limit = NAN,
                                 .api = account->api,
                                 .regions = account->regions,
                                 .server_side_retry = account->server_side_retry,
                                 .serverless = account->serverless,
                                 .priority = account->priority};
}

static void describe_logs(const struct inquiry *inquiry)
{
    static const enum log_category logged[] = {LOG_REQUESTS, LOG_QUERIES, LOG_KEYS};
    struct reading *reading = inquiry->reading;
    time_t newest = inquiry_logged_until(inquiry);
    for (size_t i = 0; i < COUNT_OF(logged) && !inquiry->account->logs_off; i++) {
        void *record = records_add(&reading->records);
        if (reading->question.topic == TOPIC_LOG_SETUP)
            *(struct log_destination *)record = (struct log_destination){.category = logged[i]};
        else
            *(struct log_table *)record =
                (struct log_table){.category = logged[i], .rows = 1, .newest = newest};
    }
}

static const char *key_path(const struct world_pool *pool)
{
    for (int i = 0; i < pool->load_count; i++)
        if (pool->loads[i].moves_every)
            return "/timeBucket";
    return "/tenantId";
}

static void (*const log_answers[TOPIC_COUNT])(const struct inquiry *, struct world_pool *) = {
    [TOPIC_STREAMS] = answer_streams,
    [TOPIC_RANGES] = answer_ranges,
    [TOPIC_SERVED_SECONDS] = answer_served_seconds,
    [TOPIC_CLIENT_MINUTES] = answer_client_minutes,
};

static void describe_pool(const struct inquiry *inquiry, struct world_pool *pool)
{
    struct reading *reading = inquiry->reading;
    struct world_layout layout = world_layout(inquiry->world, pool, reading->question.asked);
    if (reading->question.topic == TOPIC_SETTINGS)
        *(struct container_settings *)records_add(&reading->records) =
            (struct container_settings){xstrdup(key_path(pool)), true};
    else if (reading->question.topic == TOPIC_THROUGHPUT)
        *(struct throughput *)records_add(&reading->records) = (struct throughput){
            .limit = layout.limit,
            .autoscale = pool->autoscale,
            .minimum = pool->autoscale ? 1000 : 400,
            .instant_maximum = COSMOS_PARTITION_RU * (layout.end - layout.first),
            .buckets = is_positive(pool->bucket_share)
                           ? xformat("bucket 1: %.0f%%", 100 * pool->bucket_share)
                           : NULL};
    else if (log_answers[reading->question.topic])
        log_answers[reading->question.topic](inquiry, pool);
    else
        answer_logs(inquiry, pool);
}

static void answer(const struct world *world, const struct world_account *account,
                   struct reading *reading)
{
    struct inquiry inquiry = {world, account, reading};
    enum topic topic = reading->question.topic;
    if (topic == TOPIC_ACCOUNTS || topic == TOPIC_DETAILS)
        describe_account(account, &reading->records);
    else if (topic == TOPIC_LOG_SETUP || topic == TOPIC_LOG_TABLES)
        describe_logs(&inquiry);
    else if (topic == TOPIC_METADATA_CLIENTS)
        answer_metadata_clients(&inquiry);
    else if (!topics[topic].records)
        answer_metrics(&inquiry);
    else
        FOR_EACH (pool, account->pools)
            if (concerns_pool(&reading->question, pool))
                describe_pool(&inquiry, pool);
}

static void submit(struct source *source, const struct question *question)
{
    *ARRAY_ADD(demo_of(source)->lanes[lane_of(question->topic)].waiting) = reading_new(question);
}

/* As with Azure's batches, a fleet's metrics do not count against Resource Manager's pace. */
static bool submit_shared(struct source *source, const struct question *question)
{
    if (!question_is_of_account(question))
        return false;
    struct reading *reading = reading_new(question);
    reading->shared = true;
    *ARRAY_ADD(demo_of(source)->lanes[lane_of(question->topic)].waiting) = reading;
    return true;
}

static void cancel(struct source *source, enum lane lane)
{
    FOR_EACH (reading, demo_of(source)->lanes[lane].waiting)
        reading_release(*reading);
    demo_of(source)->lanes[lane].waiting.count = 0;
}

static struct reading *complete(struct source *source, enum lane lane, int timeout_ms)
{
    struct demo *demo = demo_of(source);
    reading_queue *waiting = &demo->lanes[lane].waiting;
    if (!waiting->count) {
        if (timeout_ms)
            wakeup_wait(&demo->lanes[lane].wakeup, timeout_ms);
        return NULL;
    }
    struct reading *reading = waiting->items[0];
    memmove(waiting->items, waiting->items + 1, --waiting->count * sizeof(struct reading *));
    const char *slash = strrchr(reading->question.account, '/');
    pthread_mutex_lock(&demo->world_lock);
    FOR_EACH (account, demo->world.accounts)
        if (!slash || same_name(account->name, slash + 1))
            answer(&demo->world, account, reading);
    pthread_mutex_unlock(&demo->world_lock);
    return reading;
}

static void wake(struct source *source, enum lane lane)
{
    wakeup_signal(&demo_of(source)->lanes[lane].wakeup);
}

static void destroy(struct source *source)
{
    struct demo *demo = demo_of(source);
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        cancel(source, lane);
        free(demo->lanes[lane].waiting.items);
        wakeup_close(&demo->lanes[lane].wakeup);
    }
    pthread_mutex_destroy(&demo->world_lock);
    world_free(&demo->world);
    free(demo);
}

struct source *demo_open(struct world world)
{
    struct demo *demo = xcalloc(1, sizeof *demo);
    demo->source = (struct source){submit, cancel, complete, wake, destroy, submit_shared};
    demo->world = world;
    pthread_mutex_init(&demo->world_lock, NULL);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        wakeup_open(&demo->lanes[lane].wakeup);
    return &demo->source;
}
