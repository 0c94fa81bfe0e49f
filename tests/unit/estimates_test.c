/* Who is hurt and what to set, held against what the demo's simulator really did. */
#include "support.h"

#include "base/random.h"
#include "measure/drill.h"
#include "measure/seconds.h"
#include "predict/replay.h"
#include "tell/glance.h"

#include <stdio.h>

enum { LOADS = 500 };
#define TOLERATED 0.05
#define DOTNET "checkout-api/3.1 cosmos-netstandard-sdk/3.46.0"
/* A share is stated to a point, and the least setting is searched for to this part of itself. */
#define A_POINT 0.01
#define SEARCHED_TO 0.02

static struct rig *reporting(struct world world)
{
    return rig_new(
        world, (struct focus){.appetite = APPETITE_TROUBLED, .container = "c", .database = "db"},
        true);
}

static struct world_pool *lone_pool(struct world *world, double limit, int partitions)
{
    *world = (struct world){.seed = 7, .origin = NOW};
    return world_add_pool(world_add_account(world, "test"), "db", "c", limit, partitions);
}

static struct load random_surge(struct random *random, const struct world_pool *pool, int regions)
{
    static const char *const clients[] = {"job/1 cosmos-netstandard-sdk/3",
                                          "job/1 azsdk-python-cosmos/4", "job/1 azure-cosmos-js/4",
                                          "job/1 azsdk-java-cosmos/4"};
    static const int tries[] = {ONE_TRY, USUAL_TRIES, SDK_TRIES};
    struct load surge = {"Replace", .container = *pool->container ? NULL : "d", .from = -14};
    surge.client = clients[random_below(random, COUNT_OF(clients))];
    surge.tries = tries[random_below(random, COUNT_OF(tries))];
    surge.region = random_below(random, regions);
    surge.gateway = !random_below(random, 6);
    surge.noise = random_between(random, 0, 0.06);
    surge.ru = random_between(random, 5, 40);
    surge.rate = pool->limit * random_between(random, 0.9, 3.5) / surge.ru;
    int shape = random_below(random, 5);
    if (shape < 2) {
        surge.aimed = true;
        surge.key = "contoso";
        surge.position = random_between(random, 0, 1);
        surge.rate /= pool->partitions;
    } else if (shape == 2) {
        surge.burst_seconds = 2 + random_below(random, 4);
        surge.burst_every = 20 + 10 * random_below(random, 5);
    }
    return surge;
}

static struct world random_world(uint64_t seed)
{
    struct random random = {seed};
    struct world world = {.seed = seed, .origin = NOW};
    struct world_account *account = world_add_account(&world, "test");
    account->regions = 1 + !random_below(&random, 4);
    account->logs_off = !random_below(&random, 4);
    int partitions = 1 + random_below(&random, 6);
    bool shared = !random_below(&random, 5);
    struct world_pool *pool =
        world_add_pool(account, "db", shared ? "" : "c",
                       1000.0 * partitions * (1 + random_below(&random, 3)), partitions);
    pool->autoscale = !random_below(&random, 4);
    pool->unevenness = random_between(&random, 0, 0.15);
    for (int region = 0; region < account->regions; region++)
        world_add_everyday(pool, pool->limit * random_between(&random, 0.1, 0.35),
                           (struct load){.container = shared ? "c" : NULL, .region = region});
    world_add_load(pool, random_surge(&random, pool, account->regions));
    return world;
}

struct truth {
    double refused, failed, worst; /* over the pool */
    double own_delayed, own_failed;
};

static struct truth truth_at(const struct world *world, struct span span, double limit)
{
    const struct world_pool *pool = world->accounts.items->pools.items;
    struct world_trial trial = world_trial(world, world->accounts.items, pool, span, limit);
    struct world_fate all = world_trial_fate(&trial, TRIAL_ALL, TRIAL_ALL, TRIAL_ALL), own = {0};
    for (int load = 0; load < pool->load_count; load++)
        if (!same_text(pool->loads[load].container, "d"))
            world_fate_add(&own, world_trial_fate(&trial, load, TRIAL_ALL, TRIAL_ALL));
    struct truth truth = {all.refused / (all.refused + world_fate_served(all)),
                          all.failed / all.first, .own_delayed = own.delayed / own.first,
                          .own_failed = own.failed / own.first};
    for (int cell = 0; cell < trial.partitions * trial.regions; cell++) {
        struct world_fate one =
            world_trial_fate(&trial, TRIAL_ALL, cell / trial.regions, cell % trial.regions);
        truth.worst = fmax(truth.worst, one.refused / (one.refused + world_fate_served(one)));
    }
    world_trial_free(&trial);
    return truth;
}

