#include "measure/pool.h"

#include "measure/lookup.h"
#include "measure/traffic.h"
#include "model/cosmos.h"

#include <stdlib.h>

#define LIMIT_GRAIN (topics[TOPIC_LIMITS].grain)
/* Refusals are charged too, and a second's last request may overdraw it, so RU spent can pass the
 * limit; but not by this much. */
#define SURELY_BEYOND 1.5

static bool has_throughput(const struct account *account, const char *database,
                           const char *container)
{
    return slice_of(account_series(account, TOPIC_LIMITS, NULL, NULL), database, container).count ||
           slice_of(account_series(account, TOPIC_PEAK, NULL, NULL), database, container).count;
}

bool pool_includes(const struct facts *facts, const char *container)
{
    if (facts->pool.kind != POOL_SHARED)
        return same_name(container, facts->subject.container);
    return !*container || !has_throughput(facts->account, facts->subject.database, container);
}

struct limit {
    double value;
    bool autoscale;
    time_t when;
};

static double variant_at(struct slice limits, const char *variant, time_t when)
{
    return slice_max(limits, (struct match){.label = LABEL_VARIANT, .value = variant},
                     (struct span){when, when + limits.set->grain});
}

/* Under autoscale the manual metric is a billing figure, so it counts only once the autoscale one
 * has been silent for two points. */
static struct limit limit_point(struct slice limits, time_t when)
{
    double manual = variant_at(limits, "manual", when),
           maximum = variant_at(limits, "autoscale", when);
    if (!is_positive(maximum) && is_positive(manual))
        maximum = variant_at(limits, "autoscale", when - limits.set->grain);
    return (struct limit){is_positive(maximum)  ? maximum
                          : is_positive(manual) ? manual
                                                : NAN,
                          is_positive(maximum), when};
}

static struct limit last_point(struct slice limits, time_t until)
{
    struct limit limit = {.value = NAN};
    for (int i = limits.count ? series_index(limits.set, until) : -1; i >= 0 && isnan(limit.value);
         i--)
        limit = limit_point(limits, limits.set->start + i * limits.set->grain);
    return isnan(limit.value) ? (struct limit){.value = NAN} : limit;
}

static struct slice limit_history(const struct facts *facts)
{
    struct span window = facts->when.window;
    return lookup_history(facts, TOPIC_LIMITS, MAX(DAY, window.end - window.start), LIMIT_GRAIN);
}

/* The metric has gaps of hours, which the last value before them bridges. */
static struct limit last_reported(const struct facts *facts, time_t until)
{
    struct limit lately = last_point(lookup_slice(facts, TOPIC_LIMITS), until);
    if (isnan(lately.value))
        lately = last_point(limit_history(facts), until);
    return isnan(lately.value) ? last_point(lookup_history(facts, TOPIC_LIMITS, DAY, HOUR), until)
                               : lately;
}

struct pool pool_find(const struct facts *facts)
{
    struct subject subject = facts->subject;
    struct pool pool = {.subject = {SUBJECT_POOL, subject.database, subject.container},
                        .limit = NAN,
                        .limit_judged = NAN};
    if (subject.kind == SUBJECT_METADATA || subject.kind == SUBJECT_UNNAMED)
        return pool;
    if (account_is_serverless(facts->account)) {
        pool.kind = POOL_SERVERLESS;
        return pool;
    }
    if (*subject.container && has_throughput(facts->account, subject.database, subject.container)) {
        pool.kind = POOL_DEDICATED;
    } else if (has_throughput(facts->account, subject.database, "")) {
        pool.kind = POOL_SHARED;
        pool.subject.container = "";
    }
    struct facts pooled = *facts;
    pooled.pool = pool;
    struct limit limit = last_reported(&pooled, facts->when.moment);
    const struct throughput *setting = lookup_record(&pooled, TOPIC_THROUGHPUT);
    /* Resource Manager knows only the present, and knows it sooner. */
    if (setting && is_positive(setting->limit) &&
        (facts->when.newest
             ? lookup_feed(&pooled, TOPIC_THROUGHPUT)->good->question.asked >= limit.when
             : isnan(limit.value)))
        limit = (struct limit){.value = setting->limit, .autoscale = setting->autoscale};
    pool.limit_judged = pool.limit = limit.value;
    pool.autoscale = limit.autoscale;
    return pool;
}

double pool_instant_limit(const struct facts *facts)
{
    const struct throughput *setting = lookup_record(facts, TOPIC_THROUGHPUT);
    if (setting && is_positive(setting->instant_maximum))
        return setting->instant_maximum;
    return fmax(MAX(facts->heat.active, 1), ceil(facts->pool.limit / COSMOS_PARTITION_RU)) *
           COSMOS_PARTITION_RU;
}

double pool_account_total(const struct facts *facts)
{
    struct slice all = slice_all(account_series(facts->account, TOPIC_LIMITS, NULL, NULL));
    double total = facts->pool.limit;
    for (size_t i = 0; i < all.count;) {
        const char *const *labels = all.items[i].labels;
        struct slice pool = slice_of(all.set, labels[LABEL_DATABASE], labels[LABEL_CONTAINER]);
        if (!subject_is(facts->pool.subject, labels[LABEL_DATABASE], labels[LABEL_CONTAINER]))
            total += or_zero(last_point(pool, facts->when.moment).value);
        i += MAX(pool.count, 1);
    }
    return total * account_regions(facts->account);
}

