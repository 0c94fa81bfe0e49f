#include "tell/review_words.h"

#include "model/cosmos.h"
#include "tell/headline.h"
#include "tell/names.h"

enum { LONGEST_FORECAST = 365, NIGHT_BEGINS = 22, NIGHT_ENDS = 6 };

const char *const review_part_names[REVIEW_PART_COUNT] = {"Incidents", "Next", "Money"};

const char *const review_risk_names[RISK_COUNT] = {
    [RISK_UNKNOWN] = "unknown", [RISK_SHORTAGES] = "runs-short", [RISK_GROWTH] = "growing",
    [RISK_FULL] = "near-limit", [RISK_SKEW] = "skewed",          [RISK_STORAGE] = "nearing-split"};

static void add_counted(struct text *out, double count, const char *noun)
{
    text_printf(out, "%s %s%s", format_count(count).text, noun, count == 1 ? "" : "s");
}

void review_add_name(struct text *out, const struct review *review, const struct account *account,
                     struct subject subject)
{
    if (review->accounts.count > 1)
        text_printf(out, "%s ", account->name);
    names_add_subject(out, subject);
}

void review_add_window(struct text *out, const struct review *review, enum zone zone)
{
    text_printf(out, "%s to %s", format_day(review->window.start, zone).text,
                format_day(review->window.end, zone).text);
}

static void add_length(struct text *out, time_t length)
{
    if (length < 2 * HOUR && length != HOUR)
        add_counted(out, round((double)length / MINUTE), "minute");
    else
        add_counted(out, round((double)length / HOUR), "hour");
}

static void add_rhythm(struct text *out, const struct pattern *pattern, enum zone zone)
{
    struct tm fields = zone_fields(pattern->beat, zone);
    char weekday[16];
    strftime(weekday, sizeof weekday, "%A", &fields);
    text_add(out, "every ");
    if (pattern->rhythm == RHYTHM_INTERVAL && pattern->period == HOUR)
        text_add(out, "hour");
    else if (pattern->rhythm == RHYTHM_INTERVAL)
        add_length(out, pattern->period);
    else
        text_printf(out, "%s at %s",
                    pattern->rhythm == RHYTHM_WEEKLY                                ? weekday
                    : pattern->rhythm == RHYTHM_WEEKDAYS                            ? "weekday"
                    : fields.tm_hour >= NIGHT_BEGINS || fields.tm_hour < NIGHT_ENDS ? "night"
                                                                                    : "day",
                    format_clock(pattern->beat, zone).text);
    text_add(out, " for ");
    add_length(out, pattern->length);
    if (pattern->stopped)
        text_printf(out, ", until %s", format_day(pattern->beat, zone).text);
}

void review_add_pattern(struct text *out, const struct pattern *pattern, enum zone zone)
{
    size_t start = out->length;
    if (pattern->rhythm)
        add_rhythm(out, pattern, zone);
    if (pattern->worsening)
        text_printf(out, "%sgetting worse, from %s to %s %s an episode",
                    out->length > start ? "; " : "", format_count(pattern->early_harm).text,
                    format_count(pattern->late_harm).text,
                    pattern->refused >= pattern->late_harm ? "refusals" : "failures");
    if (pattern->quickening)
        text_printf(out, "%smore often: %zu this week, %zu the week before",
                    out->length > start ? "; " : "", pattern->this_week, pattern->week_before);
}

void review_add_totals(struct text *out, const struct pattern *pattern, enum zone zone)
{
    double errors = 0;
    FOR_EACH (past, *pattern)
        errors += past->errors;
    add_counted(out, (double)pattern->count, "episode");
    text_add(out, ", ");
    add_counted(out, fmax(pattern->refused, errors),
                pattern->refused >= errors ? "refusal" : "error");
    text_add(out, pattern->rhythm || pattern->worsening || pattern->quickening ? "; " : "");
    review_add_pattern(out, pattern, zone);
}

