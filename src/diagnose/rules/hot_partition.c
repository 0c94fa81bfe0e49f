/* Some partitions are full while the pool as a whole has room, at any ratio. */
#include "diagnose/signs.h"

static void headline(const struct finding *finding, struct text *out)
{
    const struct heat *heat = &finding->facts->heat;
    if (heat->full == heat->active) {
        text_printf(out, "one range is always spent, with mean use at %s",
                    format_percent(heat->mean_use).text);
        return;
    }
    if (heat->moves)
        text_add(out, "a different range each minute is");
    else
        signs_add_full_ranges(out, heat);
    text_printf(out, " full, others at %s", format_percent(heat->others).text);
}

const struct rule rule_hot_partition = {
    "hot-partition",
    "HOT PARTITION",
    RULE_RANKED,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),
    .lacks_ru = true,
    .lopsided = true,
    .test = signs_of_skew,
    .headline = headline,
    .evidence = signs_tell_of_skew,
    .remedies = REMEDIES_OF_A_SPENDER | REMEDIES_YIELD,
};
