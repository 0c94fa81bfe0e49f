#include "azure/azure.h"

#include "azure/job.h"
#include "azure/metrics/batcher.h"
#include "azure/metrics/layout.h"
#include "azure/metrics/pairs.h"
#include "base/clock.h"
#include "base/wakeup.h"

#include <curl/curl.h>
#include <string.h>

enum { CHILD_CHECK_MS = 250 };

struct lane_state {
    struct http *http;
    struct wakeup wakeup;
    ARRAY(struct job *) jobs;
};

struct azure {
    struct source source;
    struct connection_details details;
    struct lane_state lanes[LANE_COUNT];

    /* These belong to the metrics lane. */
    struct batcher *batcher;
    struct metric_layouts layouts;
    metric_pairs pairs;
    bool started;
};

static struct azure *azure_of(struct source *source)
{
    return (struct azure *)source;
}

/* The logs' token is asked for beside the first, on the same connection, to save a round trip. */
static void prefetch_logs_token(struct azure *azure)
{
    struct failure ignored = {0};
    const struct connection_details *details = &azure->details;
    free(tokens_get(details->tokens, azure->lanes[LANE_METRICS].http,
                    details->options.cloud->logs_audience, "", &ignored)
             .token);
    failure_clear(&ignored);
}

static void start_job(struct azure *azure, struct reading *reading)
{
    static void (*const starters[SERVICE_COUNT])(struct job *) = {
        [SERVICE_RESOURCES] = resources_ask,
        [SERVICE_INVENTORY] = resources_ask,
        [SERVICE_METRICS] = metrics_ask,
        [SERVICE_LOGS] = logs_ask};
    enum topic topic = reading->question.topic;
    struct lane_state *lane = &azure->lanes[lane_of(topic)];
    struct job *job = job_new(&azure->details, lane->http, reading);
    *ARRAY_ADD(lane->jobs) = job;
    starters[topics[topic].service](job);
}

static void add_to_batch(struct azure *azure, struct reading *reading)
{
    batcher_add(azure->batcher, reading);
}

static void ask(struct azure *azure, const struct question *question,
                void (*start)(struct azure *, struct reading *))
{
    struct reading *reading = reading_new(question),
                   *second = metric_pair_up(&azure->pairs, reading);
    start(azure, reading);
    if (second)
        start(azure, second);
}

static void submit(struct source *source, const struct question *question)
{
    ask(azure_of(source), question, start_job);
}

static bool submit_shared(struct source *source, const struct question *question)
{
    struct azure *azure = azure_of(source);
    if (lane_of(question->topic) != LANE_METRICS || !batcher_accepts(azure->batcher, question))
        return false;
    ask(azure, question, add_to_batch);
    return true;
}

static void cancel(struct source *source, enum lane lane)
{
    struct azure *azure = azure_of(source);
    struct lane_state *state = &azure->lanes[lane];
    FOR_EACH (job, state->jobs)
        reading_release(job_free(*job));
    state->jobs.count = 0;
    if (lane == LANE_METRICS) {
        batcher_cancel(azure->batcher);
        metric_pairs_clear(&azure->pairs);
    }
}

static void wake(struct source *source, enum lane lane)
{
    wakeup_signal(&azure_of(source)->lanes[lane].wakeup);
}

static struct reading *take_from_job(struct lane_state *lane)
{
    FOR_EACH (job, lane->jobs) {
        if (!job_is_finished(*job))
            continue;
        struct reading *reading = job_free(*job);
        memmove(job, job + 1,
                (size_t)(lane->jobs.items + --lane->jobs.count - job) * sizeof(struct job *));
        return reading;
    }
    return NULL;
}

static struct reading *take_from_metrics_lane(struct azure *azure)
{
    for (;;) {
        struct reading *reading = take_from_job(&azure->lanes[LANE_METRICS]);
        if (!reading && !(reading = batcher_take(azure->batcher)))
            return NULL;
        if (reading->records.type == &account_details_type)
            batcher_learn(azure->batcher, &reading->records);
        if ((reading = metric_pair_join(&azure->pairs, reading)))
            return reading;
    }
}

