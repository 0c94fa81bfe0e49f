/* The words of a diagnosis: where the budget runs out, what spends it, and what else is wrong. */
#ifndef TOP429_DIAGNOSE_VERDICT_H
#define TOP429_DIAGNOSE_VERDICT_H

enum severity {
    SEVERITY_NONE,
    SEVERITY_GOOD,
    SEVERITY_NOTE,
    SEVERITY_UNKNOWN,
    SEVERITY_WARNING,
    SEVERITY_CRITICAL,
    SEVERITY_COUNT
};

enum verdict {
    VERDICT_UNKNOWN,
    VERDICT_IDLE,
    VERDICT_HEALTHY,
    VERDICT_HOT_PARTITION,
    VERDICT_UNEVEN_SPLIT,
    VERDICT_SATURATED,
    VERDICT_AUTOSCALE_MAX,
    VERDICT_BURSTY,
    VERDICT_NOISY_NEIGHBOUR,
    VERDICT_SERVERLESS_LIMIT,
    VERDICT_BY_DESIGN,
    VERDICT_NOT_RU,
    VERDICT_THROTTLED, /* of an account's metadata requests only */
    VERDICT_COUNT
};

struct verdict_info {
    const char *name;  /* in JSON */
    const char *brief; /* in a narrow column */
    const char *title; /* in the top line */
    enum severity severity;
};

extern const struct verdict_info verdicts[VERDICT_COUNT];

enum flag { FLAG_RISING, FLAG_ERRORS, FLAG_SLOW, FLAG_TRAFFIC_DROP, FLAG_COUNT };

extern const char *const flag_names[FLAG_COUNT];
extern const char *const flag_titles[FLAG_COUNT];

enum cause {
    CAUSE_HOT_KEY,
    CAUSE_EXPENSIVE_QUERY,
    CAUSE_BULK_WRITES,
    CAUSE_FAILED_REQUESTS,
    CAUSE_ONE_REGION,
    CAUSE_THROUGHPUT_LOWERED,
    CAUSE_COUNT
};

extern const char *const cause_names[CAUSE_COUNT];

#endif
