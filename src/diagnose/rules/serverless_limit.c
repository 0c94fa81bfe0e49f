/* Serverless reports no heat, so what is spent is all that there is to go by. */
#include "diagnose/signs.h"
#include "measure/lookup.h"
#include "model/cosmos.h"

static bool test(const struct facts *facts)
{
    if (facts->pool.kind != POOL_SERVERLESS || !signs_of_overload(facts))
        return false;
    /* A container that spends less in a minute than it may in a second never met its ceiling. */
    struct slice ru = lookup_slice(facts, TOPIC_RU);
    return !known_below(slice_max(ru, (struct match){0}, lookup_troubled(facts, ru)),
                        COSMOS_SERVERLESS_PARTITION_RU);
}

static void headline(const struct finding *finding, struct text *out)
{
    text_printf(out, "%s RU/s, with no RU/s to raise",
                format_count(finding->facts->traffic.ru_per_second).text);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    notes_add(&out->evidence,
              "It spends %s RU/s on average. Serverless allows %s in any one second on each "
              "partition, and reports no heat, so a spike and a passing fault look alike.",
              format_count(finding->facts->traffic.ru_per_second).text,
              format_count(COSMOS_SERVERLESS_PARTITION_RU).text);
}

static void counsel(const struct finding *finding, struct notes *out)
{
    if (finding->facts->traffic.ru_per_second <
        finding->facts->thresholds->much * COSMOS_SERVERLESS_PARTITION_RU)
        notes_add(out, "First paste a client's 429 error into `top429 explain`. Mean use is far "
                       "below the ceiling, so these are either spikes, which spreading the work "
                       "out cures, or a passing fault in the service.");
}

const struct rule rule_serverless_limit = {
    "serverless-limit",
    "SERVERLESS LIMIT",
    RULE_RANKED,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),
    .lacks_ru = true,
    .test = test,
    .headline = headline,
    .evidence = evidence,
    .counsel = counsel,
    .remedies = REMEDIES_PACE | REMEDIES_SAVE | REMEDIES_PROVISION | REMEDIES_OF_ANY_SHORTAGE,
};
