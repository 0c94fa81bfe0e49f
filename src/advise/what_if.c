#include "advise/what_if.h"

#include "advise/commands.h"
#include "advise/remedies.h"
#include "measure/lookup.h"
#include "measure/pool.h"
#include "model/cosmos.h"
#include "predict/replay.h"

/* Each step is about this much of the setting. */
#define STEP 0.1
#define NEXT_TO_NONE 0.0005
#define SLIGHT 0.01
#define HIGHEST_SETTING 1e6 /* without a support request */

bool what_if_applies(const struct judgement *judgement)
{
    return is_positive(judgement->worst->pool.limit) && judgement->demand.seconds;
}

static double lowest_setting(const struct facts *facts)
{
    const struct throughput *setting = lookup_record(facts, TOPIC_THROUGHPUT);
    return fmax(cosmos_lowest_setting(facts->pool.autoscale, facts->pool.limit),
                setting ? setting->minimum : 0);
}

static const char *obstacle_to(const struct facts *facts, const struct throughput *setting,
                               double throughput)
{
    if (!facts->when.live)
        return "The setting may have changed since, so only the live view gives a command.";
    if (facts->heat.redistributed)
        return "Its RU/s has been redistributed, and Azure refuses a change until that is reset.";
    if (!setting)
        return remedy_setting_is_unreadable(facts)
                   ? "The present setting could not be read, so there is no plain command."
                   : "No command is given until the present setting has been read.";
    if (setting->pending)
        return "Another change is still under way, and Azure refuses this one until it ends.";
    if (throughput == setting->limit)
        return "That is the present setting.";
    if (throughput < lowest_setting(facts))
        return "That is below the lowest setting that Azure allows this pool.";
    if (fmod(throughput, facts->pool.autoscale ? 1000 : 100) != 0)
        return "Azure takes manual settings in hundreds, and autoscale ones in thousands.";
    return NULL;
}

struct what_if what_if_at(const struct judgement *judgement, double throughput, time_t now)
{
    const struct facts *facts = judgement->worst;
    const struct throughput *setting =
        remedy_checked_setting(&(struct counsel){.facts = facts, .now = now});
    double monthly =
        cosmos_monthly_cost(facts->account, facts->pool.autoscale, throughput - facts->pool.limit);
    struct prediction prediction = replay_at(&judgement->demand, throughput);
    struct what_if what_if = {.throughput = throughput,
                              .refused = prediction.refused,
                              .failed = prediction.failed,
                              .hourly = monthly / COSMOS_MONTH_HOURS,
                              .monthly = monthly,
                              .instant_limit = pool_instant_limit(facts),
                              .splits = throughput > pool_instant_limit(facts),
                              .obstacle = obstacle_to(facts, setting, throughput)};
    what_if.autoscale = facts->pool.autoscale;
    what_if.lowest_after =
        fmax(lowest_setting(facts), cosmos_lowest_setting(facts->pool.autoscale, throughput));
    if (what_if.obstacle)
        return what_if;
    command_set_throughput(&what_if.command, facts, throughput);
    command_set_throughput(&what_if.undo, facts, fmax(facts->pool.limit, what_if.lowest_after));
    return what_if;
}

void what_if_free(struct what_if *what_if)
{
    text_free(&what_if->command);
    text_free(&what_if->undo);
}

void what_if_add_effect(struct text *out, const struct what_if *what_if)
{
    if (!range_is_known(what_if->refused))
        return;
    if (what_if->refused.high < NEXT_TO_NONE)
        text_add(out, "none refused");
    else if (what_if->refused.high < SLIGHT)
        text_printf(out, "%s refused", range_percent(what_if->refused).text);
    else if (what_if->failed.high < NEXT_TO_NONE)
        text_printf(out, "%s refused, none fail", range_percent(what_if->refused).text);
    else
        text_printf(out, "%s refused, %s fail", range_percent(what_if->refused).text,
                    range_percent(what_if->failed).text);
}

void what_if_add_cost(struct text *out, const struct what_if *what_if)
{
    text_printf(out, "%s%s/h, %s/month", what_if->autoscale ? "up to " : "",
                format_change_of_cost(what_if->hourly).text,
                format_change_of_cost(what_if->monthly).text);
}

void what_if_add_split_warning(struct text *out, double instant_limit)
{
    text_printf(out,
                "Warning: above the instant limit of %s RU/s, partitions split, which takes 4 to 6 "
                "hours and cannot be undone.",
                format_count(instant_limit).text);
}

double what_if_lowest(const struct judgement *judgement)
{
    return lowest_setting(judgement->worst);
}

/* 1, 2 or 5 times a power of ten, so that settings stay round. */
static double step_near(const struct facts *facts, double throughput)
{
    double wanted = fmax(throughput * STEP, cosmos_round_setting(facts->pool.autoscale, 1)),
           power = pow(10, floor(log10(wanted)));
    return power * (wanted >= 5 * power ? 5 : wanted >= 2 * power ? 2 : 1);
}

/* A step never skips today's setting or the instant limit. */
static double stop_between(const struct facts *facts, double from, double to)
{
    const double stops[] = {facts->pool.limit, pool_instant_limit(facts)};
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        if (stops[i] > fmin(from, to) && stops[i] < fmax(from, to))
            to = stops[i];
    return to;
}

double what_if_above(const struct judgement *judgement, double throughput)
{
    const struct facts *facts = judgement->worst;
    double step = step_near(facts, throughput), next = (floor(throughput / step) + 1) * step;
    return next > fmax(HIGHEST_SETTING, pool_instant_limit(facts))
               ? throughput
               : stop_between(facts, throughput, next);
}

double what_if_below(const struct judgement *judgement, double throughput)
{
    const struct facts *facts = judgement->worst;
    double step = step_near(facts, throughput - 1), next = (ceil(throughput / step) - 1) * step;
    return fmin(throughput, fmax(stop_between(facts, throughput, next), lowest_setting(facts)));
}
