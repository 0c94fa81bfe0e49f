#include "azure/metrics/batcher.h"

#include "azure/metrics/call.h"
#include "azure/metrics/decode.h"
#include "base/clock.h"
#include "base/region.h"
#include "model/snapshot.h"

#include <string.h>
#include <strings.h>

enum {
    CALLS_AT_ONCE = 32,
    PROMPT_MS = 5000, /* a call that fails sooner is cheap to try once more */
    /* An account is asked alone for a minute, doubled for each setback in a row. */
    LASTING_DOUBLINGS = 4,
    MOST_DOUBLINGS = 6,
};

/* The accounts of one call must share both. */
struct group {
    char *subscription, *region;
    size_t members;
};

struct member {
    char *id;
    size_t group;
    struct setback {
        int64_t until_ms;
        int doublings;
    } setbacks[TOPIC_COUNT];
};

/* Questions that differ only in their account. */
struct batch {
    struct batcher *batcher;
    size_t group;
    struct reading *readings[METRIC_BATCH_ACCOUNTS];
    size_t count;
    struct job *job; /* NULL until it is sent */
    int64_t sent_ms;
};

struct batcher {
    const struct connection_details *azure;
    struct http *http;
    ARRAY(struct group) groups;
    ARRAY(struct member) members;  /* in order of id */
    ARRAY(struct batch *) batches; /* in the order that they were asked for */
    ARRAY(struct reading *) answered;
};

struct batcher *batcher_new(const struct connection_details *azure, struct http *http)
{
    struct batcher *batcher = xcalloc(1, sizeof *batcher);
    *batcher = (struct batcher){.azure = azure, .http = http};
    return batcher;
}

void batcher_cancel(struct batcher *batcher)
{
    FOR_EACH (slot, batcher->batches) {
        struct batch *batch = *slot;
        if (batch->job)
            reading_release(job_free(batch->job));
        while (batch->count)
            reading_release(batch->readings[--batch->count]);
        free(batch);
    }
    FOR_EACH (reading, batcher->answered)
        reading_release(*reading);
    batcher->batches.count = batcher->answered.count = 0;
}

void batcher_free(struct batcher *batcher)
{
    batcher_cancel(batcher);
    FOR_EACH (group, batcher->groups) {
        free(group->subscription);
        free(group->region);
    }
    FOR_EACH (member, batcher->members)
        free(member->id);
    free(batcher->groups.items);
    free(batcher->members.items);
    free(batcher->batches.items);
    free(batcher->answered.items);
    free(batcher);
}

static int id_against_member(const void *id, const void *member)
{
    return strcasecmp(id, ((const struct member *)member)->id);
}

static int member_by_id(const void *a, const void *b)
{
    return id_against_member(((const struct member *)a)->id, b);
}

static struct member *find_among(const struct batcher *batcher, size_t sorted, const char *id)
{
    return sorted ? bsearch(id, batcher->members.items, sorted, sizeof(struct member),
                            id_against_member)
                  : NULL;
}

static struct member *member_of(const struct batcher *batcher, const struct question *question)
{
    return find_among(batcher, batcher->members.count, question->account);
}

static size_t join_group(struct batcher *batcher, const struct account_details *account)
{
    struct group own = {resource_subscription(account->id), region_short_name(account->home), 1};
    FOR_EACH (group, batcher->groups) {
        if (!same_name(group->subscription, own.subscription) ||
            !same_name(group->region, own.region))
            continue;
        free(own.subscription);
        free(own.region);
        group->members++;
        return (size_t)(group - batcher->groups.items);
    }
    *ARRAY_ADD(batcher->groups) = own;
    return batcher->groups.count - 1;
}

void batcher_learn(struct batcher *batcher, const struct records *accounts)
{
    size_t sorted = batcher->members.count;
    FOR_EACH_RECORD (const struct account_details, account, *accounts)
        if (!is_empty(account->home) && !find_among(batcher, sorted, account->id))
            *ARRAY_ADD(batcher->members) =
                (struct member){.id = xstrdup(account->id), .group = join_group(batcher, account)};
    if (batcher->members.count > sorted)
        ARRAY_SORT(batcher->members, member_by_id);
}

bool batcher_accepts(const struct batcher *batcher, const struct question *question)
{
    if (!batcher->azure->endpoints.metrics || !question_is_of_account(question) ||
        topics[question->topic].service != SERVICE_METRICS ||
        question->span.end - question->span.start > METRIC_LONGEST_SPAN)
        return false;
    const struct member *member = member_of(batcher, question);
    return member && batcher->groups.items[member->group].members > 1 &&
           real_ms() >= member->setbacks[question->topic].until_ms;
}

static bool has_room_for(const struct batch *batch, size_t group, const struct question *question)
{
    const struct question *first = &batch->readings[0]->question;
    return batch->group == group && !batch->job && batch->count < METRIC_BATCH_ACCOUNTS &&
           first->topic == question->topic && first->grain == question->grain &&
           first->span.start == question->span.start && first->span.end == question->span.end &&
           first->finished == question->finished &&
           same_text(metric_for(first->topic, first->api, false).names[0],
                     metric_for(question->topic, question->api, false).names[0]);
}

void batcher_add(struct batcher *batcher, struct reading *reading)
{
    size_t group = member_of(batcher, &reading->question)->group;
    reading->shared = true;
    FOR_EACH (batch, batcher->batches) {
        if (!has_room_for(*batch, group, &reading->question))
            continue;
        (*batch)->readings[(*batch)->count++] = reading;
        return;
    }
    struct batch *batch = *ARRAY_ADD(batcher->batches) = xcalloc(1, sizeof *batch);
    *batch = (struct batch){.batcher = batcher, .group = group, .readings = {reading}, .count = 1};
}