static struct reading *take_finished(struct azure *azure, enum lane lane)
{
    struct reading *reading =
        lane == LANE_METRICS ? take_from_metrics_lane(azure) : take_from_job(&azure->lanes[lane]);
    if (reading && reading->failure.kind) {
        series_free(&reading->series);
        records_free(&reading->records);
    }
    return reading;
}

/* True if anything ended, so that more may now be possible. */
static bool advance(struct azure *azure, enum lane lane)
{
    struct lane_state *state = &azure->lanes[lane];
    FOR_EACH (job, state->jobs)
        job_nudge(*job);
    if (lane == LANE_METRICS)
        batcher_step(azure->batcher);
    if (lane == LANE_METRICS && !azure->started) {
        azure->started = true;
        if (azure->details.options.expect_logs)
            prefetch_logs_token(azure);
    }
    bool replied = http_step(state->http),
         signed_in = tokens_step(azure->details.tokens, state->http);
    if (signed_in)
        wake(&azure->source, lane == LANE_LOGS ? LANE_METRICS : LANE_LOGS);
    return replied || signed_in;
}

static struct reading *complete(struct source *source, enum lane lane, int timeout_ms)
{
    struct azure *azure = azure_of(source);
    struct lane_state *state = &azure->lanes[lane];
    for (int64_t deadline = real_ms() + timeout_ms;;) {
        bool progress = advance(azure, lane);
        struct reading *reading = take_finished(azure, lane);
        if (reading)
            return reading;
        if (progress)
            continue;
        int fds[HTTP_WATCHED_FDS] = {state->wakeup.read_fd};
        size_t count = 1;
        tokens_watch(azure->details.tokens, state->http, fds, &count);
        int left = (int)(deadline - real_ms());
        if (left <= 0)
            return NULL;
        http_wait(state->http, fds, count, count > 1 ? MIN(left, CHILD_CHECK_MS) : left);
        if (wakeup_wait(&state->wakeup, 0))
            return NULL;
    }
}

static void destroy(struct source *source)
{
    struct azure *azure = azure_of(source);
    tokens_free(azure->details.tokens);
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        cancel(source, lane);
        free(azure->lanes[lane].jobs.items);
        http_free(azure->lanes[lane].http);
        wakeup_close(&azure->lanes[lane].wakeup);
    }
    batcher_free(azure->batcher);
    metric_layouts_free(&azure->layouts);
    endpoints_free(&azure->details.endpoints);
    free(azure);
}

bool azure_check_environment(const struct azure_options *options, struct text *error)
{
    struct endpoints endpoints;
    if (endpoints_init(&endpoints, options->cloud, error) && !credentials_allowed())
        text_add(error,
                 "AZURE_TOKEN_CREDENTIALS must be dev, prod, EnvironmentCredential, "
                 "WorkloadIdentityCredential, AzureCliCredential or ManagedIdentityCredential");
    endpoints_free(&endpoints);
    return !error->length;
}

struct source *azure_open(const struct azure_options *options)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    struct azure *azure = xcalloc(1, sizeof *azure);
    struct text unused = {0};
    azure->source = (struct source){.submit = submit,
                                    .cancel = cancel,
                                    .complete = complete,
                                    .wake = wake,
                                    .destroy = destroy,
                                    .submit_shared = submit_shared};
    azure->details.layouts = &azure->layouts;
    azure->details.options = *options;
    endpoints_init(&azure->details.endpoints, options->cloud, &unused);
    text_free(&unused);
    azure->details.tokens = tokens_new(azure->details.endpoints.login, options->tenant);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        azure->lanes[lane].http = http_new(options->trace);
        wakeup_open(&azure->lanes[lane].wakeup);
    }
    azure->batcher = batcher_new(&azure->details, azure->lanes[LANE_METRICS].http);
    return &azure->source;
}
