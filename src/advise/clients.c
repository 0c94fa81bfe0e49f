/* Remedies in a client's own settings: pacing the one that spends, and sparing those that fail. */
#include "advise/remedies.h"

#include "advise/snippets.h"
#include "measure/logs.h"
#include "model/cosmos.h"
#include "predict/replay.h"

#define ALLOWANCE_STEP 100
/* A client that loses less than this share of its operations needs no more retries. */
#define WORTH_RETRYING 0.01

/* The client to slow down, and how far. */
struct pacing {
    bool applies;
    const char *client; /* its user agent; NULL if the logs do not name it */
    struct phrase name;
    double allowance; /* RU/s; not positive if the rest would not fit even without it */
    bool local;       /* it is for one region, and leaves another short */
};

/* From metrics alone: what writes may spend and still leave the rest of the traffic room. */
static double room_for_writes(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    bool local = counsel->finding->rule->lopsided;
    double limit =
        facts->pool.kind == POOL_SERVERLESS ? COSMOS_SERVERLESS_PARTITION_RU : facts->pool.limit;
    /* A key that moves has filled several partitions, but is on one at a time. */
    double part =
        local ? (facts->heat.moves ? 1 : facts->heat.full) / fmax(facts->heat.active, 1) : 1;
    double others = facts->traffic.ru_per_second *
                    (1 - counsel->finding->causes.spend.write_share) *
                    (local && !facts->heat.moves ? fmax(part, facts->heat.full_share) : part);
    return limit * part * facts->thresholds->room - others;
}

/* A client that was as busy before the trouble is the application itself, and no job to slow. */
static bool has_surged(const struct facts *facts, const char *client)
{
    const struct reading *answer = logs_answer(facts, TOPIC_CLIENTS);
    struct records rows = logs_evidence(facts, TOPIC_CLIENTS);
    FOR_EACH_RECORD (const struct client_row, row, rows) {
        const struct question *asked = &answer->question;
        double before = row->spending.ru_before / (double)(asked->span.start - asked->baseline),
               now = row->spending.ru / (double)(asked->span.end - asked->span.start);
        if (same_text(row->name, client))
            return rows.count > 1 && known_at_least(now, facts->thresholds->surge_factor * before);
    }
    return false;
}

/* Another region lacks RU, and not through writes. */
static bool is_short_elsewhere(const struct counsel *counsel)
{
    FOR_EACH (finding, counsel->judgement->findings)
        if (finding->rule->lacks_ru && finding->facts != counsel->facts &&
            !finding->causes.present[CAUSE_BULK_WRITES])
            return true;
    return false;
}

static struct pacing pacing_of(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    const struct demand *demand = &counsel->judgement->demand;
    const char *neighbour = counsel->finding->rule->blameless ? facts->neighbours.spender : NULL;
    bool writes = counsel->finding->causes.present[CAUSE_BULK_WRITES];
    struct pacing pacing = {.name = {"the writer"}, .allowance = NAN};
    bool named = demand->spender && demand->spender_share >= facts->thresholds->much &&
                 demand->spender_share < 1;
    pacing.applies = writes || neighbour ||
                     (named && (facts->neighbours.drains || has_surged(facts, demand->spender)));
    if (named) {
        pacing.client = demand->spender;
        pacing.name = client_short_name(demand->spender);
        pacing.allowance =
            replay_allowance(demand, facts->pool.limit, facts->thresholds->healthy_ratio);
        /* Over minutes it is spread, but at any moment it is all on the full partitions. */
        if (facts->heat.moves)
            pacing.allowance = fmin(pacing.allowance, room_for_writes(counsel));
    } else if (!neighbour) {
        pacing.allowance = room_for_writes(counsel);
        /* The spender is the worst region's, and need not be the one that writes here. */
        pacing.client = facts == counsel->judgement->worst ? demand->spender : NULL;
        pacing.local = facts->subject.region && is_short_elsewhere(counsel);
    }
    /* Both reckon with equal budgets. */
    pacing.allowance =
        facts->heat.redistributed ? NAN : floor(pacing.allowance / ALLOWANCE_STEP) * ALLOWANCE_STEP;
    return pacing;
}

static void add_how_to_pace(struct advice *advice, const struct facts *facts, struct pacing pacing)
{
    enum sdk sdk = client_sdk(pacing.client);
    if (account_api(facts->account) == API_NOSQL && is_positive(pacing.allowance))
        snippet_throughput_control(&advice->snippet, sdk, pacing.allowance);
    text_join(&advice->detail, " ",
              !advice->snippet.length
                  ? "Bound its concurrency and honour retry-after, or put a queue in front of it."
              : sdk == SDK_JAVA ? "A throughput control group does that. The target is for one "
                                  "process, so divide it among them."
                                : "A throughput control group does that.");
    if (account_api(facts->account) != API_NOSQL)
        return;
    if (!pacing.client)
        text_add(&advice->detail, " In Java and Spark, use a throughput control group.");
    if (!pacing.client || sdk == SDK_DOTNET)
        text_add(&advice->detail, " Bulk mode in .NET sets no cap of its own.");
}

