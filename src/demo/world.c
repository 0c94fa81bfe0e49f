#include "demo/world.h"

#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SERVERLESS_BUDGET 5000.0
/* The share of refusals that come back a second later: about two and a half tries each. */
#define RETRIED 0.6

enum { BURST_STARTS_AT = 20 };

const char *const world_regions[WORLD_REGIONS] = {"West Europe", "East US", "Japan East"};
const char LOOKUP_QUERY[] = "SELECT * FROM c WHERE c.tenantId = @tenant AND c.status = @status";
const char RECENT_QUERY[] =
    "SELECT TOP ? c.id, c.placedAt FROM c WHERE c.tenantId = @tenant ORDER BY c.placedAt DESC";

struct world_account *world_add_account(struct world *world, const char *name)
{
    struct world_account *account = ARRAY_ADD(world->accounts);
    snprintf(account->name, sizeof account->name, "%s", name);
    account->regions = 1;
    return account;
}

struct world_pool *world_add_pool(struct world_account *account, const char *database,
                                  const char *container, double limit, int partitions)
{
    struct world_pool *pool = ARRAY_ADD(account->pools);
    snprintf(pool->database, sizeof pool->database, "%s", database);
    snprintf(pool->container, sizeof pool->container, "%s", container);
    pool->limit = limit;
    pool->partitions = partitions;
    return pool;
}

void world_add_load(struct world_pool *pool, struct load load)
{
    if (!load.client)
        load.client = "storefront/5.2 cosmos-netstandard-sdk/3.46.0";
    if (pool->load_count == POOL_LOADS)
        abort();
    pool->loads[pool->load_count++] = load;
}

void world_add_everyday(struct world_pool *pool, double ru, struct load like)
{
    static const struct {
        const char *operation, *query;
        double share, ru;
    } mix[] = {{"Read", NULL, 0.2, 2},
               {"Query", LOOKUP_QUERY, 0.3, 9},
               {"Query", RECENT_QUERY, 0.2, 24},
               {"Upsert", NULL, 0.3, 14}};
    for (size_t i = 0; i < COUNT_OF(mix); i++) {
        like.operation = mix[i].operation;
        like.query = mix[i].query;
        like.ru = mix[i].ru;
        like.rate = ru * mix[i].share / mix[i].ru;
        world_add_load(pool, like);
    }
}

void world_free(struct world *world)
{
    FOR_EACH (account, world->accounts) {
        FOR_EACH (pool, account->pools) {
            for (int i = 0; pool->remembered && i < REMEMBERED_MINUTES; i++)
                free(pool->remembered[i].peak);
            free(pool->remembered);
        }
        free(account->pools.items);
    }
    free(world->accounts.items);
}

static bool has_changed(const struct world *world, const struct world_pool *pool, time_t when)
{
    return pool->change_at && when >= world->origin + pool->change_at * MINUTE;
}

double world_limit(const struct world *world, const struct world_pool *pool, time_t when)
{
    return has_changed(world, pool, when) ? pool->new_limit : pool->limit;
}

int world_partition_ids(const struct world_pool *pool)
{
    return pool->partitions + (pool->splits ? 2 : 0);
}

int world_partition_at(const struct world *world, const struct world_pool *pool, double position,
                       time_t when)
{
    double place = position * pool->partitions;
    return pool->splits && has_changed(world, pool, when) && place < 1
               ? pool->partitions + (place >= 0.5)
               : (int)place;
}

/* One partition in one region, for one minute. */
struct run {
    const struct world_pool *pool;
    struct minute *minute;
    struct random random;
    double budget;
    double arrivals[POOL_LOADS], waiting[POOL_LOADS];
};

static double whole(struct run *run, double amount)
{
    return floor(amount + random_between(&run->random, 0, 1));
}

/* Cuts the requests of the chosen loads down to what `budget` pays for. Returns the RU spent. */
static double admit(struct run *run, double *requests, unsigned chosen, double budget)
{
    double demand = 0;
    for (int i = 0; i < run->pool->load_count; i++)
        demand += chosen & 1U << i ? requests[i] * run->pool->loads[i].ru : 0;
    for (int i = 0; i < run->pool->load_count && demand > budget; i++)
        if (chosen & 1U << i)
            requests[i] = whole(run, requests[i] * budget / demand);
    return fmin(demand, budget);
}

