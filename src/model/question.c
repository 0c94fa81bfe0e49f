#include "model/question.h"

#include <strings.h>

#define BY(label) (1U << LABEL_##label)
#define BY_OWNER (BY(DATABASE) | BY(CONTAINER))
/* Azure reports throughput settings every five minutes. */
#define SETTING_GRAIN (5 * MINUTE)

/* clang-format off */
const struct topic_info topics[TOPIC_COUNT] = {
    [TOPIC_ACCOUNTS] = {"accounts", SCOPE_ACCOUNT, SERVICE_RESOURCES, &account_details_type, HOUR},
    [TOPIC_DETAILS] = {"details", SCOPE_ACCOUNT, SERVICE_RESOURCES, &account_details_type, HOUR},
    [TOPIC_LOG_SETUP] = {"log-setup", SCOPE_ACCOUNT, SERVICE_RESOURCES, &log_destination_type,
        5 * MINUTE},
    [TOPIC_SETTINGS] = {"settings", SCOPE_CONTAINER, SERVICE_INVENTORY, &container_settings_type,
        HOUR},
    [TOPIC_THROUGHPUT] = {"throughput", SCOPE_POOL, SERVICE_INVENTORY, &throughput_type,
        10 * MINUTE},

    [TOPIC_REQUESTS] = {"requests", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 30,
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION) | BY(STATUS), MINUTE},
    [TOPIC_TRAFFIC] = {"traffic", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION), MINUTE},
    [TOPIC_OUTCOMES] = {"outcomes", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_ATTEMPTS, BY_OWNER | BY(STATUS), MINUTE},
    [TOPIC_OPERATIONS] = {"operations", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION) | BY(OPERATION) | BY(STATUS) | BY(PRIORITY),
        MINUTE},
    [TOPIC_BUCKETS] = {"buckets", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 2 * MINUTE,
        MEASURE_BUCKETED_ATTEMPTS, BY_OWNER | BY(REGION) | BY(STATUS) | BY(BUCKET), MINUTE},
    [TOPIC_RU] = {"ru", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_CHARGES, BY_OWNER | BY(REGION), MINUTE},
    [TOPIC_SPEND] = {"spend", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_CHARGES, BY_OWNER | BY(REGION) | BY(OPERATION) | BY(STATUS), MINUTE},
    [TOPIC_PEAK] = {"peak", SCOPE_POOL, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_HEAT, BY_OWNER, MINUTE},
    [TOPIC_HEAT] = {"heat", SCOPE_POOL, SERVICE_METRICS, NULL, 30,
        MEASURE_HEAT, BY_OWNER | BY(REGION) | BY(PARTITION) | BY(PHYSICAL), MINUTE},
    [TOPIC_LIMITS] = {"limits", SCOPE_POOL, SERVICE_METRICS, NULL, 5 * MINUTE,
        MEASURE_LIMIT, BY_OWNER, SETTING_GRAIN},
    [TOPIC_BUDGETS] = {"budgets", SCOPE_POOL, SERVICE_METRICS, NULL, 5 * MINUTE,
        MEASURE_BUDGET, BY_OWNER | BY(PHYSICAL), SETTING_GRAIN},
    [TOPIC_STORAGE] = {"storage", SCOPE_POOL, SERVICE_METRICS, NULL, HOUR,
        MEASURE_STORAGE, BY_OWNER | BY(PHYSICAL), HOUR},
    [TOPIC_METADATA] = {"metadata", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 30,
        MEASURE_METADATA, BY(STATUS), MINUTE},
    [TOPIC_LATENCY] = {"latency", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE,
        MEASURE_LATENCY, BY_OWNER, MINUTE},

    [TOPIC_LOG_TABLES] = {"log-tables", SCOPE_ACCOUNT, SERVICE_LOGS, &log_table_type, MINUTE},
    /* These follow the newest logged row, which TOPIC_LOG_TABLES finds each minute. */
    [TOPIC_KEYS] = {"keys", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, 10 * MINUTE,
        .log = LOG_KEYS, .cumulative = true, .billable = true},
    [TOPIC_PARTITION_KEYS] = {"partition-keys", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type,
        10 * MINUTE, .log = LOG_KEYS, .cumulative = true, .billable = true},
    [TOPIC_SHAPES] = {"shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type, 10 * MINUTE,
        .log = LOG_REQUESTS, .cumulative = true, .billable = true},
    [TOPIC_CLIENTS] = {"clients", SCOPE_CONTAINER, SERVICE_LOGS, &client_row_type, 10 * MINUTE,
        .log = LOG_REQUESTS, .cumulative = true, .billable = true},
    [TOPIC_KEY_SIZES] = {"key-sizes", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, HOUR,
        .log = LOG_KEY_SIZES},
    [TOPIC_STREAMS] = {"streams", SCOPE_POOL, SERVICE_LOGS, &stream_row_type, 10 * MINUTE,
        .log = LOG_REQUESTS, .needs_ids = true},
    [TOPIC_RANGES] = {"ranges", SCOPE_POOL, SERVICE_LOGS, &range_row_type, 10 * MINUTE,
        .log = LOG_KEYS, .needs_ids = true},
    [TOPIC_KEY_PEAKS] = {"key-peaks", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, 10 * MINUTE,
        .log = LOG_KEYS, .cumulative = true},
    [TOPIC_SERVED_SECONDS] = {"served-seconds", SCOPE_CONTAINER, SERVICE_LOGS, &trace_row_type,
        10 * MINUTE, .log = LOG_KEYS},
    [TOPIC_CLIENT_MINUTES] = {"client-minutes", SCOPE_CONTAINER, SERVICE_LOGS, &trace_row_type,
        10 * MINUTE, .log = LOG_REQUESTS, .needs_ids = true},
    [TOPIC_KEY_SHAPES] = {"key-shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type,
        10 * MINUTE, .log = LOG_KEYS, .cumulative = true, .needs_ids = true},
    [TOPIC_CLIENT_SHAPES] = {"client-shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type,
        10 * MINUTE, .log = LOG_REQUESTS, .cumulative = true},
    [TOPIC_METADATA_CLIENTS] = {"metadata-clients", SCOPE_ACCOUNT, SERVICE_LOGS, &stream_row_type,
        10 * MINUTE, .log = LOG_REQUESTS},
};
/* clang-format on */

time_t finished_by(time_t now, time_t at)
{
    time_t finished = round_down(now, MINUTE) + MINUTE - FILLING;
    return at ? MIN(finished, round_down(at, MINUTE)) : finished;
}

bool question_narrows_alike(const struct question *a, const struct question *b)
{
    return same_text(a->partition, b->partition) && same_text(a->key, b->key) &&
           same_text(a->client, b->client);
}

int question_compare(const struct question *a, const struct question *b)
{
    int order = COMPARE(a->topic, b->topic);
    if (!order)
        order = strcasecmp(or_empty(a->database), or_empty(b->database));
    if (!order)
        order = strcasecmp(or_empty(a->container), or_empty(b->container));
    if (!order)
        order = COMPARE(a->anchor, b->anchor);
    return order ? order : COMPARE(a->grain, b->grain);
}
