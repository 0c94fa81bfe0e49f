/* Ranks the remedies, and holds those that concern clients and Azure itself. */
#include "diagnose/remedies.h"

#include "diagnose/commands.h"
#include "diagnose/log_view.h"

static void advise_on_doubt(struct story *story)
{
    if (story->finding->verdict == VERDICT_UNKNOWN && !story->finding->loading)
        advise(story, "Run `top429 doctor %s` to see which link fails.",
               story->finding->account->name);
}

static void advise_on_flags(struct story *story)
{
    const struct finding *finding = story->finding;
    const struct account_details *details = account_details(finding->account);
    if (finding->flags[FLAG_ERRORS] && details && details->server_side_retry)
        advise(story,
               "Server-side retry is on, so throttling reaches clients as delay and then, after 60 "
               "s, as a time-out (error 50 in MongoDB). Treat these time-outs as 429s.");
    else if (finding->flags[FLAG_ERRORS] || finding->flags[FLAG_SLOW])
        advise(story, "More RU/s will not cure errors or latency. Check Azure Service Health and "
                      "any recent release; open a support ticket if it lasts.");
    if (finding->flags[FLAG_TRAFFIC_DROP])
        advise(story, "Look upstream: the application, its network path, firewall rules or keys. "
                      "Requests that never arrive are never refused.");
    if (finding->flags[FLAG_RISING])
        advise(story,
               "Keep watching: these minutes finish, and get a verdict, within three minutes.");
}

static void advise_beyond_ru(struct story *story)
{
    const struct finding *finding = story->finding;
    const struct throughput *setting = finding_record(finding, TOPIC_THROUGHPUT);
    switch (finding->verdict) {
    case VERDICT_THROTTLED:
        advise(story, "Use one long-lived client per process, and cache database and container "
                      "names. Look for health probes that open a client each time, and for "
                      "create-if-not-exists calls on a hot path.");
        advise(story, "More RU/s cannot help: the metadata budget is fixed.");
        break;
    case VERDICT_NOT_RU:
        advise(story,
               "Paste a client's 429 error into `top429 explain`: its substatus tells a transient "
               "fault from transactions waiting on one key, and no metric or log holds it.");
        advise(story, "More RU/s cannot help. Retry with back-off and jitter; if transient 429s "
                      "last more than a few minutes, open a support ticket with an activity id.");
        break;
    case VERDICT_BY_DESIGN:
        if (finding->bucket)
            advise(story,
                   "Nothing to do if bucket %s is meant to wait%s%s. If not, raise its percentage; "
                   "that can change once in ten minutes.",
                   finding->bucket, setting && setting->buckets ? "; the caps are " : "",
                   setting ? or_empty(setting->buckets) : "");
        else
            advise(story, "Nothing to do if the low-priority work can wait. If it cannot, raise "
                          "the throughput or run it at a quieter time.");
        break;
    default: break;
    }
}

static void advise_on_regions(struct story *story)
{
    if (story->finding->causes[CAUSE_ONE_REGION] && finding_lacks_ru(story->finding))
        advise(story, "Send some reads to another region with the SDK's preferred regions: its "
                      "RU/s is already paid for.");
}

static void advise_on_leases(struct story *story)
{
    if (finding_lacks_ru(story->finding) &&
        matches(story->finding->container, "(^|[^e]|[^r]e)lease"))
        advise(story,
               "This looks like a change feed's lease container, where throttling shows as feed "
               "lag. Lease upkeep runs on timers, so lengthen the renew and acquire intervals.");
}

static void advise_on_retries(struct story *story)
{
    const struct account_details *details = account_details(story->finding->account);
    if (!finding_lacks_ru(story->finding))
        return;
    if (!details || (details->api != API_MONGO && details->api != API_CASSANDRA))
        advise(story, "Check the application for errors. SDKs retry a 429 nine times within 30 s, "
                      "so much of this shows only as latency; what outlasts the retries fails.");
    else if (details->server_side_retry)
        advise(story, "Server-side retry is on: clients see delay instead of these refusals, and a "
                      "time-out after 60 s.");
    else
        advise(story, "These drivers do not retry a refusal, so each one is a failed operation. "
                      "Retry in the client, or add the DisableRateLimitingResponses capability for "
                      "server-side retry (repeat the existing capabilities when you do).");
}

static void advise_on_logs(struct story *story)
{
    const struct finding *finding = story->finding;
    if (!finding_lacks_ru(finding))
        return;
    if (!log_answer(finding, TOPIC_KEYS)) {
        struct text reason = {0}, command = {0};
        log_excuse(finding, LIST_KEYS, story->zone, &reason, &command);
        if (command.length)
            text_add(&advise(story, "%s", text_string(&reason))->command, text_string(&command));
        text_free(&reason);
        text_free(&command);
    }
    if (!finding->top_shape || !finding->top_shape->anonymised)
        return;
    struct advice *advice =
        advise(story, "Query text is anonymised (p1, p2...). Full text applies to new rows only, "
                      "adds to the log bill, and may hold personal data. To get it:");
    command_full_query_text(&advice->command, finding->account, true);
    command_full_query_text(&advice->undo, finding->account, false);
}

/* Best first: undo what changed, stop waste, buy relief, then cure it for good. */
static void (*const remedies[])(struct story *) = {
    advise_on_doubt,           advise_beyond_ru,    advise_restoring_limit, advise_on_failures,
    advise_on_queries,         advise_pacing,       advise_burst_capacity,  advise_scaling,
    advise_leaving_serverless, advise_on_regions,   advise_on_flags,        advise_on_key,
    advise_isolation,          advise_even_split,   advise_redistribution,  advise_on_indexing,
    advise_on_leases,          advise_on_key_sizes, advise_billing_mode,    advise_on_logs,
    advise_on_retries,
};

void tell_advice(struct story *story)
{
    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        remedies[i](story);
}
