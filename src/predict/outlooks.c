#include "predict/outlooks.h"

#include "measure/budgets.h"
#include "measure/pool.h"
#include "model/cosmos.h"
#include "predict/sizing.h"

enum { DAY_HOURS = 24, DAYS_OF_NOTICE = 90 };

/* The limit metric has gaps of hours. A pool that has been silent for longer has been deleted. */
#define LONGEST_SILENCE (6 * HOUR)

/* The newest of the answers, which is the last of the pool's feeds. */
static void find_setting(struct outlook *outlook)
{
    struct facts *facts = &outlook->facts;
    FOR_EACH (feed, facts->account->feeds) {
        const struct question *question = feed_question(feed);
        if (question->topic != TOPIC_THROUGHPUT ||
            !subject_is(facts->subject, question->database, question->container))
            continue;
        outlook->setting =
            feed->good && feed->good->records.count ? feed->good->records.items : NULL;
        outlook->checked = question->anchor;
    }
    if (outlook->setting && is_positive(outlook->setting->limit)) {
        facts->pool.limit = outlook->setting->limit;
        facts->pool.autoscale = outlook->setting->autoscale;
    }
}

/* Heat stops at 100%, so beyond that only the refusals tell of demand. */
static void add_shortage(struct outlook *outlook, const struct month *month,
                         const struct past_episode *past)
{
    const struct rule *verdict = past->episode.verdict;
    struct span span = past->episode.run.span;
    double wanted = 0, limit_then = past->finding ? past->finding->facts->pool.limit_judged : NAN;
    for (time_t when = round_down(span.start, HOUR); when < span.end; when += HOUR) {
        struct usage_hour *hour = &outlook->usage.hours.items[(when - month->hours.start) / HOUR];
        if (!known_at_least(hour->demand, month->thresholds->room * hour->limit))
            continue;
        /* A cut that lasted under an hour shows only in the episode's own minutes. */
        if (limit_then < hour->limit && past->events.count && span.end - span.start < 2 * HOUR)
            hour->demand = hour->limit = limit_then;
        hour->demand = fmax(hour->demand, hour->limit * past->overload);
        wanted = fmax(wanted, hour->limit * past->overload);
    }
    if (verdict->lacks_ru && wanted > outlook->facts.pool.limit) {
        outlook->shortages++;
        outlook->lopsided_shortages += verdict->lopsided;
    }
}

static void find_growth(struct outlook *outlook)
{
    const struct usage *usage = &outlook->usage;
    outlook->highest = NAN;
    for (size_t first = usage->hours.count % DAY_HOURS; first < usage->hours.count;
         first += DAY_HOURS) {
        double peak = NAN;
        for (size_t i = first; i < first + DAY_HOURS; i++)
            peak = fmax(peak, usage->hours.items[i].demand);
        *ARRAY_ADD(outlook->days) = peak;
    }
    FOR_EACH (hour, usage->hours)
        outlook->highest = fmax(outlook->highest, hour->demand);
    double limit = outlook->facts.pool.limit;
    outlook->growth = growth_of(outlook->days.items, outlook->days.count, USAGE_RESOLUTION * limit);
    outlook->to_limit = growth_until(&outlook->growth, limit);
    outlook->to_instant_limit = growth_until(&outlook->growth, outlook->instant_limit);
}

static enum risk risk_of(const struct outlook *outlook)
{
    if (outlook->shortages > 1)
        return RISK_SHORTAGES;
    if (outlook->to_limit.soonest <= DAYS_OF_NOTICE)
        return RISK_GROWTH;
    if (outlook->usage.skew.partition)
        return RISK_SKEW;
    if (outlook->usage.week_heat >= outlook->facts.thresholds->room)
        return RISK_FULL;
    if (outlook_nears_split(outlook))
        return RISK_STORAGE;
    return isnan(outlook->usage.week_heat) && outlook->sizing != SIZING_SERVERLESS ? RISK_UNKNOWN
                                                                                   : RISK_NONE;
}