void review_add_circumstances(struct text *out, const struct past_episode *past, enum zone zone)
{
    if (past->finding)
        headline_add_cause(out, past->finding);
    else if (run_is_coarse(&past->episode.run))
        text_add(out, "not read by the minute");
    else
        text_add(out, "the metrics that were read do not say why");
    FOR_EACH (event, past->events) {
        text_add(out, ". ");
        names_add_event(out, event);
        text_printf(out, " at %s", format_clock(event->time, zone).text);
    }
}

static enum severity sum_up_incidents(struct text *out, const struct review *review, enum zone zone)
{
    if (!review->episodes.count) {
        text_add(out, review->has_gaps ? "none in what could be read" : "none");
        return review->has_gaps ? SEVERITY_UNKNOWN : SEVERITY_GOOD;
    }
    const struct pattern *worst = review->patterns.items;
    bool lasts = false;
    FOR_EACH (past, review->episodes)
        lasts = lasts || (*past)->episode.run.lasts;
    text_printf(out, "%zu%s, with ", review->episodes.count, lasts ? " (not all over)" : "");
    add_counted(out, review->refused >= review->errors ? review->refused : review->errors,
                review->refused >= review->errors ? "refusal" : "error");
    if (worst->worsening || worst->quickening || worst->rhythm) {
        text_add(out, "; ");
        review_add_name(out, review, worst->items->account, worst->items->subject);
        text_add(out, worst->worsening || worst->quickening ? " is getting worse" : " ");
        if (!worst->worsening && !worst->quickening)
            add_rhythm(out, worst, zone);
    }
    return lasts || worst->worsening ? SEVERITY_CRITICAL : SEVERITY_WARNING;
}

static void add_days(struct text *out, struct forecast forecast)
{
    if (forecast.soonest > LONGEST_FORECAST) {
        text_add(out, "over a year");
        return;
    }
    text_add(out, "about ");
    add_counted(out, forecast.days, "day");
    if (forecast.latest > forecast.soonest + 1)
        text_printf(out, " (%s to %s)", format_count(forecast.soonest).text,
                    format_count(forecast.latest).text);
}

static enum severity sum_up_risks(struct text *out, const struct review *review)
{
    const struct outlook *soonest = NULL;
    bool in_doubt = review->unread_accounts;
    FOR_EACH (pool, review->by_risk) {
        in_doubt = in_doubt || (*pool)->risk == RISK_UNKNOWN;
        if ((*pool)->risk == RISK_GROWTH && !soonest)
            soonest = *pool;
    }
    in_doubt = in_doubt || (review->has_gaps && !review->by_risk.count);
    if (!review->at_risk) {
        text_add(out, in_doubt ? "no pool at risk in what could be read" : "no pool at risk");
        return in_doubt ? SEVERITY_UNKNOWN : SEVERITY_GOOD;
    }
    text_printf(out, "%zu of ", review->at_risk);
    add_counted(out, (double)review->by_risk.count, "pool");
    text_add(out, " at risk");
    if (soonest) {
        text_add(out, "; ");
        review_add_name(out, review, soonest->facts.account, soonest->facts.subject);
        text_add(out, is_positive(soonest->to_limit.days) ? " is full in about "
                                                          : " has grown to its limit");
        if (is_positive(soonest->to_limit.days))
            add_counted(out, soonest->to_limit.days, "day");
    }
    return SEVERITY_WARNING;
}

static enum severity sum_up_money(struct text *out, const struct review *review)
{
    if (review->has_gaps && !is_positive(review->monthly_cost)) {
        text_add(out, "cannot tell");
        return SEVERITY_UNKNOWN;
    }
    if (is_positive(review->saving))
        text_printf(out, "save about $%s", format_count(review->saving).text);
    else
        text_add(out, "found nothing to save");
    text_printf(out, " of $%s a month, %s", format_count(review->monthly_cost).text,
                cosmos_price_basis());
    if (review->raises >= 1)
        text_printf(out, "; raises add $%s", format_count(review->raises).text);
    return is_positive(review->saving) ? SEVERITY_NOTE : SEVERITY_NONE;
}