static double run_second(struct run *run, int second)
{
    double offered[POOL_LOADS] = {0}, admitted[POOL_LOADS] = {0};
    unsigned bucket = 0, low = 0;
    for (int i = 0; i < run->pool->load_count; i++) {
        const struct load *load = &run->pool->loads[i];
        bool on = run->arrivals[i] > 0 &&
                  (!load->burst_seconds ||
                   (second >= BURST_STARTS_AT && second < BURST_STARTS_AT + load->burst_seconds));
        offered[i] =
            run->waiting[i] +
            (on ? whole(run, run->arrivals[i] * random_between(&run->random, 0.88, 1.12)) : 0);
        admitted[i] =
            load->transient > 0 ? whole(run, offered[i] * (1 - load->transient)) : offered[i];
        bucket |= (unsigned)load->in_bucket << i;
        low |= (unsigned)load->low_priority << i;
    }
    if (bucket)
        admit(run, admitted, bucket, run->budget * run->pool->bucket_share);
    double spent = admit(run, admitted, ~low, run->budget);
    if (low)
        spent += admit(run, admitted, low, run->budget - spent);
    for (int i = 0; i < run->pool->load_count; i++) {
        run->minute->served[i] += admitted[i];
        run->minute->refused[i] += offered[i] - admitted[i];
        run->waiting[i] =
            offered[i] > admitted[i] ? whole(run, (offered[i] - admitted[i]) * RETRIED) : 0;
    }
    return spent;
}

static void set_arrivals(struct run *run, const struct world *world, int partition, int region,
                         double width)
{
    time_t start = run->minute->start;
    /* Traffic breathes, the same way for every partition. */
    double tide = 1 + 0.03 * sin((double)start / 170) + 0.02 * sin((double)start / 47);
    for (int i = 0; i < run->pool->load_count; i++) {
        const struct load *load = &run->pool->loads[i];
        bool active = load->region == region &&
                      (!load->from || start >= world->origin + load->from * MINUTE) &&
                      (!load->to || start < world->origin + load->to * MINUTE);
        double share =
            !load->aimed ? width
                         : world_partition_at(world, run->pool, load->position, start) == partition;
        run->arrivals[i] = active ? load->rate * share * tide : 0;
        run->waiting[i] = 0;
    }
}

static void simulate(const struct world *world, const struct world_account *account,
                     const struct world_pool *pool, struct minute *minute)
{
    bool split = pool->splits && has_changed(world, pool, minute->start);
    uint64_t place = (uint64_t)(account - world->accounts.items) << 52 ^
                     (uint64_t)(pool - account->pools.items) << 36;
    struct run run = {.pool = pool,
                      .minute = minute,
                      .random = {world->seed * 0x9e3779b1U ^ place ^
                                 (uint64_t)((minute->start - world->origin) / MINUTE + (1 << 24))},
                      .budget = account->serverless ? SERVERLESS_BUDGET
                                                    : world_limit(world, pool, minute->start) /
                                                          (pool->partitions + split)};
    for (int partition = 0; partition < world_partition_ids(pool); partition++) {
        bool child = partition >= pool->partitions,
             exists = child ? split : !(split && partition == 0);
        minute->spent[partition] = 0;
        for (int region = 0; region < account->regions; region++) {
            double peak = exists ? 0 : NAN;
            set_arrivals(&run, world, partition, region,
                         (child ? 0.5 : 1.0) / pool->partitions *
                             (1 + pool->unevenness *
                                      sin(2.4 * partition +
                                          0.9 * sin((double)minute->start / 400 + partition))));
            for (int second = 0; exists && second < MINUTE; second++) {
                double spent = run_second(&run, second);
                peak = fmax(peak, spent);
                minute->spent[partition] += (float)spent;
            }
            minute->peak[partition * account->regions + region] =
                (float)round(100 * peak / run.budget);
        }
    }
}

const struct minute *world_minute(const struct world *world, const struct world_account *account,
                                  struct world_pool *pool, time_t start)
{
    if (!pool->remembered)
        pool->remembered = xcalloc(REMEMBERED_MINUTES, sizeof *pool->remembered);
    struct minute *minute = &pool->remembered[start / MINUTE % REMEMBERED_MINUTES];
    if (minute->peak && minute->start == start)
        return minute;
    size_t ids = (size_t)world_partition_ids(pool), peaks = ids * (size_t)account->regions;
    float *storage = minute->peak ? minute->peak : xcalloc(peaks + ids, sizeof *storage);
    *minute = (struct minute){.start = start, .peak = storage, .spent = storage + peaks};
    simulate(world, account, pool, minute);
    return minute;
}
