#include "fetch/plan.h"

#include "fetch/plan_container.h"
#include "fetch/plan_episodes.h"
#include "fetch/rhythm.h"
#include "measure/logs.h"
#include "measure/lookup.h"

enum { REPORTED_IN_FULL = 50 }; /* in a larger fleet, quiet accounts get only the essentials */

enum { INCIDENTS_EXPLAINED = 40 }; /* containers; the rest of a wall's have only their metrics */

#define INCIDENT_PERIOD (2 * MINUTE)

static bool attempted(const struct part *part, enum topic topic)
{
    return account_feed(part->diagnosis->account, topic, NULL, NULL);
}

/* A metric that ends before the request counts do is asked for far enough back to find its end. */
static void ask_use(const struct part *part, enum topic topic)
{
    const struct diagnosis *diagnosis = part->diagnosis;
    const struct series_set *set = account_series(diagnosis->account, topic, NULL, NULL);
    bool behind =
        set && is_positive(diagnosis->now.requests) &&
        vantage_last_activity(slice_all(set)) < MIN(diagnosis->when.recent.end, set->finished);
    asking_recent(part, topic, NULL, behind ? VANTAGE_LONGEST_LAG : 0);
}

static void plan_log_search(const struct part *part)
{
    const struct account *account = part->diagnosis->account;
    asking_records(part, TOPIC_LOG_SETUP, NULL, 0);
    struct want want = asking_want(part, TOPIC_LOG_TABLES, NULL);
    struct question *question = &want.question;
    question->destinations = account_reading(account, TOPIC_LOG_SETUP, NULL, NULL);
    question->tables = logs_tables(account);
    bool off = question->destinations && !question->destinations->records.count;
    if (off || !attempted(part, TOPIC_LOG_SETUP) || !attempted(part, TOPIC_DETAILS))
        return;
    question->span = (struct span){part->end - HOUR, part->end};
    part->plan->visit(part->plan->context, &want);
}

static bool is_open(const struct plan *plan, const struct diagnosis *diagnosis)
{
    if (plan->one_shot)
        return plan->assessment->accounts.count <= REPORTED_IN_FULL ||
               !diagnosis_is_quiet(diagnosis);
    return diagnosis == assessment_account(plan->assessment, plan->focus->account) ||
           (plan->focus->appetite == APPETITE_TROUBLED && !diagnosis_is_quiet(diagnosis));
}

static struct part part_of(const struct plan *plan, const struct diagnosis *diagnosis, bool open)
{
    time_t at = plan->focus->at;
    struct part part = {.plan = plan,
                        .diagnosis = diagnosis,
                        .finished = finished_by(plan->now, at),
                        .end =
                            at ? round_down(at, MINUTE) : round_down(plan->now, MINUTE) + MINUTE};
    part.least_period = open ? 0 : MINUTE;
    return part;
}

/* What is read of every account, however many there are. */
static void ask_routine(const struct part *part, struct rhythm rhythm, enum topic topic)
{
    struct part paced = *part;
    time_t period = rhythm_period(rhythm, part->diagnosis->account, topic);
    if (part->least_period)
        paced.least_period = diagnosis_is_quiet(part->diagnosis) ? period : MIN(period, MINUTE);
    asking_minutes(&paced, topic, NULL);
}

