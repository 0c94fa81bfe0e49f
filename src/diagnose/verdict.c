#include "diagnose/verdict.h"

const struct verdict_info verdicts[VERDICT_COUNT] = {
    [VERDICT_UNKNOWN] = {"unknown", "unknown", "CANNOT TELL", SEVERITY_UNKNOWN},
    [VERDICT_IDLE] = {"idle", "idle", "IDLE", SEVERITY_NONE},
    [VERDICT_HEALTHY] = {"healthy", "healthy", "HEALTHY", SEVERITY_GOOD},
    [VERDICT_HOT_PARTITION] = {"hot-partition", "hot", "HOT PARTITION", SEVERITY_CRITICAL},
    [VERDICT_UNEVEN_SPLIT] = {"uneven-split", "bad split", "UNEVEN SPLIT", SEVERITY_CRITICAL},
    [VERDICT_SATURATED] = {"saturated", "saturated", "SATURATED", SEVERITY_CRITICAL},
    [VERDICT_AUTOSCALE_MAX] = {"autoscale-max", "at max", "AUTOSCALE MAX", SEVERITY_CRITICAL},
    [VERDICT_BURSTY] = {"bursty", "bursty", "BURSTY", SEVERITY_CRITICAL},
    [VERDICT_NOISY_NEIGHBOUR] = {"noisy-neighbour", "neighbour", "NOISY NEIGHBOUR",
                                 SEVERITY_CRITICAL},
    [VERDICT_SERVERLESS_LIMIT] = {"serverless-limit", "ceiling", "SERVERLESS LIMIT",
                                  SEVERITY_CRITICAL},
    [VERDICT_BY_DESIGN] = {"by-design", "by design", "BY DESIGN", SEVERITY_NOTE},
    [VERDICT_NOT_RU] = {"not-ru", "not RU", "NOT RU", SEVERITY_CRITICAL},
    [VERDICT_THROTTLED] = {"throttled", "throttled", "METADATA THROTTLED", SEVERITY_CRITICAL},
};

const char *const flag_names[FLAG_COUNT] = {"rising", "errors", "slow", "traffic-drop"};
const char *const flag_titles[FLAG_COUNT] = {"RISING", "ERRORS", "SLOW", "TRAFFIC DROP"};

const char *const cause_names[CAUSE_COUNT] = {"hot-key",     "expensive-query",
                                              "bulk-writes", "failed-requests",
                                              "one-region",  "throughput-lowered"};
