/* The partitions are full, and so is the mean. */
#include "diagnose/signs.h"

const struct rule rule_saturated = {
    "saturated",
    "SATURATED",
    RULE_RANKED,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER),
    .lacks_ru = true,
    .test = signs_of_saturation,
    .headline = signs_add_limit_in_use,
    .evidence = signs_tell_of_saturation,
    .remedies = REMEDIES_OF_A_SPENDER | REMEDIES_YIELD | REMEDIES_REBILL,
};
