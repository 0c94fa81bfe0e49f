/* Another container drains the database that this one shares. That one gets the pool's verdict. */
#include "diagnose/signs.h"

static bool test(const struct facts *facts)
{
    return facts->neighbours.spender && (signs_of_skew(facts) || signs_of_shortage(facts));
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct neighbours *neighbours = &finding->facts->neighbours;
    if (isnan(neighbours->spender_share))
        text_printf(out, "%s fills a shared partition", neighbours->spender);
    else
        text_printf(out, "%s spends %s of the shared RU", neighbours->spender,
                    format_percent(neighbours->spender_share).text);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    const struct neighbours *neighbours = &finding->facts->neighbours;
    if (isnan(neighbours->spender_share))
        notes_add(&out->evidence,
                  "%s loses far more of its requests than this container does, so its traffic is "
                  "what fills the partition.",
                  neighbours->spender);
    else
        notes_add(&out->evidence,
                  "%s spends %s of the database's RU; this container spends %s RU/s.",
                  neighbours->spender, format_percent(neighbours->spender_share).text,
                  format_count(finding->facts->traffic.ru_per_second).text);
}

const struct rule rule_noisy_neighbour = {
    "noisy-neighbour",
    "NOISY NEIGHBOUR",
    RULE_RANKED,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),
    .lacks_ru = true,
    .blameless = true,
    .test = test,
    .headline = headline,
    .evidence = evidence,
    .remedies = REMEDIES_PACE | REMEDIES_BUY | REMEDIES_OF_ANY_SHORTAGE,
};
