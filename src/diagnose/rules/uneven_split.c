/* A split left some partitions whole, with twice the keys of the new ones and the same RU/s. */
#include "diagnose/signs.h"
#include "model/cosmos.h"

static bool test(const struct facts *facts)
{
    return facts->heat.split_spared_full && signs_of_skew(facts);
}

static void headline(const struct finding *finding, struct text *out)
{
    signs_add_full_ranges(out, &finding->facts->heat);
    text_printf(out, " left whole, others at %s", format_percent(finding->facts->heat.others).text);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    const struct heat *heat = &finding->facts->heat;
    notes_add(&out->evidence,
              "The split left %d of %d partitions with twice the keys of the new ones and the same "
              "RU/s. Going to 2 x partitions x 10,000 RU/s (now %s) splits them all.",
              heat->full, heat->active, format_count(2 * heat->active * COSMOS_PARTITION_RU).text);
    signs_tell_of_skew(finding, out);
}

const struct rule rule_uneven_split = {
    "uneven-split",
    "UNEVEN SPLIT",
    RULE_RANKED,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),
    .lacks_ru = true,
    .lopsided = true,
    .test = test,
    .headline = headline,
    .evidence = evidence,
    .remedies = REMEDIES_OF_A_SPENDER,
};
