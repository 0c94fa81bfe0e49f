#include "demo/world.h"

#include "base/number.h"

#include <stdio.h>

const char *const world_regions[WORLD_REGIONS] = {"West Europe", "East US", "Japan East"};
const char LOOKUP_QUERY[] = "SELECT * FROM c WHERE c.tenantId = @tenant AND c.status = @status";
static const char RECENT_QUERY[] =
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

static void forget_minutes(struct world_pool *pool)
{
    for (int i = 0; pool->remembered && i <= REMEMBERED_MINUTES; i++) {
        free(pool->remembered[i].loads);
        free(pool->remembered[i].cells);
    }
    free(pool->remembered);
}

void world_free(struct world *world)
{
    FOR_EACH (account, world->accounts) {
        FOR_EACH (pool, account->pools)
            forget_minutes(pool);
        free(account->pools.items);
    }
    free(world->accounts.items);
}

int world_minute_of(const struct world *world, time_t when)
{
    return (int)((round_down(when, MINUTE) - world->origin) / MINUTE);
}

int world_load_region(const struct world_account *account, const struct load *load, int minute)
{
    bool moved = account->failover.at && minute >= account->failover.at &&
                 load->region == account->failover.from;
    return moved ? account->failover.to : load->region;
}

struct world_layout world_layout(const struct world *world, const struct world_pool *pool,
                                 time_t when)
{
    struct world_layout layout = {pool, pool->limit, 0, pool->partitions};
    for (int i = 0; i < POOL_CHANGES; i++) {
        const struct world_change *change = &pool->changes[i];
        if (!change->at || world_minute_of(world, when) < change->at)
            break;
        layout.limit = change->limit;
        layout.first += change->splits;
        layout.end += 2 * change->splits;
    }
    return layout;
}

int world_partition_ids(const struct world_pool *pool)
{
    int ids = pool->partitions;
    for (int i = 0; i < POOL_CHANGES; i++)
        ids += 2 * pool->changes[i].splits;
    return ids;
}

int world_partition_at(struct world_layout layout, double position)
{
    double whole, within = modf(position * layout.pool->partitions, &whole);
    int partition = (int)whole;
    while (partition < layout.first) {
        within = modf(2 * within, &whole);
        partition = layout.pool->partitions + 2 * partition + (int)whole;
    }
    return partition;
}

double world_width(struct world_layout layout, int partition)
{
    int original = layout.pool->partitions;
    double width = 1.0 / original;
    for (; partition >= original; partition = (partition - original) / 2)
        width /= 2;
    return width;
}

static double weight_of(const struct world_pool *pool, int partition)
{
    bool given = partition < WEIGHTED_PARTITIONS && is_positive(pool->weights[partition]);
    return given ? pool->weights[partition] : 1;
}

double world_budget(struct world_layout layout, int partition)
{
    double total = layout.end - layout.first;
    for (int other = layout.first; other < MIN(layout.end, WEIGHTED_PARTITIONS); other++)
        total += weight_of(layout.pool, other) - 1;
    return layout.limit * weight_of(layout.pool, partition) / total;
}

void world_fate_add(struct world_fate *sum, struct world_fate part)
{
    sum->first += part.first;
    sum->prompt += part.prompt;
    sum->delayed += part.delayed;
    sum->failed += part.failed;
    sum->refused += part.refused;
}
