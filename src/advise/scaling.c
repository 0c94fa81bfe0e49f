/* Remedies that change the throughput, with what that does, costs, and cannot undo. */
#include "advise/remedies.h"

#include "advise/commands.h"
#include "advise/what_if.h"
#include "measure/logs.h"
#include "measure/progress.h"
#include "measure/streams.h"
#include "model/cosmos.h"
#include "predict/replay.h"

/* On top of the most that is needed, which already allows for the minutes' differences. */
#define HEADROOM 1.08
#define SMALLEST_STEP 1.1
/* A former setting is put back unless it is known to be this many times too much. */
#define WASTEFUL 1.3
/* A raise to this many times the least that may be needed is told as a guess. */
#define GENEROUS 1.5
/* Less is not worth a second change. */
#define WORTH_GIVING_BACK 0.15

/* Azure refuses a raise past the account's cap, so that has to go up first. */
static void lift_account_cap(const struct counsel *counsel, enum reach reach, double throughput)
{
    const struct facts *facts = counsel->facts;
    const struct account_details *details = account_details(facts->account);
    double held = pool_account_total(facts),
           after = held + (throughput - facts->pool.limit) * account_regions(facts->account);
    if (!details || !known_below(details->total_limit, after))
        return;
    struct advice *advice =
        remedy_add(counsel, reach, "Lift the account's cap to %s RU/s", format_count(after).text);
    text_add(&advice->effect, "allows the raise");
    text_printf(&advice->detail,
                "The account is capped at %s RU/s in all and holds %s, so Azure would refuse the "
                "raise. Lowering another container would do as well.",
                format_count(details->total_limit).text, format_count(held).text);
    if (!remedy_checked_setting(counsel))
        return;
    command_set_account_cap(&advice->command, facts->account, after);
    command_set_account_cap(&advice->undo, facts->account, details->total_limit);
}

/* Completes advice to change the limit. */
static void set_throughput(const struct counsel *counsel, struct advice *advice, double throughput)
{
    const struct facts *facts = counsel->facts;
    struct what_if what_if = what_if_at(counsel->judgement, throughput, counsel->now);
    advice->throughput = throughput;
    advice->splits = what_if.splits;
    advice->refused = what_if.refused;
    advice->failed = what_if.failed;
    advice->hourly = what_if.hourly;
    advice->command = what_if.command;
    advice->undo = what_if.undo;
    what_if_add_effect(&advice->effect, &what_if);
    text_clear(&advice->cost);
    what_if_add_cost(&advice->cost, &what_if);
    text_join(&advice->detail, " ", "");
    if (advice->splits)
        what_if_add_split_warning(&advice->detail, what_if.instant_limit);
    else
        text_printf(&advice->detail,
                    "Each partition gets %s RU/s. It applies at once (the instant limit is %s).",
                    format_count(throughput / what_if.instant_limit * COSMOS_PARTITION_RU).text,
                    format_count(what_if.instant_limit).text);
    if (throughput > facts->pool.limit)
        text_printf(&advice->detail, " The lowest setting afterwards is about %s RU/s.",
                    format_count(what_if.lowest_after).text);
    text_printf(&advice->detail, " The cost is %s%s.", cosmos_price_basis(),
                facts->pool.autoscale ? ", if it stays at its maximum" : "");
    if (what_if.obstacle)
        text_join(&advice->detail, " ", what_if.obstacle);
    if (!remedy_setting_is_unreadable(facts))
        return;
    text_printf(&advice->detail,
                " The line below reads it, and changes nothing unless it is still %s RU/s.",
                format_count(facts->pool.limit).text);
    command_set_throughput_if_unchanged(&advice->snippet, facts, throughput);
}

static struct range needed_by(const struct counsel *counsel)
{
    return replay_needed(&counsel->judgement->demand, counsel->facts->thresholds->healthy_ratio);
}

/* What was right then may be a cut today. */
static bool speak_of_the_past(const struct counsel *counsel, struct range needed)
{
    if (counsel->facts->when.live)
        return false;
    struct advice *advice =
        remedy_add(counsel, REACH_ENDS_PAID, "At that time it had %s RU/s, and needed about %s",
                   format_count(counsel->facts->pool.limit).text, range_rounded(needed).text);
    text_add(&advice->detail,
             "The setting may have changed since, so only the live view gives a command.");
    return true;
}

static bool can_restore(const struct counsel *counsel, struct range needed)
{
    double before = counsel->finding->causes.limit_before;
    if (!counsel->finding->causes.present[CAUSE_THROUGHPUT_LOWERED])
        return false;
    return counsel->judgement->demand.traced
               ? before >= needed.high && before <= WASTEFUL * needed.high
               : !known_below(before, needed.low);
}