/* NAN if nothing within the instant limit works. */
static double least_that_works(const struct world *world, struct span span)
{
    const struct world_pool *pool = world->accounts.items->pools.items;
    double low = pool->limit / 2, high = 10000.0 * pool->partitions;
    if (truth_at(world, span, high).worst > TOLERATED)
        return NAN;
    while (high > (1 + SEARCHED_TO) * low) {
        double middle = sqrt(low * high);
        *(truth_at(world, span, middle).worst > TOLERATED ? &low : &high) = middle;
    }
    return high;
}

enum claim {
    ENDS_IT,
    NO_WASTE,
    DELAYED,
    FAILED,
    NEEDED,
    PREDICTED,
    IF_REFUSED,
    IF_FAILED,
    CLAIM_COUNT
};

static const struct {
    const char *name;
    double least; /* share of the cases in which it must hold */
} claims[CLAIM_COUNT] = {{"the advice ends it", 0.99},
                         {"within 1.5 times", 0.95},
                         {"delayed", 0.95},
                         {"failed", 0.95},
                         {"needed", 0.95},
                         {"predicted", 0.95},
                         {"what-if refused", 0.95},
                         {"what-if failed", 0.95}};

struct score {
    int held[CLAIM_COUNT], made[CLAIM_COUNT];
    uint64_t seed;
};

static void claim(struct score *score, enum claim claim, struct range range, double truth,
                  double slack)
{
    bool holds = truth >= range.low - slack && truth <= range.high + slack;
    score->made[claim]++;
    score->held[claim] += holds;
}

static void try_advice(struct score *score, const struct world *world,
                       const struct judgement *judgement, double least)
{
    struct span span = judgement->worst->when.recent;
    struct story story = story_of(judgement, ZONE_UTC, NOW);
    struct advice first = {.throughput = judgement->worst->pool.limit, .refused = RANGE_UNKNOWN};
    for (size_t i = story.advice.count; i-- > 0;)
        if (is_positive(story.advice.items[i].throughput) && !story.advice.items[i].splits)
            first = story.advice.items[i];
    struct truth after = truth_at(world, span, first.throughput);
    claim(score, ENDS_IT, (struct range){0, TOLERATED}, after.worst, 0);
    claim(score, PREDICTED, first.refused, after.refused, A_POINT);
    /* Autoscale goes by thousands, which is more than the margin of a small pool. */
    if (judgement->demand.traced)
        claim(score, NO_WASTE, (struct range){0, 1.5 * least}, first.throughput,
              judgement->worst->pool.autoscale ? 1000 : 0);
    claim(score, NEEDED, replay_needed(&judgement->demand, TOLERATED), least, SEARCHED_TO * least);
    story_free(&story);

    double half = (judgement->worst->pool.limit + least) / 2;
    struct prediction prediction = replay_at(&judgement->demand, half);
    struct truth halfway = truth_at(world, span, half);
    claim(score, IF_REFUSED, prediction.refused, halfway.refused, A_POINT);
    claim(score, IF_FAILED, prediction.failed, halfway.failed, A_POINT);
}

static void try_load(struct score *score)
{
    struct world world = random_world(score->seed);
    struct rig *rig = reporting(random_world(score->seed));
    const struct judgement *judgement = rig_judgement(rig, "db", "c");
    if (judgement_lacks_ru(judgement)) {
        const struct impact *impact = &judgement->impact;
        struct truth now = truth_at(&world, impact->window, 0);
        claim(score, DELAYED, impact->delayed, now.own_delayed, A_POINT);
        claim(score, FAILED, impact->failed, now.own_failed, A_POINT);
        double least = least_that_works(&world, judgement->worst->when.recent);
        if (least > judgement->worst->pool.limit)
            try_advice(score, &world, judgement, least);
    }
    rig_free(rig);
    world_free(&world);
}

