#include "planted.h"

#include "base/random.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

/* An account in the making. Sizes are shares of the pool's limit, or of one partition's budget. */
struct plot {
    struct random *random;
    struct planted *planted;
    struct world_account *account;
    struct world_pool *pool;
    double base;       /* the ordinary load */
    struct load fault; /* its time, place and manner, for a story to size */
};

static double between(struct plot *plot, double low, double high)
{
    return random_between(plot->random, low, high);
}

static int from_to(struct plot *plot, int low, int high)
{
    return low + random_below(plot->random, high - low + 1);
}

static bool one_in(struct plot *plot, int count)
{
    return random_below(plot->random, count) == 0;
}

static void note(struct plot *plot, const char *words)
{
    char *description = plot->planted->description;
    size_t used = strlen(description);
    snprintf(description + used, sizeof plot->planted->description - used, ", %s", words);
}

static void add(struct plot *plot, struct load load, double share)
{
    load.rate = plot->pool->limit * share / load.ru;
    world_add_load(plot->pool, load);
}

static struct load *ordinary(struct plot *plot)
{
    return &plot->pool->loads[0];
}

/* What takes the ordinary load well past the budget. */
static double excess(struct plot *plot)
{
    return between(plot, 1.2, 3) - plot->base;
}

static void set_partitions(struct plot *plot, int low, int high)
{
    int partitions = from_to(plot, low, high);
    double growth = (double)partitions / plot->pool->partitions;
    plot->pool->partitions = partitions;
    plot->pool->limit = round(plot->pool->limit * growth);
    ordinary(plot)->rate *= growth;
}

static struct load at_a_key(struct plot *plot, const char *key)
{
    struct load load = plot->fault;
    load.aimed = true;
    load.key = key;
    load.position = between(plot, 0, 1);
    return load;
}

static int another_region(struct plot *plot)
{
    plot->account->regions = MAX(2, plot->account->regions);
    return (plot->fault.region + 1) % plot->account->regions;
}

static void overload(struct plot *plot)
{
    add(plot, plot->fault, excess(plot));
}

static void ramp(struct plot *plot)
{
    struct load load = plot->fault;
    load.ramp = (struct load_ramp){load.from - from_to(plot, 10, 120), load.from + 5, 0.1, 1};
    load.from = 0;
    add(plot, load, between(plot, 1.2, 1.8) - plot->base);
}

static void hourly_overload(struct plot *plot)
{
    struct load load = plot->fault;
    load.cycle = (struct load_cycle){60, MAX(load.from, -25), .lasts = 30};
    load.from = 0;
    add(plot, load, excess(plot));
}

static void hot_key(struct plot *plot)
{
    add(plot, at_a_key(plot, "hot"), excess(plot) / plot->pool->partitions);
}

static void few_keys(struct plot *plot)
{
    static const char *const keys[] = {"first", "second", "third"};
    set_partitions(plot, 6, 12);
    struct load load = at_a_key(plot, NULL);
    bool together = one_in(plot, 2);
    for (int i = from_to(plot, 1, 2); i >= 0; i--) {
        load.key = keys[i];
        load.position = together ? load.position : between(plot, 0, 1);
        add(plot, load, excess(plot) / plot->pool->partitions * (together ? 0.6 : 1));
    }
}

static void moving_key(struct plot *plot)
{
    set_partitions(plot, 4, 12);
    struct load load = at_a_key(plot, NULL);
    load.moves_every = from_to(plot, 1, 2);
    add(plot, load, excess(plot) / plot->pool->partitions);
}

static void long_tail(struct plot *plot)
{
    set_partitions(plot, 5, 16);
    plot->fault.skew = between(plot, 1, 1.5);
    add(plot, plot->fault, between(plot, 0.3, 0.6));
}

static void starved_partition(struct plot *plot)
{
    set_partitions(plot, 4, 6);
    plot->pool->weights[0] = between(plot, 1.5, 2.5);
    struct load load = at_a_key(plot, "hot");
    load.position = between(plot, 0.5, 1);
    add(plot, load, excess(plot) / plot->pool->partitions);
}

static void bursts(struct plot *plot)
{
    plot->fault.burst_every = from_to(plot, 30, 60);
    plot->fault.burst_seconds = from_to(plot, 1, 3);
    add(plot, plot->fault, 4 * excess(plot));
}