void remedy_restore_limit(const struct counsel *counsel)
{
    double before = counsel->finding->causes.limit_before;
    if (!counsel->finding->causes.present[CAUSE_THROUGHPUT_LOWERED] ||
        counsel->facts->heat.redistributed || !can_restore(counsel, needed_by(counsel)) ||
        speak_of_the_past(counsel, (struct range){before, before}))
        return;
    lift_account_cap(counsel, REACH_FIRST, before);
    struct advice *advice = remedy_add(counsel, REACH_FIRST, "Put the limit back to %s RU/s",
                                       format_count(before).text);
    text_add(&advice->detail, "The refusals began when it was lowered.");
    set_throughput(counsel, advice, before);
}

static void explain_need(struct text *out, const struct counsel *counsel, struct range needed,
                         double target)
{
    const struct facts *facts = counsel->facts;
    if (counsel->finding->causes.present[CAUSE_THROUGHPUT_LOWERED])
        text_printf(out, "The refusals began when the limit was lowered from %s RU/s. ",
                    format_count(counsel->finding->causes.limit_before).text);
    if (isinf(needed.low))
        text_add(out, "This is the most that can help, and it is not enough.");
    else
        text_printf(out, "It needs %s RU/s%s.", range_rounded(needed).text,
                    target > needed.high ? ", and this adds a margin" : "");
    if (!counsel->judgement->demand.traced && isfinite(needed.low))
        text_printf(out,
                    " Retries cannot be told from new work, so this is %s; top429 will measure the "
                    "demand afterwards, and say what can be given back.",
                    target >= needed.high ? "the safe end" : "the most that applies at once");
    if (!counsel->judgement->demand.traced && logs_gap(facts, TOPIC_STREAMS) == LOG_GAP_FAILED)
        text_add(out, " The logs, which could narrow it, were not read.");
    if (counsel->finding->rule->lopsided && facts->heat.full < facts->heat.active)
        text_printf(out,
                    " It is a stopgap: RU/s is shared out equally, so %s of the increase goes to "
                    "partitions that do not need it.",
                    format_percent(1 - (double)facts->heat.full / facts->heat.active).text);
}

static void offer_instant_raise(const struct counsel *counsel, struct range needed, double target)
{
    const struct facts *facts = counsel->facts;
    enum reach reach = counsel->finding->causes.present[CAUSE_THROUGHPUT_LOWERED] ? REACH_FIRST
                       : target >= needed.low                                     ? REACH_ENDS_PAID
                                                                                  : REACH_EASES;
    lift_account_cap(counsel, reach, target);
    struct advice *advice =
        remedy_add(counsel, reach, "Raise the %s%s from %s to %s RU/s",
                   facts->pool.kind == POOL_SHARED ? "database's " : "",
                   facts->pool.autoscale ? "autoscale maximum" : "throughput",
                   format_count(facts->pool.limit).text, format_count(target).text);
    explain_need(&advice->detail, counsel, needed, target);
    advice->generous = target > GENEROUS * needed.low;
    set_throughput(counsel, advice, target);
}

/* Splitting every partition the same number of times keeps them equal. */
static void offer_even_split(const struct counsel *counsel, struct range needed)
{
    double even = 2 * pool_instant_limit(counsel->facts),
           wanted = counsel->judgement->demand.traced ? needed.high : needed.low;
    /* A split cannot be undone, so it is sized for what is sure to be needed. */
    while (even < wanted)
        even *= 2;
    lift_account_cap(counsel, REACH_EASES, even);
    struct advice *advice =
        remedy_add(counsel, REACH_EASES, "Go to %s RU/s, so that every partition splits evenly",
                   format_count(even).text);
    text_printf(&advice->detail,
                "It needs %s RU/s. Come down to that afterwards; stopping short leaves unequal "
                "partitions with equal budgets.",
                range_rounded(needed).text);
    if (counsel->finding->rule->lopsided)
        text_add(&advice->detail, " It cannot help if the heat is one key's.");
    set_throughput(counsel, advice, even);
}

static void say_that_none_is_enough(const struct counsel *counsel, bool some_would_help)
{
    struct advice *advice =
        remedy_add(counsel, REACH_FIRST, "%s",
                   some_would_help ? "No RU/s setting can end this" : "More RU/s cannot help");
    text_printf(&advice->detail,
                "One key never gets more than %s RU/s, and a split does not divide it. Its "
                "partition is asked for %s.",
                format_count(COSMOS_PARTITION_RU).text,
                range_rounded(demand_busiest(&counsel->judgement->demand)).text);
}

static bool await_last_raise(const struct counsel *counsel, struct range needed)
{
    const struct pool *pool = &counsel->facts->pool;
    if (!known_below(pool->limit_judged, pool->limit) || counsel->facts->heat.split_spared_full ||
        needed.low > pool->limit)
        return false;
    struct advice *advice = remedy_add(counsel, REACH_FIRST, "Wait before buying more");
    struct what_if what_if = what_if_at(counsel->judgement, pool->limit, counsel->now);
    what_if_add_effect(&advice->effect, &what_if);
    text_printf(
        &advice->detail,
        "The limit has just gone from %s to %s RU/s, and these minutes are from before that.",
        format_count(pool->limit_judged).text, format_count(pool->limit).text);
    what_if_free(&what_if);
    return true;
}

