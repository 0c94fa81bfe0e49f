#include "model/question.h"

#include "base/text.h"

#include <strings.h>

const struct topic_info topics[TOPIC_COUNT] = {
    [TOPIC_ACCOUNTS] = {"accounts", SCOPE_ACCOUNT, SERVICE_RESOURCES, &account_details_type, HOUR},
    [TOPIC_DETAILS] = {"details", SCOPE_ACCOUNT, SERVICE_RESOURCES, &account_details_type, HOUR},
    [TOPIC_REQUESTS] = {"requests", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 30},
    [TOPIC_RU] = {"ru", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, MINUTE},
    [TOPIC_PEAK] = {"peak", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, MINUTE},
    [TOPIC_LIMITS] = {"limits", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 5 * MINUTE},
    [TOPIC_METADATA] = {"metadata", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 30},
    [TOPIC_LATENCY] = {"latency", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, MINUTE},
    [TOPIC_LONG_REQUESTS] = {"long-requests", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 5 * MINUTE},
    [TOPIC_LONG_METADATA] = {"long-metadata", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 5 * MINUTE},
    [TOPIC_LOG_SETUP] = {"log-setup", SCOPE_ACCOUNT, SERVICE_RESOURCES, &log_destination_type,
                         5 * MINUTE},
    [TOPIC_LOG_TABLES] = {"log-tables", SCOPE_ACCOUNT, SERVICE_LOGS, &log_table_type, MINUTE},
    [TOPIC_HEAT] = {"heat", SCOPE_POOL, SERVICE_METRICS, NULL, 30},
    [TOPIC_LONG_HEAT] = {"long-heat", SCOPE_POOL, SERVICE_METRICS, NULL, 5 * MINUTE},
    [TOPIC_ONSET_HEAT] = {"onset-heat", SCOPE_POOL, SERVICE_METRICS, NULL, 30 * MINUTE},
    [TOPIC_WEEK_HEAT] = {"week-heat", SCOPE_POOL, SERVICE_METRICS, NULL, HOUR},
    [TOPIC_LIMIT_HISTORY] = {"limit-history", SCOPE_POOL, SERVICE_METRICS, NULL, 5 * MINUTE},
    [TOPIC_THROUGHPUT] = {"throughput", SCOPE_POOL, SERVICE_INVENTORY, &throughput_type,
                          10 * MINUTE},
    [TOPIC_OPERATIONS] = {"operations", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE},
    [TOPIC_SPEND] = {"spend", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE},
    [TOPIC_LONG_SPEND] = {"long-spend", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 5 * MINUTE},
    [TOPIC_ONSET_SPEND] = {"onset-spend", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 30 * MINUTE},
    [TOPIC_BUCKETS] = {"buckets", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 2 * MINUTE},
    [TOPIC_LOOKBACK] = {"lookback", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 10 * MINUTE},
    [TOPIC_SETTINGS] = {"settings", SCOPE_CONTAINER, SERVICE_INVENTORY, &container_settings_type,
                        HOUR},
    /* These follow the newest logged row, which TOPIC_LOG_TABLES finds each minute. */
    [TOPIC_KEYS] = {"keys", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, 10 * MINUTE},
    [TOPIC_PARTITION_KEYS] = {"partition-keys", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type,
                              10 * MINUTE},
    [TOPIC_SHAPES] = {"shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type, 10 * MINUTE},
    [TOPIC_CLIENTS] = {"clients", SCOPE_CONTAINER, SERVICE_LOGS, &client_row_type, 10 * MINUTE},
    [TOPIC_KEY_SIZES] = {"key-sizes", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, HOUR},
};

time_t finished_by(time_t now, time_t at)
{
    time_t finished = round_down(now, MINUTE) + MINUTE - FILLING;
    return at ? MIN(finished, round_down(at, MINUTE)) : finished;
}

int question_compare(const struct question *a, const struct question *b)
{
    int order = COMPARE(a->topic, b->topic);
    if (!order)
        order = strcasecmp(or_empty(a->database), or_empty(b->database));
    if (!order)
        order = strcasecmp(or_empty(a->container), or_empty(b->container));
    return order;
}