enum severity review_add_summary(struct text *out, const struct review *review,
                                 enum review_part part, enum zone zone)
{
    return part == REVIEW_INCIDENTS ? sum_up_incidents(out, review, zone)
           : part == REVIEW_NEXT    ? sum_up_risks(out, review)
                                    : sum_up_money(out, review);
}

struct notes review_gaps(const struct review *review)
{
    const struct snapshot *snapshot = review->assessment->snapshot;
    struct notes gaps = {0};
    FOR_EACH (missing, snapshot->missing)
        notes_add(&gaps, "%s", missing->message);
    if (snapshot->problem.kind && !snapshot->missing.count)
        notes_add(&gaps, "%s", snapshot->problem.message);
    FOR_EACH (each, review->accounts) {
        const struct account_review *account = *each;
        if (account->failed)
            notes_add(&gaps, "%s: %s could not be read: %s", account->account->name,
                      topics[account->failed->question.topic].name,
                      account->failed->failure.message);
        if (account->history.unread_hours)
            notes_add(&gaps,
                      "%s: %s hours with refusals or errors were not read by the minute, so short "
                      "episodes in them are not listed.",
                      account->account->name, format_count(account->history.unread_hours).text);
    }
    return gaps;
}

static void add_growth(struct notes *notes, const struct outlook *pool)
{
    struct text words = {0};
    text_printf(&words, "Its peaks grow %s a week", format_percent(pool->growth.weekly_share).text);
    if (is_positive(pool->to_limit.days)) {
        text_printf(&words, ", and reach its %s RU/s in ",
                    format_count(pool->today.throughput).text);
        add_days(&words, pool->to_limit);
    } else {
        text_add(&words, ", and have reached its limit");
    }
    if (pool->instant_limit > pool->today.throughput) {
        text_printf(&words, ". Raises are instant up to %s RU/s, which it needs in ",
                    format_count(pool->instant_limit).text);
        add_days(&words, pool->to_instant_limit);
    } else {
        text_add(&words,
                 ". Any raise splits partitions, which takes 4 to 6 hours, so do it beforehand");
    }
    notes_add(notes, "%s.", words.bytes);
    text_free(&words);
}

static void add_storage(struct notes *notes, const struct outlook *pool)
{
    struct text when = {0};
    if (pool->days_to_split <= LONGEST_FORECAST) {
        text_add(&when, " in about ");
        add_counted(&when, pool->days_to_split, "day");
    }
    notes_add(notes,
              "Partition %s holds %.0f of %.0f GB, and will split%s. The same RU/s is then shared "
              "by one partition more.",
              pool->usage.storage.partition, pool->usage.storage.largest / 1e9,
              COSMOS_PARTITION_BYTES / 1e9, when.length ? when.bytes : " when it is full");
    text_free(&when);
}

struct notes review_risks(const struct outlook *pool)
{
    struct notes notes = {0};
    struct skew skew = pool->usage.skew;
    if (pool->shortages > 1)
        notes_add(&notes, "It wanted more than today's limit in %d episodes%s.", pool->shortages,
                  pool->lopsided_shortages == pool->shortages ? ", on some partitions only" : "");
    else if (pool->usage.week_heat >= pool->facts.thresholds->room)
        notes_add(&notes, "Its busiest partition reached %s of today's limit this week.",
                  format_percent(pool->usage.week_heat).text);
    if (pool->growth.trend == TREND_GROWING)
        add_growth(&notes, pool);
    if (skew.partition)
        notes_add(
            &notes,
            "Range %s has been far the hottest all week: %s at its daily peak, against %s for "
            "the others. Skew that lasts is the case for a new partition key.",
            skew.partition, format_percent(skew.heat).text, format_percent(skew.others).text);
    if (outlook_nears_split(pool))
        add_storage(&notes, pool);
    if (pool->risk == RISK_UNKNOWN)
        notes_add(&notes, "Its heat or its limit this week is not known.");
    return notes;
}