/* From metrics alone the figure may be several times too much, and a hot key may make it useless.
 * Whoever pasted it would learn that seconds later. */
static bool await_logs(const struct counsel *counsel, struct range needed)
{
    const struct facts *facts = counsel->judgement->worst;
    if (!facts->when.ongoing ||
        !(streams_are_awaited(facts) || logs_gap(facts, TOPIC_KEYS) == LOG_GAP_PENDING))
        return false;
    text_printf(&remedy_add(counsel, REACH_ENDS_PAID,
                            "Raise the throughput; waiting for the logs to say how far")
                     ->detail,
                "It needs %s RU/s, going by what has been read so far. The logs tell retries from "
                "new work, and name any key that a raise cannot help.",
                range_rounded(needed).text);
    return true;
}

void remedy_raise(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    struct range needed = needed_by(counsel);
    double limit = facts->pool.limit, ceiling = pool_instant_limit(facts);
    if (!is_positive(limit) || facts->heat.redistributed || can_restore(counsel, needed) ||
        await_last_raise(counsel, needed))
        return;
    if (!range_is_known(needed)) {
        remedy_note(counsel, REACH_ENDS_PAID, "Raise the throughput",
                    "How far cannot be told until the metric of RU spent has arrived.");
        return;
    }
    if (isfinite(needed.low) && await_logs(counsel, needed))
        return;
    double target =
        fmin(ceiling, cosmos_round_setting(facts->pool.autoscale,
                                           fmax(needed.high * HEADROOM, limit * SMALLEST_STEP)));
    bool useful = target >= floor(limit * SMALLEST_STEP),
         one_key = counsel->judgement->demand.one_key;
    if (isinf(needed.low) || (one_key && !useful))
        say_that_none_is_enough(counsel, useful);
    if ((one_key && !useful) || (isfinite(needed.low) && speak_of_the_past(counsel, needed)) ||
        !facts->when.live)
        return;
    if (useful)
        offer_instant_raise(counsel, needed, target);
    if (!one_key && (!useful || needed.low > ceiling))
        offer_even_split(counsel, needed);
}

void remedy_give_back(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    if (!severity_is_calm(counsel->judgement->verdict->severity) || !facts->when.live ||
        facts->heat.redistributed || !counsel->judgement->demand.seconds)
        return;
    struct progress progress = progress_measure(counsel->judgement->whole);
    if (!progress.raise.time || progress.calm_minutes < RECENT / MINUTE)
        return;
    struct range needed = needed_by(counsel);
    /* The load that called for the raise may only have paused. */
    double target = cosmos_round_setting(
        facts->pool.autoscale,
        fmax(fmax(needed.high * HEADROOM * progress.busiest, progress.raise.from),
             what_if_lowest(counsel->judgement)));
    if (target > (1 - WORTH_GIVING_BACK) * facts->pool.limit)
        return;
    struct advice *advice =
        remedy_add(counsel, REACH_FIRST, "Give %s RU/s back: lower it to %s",
                   format_count(facts->pool.limit - target).text, format_count(target).text);
    text_printf(&advice->detail,
                "Now that nothing is refused the demand shows, and it needs %s RU/s. Keep more if "
                "a busier hour is to come.",
                range_rounded(needed).text);
    set_throughput(counsel, advice, target);
}

void remedy_redistribute(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    enum api api = account_api(facts->account);
    struct advice *advice;
    if (facts->heat.redistributed) {
        advice = remedy_add(counsel, REACH_ENDS_PAID,
                            "Move RU/s from the cool partitions to the full ones");
        text_printf(&advice->detail,
                    "This pool's RU/s has been redistributed, and Azure refuses an ordinary "
                    "throughput change until that is reset. A reset gives each an equal %s RU/s.",
                    format_count(facts->pool.limit / facts->heat.active).text);
    } else if (counsel->finding->rule->lopsided && (api == API_NOSQL || api == API_MONGO) &&
               facts->pool.kind == POOL_DEDICATED && !facts->heat.moves &&
               facts->pool.limit < pool_instant_limit(facts)) {
        advice = remedy_add(counsel, REACH_LASTS, "If the skew is steady, redistribute throughput");
        text_add(&advice->effect, "needs no more RU/s");
        text_add(
            &advice->detail,
            "It moves RU/s from the cool partitions to the full ones, up to 10,000 each. It is "
            "in preview, and blocks ordinary throughput changes until it is reset.");
    } else {
        return;
    }
    if (!facts->when.live)
        return;
    text_add(&advice->detail, " The command shows today's layout (cosmosdb-preview extension).");
    command_partition_throughput(&advice->command, facts);
}