START_TEST(advice_ends_random_throttling_and_ranges_hold_the_truth)
{
    struct score score = {0};
    for (score.seed = 1; score.made[ENDS_IT] < LOADS; score.seed++) {
        ck_assert_uint_lt(score.seed, 2 * (uint64_t)LOADS);
        try_load(&score);
    }
    for (enum claim each = 0; each < CLAIM_COUNT; each++)
        printf("%s: %d of %d%s", claims[each].name, score.held[each], score.made[each],
               each + 1 < CLAIM_COUNT ? "; " : "\n");
    fflush(stdout);
    for (enum claim each = 0; each < CLAIM_COUNT; each++)
        ck_assert_msg(score.held[each] >= claims[each].least * score.made[each], "%s",
                      claims[each].name);
}
END_TEST

static struct glance glance_now(struct rig *rig, const char *database, const char *container)
{
    const struct judgement *judgement = rig_judgement(rig, database, container);
    struct story story = story_of(judgement, ZONE_UTC, judgement->worst->when.moment);
    struct glance glance = glance_of(judgement, &story, ZONE_UTC);
    story_free(&story);
    return glance;
}

static const struct {
    const char *scenario, *database, *container, *hurt, *cause, *fix;
} glances[] = {
    {"hot-partition", "shop", "orders", "storefront: ", "catalog-import on key \"contoso\"",
     "slow catalog-import to"},
    {"bursty", "shop", "orders", "fail", "3 s in every 60, Read from invoice-cron",
     ", or raise to"},
    {"noisy-neighbour", "ops", "audit", "storefront: ", "exports spends", "slow nightly-export to"},
    {"logs-off", "shop", "orders", "(from metrics)", "asked of 4,000", "raise the throughput"},
    {"outage", "shop", "orders", "% of operations fail", "503", "Service Health"},
    {"healthy", "shop", "orders", "nobody", "nothing refused", "nothing to do"},
};

START_TEST(a_glance_names_the_victim_the_spender_and_the_fix)
{
    struct rig *rig = rig_new(world_of(glances[_i].scenario),
                              (struct focus){.appetite = APPETITE_TROUBLED}, true);
    struct glance glance = glance_now(rig, glances[_i].database, glances[_i].container);
    assert_mentions(glance.hurt.bytes, glances[_i].hurt);
    assert_mentions(glance.cause.bytes, glances[_i].cause);
    assert_mentions(glance.fix.bytes, glances[_i].fix);
    ck_assert_uint_le(MAX(glance.hurt.length, MAX(glance.cause.length, glance.fix.length)), 72);
    glance_free(&glance);
    rig_free(rig);
}
END_TEST

static const struct {
    int at;
    double limit;
    const char *progress, *fix;
} raises[] = {
    {-1, 12000, "waiting for the minutes since", "wait before buying more"},
    {-4, 12000, "0% since; calm for 2 of 5 minutes", "wait before buying more"},
    {-12, 5000, "not enough, by", "raise the throughput from 5,000"},
    {-12, 20000, "0% since; calm for 10 minutes", "RU/s back: lower it to 7,"},
};

START_TEST(a_raise_is_followed_until_some_can_be_given_back)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 4000, 2);
    world_add_everyday(pool, 6000, (struct load){.client = DOTNET, .from = -25});
    pool->changes[0] = (struct world_change){raises[_i].at, raises[_i].limit};
    struct rig *rig = reporting(world);
    struct glance glance = glance_now(rig, "db", "c");
    assert_mentions(glance.progress.bytes, raises[_i].progress);
    assert_mentions(glance.fix.bytes, raises[_i].fix);
    glance_free(&glance);
    rig_free(rig);
}
END_TEST

static enum topic lost_topic;

static void lose_topic(struct reading *reading)
{
    if (reading->question.topic == lost_topic)
        failure_set(&reading->failure, FAILURE_REJECTED, "no");
}

