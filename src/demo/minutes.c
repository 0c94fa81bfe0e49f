/* Deals a pool's loads out to its partitions and regions, and gathers what came of them. */
#include "demo/flow.h"

#include "base/number.h"
#include "base/random.h"

#include <string.h>

#define SERVERLESS_BUDGET 5000.0
/* The standard deviation of tide(). */
#define TIDE_SWAY 0.0255

/* Where one load goes in one minute. */
struct route {
    double rate;
    int region;
    double spread; /* the share that goes to every key alike */
    int key_count, partitions[NAMED_TENANTS];
    double shares[NAMED_TENANTS];
};

/* One pool in one minute. */
struct scene {
    const struct world_account *account;
    struct world_layout layout;
    int minute;
    bool estimated;
    uint64_t seed;
    struct route routes[POOL_LOADS];
    struct world_second (*seconds)[MINUTE]; /* where each flow is to leave its own; or NULL */
};

static uint64_t mix(uint64_t seed, long part)
{
    return random_next(&(struct random){seed ^ (uint64_t)part});
}

/* Traffic breathes, the same way for every load. */
static double tide(time_t when)
{
    return 1 + 0.03 * sin((double)when / 170) + 0.02 * sin((double)when / 47);
}

static void plan_route(const struct scene *scene, const struct load *load, struct route *route)
{
    route->rate = load->rate * load_level(load, scene->minute);
    route->region = world_load_region(scene->account, load, scene->minute);
    route->spread = 1;
    route->key_count = load->aimed ? 1 : is_positive(load->skew) ? NAMED_TENANTS : 0;
    if (load->aimed)
        route->shares[0] = 1;
    else if (route->key_count)
        load_tenant_shares(load, route->shares);
    for (int key = 0; key < route->key_count; key++) {
        route->partitions[key] =
            world_partition_at(scene->layout, load->aimed ? load_position(load, scene->minute)
                                                          : load_tenant_position(key));
        route->spread -= route->shares[key];
    }
}

static void set_scene(struct scene *scene, const struct world *world,
                      const struct world_account *account, const struct world_pool *pool,
                      time_t start, bool estimated)
{
    scene->account = account;
    scene->layout = world_layout(world, pool, start);
    scene->minute = world_minute_of(world, start);
    scene->estimated = estimated;
    uint64_t place =
        mix(mix(mix(world->seed, 0), account - world->accounts.items), pool - account->pools.items);
    scene->seed = mix(place, scene->minute);
    struct random random = {scene->seed};
    double level = estimated ? 1 : tide(start);
    for (int i = 0; i < pool->load_count; i++) {
        double noise = estimated ? 0 : pool->loads[i].noise;
        plan_route(scene, &pool->loads[i], &scene->routes[i]);
        scene->routes[i].rate *= level * random_between(&random, 1 - noise, 1 + noise);
    }
}

static double popularity(const struct scene *scene, int partition)
{
    double unevenness = scene->layout.pool->unevenness;
    if (unevenness == 0)
        return 1;
    return 1 + unevenness * sin(2.4 * partition + 0.9 * sin(0.15 * scene->minute + partition));
}

static void run_flow(const struct scene *scene, int partition, int region, struct flow *flow)
{
    const struct world_pool *pool = scene->layout.pool;
    double width = world_width(scene->layout, partition) * popularity(scene, partition);
    flow->budget =
        scene->account->serverless ? SERVERLESS_BUDGET : world_budget(scene->layout, partition);
    flow->bucket_budget = flow->budget * pool->bucket_share;
    flow->sway = TIDE_SWAY;
    flow->count = 0;
    flow->seconds = scene->seconds;
    for (int i = 0; i < pool->load_count; i++) {
        const struct route *route = &scene->routes[i];
        const struct load *load = &pool->loads[i];
        double share = route->spread * width;
        for (int key = 0; key < route->key_count; key++)
            share += route->partitions[key] == partition ? route->shares[key] : 0;
        if (route->region == region && is_positive(route->rate * share))
            flow->streams[flow->count++] =
                (struct stream){load, i, route->rate * share,
                                .tries = scene->account->server_side_retry ? MOST_TRIES
                                         : load->tries ? MIN(load->tries, MOST_TRIES)
                                                       : USUAL_TRIES};
    }
    if (scene->estimated)
        flow_estimate(flow);
    else
        flow_simulate(flow, scene->minute, mix(scene->seed, partition * WORLD_REGIONS + region));
}

static struct minute *memory_of(struct world_pool *pool, time_t slot)
{
    if (!pool->remembered)
        pool->remembered = xcalloc(REMEMBERED_MINUTES + 1, sizeof *pool->remembered);
    return &pool->remembered[slot];
}

static void fill_minute(struct minute *minute, const struct scene *scene)
{
    const struct world_pool *pool = scene->layout.pool;
    int regions = scene->account->regions, cells = world_partition_ids(pool) * regions;
    if (!minute->cells) {
        minute->loads = xcalloc((size_t)MAX(1, pool->load_count), sizeof *minute->loads);
        minute->cells = xcalloc((size_t)cells, sizeof *minute->cells);
    }
    memset(minute->loads, 0, (size_t)pool->load_count * sizeof *minute->loads);
    for (int cell = 0; cell < cells; cell++) {
        int partition = cell / regions;
        minute->cells[cell] = (struct world_cell){.peak = NAN};
        if (partition < scene->layout.first || partition >= scene->layout.end)
            continue;
        struct flow flow;
        run_flow(scene, partition, cell % regions, &flow);
        minute->cells[cell] = flow.cell;
        for (int i = 0; i < flow.count; i++)
            world_fate_add(&minute->loads[flow.streams[i].index], flow.streams[i].fate);
    }
}