/* The account's RU is kept for its last minutes alone, a troubled container's for the window. */
static struct slice ru_over(const struct facts *facts, struct span span)
{
    struct slice ru = lookup_slice_over(facts, TOPIC_RU, span, facts->when.grain);
    if (facts->pool.kind == POOL_SHARED)
        return slice_of(ru.set, facts->subject.database, NULL);
    bool held = ru.set && ru.set->start <= span.start && vantage_last_activity(ru) >= span.end;
    struct slice spend =
        held ? (struct slice){0} : lookup_slice_over(facts, TOPIC_SPEND, span, facts->when.grain);
    return spend.set && spend.set->start <= span.start ? spend : ru;
}

struct span pool_ru_arrived(const struct facts *facts)
{
    return lookup_arrived(facts, ru_over(facts, facts->when.recent));
}

double pool_ru(const struct facts *facts, struct span span)
{
    struct slice ru = ru_over(facts, span);
    double sum = NAN;
    FOR_EACH (series, ru) {
        struct slice one = lookup_in_region(slice_one(ru, series), facts->subject.region);
        if (one.count && pool_includes(facts, series->labels[LABEL_CONTAINER]))
            sum = fmax(sum, or_zero(sum) + slice_sum(one, (struct match){0}, span));
    }
    return sum / (double)(span.end - span.start);
}

/* The first minute that spent what only the raised limit allows; or 0. */
static time_t first_beyond(const struct facts *facts, double from, double to, struct span near)
{
    double beyond = fmin((from + to) / 2, SURELY_BEYOND * from);
    for (time_t when = round_down(near.start, MINUTE); when < near.end; when += MINUTE)
        if (pool_ru(facts, (struct span){when, when + MINUTE}) > beyond)
            return when;
    return 0;
}

double pool_limit_judged(const struct facts *facts, const struct timeline *requests)
{
    struct span recent = facts->when.recent;
    struct tally last = timeline_at(requests, recent.end - requests->grain);
    /* The point that holds a raise shows only the new limit, even for the minutes before it. */
    bool over =
        tally_ratio(last) < tally_ratio(facts->traffic.now) / facts->thresholds->surge_factor;
    time_t then = recent.start - (over ? LIMIT_GRAIN : 0);
    double before = facts->traffic.refusing ? last_reported(facts, then).value : NAN;
    if (!known_below(before, facts->pool.limit))
        return facts->pool.limit;
    /* A raise has had its chance if a minute that spent beyond the old limit was still bad. */
    time_t raised = first_beyond(facts, before, facts->pool.limit, recent);
    struct tally since = timeline_sum(requests, (struct span){raised + MINUTE, recent.end});
    return raised &&
                   traffic_is_notable(facts, since, since.refused, facts->thresholds->healthy_ratio)
               ? facts->pool.limit
               : before;
}

/* It happened within `near`. What was spent, or when the trouble began or ended, says where. */
static time_t time_of_change(const struct facts *facts, struct limit_change change,
                             struct span near)
{
    bool raised = change.to > change.from;
    time_t seen = raised ? first_beyond(facts, change.from, change.to, near) : 0;
    time_t felt = raised && facts->onset.end ? facts->onset.end
                  : facts->onset.coarse      ? 0
                                             : facts->onset.start;
    bool explains = (!raised || facts->onset.end) && felt > near.start && felt < near.end;
    return seen ? seen : explains ? felt : change.time;
}

static void note_limit(limit_change_list *changes, const struct facts *facts, struct limit *last,
                       struct limit next)
{
    if (isnan(next.value) || next.when <= last->when)
        return;
    if (!isnan(last->value) && next.value != last->value) {
        struct limit_change change = {round_down(next.when, MINUTE), last->value, next.value};
        struct span near = {MAX(last->when, next.when - 2 * LIMIT_GRAIN),
                            MIN(next.when + LIMIT_GRAIN, facts->when.moment)};
        change.time = time_of_change(facts, change, near);
        *ARRAY_ADD(*changes) = change;
    }
    *last = next;
}

limit_change_list pool_changes(const struct facts *facts)
{
    limit_change_list changes = {0};
    struct slice sources[] = {limit_history(facts), lookup_slice(facts, TOPIC_LIMITS)};
    struct limit last = {.value = NAN};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const struct series_set *set = sources[i].count ? sources[i].set : NULL;
        for (time_t when = set ? set->start : 0;
             set && when < MIN(series_end(set), facts->when.moment); when += set->grain)
            note_limit(&changes, facts, &last, limit_point(sources[i], when));
    }
    /* One that Resource Manager alone knows of came after the last point. */
    note_limit(&changes, facts, &last,
               (struct limit){facts->pool.limit,
                              .when = MIN(last.when + LIMIT_GRAIN, facts->when.moment)});
    return changes;
}

double pool_limit_at(const struct facts *facts, limit_change_list changes, time_t when)
{
    FOR_EACH (change, changes)
        if (change->time > when)
            return change->from;
    return facts->pool.limit;
}
