/* Simulated accounts: requests against per-second RU budgets, one partition at a time. Any minute
 * can be simulated alone and always comes out the same, so the past is there to be asked for.
 * Minutes given as an int count from the world's origin, and 0 means never. */
#ifndef TOP429_DEMO_WORLD_H
#define TOP429_DEMO_WORLD_H

#include "base/alloc.h"
#include "base/when.h"
#include "demo/load.h"
#include "model/question.h"

#include <stdint.h>

enum { POOL_LOADS = 24, POOL_CHANGES = 4, WEIGHTED_PARTITIONS = 8, WORLD_REGIONS = 3 };
enum { REMEMBERED_MINUTES = 128 };

/* Each split halves the oldest partition, into two with the next ids. */
struct world_change {
    int at;
    double limit;
    int splits;
};

struct world_pool {
    char database[32], container[32]; /* no container: a shared database */
    double limit;
    bool autoscale, heat_unreported;
    int partitions;
    double unevenness; /* how far partitions' ordinary loads differ, 0 to 1 */
    double bucket_share;
    double gigabytes, daily_gigabytes; /* that each partition holds at the origin, and gains */
    /* Redistributed throughput: a partition's budget is in proportion to its weight, 1 if 0. */
    double weights[WEIGHTED_PARTITIONS];
    struct world_change changes[POOL_CHANGES]; /* oldest first */
    struct load loads[POOL_LOADS];
    int load_count;
    struct minute *remembered; /* and then the estimate; a pool must not change once it has run */
};

struct world_account {
    char name[48];
    enum api api;
    int regions;
    bool serverless, priority;
    bool server_side_retry; /* refusals are not seen: they become latency, and then time-outs */
    struct {
        int at, from, to; /* the loads of one region move to another */
    } failover;
    int metadata_storm_from;
    int metrics_late, measure_late[MEASURE_COUNT]; /* minutes more than is usual; they add up */
    int missing_from, missing_to;                  /* minutes that no metric has */
    bool logs_off;
    int logs_late, logs_stop_at;
    ARRAY(struct world_pool) pools;
};

struct world {
    uint64_t seed;
    time_t origin; /* on a minute */
    ARRAY(struct world_account) accounts;
};

extern const char *const world_regions[WORLD_REGIONS];
extern const char LOOKUP_QUERY[];

/* Each result is good until the next of its kind is added. */
struct world_account *world_add_account(struct world *world, const char *name);
struct world_pool *world_add_pool(struct world_account *account, const char *database,
                                  const char *container, double limit, int partitions);
void world_add_load(struct world_pool *pool, struct load load);
/* Reads, queries and writes that spend `ru` a second in all, in the manner of `like`. */
void world_add_everyday(struct world_pool *pool, double ru, struct load like);
void world_free(struct world *world);

/* The minute that holds `when`, counted from the origin. */
int world_minute_of(const struct world *world, time_t when);
int world_load_region(const struct world_account *account, const struct load *load, int minute);

/* A pool's throughput and partitions at one time. */
struct world_layout {
    const struct world_pool *pool;
    double limit;
    int first, end; /* the ids in use */
};

struct world_layout world_layout(const struct world *world, const struct world_pool *pool,
                                 time_t when);
/* Ids run from 0 to one less than this, retired ones included. */
int world_partition_ids(const struct world_pool *pool);
int world_partition_at(struct world_layout layout, double position);
/* A partition's share of the keys, and its RU/s. */
double world_width(struct world_layout layout, int partition);
double world_budget(struct world_layout layout, int partition);

/* What became of some operations. One counts in `first` when it begins and in one of the next three
 * when it ends, so over a span they differ by the retries that are waiting at its edges. */
struct world_fate {
    double first;
    double prompt, delayed, failed; /* served at once, served on a retry, and never served */
    double refused;                 /* attempts */
};

static inline double world_fate_served(struct world_fate fate)
{
    return fate.prompt + fate.delayed;
}

void world_fate_add(struct world_fate *sum, struct world_fate part);

/* One partition in one region, for a minute. */
struct world_cell {
    float peak;         /* percent; NAN where there is no such partition */
    float asked, spent; /* RU: of first attempts, and served */
};

struct minute {
    time_t start;
    struct world_fate *loads;
    struct world_cell *cells; /* by partition and then region */
};

/* Simulated second by second. Good until the next call for this pool. */
const struct minute *world_minute(const struct world *world, const struct world_account *account,
                                  struct world_pool *pool, time_t start);
/* A cheap estimate for the start of `span`, which it cuts short where anything changes: the mean
 * minute of what is left, with the peaks of all of it. Good until the next call for this pool. */
const struct minute *world_estimate(const struct world *world, const struct world_account *account,
                                    struct world_pool *pool, struct span *span);

/* One load on one partition in one region, for a minute. */
struct world_stream {
    int load;
    double share; /* of the load's operations */
    struct world_fate fate;
    const struct world_second {
        double first, attempts, served;
    } * seconds;
};

/* Simulates a minute afresh. `cell` counts by partition and then region. */
void world_each_stream(const struct world *world, const struct world_account *account,
                       const struct world_pool *pool, time_t start,
                       void (*visit)(void *context, int cell, const struct world_stream *stream),
                       void *context);

/* The whole truth about a pool over a span. */
struct world_trial {
    int loads, partitions, regions, seconds;
    struct world_fate *fates;
    double *asked;
};

enum { TRIAL_ALL = -1 };

/* What happens to this pool over this span of whole minutes at `limit` RU/s, or at its own settings
 * if that is 0. First attempts and partitions are the same whatever the limit. */
struct world_trial world_trial(const struct world *world, const struct world_account *account,
                               const struct world_pool *pool, struct span span, double limit);
/* In both, any of the load, the partition and the region may be TRIAL_ALL. */
struct world_fate world_trial_fate(const struct world_trial *trial, int load, int partition,
                                   int region);
/* The RU of first attempts in one second, counted from the span's start. */
double world_trial_asked(const struct world_trial *trial, int second, int partition, int region);
void world_trial_free(struct world_trial *trial);

#endif