static void transient(struct plot *plot)
{
    plot->fault.ru = 1;
    plot->fault.transient = between(plot, 0.3, 0.6);
    add(plot, plot->fault, 0.1);
}

static void low_priority(struct plot *plot)
{
    plot->account->priority = plot->fault.low_priority = true;
    overload(plot);
}

static void bucket(struct plot *plot)
{
    plot->fault.in_bucket = true;
    plot->pool->bucket_share = between(plot, 0.1, 0.4);
    overload(plot);
}

static void uneven_split(struct plot *plot)
{
    set_partitions(plot, 2, 4);
    plot->pool->changes[0] = (struct world_change){plot->fault.from, plot->pool->limit, 1};
    plot->fault.from = 0;
    plot->fault.noise = ordinary(plot)->noise = 0;
    add(plot, plot->fault, 0.88 - plot->base);
}

static void lowered(struct plot *plot)
{
    plot->pool->changes[0] = (struct world_change){plot->fault.from, .limit = plot->pool->limit};
    plot->fault.from = 0;
    overload(plot);
    plot->pool->limit *= 4;
}

static void serverless(struct plot *plot)
{
    plot->account->serverless = true;
    plot->account->regions = 1;
    plot->fault.region = ordinary(plot)->region = 0;
    plot->pool->limit = 5000.0 * plot->pool->partitions;
    overload(plot);
}

static void shared_database(struct plot *plot)
{
    *plot->pool->container = '\0';
    ordinary(plot)->container = "c";
    plot->fault.container = "spender";
    overload(plot);
}

static void server_side_retry(struct plot *plot)
{
    plot->account->api = API_MONGO;
    plot->account->server_side_retry = true;
    overload(plot);
}

static void add_errors(struct plot *plot, double share)
{
    static const int statuses[] = {403, 408, 500, 503};
    struct load load = *ordinary(plot);
    load.from = plot->fault.from;
    /* A few 403s are ordinary. */
    load.status = statuses[from_to(plot, share < 0.1 ? 1 : 0, 3)];
    load.rate *= share / (1 - share);
    load.ru = 0;
    world_add_load(plot->pool, load);
}

static void outage(struct plot *plot)
{
    add_errors(plot, between(plot, 0.1, 0.8));
}

static void failover(struct plot *plot)
{
    int dead = another_region(plot), at = plot->fault.from;
    struct load load = plot->fault;
    load.from = 0;
    add(plot, load, between(plot, 0.55, 0.7) - plot->base);
    load.region = dead;
    add(plot, load, between(plot, 0.55, 0.7));
    world_add_load(plot->pool, (struct load){"Read", .rate = 30, .status = 503, .region = dead,
                                             .from = at - 2, .to = at});
    plot->account->failover.at = at;
    plot->account->failover.from = dead;
    plot->account->failover.to = plot->fault.region;
}

static void small_region(struct plot *plot)
{
    add(plot, (struct load){"Read", .ru = 1, .region = another_region(plot)}, 0.7);
    plot->fault.ru = 100;
    overload(plot);
}

static void hot_here_saturated_there(struct plot *plot)
{
    set_partitions(plot, 3, 8);
    hot_key(plot);
    plot->fault.region = another_region(plot);
    add(plot, plot->fault, between(plot, 1.2, 2));
}

static void hot_key_on_overload(struct plot *plot)
{
    add(plot, plot->fault, between(plot, 1, 1.2) - plot->base);
    hot_key(plot);
}

static void outage_and_hot_key(struct plot *plot)
{
    outage(plot);
    hot_key(plot);
}

static void outage_behind_low_priority(struct plot *plot)
{
    add_errors(plot, between(plot, 0.6, 0.9));
    low_priority(plot);
}

static void some_errors(struct plot *plot)
{
    add_errors(plot, between(plot, 0.018, 0.035));
}

static void slowdown(struct plot *plot)
{
    struct load slow = *ordinary(plot);
    slow.from = ordinary(plot)->to = plot->fault.from;
    slow.latency_ms = between(plot, 40, 400);
    world_add_load(plot->pool, slow);
    plot->planted->flag = "slow";
}

