/* Too few refusals to matter, or a few percent with no partition known to bear them. */
#include "diagnose/signs.h"

static bool test(const struct facts *facts)
{
    bool has_partitions =
        facts->subject.kind == SUBJECT_CONTAINER && facts->pool.kind != POOL_SERVERLESS;
    if (!signs_of_calm_can_be_trusted(facts) || signs_of_overload(facts))
        return false;
    return !signs_of_pressure(facts) || facts->heat.known || !has_partitions;
}

/* Otherwise the few refusals come of a passing spike, or not of the budget at all. */
static bool is_evenly_full(const struct facts *facts)
{
    const struct heat *heat = &facts->heat;
    return facts->traffic.refusing && heat->hottest >= facts->thresholds->room &&
           !known_below(heat->others, facts->thresholds->clear_room);
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct facts *facts = finding->facts;
    struct tally now = facts->traffic.now;
    if (!is_positive(now.refused))
        text_add(out, "nothing refused in five minutes");
    else if (facts->subject.kind == SUBJECT_UNNAMED)
        text_printf(out, "refusals that name no container are %s of the account's attempts",
                    format_percent(tally_ratio(now)).text);
    else if (facts->traffic.refusing)
        text_printf(out, "%s refused%s", format_percent(tally_ratio(now)).text,
                    is_evenly_full(facts) ? " on evenly loaded partitions, which is normal"
                                          : ", few enough for SDK retries to absorb");
    else
        text_printf(out, "%s refused in five minutes, too few to matter",
                    format_count(now.refused).text);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    if (is_evenly_full(finding->facts))
        notes_add(&out->evidence,
                  "Up to %s refused on evenly loaded partitions is healthy: the throughput is "
                  "being used, and SDK retries absorb it.",
                  format_percent(finding->facts->thresholds->healthy_ratio).text);
}

const struct rule rule_healthy = {
    "healthy",
    "HEALTHY",
    RULE_RANKED,
    SEVERITY_GOOD,
    RULE_OF(METADATA) | RULE_OF(CONTAINER) | RULE_OF(UNNAMED),
    .test = test,
    .headline = headline,
    .evidence = evidence,
    .remedies = REMEDIES_OF_STORAGE,
};
