#include "fetch/pace.h"

#include <math.h>

#define RESOURCE_MANAGER (1U << SERVICE_RESOURCES | 1U << SERVICE_INVENTORY | 1U << SERVICE_METRICS)

enum { FIRST_RETRY_MS = 1000, LOW_QUOTA_PAUSE_MS = 5000 };

#define LONGEST_RETRY 30
#define LONGEST_PAUSE HOUR

static const struct {
    unsigned services;
    double burst, per_second;
} limits[ALLOWANCE_COUNT] = {
    [ALLOWANCE_BURST] = {RESOURCE_MANAGER, 200, 20},    /* of 250, and 25 a second */
    [ALLOWANCE_HOURLY] = {RESOURCE_MANAGER, 1500, 2.9}, /* of 12,000 an hour */
    [ALLOWANCE_INVENTORY] = {1U << SERVICE_INVENTORY, 12,
                             0.025},                /* 20 of the 500 in five minutes */
    [ALLOWANCE_LOGS] = {1U << SERVICE_LOGS, 60, 4}, /* of 200 in 30 seconds */
};

static bool applies(const struct pace *pace, int allowance, enum service service)
{
    return limits[allowance].services & 1U << service &&
           !(pace->one_shot && allowance == ALLOWANCE_INVENTORY);
}

int64_t pace_take(struct pace *pace, enum service service, int64_t now_ms)
{
    int64_t wait = pace->paused_until_ms[service] - now_ms;
    for (int i = 0; i < ALLOWANCE_COUNT; i++) {
        struct allowance *allowance = &pace->allowances[i];
        if (!applies(pace, i, service))
            continue;
        allowance->spent = fmax(0, allowance->spent - (double)(now_ms - allowance->as_of_ms) *
                                                          limits[i].per_second / 1000);
        allowance->as_of_ms = now_ms;
        wait = MAX(wait, (int64_t)ceil((allowance->spent + 1 - limits[i].burst) /
                                       limits[i].per_second * 1000));
    }
    if (wait > 0)
        return wait;
    for (int i = 0; i < ALLOWANCE_COUNT; i++)
        pace->allowances[i].spent += applies(pace, i, service);
    return 0;
}

void pace_heed(struct pace *pace, const struct reading *reading, int64_t now_ms)
{
    int64_t pause = reading->quota_low ? LOW_QUOTA_PAUSE_MS : 0;
    if (reading->failure.kind == FAILURE_BUSY)
        pause = MAX(pause, 1000 * MIN(reading->failure.retry_after, LONGEST_PAUSE));
    enum service asked = topics[reading->question.topic].service;
    for (enum service service = 0; service < SERVICE_COUNT && pause; service++) {
        /* Inventory has a budget of its own, besides Resource Manager's. */
        bool shares_limit =
            service == asked || (RESOURCE_MANAGER & 1U << service &&
                                 RESOURCE_MANAGER & 1U << asked && asked != SERVICE_INVENTORY);
        if (shares_limit)
            pace->paused_until_ms[service] = MAX(pace->paused_until_ms[service], now_ms + pause);
    }
}

int64_t pace_backoff_ms(struct pace *pace, const struct reading *failed, int failures)
{
    enum topic topic = failed->question.topic;
    /* A metric that the account lacks, or a role that the user does, will not appear in a hurry. */
    bool hopeless = failure_lasts(&failed->failure) && failed->failure.kind != FAILURE_SIGN_IN &&
                    topic != TOPIC_REQUESTS && topic != TOPIC_ACCOUNTS;
    double longest = 1000.0 * (double)(hopeless ? 5 * MINUTE : LONGEST_RETRY);
    double wait = fmin(ldexp(FIRST_RETRY_MS, MIN(failures - 1, 16)), longest) *
                  random_between(&pace->jitter, 0.5, 1);
    return (int64_t)fmax(wait, 1000.0 * (double)MIN(failed->failure.retry_after, LONGEST_PAUSE));
}