static void traffic_lost(struct plot *plot)
{
    ordinary(plot)->ramp =
        (struct load_ramp){plot->fault.from - 1, plot->fault.from, 1, between(plot, 0.01, 0.04)};
    plot->planted->flag = "traffic-drop";
}

static void lost_days_ago(struct plot *plot)
{
    plot->fault.from -= from_to(plot, DAY_MINUTES, 3 * DAY_MINUTES);
    traffic_lost(plot);
}

static void region_lost(struct plot *plot)
{
    struct load lost = *ordinary(plot);
    lost.region = another_region(plot);
    lost.rate *= between(plot, 0.5, 2);
    lost.to = plot->fault.from - from_to(plot, 0, 2 * DAY_MINUTES);
    world_add_load(plot->pool, lost);
    plot->planted->flag = "traffic-drop";
}

static void bad_release(struct plot *plot)
{
    struct load bad = *ordinary(plot);
    bad.status = 400;
    bad.from = plot->fault.from - from_to(plot, 0, DAY_MINUTES);
    bad.rate *= between(plot, 0.6, 1);
    world_add_load(plot->pool, bad);
    plot->planted->flag = "client-errors";
}

static void steady_misses(struct plot *plot)
{
    static const int statuses[] = {400, 404, 409, 412};
    add(plot,
        (struct load){"Read", .ru = 1, .status = statuses[from_to(plot, 0, 3)],
                      .region = plot->fault.region, .noise = plot->fault.noise},
        between(plot, 0.01, 0.1));
}

static void nothing(struct plot *plot)
{
    ordinary(plot)->daily = (struct load_daily){between(plot, 0, 0.7), from_to(plot, 0, 1439)};
}

static void job_ends(struct plot *plot)
{
    plot->fault.to = plot->fault.from;
    plot->fault.from -= from_to(plot, 10, 90);
    ordinary(plot)->rate /= 30;
    add(plot, plot->fault, between(plot, 0.3, 0.6));
}

static void shops_close(struct plot *plot)
{
    int open = from_to(plot, 8 * 60, 14 * 60), fade = from_to(plot, 0, 30);
    ordinary(plot)->cycle =
        (struct load_cycle){DAY_MINUTES, plot->fault.from - fade - open, open, fade, 0.04};
}

static void hourly_worker(struct plot *plot)
{
    plot->fault.cycle =
        (struct load_cycle){60, from_to(plot, 0, 59), .lasts = from_to(plot, 5, 25)};
    plot->fault.from = 0;
    ordinary(plot)->rate /= 30;
    add(plot, plot->fault, between(plot, 0.2, 0.6));
}

static void snug(struct plot *plot)
{
    plot->fault.from = 0;
    plot->fault.noise = ordinary(plot)->noise = 0.02;
    add(plot, plot->fault, between(plot, 0.86, 0.94) - plot->base);
}

static void mild_skew(struct plot *plot)
{
    plot->fault.from = 0;
    add(plot, at_a_key(plot, "large"),
        (between(plot, 0.55, 0.7) - plot->base) / plot->pool->partitions);
}

static const struct plot_kind {
    const char *name;
    void (*plant)(struct plot *plot);
    int weight;
    bool trouble;
} stories[] = {
    {"overload", overload, 4, true},
    {"ramp", ramp, 4, true},
    {"hourly overload", hourly_overload, 2, true},
    {"hot key", hot_key, 5, true},
    {"a few keys", few_keys, 3, true},
    {"moving key", moving_key, 4, true},
    {"long tail", long_tail, 4, true},
    {"redistributed", starved_partition, 2, true},
    {"bursts", bursts, 4, true},
    {"transient refusals", transient, 3, true},
    {"low priority", low_priority, 2, true},
    {"bucket", bucket, 2, true},
    {"uneven split", uneven_split, 3, true},
    {"throughput lowered", lowered, 2, true},
    {"serverless", serverless, 2, true},
    {"shared database", shared_database, 3, true},
    {"server-side retry", server_side_retry, 2, true},
    {"outage", outage, 4, true},
    {"failover", failover, 3, true},
    {"small region", small_region, 2, true},
    {"hot here, saturated there", hot_here_saturated_there, 3, true},
    {"hot key on overload", hot_key_on_overload, 2, true},
    {"outage and hot key", outage_and_hot_key, 2, true},
    {"outage behind low priority", outage_behind_low_priority, 2, true},
    {"some errors", some_errors, 2, false},
    {"slowdown", slowdown, 2, false},
    {"traffic lost", traffic_lost, 2, false},
    {"traffic lost days ago", lost_days_ago, 1, false},
    {"a region lost", region_lost, 2, false},
    {"bad release", bad_release, 2, false},
    {"steady misses", steady_misses, 3, false},
    {"nothing", nothing, 5, false},
    {"a job ends", job_ends, 4, false},
    {"the shops close", shops_close, 4, false},
    {"hourly worker", hourly_worker, 4, false},
    {"snug", snug, 5, false},
    {"mild skew", mild_skew, 3, false},
};