static const struct advice *first_raise(const struct story *story)
{
    FOR_EACH (advice, story->advice)
        if (has_prefix(advice->action.bytes, "Raise"))
            return advice;
    return NULL;
}

START_TEST(a_report_keeps_its_remedy_whatever_goes_unanswered)
{
    static const struct {
        enum topic lost;
        const char *says, *snippet; /* which stands in for the command */
    } losses[] = {
        {TOPIC_THROUGHPUT, "could not be read", "-o tsv)\" = 4000 && az cosmosdb sql"},
        {TOPIC_STREAMS, "The logs, which could narrow it, were not read"},
        {TOPIC_BUDGETS, "It needs"},
        {TOPIC_LOG_TABLES, "were not read"},
    };
    struct world world;
    world_add_everyday(lone_pool(&world, 4000, 2), 6000, (struct load){.from = -25});
    struct rig *rig = reporting(world);
    lost_topic = losses[_i].lost;
    rig->tamper = lose_topic;
    struct story story = story_of(rig_judgement(rig, "db", "c"), ZONE_UTC, NOW);
    const struct advice *raise = first_raise(&story);
    assert_mentions(raise->text.bytes, losses[_i].says);
    ck_assert_double_gt(raise->throughput, 6000);
    ck_assert_int_eq(raise->command.length > 0, !losses[_i].snippet);
    if (losses[_i].snippet)
        assert_mentions(raise->snippet.bytes, losses[_i].snippet);
    story_free(&story);
    rig_free(rig);
}
END_TEST

struct figures_seen {
    const struct thresholds *thresholds;
    double least, most;
    bool waited;
};

static void note_figure(void *context, struct snapshot *snapshot)
{
    struct figures_seen *seen = context;
    struct assessment *assessment = assessment_make(snapshot, seen->thresholds, NULL);
    const struct diagnosis *account = assessment_account(assessment, NULL);
    if (account && account->containers.count) {
        struct story story = story_of(account->containers.items, ZONE_UTC, NOW);
        const struct advice *raise = first_raise(&story);
        seen->waited =
            seen->waited || (raise && mentions(raise->text.bytes, "waiting for the logs"));
        seen->least = fmin(seen->least, raise ? raise->throughput : NAN);
        seen->most = fmax(seen->most, raise ? raise->throughput : NAN);
        story_free(&story);
    }
    assessment_release(assessment);
}

START_TEST(no_figure_is_given_that_the_logs_are_about_to_change)
{
    struct world world;
    world_add_everyday(lone_pool(&world, 4000, 2), 6000, (struct load){.from = -25});
    world.accounts.items->logs_off = _i;
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_SELECTED}, false);
    struct figures_seen seen = {&rig->thresholds, NAN, NAN};
    rig->observe = note_figure;
    rig->observer = &seen;
    rig_settle(rig);
    ck_assert_int_eq(seen.waited, !_i);
    ck_assert_double_le(seen.most, _i ? 20000 : seen.least);
    rig_free(rig);
}
END_TEST

START_TEST(a_key_beyond_any_setting_is_said_so_first)
{
    struct world world;
    world_add_load(lone_pool(&world, 6000, 3),
                   (struct load){"Upsert", NULL, DOTNET, .rate = 800, .ru = 20, .aimed = true,
                                 .key = "k", .from = -12});
    struct rig *rig = reporting(world);
    const struct judgement *judgement = rig_judgement(rig, "db", "c");
    struct story story = story_of(judgement, ZONE_UTC, NOW);
    ck_assert(isinf(replay_needed(&judgement->demand, TOLERATED).low));
    assert_mentions(story.advice.items->action.bytes, "No RU/s setting can end this");
    ck_assert_double_gt(replay_at(&judgement->demand, 1e6).failed.low, 0.3);
    story_free(&story);
    rig_free(rig);
}
END_TEST

