/* Everything that can be asked, a row to a topic: its constant, and then its struct topic_info. */
#ifndef TOP429_MODEL_TOPICS_H
#define TOP429_MODEL_TOPICS_H

enum measure {
    MEASURE_NONE, /* the answer is records */
    MEASURE_ATTEMPTS,
    MEASURE_BUCKETED_ATTEMPTS,
    MEASURE_CHARGES,
    MEASURE_HEAT,
    MEASURE_LIMIT,
    MEASURE_BUDGET,  /* one partition's RU/s */
    MEASURE_STORAGE, /* one partition's bytes */
    MEASURE_METADATA,
    MEASURE_LATENCY,
    MEASURE_COUNT
};

/* clang-format off */
#define TOPICS(X) \
    /* The first is of every account that the user can read. */ \
    X(TOPIC_ACCOUNTS, "accounts", SCOPE_ACCOUNT, SERVICE_RESOURCES, &account_details_type, HOUR) \
    X(TOPIC_DETAILS, "details", SCOPE_ACCOUNT, SERVICE_RESOURCES, &account_details_type, HOUR) \
    X(TOPIC_LOG_SETUP, "log-setup", SCOPE_ACCOUNT, SERVICE_RESOURCES, &log_destination_type, \
        5 * MINUTE) \
    X(TOPIC_SETTINGS, "settings", SCOPE_CONTAINER, SERVICE_INVENTORY, &container_settings_type, \
        HOUR) \
    X(TOPIC_THROUGHPUT, "throughput", SCOPE_POOL, SERVICE_INVENTORY, &throughput_type, \
        10 * MINUTE) \
    \
    X(TOPIC_REQUESTS, "requests", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 30, \
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION) | BY(STATUS), MINUTE) \
    X(TOPIC_TRAFFIC, "traffic", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION), MINUTE) \
    X(TOPIC_OUTCOMES, "outcomes", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_ATTEMPTS, BY_OWNER | BY(STATUS), MINUTE) \
    /* As TOPIC_REQUESTS, in a feed of its own, so that a week can be kept beside a day. */ \
    X(TOPIC_STATUSES, "statuses", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION) | BY(STATUS), MINUTE) \
    X(TOPIC_OPERATIONS, "operations", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_ATTEMPTS, BY_OWNER | BY(REGION) | BY(OPERATION) | BY(STATUS) | BY(PRIORITY), \
        MINUTE) \
    X(TOPIC_BUCKETS, "buckets", SCOPE_CONTAINER, SERVICE_METRICS, NULL, 2 * MINUTE, \
        MEASURE_BUCKETED_ATTEMPTS, BY_OWNER | BY(REGION) | BY(STATUS) | BY(BUCKET), MINUTE) \
    X(TOPIC_RU, "ru", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_CHARGES, BY_OWNER | BY(REGION), MINUTE) \
    X(TOPIC_SPEND, "spend", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_CHARGES, BY_OWNER | BY(REGION) | BY(OPERATION) | BY(STATUS), MINUTE) \
    X(TOPIC_PEAK, "peak", SCOPE_POOL, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_HEAT, BY_OWNER, MINUTE) \
    X(TOPIC_HEAT, "heat", SCOPE_POOL, SERVICE_METRICS, NULL, 30, \
        MEASURE_HEAT, BY_OWNER | BY(REGION) | BY(PARTITION) | BY(PHYSICAL), MINUTE) \
    X(TOPIC_LIMITS, "limits", SCOPE_POOL, SERVICE_METRICS, NULL, 5 * MINUTE, \
        MEASURE_LIMIT, BY_OWNER, SETTING_GRAIN) \
    X(TOPIC_BUDGETS, "budgets", SCOPE_POOL, SERVICE_METRICS, NULL, 5 * MINUTE, \
        MEASURE_BUDGET, BY_OWNER | BY(PHYSICAL), SETTING_GRAIN) \
    X(TOPIC_STORAGE, "storage", SCOPE_POOL, SERVICE_METRICS, NULL, HOUR, \
        MEASURE_STORAGE, BY_OWNER | BY(PHYSICAL), HOUR) \
    X(TOPIC_METADATA, "metadata", SCOPE_ACCOUNT, SERVICE_METRICS, NULL, 30, \
        MEASURE_METADATA, BY(STATUS), MINUTE) \
    X(TOPIC_LATENCY, "latency", SCOPE_CONTAINER, SERVICE_METRICS, NULL, MINUTE, \
        MEASURE_LATENCY, BY_OWNER, MINUTE) \
    \
    X(TOPIC_LOG_TABLES, "log-tables", SCOPE_ACCOUNT, SERVICE_LOGS, &log_table_type, MINUTE) \
    /* These follow the newest logged row, which TOPIC_LOG_TABLES finds each minute. */ \
    X(TOPIC_KEYS, "keys", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, 10 * MINUTE, \
        .log = LOG_KEYS, .cumulative = true, .billable = true, .listed = true) \
    X(TOPIC_PARTITION_KEYS, "partition-keys", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, \
        10 * MINUTE, .log = LOG_KEYS, .cumulative = true, .billable = true) \
    X(TOPIC_SHAPES, "shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type, 10 * MINUTE, \
        .log = LOG_REQUESTS, .cumulative = true, .billable = true, .listed = true) \
    X(TOPIC_CLIENTS, "clients", SCOPE_CONTAINER, SERVICE_LOGS, &client_row_type, 10 * MINUTE, \
        .log = LOG_REQUESTS, .cumulative = true, .billable = true, .listed = true) \
    X(TOPIC_KEY_SIZES, "key-sizes", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, HOUR, \
        .log = LOG_KEY_SIZES) \
    X(TOPIC_STREAMS, "streams", SCOPE_POOL, SERVICE_LOGS, &stream_row_type, 10 * MINUTE, \
        .log = LOG_REQUESTS, .needs_ids = true) \
    X(TOPIC_RANGES, "ranges", SCOPE_POOL, SERVICE_LOGS, \
        ROWS(range_row, FIELD(range_row, physical, TEXT), FIELD(range_row, partition, TEXT)), \
        10 * MINUTE, .log = LOG_KEYS, .needs_ids = true) \
    X(TOPIC_KEY_PEAKS, "key-peaks", SCOPE_CONTAINER, SERVICE_LOGS, &key_row_type, 10 * MINUTE, \
        .log = LOG_KEYS, .cumulative = true) \
    X(TOPIC_SERVED_SECONDS, "served-seconds", SCOPE_CONTAINER, SERVICE_LOGS, &trace_row_type, \
        10 * MINUTE, .log = LOG_KEYS) \
    X(TOPIC_CLIENT_MINUTES, "client-minutes", SCOPE_CONTAINER, SERVICE_LOGS, &trace_row_type, \
        10 * MINUTE, .log = LOG_REQUESTS, .needs_ids = true) \
    X(TOPIC_KEY_SHAPES, "key-shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type, \
        10 * MINUTE, .log = LOG_KEYS, .cumulative = true, .needs_ids = true) \
    X(TOPIC_CLIENT_SHAPES, "client-shapes", SCOPE_CONTAINER, SERVICE_LOGS, &shape_row_type, \
        10 * MINUTE, .log = LOG_REQUESTS, .cumulative = true) \
    X(TOPIC_METADATA_CLIENTS, "metadata-clients", SCOPE_ACCOUNT, SERVICE_LOGS, &stream_row_type, \
        10 * MINUTE, .log = LOG_REQUESTS)

#define TOPIC_CONSTANT(topic, ...) topic,
enum topic { TOPICS(TOPIC_CONSTANT) TOPIC_COUNT };
/* clang-format on */

#endif