static void smooth_bursts(const struct counsel *counsel, struct pacing pacing)
{
    const struct bursts *bursts = &counsel->judgement->bursts;
    const struct facts *facts = counsel->facts;
    bool named = is_positive(bursts->every) && bursts->client;
    struct advice *advice =
        remedy_add(counsel, REACH_ENDS_FREE, "Spread %s%s bursts out",
                   named ? client_short_name(bursts->client).text : "the", named ? "'s" : "");
    text_add(&advice->effect, "ends the throttling");
    text_printf(&advice->detail,
                "Stagger timers, add jitter, or put a queue in front. Mean use is %s, so the same "
                "work fits if it does not arrive in the same second.",
                format_percent(facts->heat.mean_use).text);
    if (!named || !same_text(pacing.client, bursts->client) || !is_positive(pacing.allowance))
        return;
    text_printf(&advice->detail, " There is room for %s RU/s of it.",
                format_count(pacing.allowance).text);
    if (account_api(facts->account) == API_NOSQL)
        snippet_throughput_control(&advice->snippet, client_sdk(pacing.client), pacing.allowance);
}

void remedy_pace_client(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    struct pacing pacing = pacing_of(counsel);
    const char *neighbour = counsel->finding->rule->blameless ? facts->neighbours.spender : NULL;
    if (!counsel->finding->rule->lopsided && !neighbour && facts->pool.kind != POOL_SERVERLESS &&
        facts->heat.mean_use < facts->thresholds->low_use) {
        smooth_bursts(counsel, pacing);
        return;
    }
    if (!pacing.applies)
        return;
    bool enough = is_positive(pacing.allowance) || isnan(pacing.allowance);
    struct advice *advice =
        remedy_add(counsel, enough && !pacing.local ? REACH_ENDS_FREE : REACH_EASES, "Slow %s",
                   neighbour && !pacing.client ? neighbour : pacing.name.text);
    if (is_positive(pacing.allowance))
        text_printf(&advice->action, " to %s RU/s", format_count(pacing.allowance).text);
    if (pacing.local)
        text_printf(&advice->effect, "helps %s only", facts->subject.region);
    else
        text_add(&advice->effect,
                 enough ? "makes room for the others" : "eases it, but is not enough");
    if (neighbour)
        text_printf(
            &advice->detail,
            "Containers in a shared database have no guaranteed share. Slow the work on %s, "
            "or give it throughput of its own, in a new container.",
            neighbour);
    add_how_to_pace(advice, facts, pacing);
}

void remedy_priority(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    const struct account_details *details = account_details(facts->account);
    struct pacing pacing = pacing_of(counsel);
    if (!pacing.applies || !details || details->api != API_NOSQL ||
        facts->pool.kind != POOL_DEDICATED)
        return;
    struct advice *advice =
        remedy_add(counsel, REACH_EASES, "Mark %s's requests low priority", pacing.name.text);
    text_add(&advice->effect, "they are refused first");
    text_add(&advice->detail, "It is best effort.");
    snippet_low_priority(&advice->snippet, client_sdk(pacing.client));
    if (!details->priority) {
        text_add(&advice->detail, " The feature must be turned on first.");
        remedy_switch_on(counsel, advice, "--enable-pbe");
    }
    double percent = floor(100 * pacing.allowance / facts->pool.limit);
    if (!known_at_least(percent, 1) || facts->heat.full < facts->heat.active)
        return;
    advice = remedy_add(counsel, REACH_EASES, "Cap %s with a throughput bucket of %.0f%%",
                        pacing.name.text, percent);
    text_add(&advice->effect, "only it is refused");
    text_printf(&advice->detail,
                "Buckets are a preview that the subscription must register for. Set bucket 1 to "
                "%.0f%% in the container's Scale & Settings, and have the client name that bucket.",
                percent);
    snippet_bucket(&advice->snippet, client_sdk(pacing.client));
}

static bool let_clients_retry(const struct counsel *counsel)
{
    FOR_EACH (client, counsel->judgement->impact.clients) {
        if (!client->tries || client->tries >= SDK_TRIES_BY_DEFAULT ||
            client->failed.low < WORTH_RETRYING)
            continue;
        struct advice *advice = remedy_add(counsel, REACH_EASES, "Let %s retry more",
                                           client_short_name(client->name).text);
        text_add(&advice->effect, "turns failures into delay");
        text_printf(&advice->detail,
                    "It gives up after %d %s, and %s of its operations fail. Retries add no RU/s: "
                    "while the shortage lasts, they take it from other clients.",
                    client->tries, client->tries == 1 ? "try" : "tries",
                    range_percent(client->failed).text);
        snippet_retries(&advice->snippet, client_sdk(client->name), SDK_TRIES_BY_DEFAULT - 1,
                        LOG_RETRY_MARGIN);
        return true;
    }
    return false;
}

void remedy_check_retries(const struct counsel *counsel)
{
    const struct account_details *details = account_details(counsel->facts->account);
    if (!details || (details->api != API_MONGO && details->api != API_CASSANDRA)) {
        if (!let_clients_retry(counsel) && counsel->judgement->impact.doubt != DOUBT_NONE)
            remedy_note(counsel, REACH_INFORMS, "Check the application for errors",
                        "SDKs retry a 429 nine times within 30 s, so much of this shows only as "
                        "latency; what outlasts the retries fails.");
    } else if (details->server_side_retry) {
        remedy_note(counsel, REACH_INFORMS, "Check the application for time-outs",
                    "Server-side retry is on: clients see delay instead of these refusals, and a "
                    "time-out after 60 s.");
    } else {
        remedy_note(counsel, REACH_EASES, "Retry in the client, or on the server",
                    "These drivers do not retry a refusal, so each one is a failed operation. For "
                    "server-side retry, add the DisableRateLimitingResponses capability (repeat "
                    "the existing capabilities when you do).");
    }
}
