/* Remedies that get throughput some other way than by raising it. */
#include "advise/remedies.h"

#include "advise/commands.h"
#include "advise/what_if.h"
#include "measure/lookup.h"
#include "measure/pool.h"
#include "model/cosmos.h"

/* What autoscale would bill, as a share of its maximum: each hour's peak, which under dynamic
 * scaling is each partition's own and otherwise the hottest one's. */
static double billed_share(struct slice week, bool dynamic, int *hours)
{
    double sum = 0;
    *hours = 0;
    for (int i = 0; week.count && i < week.set->points; i++) {
        double hottest = NAN, all = 0, count = 0;
        FOR_EACH (series, week) {
            if (isnan(series->values[i]))
                continue;
            double use = fmax(series->values[i] / 100, COSMOS_AUTOSCALE_FLOOR);
            hottest = fmax(hottest, use);
            all += use;
            count++;
        }
        *hours += !isnan(hottest);
        sum += or_zero(dynamic ? all / count : hottest);
    }
    return sum / *hours;
}

void remedy_billing_mode(const struct counsel *counsel)
{
    struct facts facts = facts_in_region(counsel->facts, NULL);
    const struct account_details *details = account_details(facts.account);
    const struct throughput *setting = remedy_checked_setting(counsel);
    int hours;
    double share = billed_share(lookup_history(&facts, TOPIC_HEAT, WEEK, HOUR),
                                details && details->dynamic_scaling, &hours);
    double limit = facts.pool.limit, manual = cosmos_monthly_cost(facts.account, false, limit),
           autoscale = cosmos_monthly_cost(facts.account, true, limit * share);
    if (hours < DAY / HOUR || !setting || (autoscale < manual) == facts.pool.autoscale)
        return;
    /* Migrating sets the maximum to ten times the manual minimum if that is more, and migrating
     * back keeps it, so there would be no undo. */
    bool ratchets = setting->minimum > cosmos_lowest_setting(false, 0) &&
                    setting->minimum / COSMOS_AUTOSCALE_FLOOR > limit;
    if (!facts.pool.autoscale && (ratchets || cosmos_round_setting(true, limit) != limit))
        return;
    struct advice *advice = remedy_add(counsel, REACH_LASTS, "Change to %s",
                                       facts.pool.autoscale ? "manual throughput" : "autoscale");
    double saving = fabs(manual - autoscale);
    text_add(&advice->effect, "adds no headroom");
    what_if_add_cost(&advice->cost,
                     &(struct what_if){.hourly = -saving / COSMOS_MONTH_HOURS, .monthly = -saving});
    text_printf(&advice->detail,
                "%s would cost less: about $%s a month against $%s, going by the peaks of the last "
                "%d hours.",
                facts.pool.autoscale ? "Manual throughput" : "Autoscale",
                format_count(fmin(manual, autoscale)).text,
                format_count(fmax(manual, autoscale)).text, hours);
    command_migrate(&advice->command, &facts, !facts.pool.autoscale);
    command_migrate(&advice->undo, &facts, facts.pool.autoscale);
}

void remedy_burst_capacity(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    const struct account_details *details = account_details(facts->account);
    double budget = facts->pool.limit / pool_instant_limit(facts) * COSMOS_PARTITION_RU;
    if (!details || details->burst || !known_below(budget, COSMOS_BURST_RU))
        return;
    struct advice *advice = remedy_add(counsel, REACH_EASES, "Turn on burst capacity");
    text_printf(&advice->effect, "bursts of up to %s RU/s a partition",
                format_count(COSMOS_BURST_RU).text);
    text_printf(&advice->detail,
                "It lets these partitions of %s RU/s bank five idle minutes. It takes 15 to 20 "
                "minutes to apply and is not guaranteed.",
                format_count(budget).text);
    remedy_switch_on(counsel, advice, "--enable-burst-capacity");
}

void remedy_leave_serverless(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    double ru = facts->traffic.ru_per_second;
    text_printf(
        &remedy_add(counsel, REACH_ENDS_PAID, "Move to provisioned throughput")->detail,
        "Serverless has no RU/s to raise: each partition stops at %s. Kept up all month, %s RU/s "
        "costs about $%s serverless and $%s provisioned, going by five minutes of use. "
        "Moving to provisioned throughput is one-way, and sets every container of the account to "
        "%s RU/s a partition ($%s a month each) until you lower it.",
        format_count(COSMOS_SERVERLESS_PARTITION_RU).text, format_count(ru).text,
        format_count(cosmos_serverless_cost(ru * COSMOS_MONTH_HOURS * HOUR)).text,
        format_count(cosmos_monthly_cost(facts->account, false, ru)).text,
        format_count(COSMOS_SERVERLESS_PARTITION_RU).text,
        format_count(cosmos_monthly_cost(facts->account, false, COSMOS_SERVERLESS_PARTITION_RU))
            .text);
}

/* A region that has gone quiet may be down, so only one that serves, or has never been used, will
 * do. */
void remedy_other_region(const struct counsel *counsel)
{
    const struct judgement *judgement = counsel->judgement;
    size_t used = judgement_region_count(judgement);
    if (!counsel->finding->causes.present[CAUSE_ONE_REGION] ||
        counsel->finding->causes.spend.write_share >= counsel->facts->thresholds->most)
        return;
    const char *spare = NULL;
    for (size_t i = 0; i < used; i++) {
        const struct facts *region = &judgement->facts.items[i];
        if (judgement_in_region(judgement, region)->severity == SEVERITY_GOOD &&
            is_positive(region->traffic.rate) && !onset_lasts(&region->error_onset) &&
            !region->traffic.refusing)
            spare = region->subject.region;
    }
    struct facts everywhere = facts_in_region(judgement->whole, NULL);
    struct slice day = lookup_day(&everywhere, TOPIC_REQUESTS);
    if (!spare && day.count &&
        lookup_in_region(day, counsel->facts->subject.region).count == day.count)
        spare = "another region";
    if (!spare)
        return;
    struct advice *advice = remedy_add(counsel, REACH_EASES, "Send some reads to %s", spare);
    text_add(&advice->effect, "uses RU/s already paid for");
    text_add(&advice->detail, "Use the SDK's preferred regions.");
}

void remedy_own_throughput(const struct counsel *counsel)
{
    if (counsel->facts->pool.kind != POOL_SHARED)
        return;
    struct advice *advice =
        remedy_add(counsel, REACH_LASTS, "Give this container throughput of its own");
    text_add(&advice->effect, "spares its neighbours");
    text_add(&advice->detail, "It draws on its database's shared RU/s, and what it spends its "
                              "neighbours lose. That takes a new container.");
    remedy_add_copy_job(advice, counsel->facts);
}