static void size_pool(struct outlook *outlook, const struct month *month,
                      const struct history *history)
{
    struct facts *facts = &outlook->facts;
    facts->heat.active = outlook->usage.partitions;
    outlook->instant_limit = outlook->setting && is_positive(outlook->setting->instant_maximum)
                                 ? outlook->setting->instant_maximum
                                 : pool_instant_limit(facts);
    outlook->redistributed = budgets_of(facts, outlook->usage.partitions).unequal;
    FOR_EACH (past, history->episodes)
        if (outlook_includes(outlook, past->subject))
            add_shortage(outlook, month, past);
    find_growth(outlook);
    outlook->today =
        bill_at(month->account, &outlook->usage, facts->pool.autoscale, facts->pool.limit);
    sizing_choose(outlook);
}

static void price_serverless(struct outlook *outlook, const struct month *month)
{
    struct subject subject = outlook->facts.subject;
    double ru = slice_sum(
        slice_of(month_series(month, TOPIC_RU, month->hours), subject.database, subject.container),
        (struct match){0}, month->hours);
    outlook->today = (struct billed_setting){
        false, NAN, cosmos_serverless_cost(ru) * COSMOS_MONTH_HOURS / month_hour_count(month)};
    outlook->sizing = SIZING_SERVERLESS;
    outlook->instant_limit = NAN;
    find_growth(outlook);
}

static struct outlook outlook_of(const struct month *month, const struct history *history,
                                 struct facts facts)
{
    struct outlook outlook = {facts, .better = {false, NAN, NAN}};
    find_setting(&outlook);
    outlook.usage = usage_measure(month, &outlook.facts);
    if (facts.pool.kind == POOL_SERVERLESS)
        price_serverless(&outlook, month);
    else
        size_pool(&outlook, month, history);
    struct storage storage = outlook.usage.storage;
    outlook.days_to_split =
        is_positive(storage.weekly_gain)
            ? round(DAYS_A_WEEK * fmax(COSMOS_PARTITION_BYTES - storage.largest, 0) /
                    storage.weekly_gain)
            : NAN;
    outlook.risk = risk_of(&outlook);
    return outlook;
}

static bool exists(const struct month *month, struct subject subject)
{
    struct slice limits = slice_of(month_series(month, TOPIC_LIMITS, month->hours),
                                   subject.database, subject.container);
    return vantage_last_activity(limits) > month->hours.end - LONGEST_SILENCE ||
           slice_of(account_series(month->account, TOPIC_PEAK, NULL, NULL), subject.database,
                    subject.container)
               .count;
}

outlook_list outlooks_of(const struct month *month, const struct history *history)
{
    bool serverless = account_is_serverless(month->account);
    month_subject_list subjects = month_subjects(month_series(
                           month, serverless ? TOPIC_OUTCOMES : TOPIC_LIMITS, month->hours)),
                       warm = month_subjects(month_series(month, TOPIC_PEAK, month->hours));
    FOR_EACH (subject, warm)
        *ARRAY_ADD(subjects) = *subject;
    ARRAY_SORT(subjects, subject_by_name);
    outlook_list outlooks = {0};
    FOR_EACH (subject, subjects) {
        if ((subject > subjects.items && subject_equal(subject[-1], *subject)) ||
            !(serverless ? subject->kind == SUBJECT_CONTAINER : exists(month, *subject)))
            continue;
        struct facts facts = month_facts(month, *subject);
        if (!serverless &&
            (facts.pool.kind == POOL_UNKNOWN || !subject_equal(facts.pool.subject, *subject))) {
            /* It is in a gap of both metrics at present. */
            facts.pool.kind = *subject->container ? POOL_DEDICATED : POOL_SHARED;
            if (!subject_equal(facts.pool.subject, *subject))
                facts.pool.limit = NAN;
            facts.pool.subject.container = subject->container;
        }
        *ARRAY_ADD(outlooks) = outlook_of(month, history, facts);
    }
    free(subjects.items);
    free(warm.items);
    return outlooks;
}

void outlooks_free(outlook_list *outlooks)
{
    FOR_EACH (outlook, *outlooks) {
        usage_free(&outlook->usage);
        free(outlook->days.items);
    }
    free(outlooks->items);
}
