#include "advise/rightsize.h"

#include "advise/commands.h"
#include "advise/what_if.h"
#include "measure/pool.h"
#include "model/cosmos.h"

static const struct {
    const char *brief, *reason;
} left_alone[SIZING_COUNT] = {
    [SIZING_RIGHT] = {"keep", "No safe setting in either mode would cost much less."},
    [SIZING_SHORT_ONCE] =
        {"keep: short once",
         "It ran short once, and a setting that would have covered that costs no less."},
    [SIZING_LOPSIDED] = {"keep: hot partition",
                         "It ran short on some partitions while others had room. A raise would pay "
                         "for all of them, so spread the load over more keys first."},
    [SIZING_GROWING] = {"keep: growing", "It is growing, so it is not cut."},
    [SIZING_RISEN] = {"keep: load has risen",
                      "Its load has risen lately, so it is not cut until that has levelled off."},
    [SIZING_SCRIPTED] = {"keep: set by a script",
                         "Its limit changes so often that a script seems to set it, and would undo "
                         "any change."},
    [SIZING_TOO_NEW] = {"keep: too new",
                        "It has too little history to show its busiest day of the week."},
    [SIZING_UNREAD] = {"cannot tell", "Too much of its history is missing to size it by."},
    [SIZING_SERVERLESS] = {"serverless",
                           "Serverless is billed for each RU, and has nothing to set."},
};

static void add_commands(struct text *out, const struct outlook *pool, struct billed_setting from,
                         struct billed_setting to)
{
    struct facts facts = pool->facts;
    facts.pool.autoscale = to.autoscale;
    /* A migration chooses a figure of its own, so the figure is always set after it. */
    if (from.autoscale != to.autoscale) {
        command_migrate(out, &facts, to.autoscale);
        text_add(out, " && ");
    }
    command_set_throughput(out, &facts, to.throughput);
}

static const char *obstacle(const struct outlook *pool)
{
    const struct feed *budgets = account_feed(pool->facts.account, TOPIC_BUDGETS, NULL, NULL);
    bool budgets_known =
        pool->usage.partitions == 1 ||
        (budgets && (budgets->good || budgets->failed->failure.kind == FAILURE_REJECTED));
    if (!pool->setting || !budgets_known)
        return "No command is given until the present setting has been read; --container reads it.";
    if (pool->setting->pending)
        return "Another change is still under way, and Azure refuses this one until it ends.";
    return pool->redistributed
               ? "Its RU/s has been redistributed among partitions, and Azure refuses "
                 "any other change until that is reset."
               : NULL;
}

static void warn(struct advice *advice, const struct outlook *pool)
{
    const struct account *account = pool->facts.account;
    double cap = account_details(account)->total_limit,
           more = pool->better.throughput - pool->today.throughput;
    if (pool->falls_short)
        text_add(&advice->text, " That may not be enough; review it again after the next peak.");
    if (advice->splits) {
        text_add(&advice->text, " ");
        what_if_add_split_warning(&advice->text, pool->instant_limit);
    }
    if (more > 0 &&
        known_below(cap, pool_account_total(&pool->facts) + more * account_regions(account)))
        text_printf(&advice->text,
                    " First lift the account's cap of %s RU/s, or Azure will refuse it.",
                    format_count(cap).text);
}

static void describe_change(struct advice *advice, const struct outlook *pool)
{
    struct billed_setting today = pool->today, better = pool->better;
    struct phrase throughput = format_count(better.throughput);
    if (better.autoscale == today.autoscale)
        text_printf(&advice->action, "%s to %s",
                    better.throughput > today.throughput ? "raise" : "cut", throughput.text);
    else
        text_printf(&advice->action, "%s %s", better.autoscale ? "autoscale to" : "manual at",
                    throughput.text);
    if (better.autoscale != today.autoscale)
        text_add(&advice->text, better.autoscale ? "Switch to autoscale, with a maximum of"
                                                 : "Switch to manual throughput, at");
    else
        text_printf(&advice->text, "%s the %s to",
                    better.throughput > today.throughput ? "Raise" : "Lower",
                    better.autoscale ? "autoscale maximum" : "limit");
    text_printf(&advice->text, " %s RU/s: about $%s a month instead of $%s.", throughput.text,
                format_count(better.monthly_cost).text, format_count(today.monthly_cost).text);
    if (pool->shortages > 1)
        text_printf(&advice->text, " It ran short %d times, asking for up to %s RU/s with retries.",
                    pool->shortages, format_count(pool->highest).text);
    else if (pool->highest < USAGE_RESOLUTION * today.throughput)
        text_printf(&advice->text, " In %zu days it never used 1%% of its limit.",
                    pool->days.count);
    else
        text_printf(&advice->text, " Its busiest second in %zu days needed %s RU/s.",
                    pool->days.count, format_count(pool->highest).text);
}

struct advice rightsize_advice(const struct outlook *pool)
{
    struct advice advice = {.throughput = pool->better.throughput,
                            .splits = pool->better.throughput > pool->instant_limit};
    if (!outlook_has_change(pool)) {
        text_add(&advice.action, left_alone[pool->sizing].brief);
        text_add(&advice.text, left_alone[pool->sizing].reason);
        return advice;
    }
    describe_change(&advice, pool);
    warn(&advice, pool);
    if (obstacle(pool)) {
        text_join(&advice.text, " ", obstacle(pool));
        return advice;
    }
    struct billed_setting back = pool->today;
    back.throughput =
        fmax(back.throughput, cosmos_lowest_setting(back.autoscale, pool->better.throughput));
    add_commands(&advice.command, pool, pool->today, pool->better);
    add_commands(&advice.undo, pool, pool->better, back);
    return advice;
}
