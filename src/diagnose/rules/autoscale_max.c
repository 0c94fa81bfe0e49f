/* Saturated, at the autoscale maximum. */
#include "diagnose/signs.h"

static bool test(const struct facts *facts)
{
    return facts->pool.autoscale && signs_of_saturation(facts);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    notes_add(&out->evidence, "Autoscale never goes past its maximum, so it throttles there just "
                              "as manual throughput does.");
    signs_tell_of_saturation(finding, out);
}

const struct rule rule_autoscale_max = {
    "autoscale-max",      "AUTOSCALE MAX",
    RULE_RANKED,          SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),   .lacks_ru = true,
    .test = test,         .headline = signs_add_limit_in_use,
    .evidence = evidence, .remedies = REMEDIES_OF_A_SPENDER | REMEDIES_YIELD | REMEDIES_REBILL,
};
