#include "fetch/plan_logs.h"

#include "measure/logs.h"
#include "measure/lookup.h"
#include "measure/onset.h"
#include "measure/streams.h"

#define LONG_INCIDENT (20 * MINUTE)
#define LOG_BASELINE (15 * MINUTE)

/* `question` gives the topic, the span, and any baseline, partition, key or client. */
static void ask(const struct part *part, const struct facts *facts, struct question question)
{
    struct want want = asking_want(part, question.topic, facts);
    struct reading *tables = logs_tables(facts->account);
    const struct log_table *table = log_table_answering(tables, question.topic);
    bool paid = part->plan->focus->billed && topics[question.topic].billable;
    if (!table || (table->basic && !paid) || !logs_are_detailed_enough(facts, question.topic))
        return;
    want.question.destinations = account_reading(facts->account, TOPIC_LOG_SETUP, NULL, NULL);
    want.question.tables = tables;
    want.question.span = question.span;
    want.question.billed = table->basic ? part->plan->focus->billed : 0;
    want.question.baseline =
        question.baseline && !table->basic ? question.baseline : question.span.start;
    want.question.partition = question.partition;
    want.question.key = question.key;
    want.question.client = question.client;
    part->plan->visit(part->plan->context, &want);
}

/* A long incident's figures change slowly, so the dashboard asks for them half as often, where the
 * logs are fresh enough to spare a minute. */
static time_t unhurried_end(const struct part *part, const struct facts *facts, time_t end)
{
    time_t earlier = round_down(end, 2 * MINUTE);
    bool settled = onset_lasts(&facts->onset) && earlier - facts->onset.start >= LONG_INCIDENT;
    return !part->plan->one_shot && settled && earlier > facts->when.recent.start ? earlier : end;
}

static struct question about(enum topic topic, struct question question)
{
    question.topic = topic;
    return question;
}

/* The seconds' spans are whole minutes, so that they are asked once in each. */
static void plan_estimates(const struct part *part, const struct judgement *judgement,
                           struct span listed)
{
    const struct facts *facts = judgement->worst;
    struct span window;
    bool wanted = part->plan->focus->opened || judgement_is_under_pressure(judgement) ||
                  judgement_incident(judgement).end;
    if (!wanted || !streams_window_wanted(facts, &window))
        return;
    time_t spared = window.end - unhurried_end(part, facts, window.end);
    window = (struct span){window.start - spared, window.end - spared};
    ask(part, facts,
        (struct question){TOPIC_STREAMS, .span = {window.start, window.end + LOG_RETRY_MARGIN},
                          .baseline = window.start - LOG_RETRY_MARGIN});
    /* A key's peak changes little, so the dashboard asks for it once in five minutes. */
    if (!part->plan->one_shot && listed.end - listed.start > RECENT)
        listed = (struct span){round_down(listed.start, RECENT), round_down(listed.end, RECENT)};
    ask(part, facts, (struct question){TOPIC_KEY_PEAKS, .span = listed});
    time_t lately = round_down(window.end, RECENT);
    ask(part, facts, (struct question){TOPIC_RANGES, .span = {lately - MINUTE, lately}});
}

static void plan_opened(const struct part *part, const struct facts *facts, struct question listed)
{
    const struct focus *focus = part->plan->focus;
    time_t end = round_down(listed.span.end, MINUTE);
    const char *key = logs_hide_keys(facts) ? NULL : focus->key;
    struct question one = listed;
    if (focus->partition) {
        one.partition = focus->partition;
        ask(part, facts, about(TOPIC_PARTITION_KEYS, one));
    }
    if (key)
        ask(part, facts, (struct question){TOPIC_KEY_SHAPES, .span = listed.span, .key = key});
    if (focus->client)
        ask(part, facts,
            (struct question){TOPIC_CLIENT_SHAPES, .span = listed.span, .client = focus->client});
    if (key || focus->partition)
        ask(part, facts,
            (struct question){TOPIC_SERVED_SECONDS, .span = {end - RECENT, end},
                              .partition = key ? NULL : focus->partition, .key = key});
    if (focus->opened && !part->plan->one_shot)
        ask(part, facts,
            (struct question){TOPIC_CLIENT_MINUTES,
                              .span = {end - round_down(MIN(focus->window, HOUR), MINUTE), end}});
}

void plan_logs(const struct part *part, const struct judgement *judgement)
{
    const struct facts *facts = judgement->worst;
    struct question listed = {0};
    /* The span follows the verdict and the onset, so wait for those. */
    bool looking_back = !severity_is_calm(judgement->verdict->severity) && facts->onset.earlier &&
                        !lookup_feed_over(facts, TOPIC_REQUESTS, facts->when.recent, HISTORY_GRAIN);
    if (judgement->verdict->pending || looking_back || log_state_of(facts->account) == LOGS_OFF ||
        !logs_span_wanted(facts, &listed.span))
        return;
    listed.span.end = unhurried_end(part, facts, listed.span.end);
    if (listed.span.start == facts->onset.start)
        listed.baseline = listed.span.start - LOG_BASELINE;
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (topics[topic].listed)
            ask(part, facts, about(topic, listed));
    plan_estimates(part, judgement, listed.span);
    plan_opened(part, facts, listed);
    time_t hour = round_down(listed.span.end, HOUR);
    ask(part, facts, (struct question){TOPIC_KEY_SIZES, .span = {hour - DAY, hour}});
}

void plan_metadata_logs(const struct part *part)
{
    const struct judgement *metadata = &part->diagnosis->metadata;
    struct span span;
    if (metadata->verdict->severity != SEVERITY_CRITICAL ||
        account_api(part->diagnosis->account) != API_NOSQL ||
        log_state_of(part->diagnosis->account) == LOGS_OFF ||
        !logs_span_wanted(metadata->worst, &span))
        return;
    ask(part, metadata->worst, (struct question){TOPIC_METADATA_CLIENTS, .span = span});
}