static struct setback *setback_of(const struct batch *batch, const struct reading *reading)
{
    return &member_of(batch->batcher, &reading->question)->setbacks[reading->question.topic];
}

static void leave_alone(const struct batch *batch, struct reading *reading, bool lasting)
{
    struct setback *setback = setback_of(batch, reading);
    int doublings = CLAMP(setback->doublings, lasting ? LASTING_DOUBLINGS : 0, MOST_DOUBLINGS);
    *setback = (struct setback){real_ms() + (1000 * MINUTE << doublings), doublings + 1};
    reading->deferred = true;
}

static struct metric_answer *answer_to(const struct reading *reading, const metric_answers *answers)
{
    FOR_EACH (answer, *answers)
        if (same_name(answer->account, reading->question.account))
            return answer;
    return NULL;
}

static void hand_out(const struct batch *batch, const metric_answers *answers)
{
    size_t series = 0;
    FOR_EACH (answer, *answers)
        series += answer->series.all.count;
    /* `top` has been seen to cut a whole batch. Without its larger accounts, the rest may fit. */
    bool cut = series >= METRIC_TOP;
    for (size_t i = 0; i < batch->count; i++) {
        struct reading *reading = batch->readings[i];
        struct metric_answer *answer = answer_to(reading, answers);
        if (!answer || (answer->failure.kind && answer->failure.kind != FAILURE_BUSY)) {
            leave_alone(batch, reading, false);
        } else if (cut && answer->series.all.count * answers->count >= series) {
            leave_alone(batch, reading, true);
        } else if (cut) {
            reading->deferred = true;
        } else {
            setback_of(batch, reading)->doublings = 0;
            failure_copy(&reading->failure, &answer->failure);
            reading->series.all = answer->series.all;
            memset(&answer->series.all, 0, sizeof answer->series.all);
            series_sort(&reading->series);
            string_set(&answer->account, NULL); /* it can be handed out only once */
        }
    }
}

static void on_reply(struct job *job, const struct http_reply *reply)
{
    const struct question *question = &job->reading->question;
    struct metric metric = metric_for(question->topic, question->api, false);
    metric_answers answers = {0};
    if (metric_decode_batch(&reply->body, &metric, &job->reading->series, &answers))
        hand_out(job->state, &answers);
    else
        job_fail_unreadable(job);
    metric_answers_free(&answers);
}

static void send_batch(struct batch *batch)
{
    const struct connection_details *azure = batch->batcher->azure;
    const struct group *group = &batch->batcher->groups.items[batch->group];
    const struct question *question = &batch->readings[0]->question;
    struct metric metric = metric_for(question->topic, question->api, false);
    struct filter everything = {0};
    struct metric_call call = {&metric, &everything, question->span, question->grain, METRIC_TOP};
    json_t *ids = alloc_check(json_array());
    for (size_t i = 0; i < batch->count; i++) {
        struct reading *reading = batch->readings[i];
        json_array_append_new(ids, json_string(reading->question.account));
        /* What a user can paste is the call for their one account. */
        reading->request = metric_call_url(&call, azure->endpoints.arm, reading->question.account);
    }
    json_t *body = alloc_check(json_pack("{s:o}", "resourceids", ids));
    char *endpoint = endpoints_metrics_in(&azure->endpoints, group->region);
    batch->job = job_new(azure, batch->batcher->http, reading_new(question));
    batch->sent_ms = real_ms();
    batch->job->state = batch;
    batch->job->free_state = NULL;
    job_call(batch->job, AUDIENCE_BATCH,
             metric_call_batch_url(&call, endpoint, group->subscription),
             alloc_check(json_dumps(body, JSON_COMPACT)), on_reply);
    json_decref(body);
    free(endpoint);
}

/* One dropped connection fails every batch on it, and must not turn into hundreds of calls. */
static void set_back(const struct batch *batch, struct reading *reading,
                     const struct failure *failure)
{
    struct setback *setback = setback_of(batch, reading);
    if (failure_lasts(failure) || setback->doublings || real_ms() - batch->sent_ms > PROMPT_MS) {
        leave_alone(batch, reading, failure_lasts(failure));
    } else {
        setback->doublings++;
        reading->deferred = true;
    }
}

/* Single calls would be rationed just the same, and are more. Any other failure may be this API's
 * alone: a missing role, a blocked host or an audience that the credential is not given. */
static void finish(struct batch *batch)
{
    struct reading *outcome = job_free(batch->job);
    batch->readings[0]->calls = outcome->calls;
    for (size_t i = 0; i < batch->count; i++) {
        struct reading *reading = *ARRAY_ADD(batch->batcher->answered) = batch->readings[i];
        reading->credential = outcome->credential;
        reading->server_time = outcome->server_time;
        if (outcome->failure.kind == FAILURE_BUSY)
            failure_copy(&reading->failure, &outcome->failure);
        else if (outcome->failure.kind)
            set_back(batch, reading, &outcome->failure);
    }
    reading_release(outcome);
    free(batch);
}

void batcher_step(struct batcher *batcher)
{
    size_t kept = 0;
    FOR_EACH (slot, batcher->batches) {
        struct batch *batch = *slot;
        if (!batch->job && kept < CALLS_AT_ONCE)
            send_batch(batch);
        if (batch->job)
            job_nudge(batch->job);
        if (batch->job && job_is_finished(batch->job))
            finish(batch);
        else
            batcher->batches.items[kept++] = batch;
    }
    batcher->batches.count = kept;
}

struct reading *batcher_take(struct batcher *batcher)
{
    return batcher->answered.count ? batcher->answered.items[--batcher->answered.count] : NULL;
}
