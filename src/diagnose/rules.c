#include "diagnose/rule.h"

extern const struct rule rule_failing, rule_metadata, rule_idle, rule_by_design,
    rule_serverless_limit, rule_noisy_neighbour, rule_uneven_split, rule_hot_partition,
    rule_healthy, rule_not_ru, rule_bursty, rule_autoscale_max, rule_saturated, rule_no_history,
    rule_rising, rule_errors, rule_client_errors, rule_slow, rule_traffic_drop;

const struct rule *const rules[] = {
    &rule_failing,
    /* Ranked: the first that holds is the answer. */
    &rule_metadata,
    &rule_idle,
    &rule_by_design,
    &rule_serverless_limit,
    &rule_noisy_neighbour,
    &rule_uneven_split,
    &rule_hot_partition,
    &rule_healthy,
    &rule_not_ru,
    &rule_bursty,
    &rule_autoscale_max,
    &rule_saturated,
    &rule_unknown,
    /* These stand beside the answer, as the first does. */
    &rule_no_history,
    &rule_rising,
    &rule_errors,
    &rule_client_errors,
    &rule_slow,
    &rule_traffic_drop,
    NULL,
};