START_TEST(failed_operations_outrank_more_numerous_refusals)
{
    struct world world;
    world_add_load(
        lone_pool(&world, 1000, 1),
        (struct load){"Read", NULL, DOTNET, .rate = 200, .ru = 10, .tries = ONE_TRY, .from = -12});
    world_add_load(world_add_pool(world.accounts.items, "db", "patient", 1000, 1),
                   (struct load){"Read", NULL, DOTNET, .rate = 103, .ru = 10, .tries = SDK_TRIES,
                                 .from = -12});
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_TROUBLED}, true);
    const struct judgement *worst = rig_settle(rig)->accounts.items[0]->containers.items;
    ck_assert_str_eq(worst->subject.container, "c");
    ck_assert_double_lt(worst[0].whole->traffic.now.refused, worst[1].whole->traffic.now.refused);
    rig_free(rig);
}
END_TEST

START_TEST(a_key_and_a_client_open_to_their_own_seconds_and_calls)
{
    const char *importer = "catalog-import/2.3 azsdk-java-cosmos/4.65.0";
    struct focus focus = {APPETITE_SELECTED, .key = "contoso", .client = importer, .opened = true};
    struct rig *rig = rig_new(world_of("hot-partition"), focus, false);
    const struct facts *facts = rig_judgement(rig, "shop", "orders")->worst;
    struct seconds key = seconds_measure(facts, NULL, "contoso"),
                   range = seconds_measure(facts, "2", NULL);
    ck_assert(key.served && !range.served && range.with_retries);
    ck_assert_double_eq_tol(key.ru[100], key.budget, 0.15 * key.budget);
    ck_assert_double_gt(range.ru[100], 1.5 * range.budget);
    struct drill of_key = drill_into_key(facts, "contoso"),
                 of_client = drill_into_client(facts, importer);
    ck_assert_uint_eq(of_key.shapes.count, 2);
    ck_assert_uint_eq(of_client.shapes.count, 1);
    ck_assert(!drill_into_key(facts, "fabrikam").answered);
    struct client_minutes minutes = drill_client_minutes(facts);
    ck_assert_str_eq(minutes.items[1].name, importer);
    ck_assert_double_eq(minutes.items[1].ru_per_second[0], 0);
    ck_assert_double_gt(minutes.items[1].ru_per_second[minutes.minutes - 1], 500);
    drill_free_minutes(&minutes);
    free(of_key.shapes.items);
    free(of_client.shapes.items);
    seconds_free(&key);
    seconds_free(&range);
    rig_free(rig);
}
END_TEST

START_TEST(only_a_timer_makes_bursts)
{
    double timer[RECENT], step[RECENT], noise[RECENT];
    struct random random = {3};
    for (size_t i = 0; i < COUNT_OF(timer); i++) {
        timer[i] = (i + 1) % 40 < 3 ? 9000 : 300;
        step[i] = i > 200 ? 9000 : 300;
        noise[i] = random_below(&random, 30) ? 300 : 9000;
    }
    struct bursts bursts = bursts_find(timer, COUNT_OF(timer));
    ck_assert(bursts.every == 40 && bursts.lasts == 3 && bursts.ru_per_second == 9000);
    ck_assert_double_eq(bursts_find(step, COUNT_OF(step)).every, 0);
    ck_assert_double_eq(bursts_find(noise, COUNT_OF(noise)).every, 0);
}
END_TEST

Suite *estimates_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("estimates", &tests);
    tcase_add_test(slow_tests_of(suite), advice_ends_random_throttling_and_ranges_hold_the_truth);
    tcase_add_loop_test(tests, a_glance_names_the_victim_the_spender_and_the_fix, 0,
                        COUNT_OF(glances));
    tcase_add_loop_test(tests, a_raise_is_followed_until_some_can_be_given_back, 0,
                        COUNT_OF(raises));
    tcase_add_loop_test(tests, a_report_keeps_its_remedy_whatever_goes_unanswered, 0, 4);
    tcase_add_loop_test(tests, no_figure_is_given_that_the_logs_are_about_to_change, 0, 2);
    tcase_add_test(tests, a_key_beyond_any_setting_is_said_so_first);
    tcase_add_test(tests, failed_operations_outrank_more_numerous_refusals);
    tcase_add_test(tests, a_key_and_a_client_open_to_their_own_seconds_and_calls);
    tcase_add_test(tests, only_a_timer_makes_bursts);
    return suite;
}
