/* Partitions are full in their busiest second, and far from it on average. */
#include "diagnose/signs.h"

static bool test(const struct facts *facts)
{
    return signs_of_shortage(facts) && facts->heat.mean_use < facts->thresholds->low_use;
}

static void headline(const struct finding *finding, struct text *out)
{
    text_printf(out, "spikes, with mean use at %s",
                format_percent(finding->facts->heat.mean_use).text);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    const struct heat *heat = &finding->facts->heat;
    /* One partition that is always full beside others that spike would have the same mean. */
    if (!heat->late && heat->mean_use * heat->active < finding->facts->thresholds->room)
        notes_add(&out->ruled_out,
                  "Steady overload: budgets are per second, and most seconds have RU to spare.");
}

const struct rule rule_bursty = {
    "bursty",
    "BURSTY",
    RULE_RANKED,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),
    .lacks_ru = true,
    .test = test,
    .headline = headline,
    .evidence = evidence,
    .remedies = REMEDIES_OF_A_SPENDER | REMEDIES_YIELD | REMEDIES_BANK | REMEDIES_REBILL,
};