static const struct plot_kind *choose_story(struct random *random)
{
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(stories); i++)
        total += stories[i].weight;
    const struct plot_kind *story = stories;
    for (int left = random_below(random, total); left >= story->weight; story++)
        left -= story->weight;
    return story;
}

/* Returns how late the latest metric is. */
static int delay_metrics(struct plot *plot)
{
    int late = from_to(plot, 3, 9);
    switch (random_below(plot->random, 12)) {
    case 0:
    case 1:
        plot->account->metrics_late = late;
        note(plot, "late metrics");
        return late;
    case 2:
        plot->account->measure_late[MEASURE_CHARGES] = late;
        note(plot, "late RU");
        return late;
    case 3:
        plot->account->measure_late[MEASURE_HEAT] = late;
        note(plot, "late heat");
        return late;
    default: return 0;
    }
}

static void lay_out(struct plot *plot)
{
    static const int tries[] = {ONE_TRY, USUAL_TRIES, SDK_TRIES};
    int partitions = from_to(plot, 1, one_in(plot, 10) ? 24 : 5);
    plot->account = world_add_account(&plot->planted->world, "test");
    plot->account->regions = one_in(plot, 3) ? from_to(plot, 2, WORLD_REGIONS) : 1;
    plot->pool = world_add_pool(plot->account, "db", "c", partitions * 100 * from_to(plot, 10, 99),
                                partitions);
    plot->pool->autoscale = one_in(plot, 3);
    plot->base = between(plot, 0.05, 0.45);
    struct load *fault = &plot->fault;
    *fault = (struct load){"Upsert", .ru = between(plot, 5, 30)};
    fault->tries = tries[from_to(plot, 0, 2)];
    fault->noise = one_in(plot, 2) ? between(plot, 0.03, 0.2) : 0;
    fault->region = random_below(plot->random, plot->account->regions);
    /* It is there in all of the last five minutes of every metric. */
    fault->from = -delay_metrics(plot);
    fault->from -= from_to(plot, 7, 45);
    add(plot, (struct load){"Read", .ru = 8, .region = fault->region, .noise = fault->noise},
        plot->base);
}

/* Faults of other kinds, which must not hide the first. */
static void complicate(struct plot *plot)
{
    if (one_in(plot, 6) && plot->account->api == API_NOSQL) {
        add_errors(plot, between(plot, 0.005, 0.08));
        note(plot, "errors too");
    }
    if (one_in(plot, 6)) {
        plot->account->metadata_storm_from = plot->fault.from;
        note(plot, "metadata storm");
    }
    plot->account->logs_off = one_in(plot, 3);
}

struct planted plant_incident(uint64_t seed)
{
    struct random random = {seed};
    const struct plot_kind *story = choose_story(&random);
    for (;;) {
        struct planted planted = {.world = {.seed = random_next(&random), .origin = NOW}};
        struct plot plot = {&random, .planted = &planted};
        snprintf(planted.description, sizeof planted.description, "%s", story->name);
        lay_out(&plot);
        story->plant(&plot);
        if (story->trouble)
            complicate(&plot);
        char shape[64];
        snprintf(shape, sizeof shape, "%d partitions in %d regions, from minute %d",
                 plot.pool->partitions, plot.account->regions, plot.fault.from);
        note(&plot, shape);
        if (planted_judge(&planted) && planted.trouble == story->trouble)
            return planted;
        world_free(&planted.world);
    }
}
