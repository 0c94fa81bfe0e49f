/* Simulated accounts: requests against per-second RU budgets, one partition at a time. Any minute
 * can be simulated alone and always comes out the same, so the past is there to be asked for. */
#ifndef TOP429_DEMO_WORLD_H
#define TOP429_DEMO_WORLD_H

#include "base/alloc.h"
#include "base/when.h"

#include <stdint.h>

enum { POOL_LOADS = 16, WORLD_REGIONS = 3, REMEMBERED_MINUTES = 128 };

/* Its text is static. Minutes count from the world's origin, and 0 means no bound. */
struct load {
    const char *operation, *query, *client;
    const char *container; /* in a shared database */
    double rate, ru;       /* a second, and a request */
    int from, to;
    bool aimed;      /* all at one position; otherwise spread over every key */
    double position; /* 0 to 1 in the space of key hashes */
    const char *key; /* NULL for an aimed load that names no key */
    int region;
    int status;        /* when served; 0 for success */
    int burst_seconds; /* of each minute; 0 for all of them */
    bool low_priority, in_bucket;
    double transient; /* the share that is refused whatever the budget */
    double latency_ms;
};

struct minute {
    time_t start;
    double served[POOL_LOADS], refused[POOL_LOADS];
    float *peak;  /* percent, by partition and then region; NAN where there is no such partition */
    float *spent; /* RU by partition */
};

struct world_pool {
    char database[32], container[32]; /* no container: a shared database */
    double limit;
    bool autoscale, limit_unreported;
    int partitions;
    double unevenness; /* how far partitions' ordinary loads differ, 0 to 1 */
    double bucket_share;
    int change_at; /* from this minute on: */
    double new_limit;
    bool splits; /* the first partition, into two with the next ids */
    struct load loads[POOL_LOADS];
    int load_count;
    struct minute *remembered;
};

struct world_account {
    char name[48];
    int regions;
    bool serverless, priority, logs_off;
    int metadata_storm_from;
    ARRAY(struct world_pool) pools;
};

struct world {
    uint64_t seed;
    time_t origin;
    ARRAY(struct world_account) accounts;
};

extern const char *const world_regions[WORLD_REGIONS];

/* Each result is good until the next of its kind is added. */
struct world_account *world_add_account(struct world *world, const char *name);
struct world_pool *world_add_pool(struct world_account *account, const char *database,
                                  const char *container, double limit, int partitions);
void world_add_load(struct world_pool *pool, struct load load);
/* Reads, queries and writes that spend `ru` a second in all, in the manner of `like`. */
void world_add_everyday(struct world_pool *pool, double ru, struct load like);
void world_free(struct world *world);

/* Good until the next call for this pool. */
const struct minute *world_minute(const struct world *world, const struct world_account *account,
                                  struct world_pool *pool, time_t start);
double world_limit(const struct world *world, const struct world_pool *pool, time_t when);
/* Ids run from 0 to one less than this, retired ones included. */
int world_partition_ids(const struct world_pool *pool);
int world_partition_at(const struct world *world, const struct world_pool *pool, double position,
                       time_t when);

extern const char LOOKUP_QUERY[], RECENT_QUERY[];

#endif
