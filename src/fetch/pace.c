#include "fetch/pace.h"

#include <math.h>

#define INVENTORY (1U << SERVICE_INVENTORY)
#define RESOURCE_MANAGER (1U << SERVICE_RESOURCES | INVENTORY | 1U << SERVICE_METRICS)

enum { MOST_DOUBLINGS = 16 };
enum { FIRST_RETRY_MS = 1000, LOW_QUOTA_PAUSE_MS = 5000, SHARED_RETRY_STEP_MS = 5000 };

#define LONGEST_RETRY 30
#define LONGEST_HOPELESS_RETRY (5 * MINUTE)
#define LONGEST_PAUSE HOUR

static const struct {
    unsigned services;
    double burst, per_second;
} limits[ALLOWANCE_COUNT] = {
    [ALLOWANCE_BURST] = {RESOURCE_MANAGER, 200, 20},    /* of 250, and 25 a second */
    [ALLOWANCE_HOURLY] = {RESOURCE_MANAGER, 1500, 2.9}, /* of 12,000 an hour */
    [ALLOWANCE_INVENTORY] = {INVENTORY, 12, 0.025},     /* 20 of the 500 in five minutes */
    [ALLOWANCE_LOGS] = {1U << SERVICE_LOGS, 60, 4},     /* of 200 in 30 seconds */
    [ALLOWANCE_SHARED] = {0, 1000, 10},                 /* of 360,000 an hour */
};

static bool applies(const struct pace *pace, int allowance, enum service service)
{
    return !pace->unlimited && limits[allowance].services & 1U << service &&
           !(pace->one_shot && allowance == ALLOWANCE_INVENTORY);
}

/* Brings the allowance up to date, and returns the wait until it has room for a call. */
static int64_t wait_for(struct pace *pace, int which, int64_t now_ms)
{
    struct allowance *allowance = &pace->allowances[which];
    double per_ms = limits[which].per_second / 1000;
    allowance->spent = fmax(0, allowance->spent - (double)(now_ms - allowance->as_of_ms) * per_ms);
    allowance->as_of_ms = now_ms;
    return (int64_t)ceil((allowance->spent + 1 - limits[which].burst) / per_ms);
}

static void spend(struct pace *pace, enum service service, int calls)
{
    for (int i = 0; i < ALLOWANCE_COUNT; i++)
        if (applies(pace, i, service))
            pace->allowances[i].spent += calls;
}

int64_t pace_take(struct pace *pace, enum service service, int64_t now_ms)
{
    int64_t wait = pace->paused_until_ms[service] - now_ms;
    for (int i = 0; i < ALLOWANCE_COUNT; i++) {
        int64_t own = applies(pace, i, service) ? wait_for(pace, i, now_ms) : 0;
        wait = MAX(wait, own);
    }
    if (wait > 0)
        return wait;
    spend(pace, service, 1);
    return 0;
}

int64_t pace_shared_wait(struct pace *pace, int64_t now_ms)
{
    int64_t wait = wait_for(pace, ALLOWANCE_SHARED, now_ms);
    return MAX(MAX(wait, pace->paused_until_ms[SERVICE_METRICS] - now_ms), 0);
}

void pace_heed(struct pace *pace, const struct reading *reading, int64_t now_ms)
{
    enum service asked = topics[reading->question.topic].service;
    if (reading->shared)
        pace->allowances[ALLOWANCE_SHARED].spent += reading->calls;
    else
        spend(pace, asked, MAX(reading->calls - 1, 0));

    int64_t pause = reading->quota_low ? LOW_QUOTA_PAUSE_MS : 0;
    if (reading->failure.kind == FAILURE_BUSY)
        pause = MAX(pause, 1000 * MIN(reading->failure.retry_after, LONGEST_PAUSE));
    for (enum service service = 0; service < SERVICE_COUNT && pause; service++) {
        /* Inventory has a budget of its own, besides Resource Manager's. */
        bool shares_limit =
            service == asked || (RESOURCE_MANAGER & 1U << service &&
                                 RESOURCE_MANAGER & 1U << asked && asked != SERVICE_INVENTORY);
        if (shares_limit)
            pace->paused_until_ms[service] = MAX(pace->paused_until_ms[service], now_ms + pause);
    }
}

int64_t pace_retry_at(struct pace *pace, const struct reading *failed, int failures, int64_t now_ms)
{
    enum topic topic = failed->question.topic;
    /* A metric that the account lacks, or a role that the user does, will not appear in a hurry. */
    bool hopeless = failure_lasts(&failed->failure) && failed->failure.kind != FAILURE_SIGN_IN &&
                    topic != TOPIC_REQUESTS && topic != TOPIC_ACCOUNTS;
    double longest = 1000.0 * (double)(hopeless ? LONGEST_HOPELESS_RETRY : LONGEST_RETRY);
    double wait = fmin(ldexp(FIRST_RETRY_MS, MIN(failures - 1, MOST_DOUBLINGS)), longest) *
                  random_between(&pace->jitter, 0.5, 1);
    int64_t at_ms =
        now_ms + MAX((int64_t)wait, 1000 * MIN(failed->failure.retry_after, LONGEST_PAUSE));
    /* Questions can share a call again only if they fall due together. */
    return failed->shared ? (at_ms / SHARED_RETRY_STEP_MS + 1) * SHARED_RETRY_STEP_MS : at_ms;
}