static void plan_account(const struct plan *plan, struct rhythm rhythm,
                         const struct diagnosis *diagnosis)
{
    bool open = is_open(plan, diagnosis), deep = open || !diagnosis_is_quiet(diagnosis);
    struct part part = part_of(plan, diagnosis, open);
    const struct failure *refusal = account_failure(diagnosis->account, TOPIC_REQUESTS, NULL, NULL);
    if (!open && refusal && failure_lasts(refusal))
        return;
    if (deep || !account_details(diagnosis->account))
        asking_records(&part, TOPIC_DETAILS, NULL, 0);
    if (deep) {
        ask_use(&part, TOPIC_RU);
        ask_use(&part, TOPIC_PEAK);
        asking_setting_metric(&part, TOPIC_LIMITS, NULL);
    }
    if (open ? plan->focus->appetite != APPETITE_VERDICTS
             : plan->focus->appetite == APPETITE_LOG_SEARCH)
        plan_log_search(&part);
    ask_routine(&part, rhythm, TOPIC_METADATA);
    ask_routine(&part, rhythm, TOPIC_LATENCY);
    asking_history(&part, TOPIC_TRAFFIC, NULL, USUAL_GLANCE, HOUR, HOUR);
    if (open || plan->one_shot) {
        asking_long_window(&part, TOPIC_REQUESTS, NULL);
        asking_long_window(&part, TOPIC_METADATA, NULL);
    }
    plan_containers(&part, open);
    if (plan->one_shot && plan->settled)
        plan_episodes(&part);
}

/* As for a report, but of the worst accounts only, and in a fleet more slowly. */
static void plan_incidents(const struct plan *plan)
{
    struct focus focus = *plan->focus;
    struct plan deeper = *plan;
    size_t explained = 0;
    focus.appetite = APPETITE_TROUBLED;
    deeper.focus = &focus;
    FOR_EACH (diagnosis, plan->assessment->accounts) {
        if ((*diagnosis)->severity < SEVERITY_WARNING || explained >= INCIDENTS_EXPLAINED)
            return;
        struct part part = part_of(&deeper, *diagnosis, plan->assessment->accounts.count == 1);
        judgement_list detailed = diagnosis_detailed(*diagnosis, &focus);
        explained += detailed.count;
        free(detailed.items);
        if (!detailed.count || (*diagnosis)->state == ACCOUNT_STALE)
            continue;
        if (part.least_period) {
            part.least_period = INCIDENT_PERIOD;
            plan_log_search(&part);
        }
        plan_containers(&part, true);
    }
}

void plan_walk(const struct plan *plan)
{
    const struct diagnosis *watched =
        plan->one_shot ? NULL : assessment_account(plan->assessment, plan->focus->account);
    struct rhythm rhythm = rhythm_of(plan->assessment->snapshot);
    if (watched) {
        struct part part = part_of(plan, watched, true);
        ask_routine(&part, rhythm, TOPIC_REQUESTS);
        plan_account(plan, rhythm, watched);
    }
    FOR_EACH (diagnosis, plan->assessment->accounts) {
        struct part part = part_of(plan, *diagnosis, false);
        if (!watched || *diagnosis != watched)
            ask_routine(&part, rhythm, TOPIC_REQUESTS);
    }
    FOR_EACH (diagnosis, plan->assessment->accounts)
        if (!watched || *diagnosis != watched)
            plan_account(plan, rhythm, *diagnosis);
    if (plan->focus->appetite == APPETITE_INCIDENTS)
        plan_incidents(plan);
}

static void strike_off(void *context, const struct want *want)
{
    question_list *leftovers = context;
    FOR_EACH (question, *leftovers) {
        if (question_compare(*question, &want->question) ||
            !same_name((*question)->account, want->question.account))
            continue;
        *question = leftovers->items[--leftovers->count];
        return;
    }
}

question_list plan_leftovers(const struct plan *plan, time_t grace)
{
    question_list leftovers = {0};
    FOR_EACH (account, plan->assessment->snapshot->accounts) {
        FOR_EACH (feed, (*account)->feeds) {
            const struct question *question = feed_question(feed);
            /* History changes little, and what looked unusual once is likely to again. */
            time_t kept =
                question->span.end - question->span.start >= USUAL_HISTORY && !question->anchor
                    ? USUAL_PERIOD
                    : topics[question->topic].period + grace;
            if (!question_is_of_account(question) &&
                (feed->failed || plan->now - question->asked > kept))
                *ARRAY_ADD(leftovers) = question;
        }
    }
    struct plan check = *plan;
    check.visit = strike_off;
    check.context = &leftovers;
    if (leftovers.count)
        plan_walk(&check);
    return leftovers;
}