const struct minute *world_minute(const struct world *world, const struct world_account *account,
                                  struct world_pool *pool, time_t start)
{
    struct minute *minute = memory_of(pool, start / MINUTE % REMEMBERED_MINUTES);
    if (minute->cells && minute->start == start)
        return minute;
    struct scene scene = {0};
    set_scene(&scene, world, account, pool, start, false);
    fill_minute(minute, &scene);
    minute->start = start;
    return minute;
}

static int before_event(int at, int minute, int most)
{
    return at && at > minute ? MIN(most, at - minute) : most;
}

const struct minute *world_estimate(const struct world *world, const struct world_account *account,
                                    struct world_pool *pool, struct span *span)
{
    int first = world_minute_of(world, span->start);
    int length = (int)CLAMP((span->end - span->start) / MINUTE, 1, HOUR / MINUTE);
    length = before_event(account->failover.at, first, length);
    for (int i = 0; i < POOL_CHANGES; i++)
        length = before_event(pool->changes[i].at, first, length);
    for (int i = 0; i < pool->load_count; i++)
        length = load_steady_for(&pool->loads[i], first, length);
    span->end = span->start + length * MINUTE;
    struct minute *minute = memory_of(pool, REMEMBERED_MINUTES);
    struct scene scene = {0};
    set_scene(&scene, world, account, pool, span->start + length / 2 * MINUTE, true);
    fill_minute(minute, &scene);
    minute->start = span->start;
    return minute;
}

void world_each_stream(const struct world *world, const struct world_account *account,
                       const struct world_pool *pool, time_t start,
                       void (*visit)(void *context, int cell, const struct world_stream *stream),
                       void *context)
{
    struct world_second seconds[POOL_LOADS][MINUTE];
    struct scene scene = {.seconds = seconds};
    int regions = account->regions;
    set_scene(&scene, world, account, pool, start, false);
    for (int cell = scene.layout.first * regions; cell < scene.layout.end * regions; cell++) {
        struct flow flow;
        run_flow(&scene, cell / regions, cell % regions, &flow);
        for (int i = 0; i < flow.count; i++) {
            const struct stream *stream = &flow.streams[i];
            visit(context, cell,
                  &(struct world_stream){stream->index,
                                         stream->rate / scene.routes[stream->index].rate,
                                         stream->fate, seconds[i]});
        }
    }
}

static void try_minute(struct world_trial *trial, const struct scene *scene, time_t offset)
{
    for (int cell = scene->layout.first * trial->regions; cell < scene->layout.end * trial->regions;
         cell++) {
        struct flow flow;
        run_flow(scene, cell / trial->regions, cell % trial->regions, &flow);
        memcpy(&trial->asked[(time_t)cell * trial->seconds + offset], flow.asked,
               sizeof flow.asked);
        for (int i = 0; i < flow.count; i++)
            world_fate_add(&trial->fates[cell * trial->loads + flow.streams[i].index],
                           flow.streams[i].fate);
    }
}

struct world_trial world_trial(const struct world *world, const struct world_account *account,
                               const struct world_pool *pool, struct span span, double limit)
{
    struct world_trial trial = {pool->load_count, world_partition_ids(pool), account->regions,
                                .seconds = (int)round_down(span.end - span.start, MINUTE)};
    size_t cells = (size_t)trial.partitions * (size_t)trial.regions;
    trial.fates = xcalloc(cells * (size_t)MAX(1, trial.loads), sizeof *trial.fates);
    trial.asked = xcalloc(cells * (size_t)MAX(1, trial.seconds), sizeof *trial.asked);
    for (time_t offset = 0; offset < trial.seconds; offset += MINUTE) {
        struct scene scene = {0};
        set_scene(&scene, world, account, pool, span.start + offset, false);
        if (is_positive(limit))
            scene.layout.limit = limit;
        try_minute(&trial, &scene, offset);
    }
    return trial;
}

static bool is_chosen(int choice, int index)
{
    return choice == TRIAL_ALL || choice == index;
}

static bool is_chosen_cell(const struct world_trial *trial, int cell, int partition, int region)
{
    return is_chosen(partition, cell / trial->regions) && is_chosen(region, cell % trial->regions);
}

struct world_fate world_trial_fate(const struct world_trial *trial, int load, int partition,
                                   int region)
{
    struct world_fate sum = {0};
    for (int i = 0; i < trial->partitions * trial->regions * trial->loads; i++)
        if (is_chosen(load, i % trial->loads) &&
            is_chosen_cell(trial, i / trial->loads, partition, region))
            world_fate_add(&sum, trial->fates[i]);
    return sum;
}

double world_trial_asked(const struct world_trial *trial, int second, int partition, int region)
{
    double ru = 0;
    for (int cell = 0; cell < trial->partitions * trial->regions; cell++)
        if (is_chosen_cell(trial, cell, partition, region))
            ru += trial->asked[cell * trial->seconds + second];
    return ru;
}

void world_trial_free(struct world_trial *trial)
{
    free(trial->fates);
    free(trial->asked);
}
