/* A review for programs. docs/review.md describes it. */
#include "report/review.h"

#include "advise/rightsize.h"
#include "report/json_detail.h"
#include "tell/review_words.h"

enum { REVIEW_VERSION = 1 };

static const char *const rhythm_names[RHYTHM_COUNT] = {[RHYTHM_INTERVAL] = "interval",
                                                       [RHYTHM_DAILY] = "daily",
                                                       [RHYTHM_WEEKDAYS] = "weekdays",
                                                       [RHYTHM_WEEKLY] = "weekly"};

static json_t *add_subject(json_t *array, struct subject subject)
{
    json_t *object = json_add_object(array);
    json_put_words(object, "database", subject.database);
    json_put_words(object, "container", subject.container);
    return object;
}

static void put_dollars(json_t *object, const char *name, double dollars)
{
    json_put_number(object, name, round(dollars * 100) / 100);
}

static void add_episode(json_t *array, const struct past_episode *past)
{
    json_t *object = add_subject(array, past->subject);
    struct text words = {0};
    review_add_circumstances(&words, past, ZONE_UTC);
    json_put_episode(object, &past->episode);
    json_put_number(object, "errors", past->errors);
    json_put(object, "to_the_minute", json_boolean(!run_is_coarse(&past->episode.run)));
    json_put(object, "events", json_of_events(past->events));
    json_put_text(object, "text", words.bytes);
    text_free(&words);
}

static void add_pattern(json_t *array, const struct pattern *pattern)
{
    struct text words = {0};
    review_add_pattern(&words, pattern, ZONE_UTC);
    if (!words.length)
        return;
    json_t *object = add_subject(array, pattern->items->subject);
    json_put_text(object, "rhythm", rhythm_names[pattern->rhythm]);
    json_put_number(object, "every", pattern->rhythm ? (double)pattern->period : NAN);
    json_put_number(object, "lasts", pattern->rhythm ? (double)pattern->length : NAN);
    json_put_time(object, "latest", pattern->beat);
    json_put(object, "worsening", json_boolean(pattern->worsening || pattern->quickening));
    json_put_text(object, "text", words.bytes);
    text_free(&words);
}

static void put_forecast(json_t *object, const char *name, const char *range_name,
                         struct forecast forecast)
{
    json_t *range = isnan(forecast.days) ? NULL : json_object();
    if (range) {
        json_put_number(range, "low", forecast.soonest);
        json_put_number(range, "high", forecast.latest);
    }
    json_put_number(object, name, forecast.days);
    json_put(object, range_name, range);
}

static json_t *skew_json(struct skew skew)
{
    if (!skew.partition)
        return NULL;
    json_t *object = json_object();
    json_put_text(object, "partition", skew.partition);
    json_put_text(object, "region", skew.region);
    json_put_number(object, "heat", skew.heat);
    json_put_number(object, "others", skew.others);
    return object;
}

static json_t *storage_json(const struct outlook *pool)
{
    if (!pool->usage.storage.partition)
        return NULL;
    json_t *object = json_object();
    json_put_text(object, "partition", pool->usage.storage.partition);
    json_put_number(object, "bytes", pool->usage.storage.largest);
    json_put_number(object, "days_to_split", pool->days_to_split);
    return object;
}

static void put_recommendation(json_t *object, const struct outlook *pool)
{
    struct advice advice = rightsize_advice(pool);
    json_t *change = outlook_has_change(pool) ? json_object() : NULL;
    if (change) {
        json_put_text(change, "mode", pool->better.autoscale ? "autoscale" : "manual");
        json_put_number(change, "throughput", pool->better.throughput);
        put_dollars(change, "monthly_cost", pool->better.monthly_cost);
        json_put_text(change, "text", advice.text.bytes);
        json_put_text(change, "command", advice.command.bytes);
        json_put_text(change, "undo", advice.undo.bytes);
    }
    json_put(object, "recommendation", change);
    json_put_text(object, "kept_because", change ? NULL : advice.text.bytes);
    advice_clear(&advice);
}

static void add_pool(json_t *array, const struct outlook *pool)
{
    json_t *object = add_subject(array, pool->facts.subject);
    json_put_number(object, "limit", pool->today.throughput);
    json_put(object, "autoscale", json_boolean(pool->today.autoscale));
    json_put_number(object, "instant_limit", pool->instant_limit);
    json_put_number(object, "needed", round(pool->highest));
    json_put_number(object, "headroom", outlook_headroom(pool));
    json_put_number(object, "weekly_growth",
                    pool->growth.trend == TREND_GROWING ? pool->growth.weekly_share : NAN);
    put_forecast(object, "days_to_limit", "days_to_limit_range", pool->to_limit);
    put_forecast(object, "days_to_instant_limit", "days_to_instant_limit_range",
                 pool->to_instant_limit);
    json_put(object, "skew", skew_json(pool->usage.skew));
    json_put(object, "storage", storage_json(pool));
    json_put_text(object, "risk", review_risk_names[pool->risk]);
    put_dollars(object, "monthly_cost", pool->today.monthly_cost);
    put_recommendation(object, pool);
}

/* What was not read is null, where an empty list would say that there was nothing. */
static void put_account(json_t *object, const struct review *review,
                        const struct account_review *account)
{
    bool read = account->hours.points;
    json_t *episodes = read ? json_array() : NULL, *patterns = read ? json_array() : NULL,
           *pools = account->pools.count || !account->failed ? json_array() : NULL;
    for (size_t i = review->episodes.count; i-- > 0;)
        if (review->episodes.items[i]->account == account->account)
            add_episode(episodes, review->episodes.items[i]);
    FOR_EACH (pattern, review->patterns)
        if (pattern->items->account == account->account)
            add_pattern(patterns, pattern);
    FOR_EACH (pool, account->pools)
        add_pool(pools, pool);
    json_put_text(object, "name", account->account->name);
    json_put_text(object, "id", account->account->id);
    json_put_span(object, "window", account->month.window);
    json_put_text(object, "error", account->failed ? account->failed->failure.message : NULL);
    json_put_number(object, "unread_hours", account->history.unread_hours);
    json_put(object, "episodes", episodes);
    json_put(object, "patterns", patterns);
    json_put(object, "pools", pools);
}

static void put_missing(json_t *object, const struct missing_account *missing)
{
    static const char *const unknown[] = {"id",       "window",   "unread_hours",
                                          "episodes", "patterns", "pools"};
    json_put_text(object, "name", missing->name);
    json_put_text(object, "error", missing->message);
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        json_put(object, unknown[i], NULL);
}

void report_review_json(struct text *out, const struct report *report, const struct review *review)
{
    json_t *root = json_object(), *accounts = json_array();
    json_put_number(root, "version", REVIEW_VERSION);
    json_put(root, "simulated", json_boolean(report->simulated));
    json_put(root, "complete", json_boolean(!review->has_gaps));
    put_dollars(root, "monthly_cost", review->monthly_cost);
    put_dollars(root, "monthly_saving", review->saving);
    FOR_EACH (account, review->accounts)
        put_account(json_add_object(accounts), review, *account);
    FOR_EACH (missing, review->assessment->snapshot->missing)
        put_missing(json_add_object(accounts), missing);
    json_put(root, "accounts", accounts);
    json_write_document(out, root);
}
