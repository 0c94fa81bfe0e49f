#include "fetch/schedule.h"

#include "fetch/in_flight.h"
#include "fetch/log_refresh.h"
#include "fetch/pace.h"

#include <unistd.h>

enum {
    SETTLE_MS = 250, /* a selection that is left sooner was only scrolled past */
    REFRESH_GAP_MS = 2000,
    LONGEST_SLEEP_MS = 30000,
    REPORT_TRIES = 4,
    REPORT_INVENTORY_TRIES = 2,
    /* Fewer accounts are read sooner one by one, as sharing calls takes another token. */
    SHARING_FROM = 10,
};

/* Questions out at once, besides those that share calls. A user may run five log queries at once;
 * one is left for them. */
static const size_t lane_capacity[LANE_COUNT] = {[LANE_METRICS] = 32, [LANE_LOGS] = 4};

/* Azure may still restate this much of what counts as finished. */
#define RESTATED (2 * MINUTE)
#define FULL_REFRESH (5 * MINUTE)
#define FORGET_AFTER (15 * MINUTE)
#define TOLERATED_SKEW 15

struct lane_state {
    struct in_flight asked;
    bool outdated; /* they are about another time, and must be cancelled */
};

struct schedule {
    struct fetch_setup setup;
    struct focus focus;
    struct snapshot *draft; /* or NULL if nothing has changed since the assessment */
    struct assessment *assessment;
    struct feed listing;
    struct lane_state lanes[LANE_COUNT];
    struct pace pace;
    time_t frozen;      /* the moment that a report describes */
    int64_t settles_at; /* on the clock's ticks */
    int64_t refreshed_ms;
    unsigned billed[TOPIC_COUNT]; /* the last key press that each topic was charged for */
};

static time_t now_of(const struct schedule *schedule)
{
    return schedule->frozen ? schedule->frozen : clock_now(schedule->setup.clock);
}

static struct snapshot *draft_of(struct schedule *schedule)
{
    if (!schedule->draft)
        schedule->draft =
            snapshot_draft(schedule->assessment ? schedule->assessment->snapshot : NULL);
    return schedule->draft;
}

/* Detail that nobody is looking at is dropped in time. Its failures go at once, as they would never
 * be tried again and so never clear. */
static void forget_unwanted(struct schedule *schedule)
{
    struct plan plan = {schedule->assessment, &schedule->focus, now_of(schedule), .settled = true};
    question_list unwanted = plan_leftovers(&plan, FORGET_AFTER);
    FOR_EACH (question, unwanted)
        snapshot_drop_feed(draft_of(schedule), *question);
    free(unwanted.items);
}

bool schedule_assess(struct schedule *schedule)
{
    struct assessment *previous = schedule->assessment;
    if (previous && !schedule->setup.one_shot)
        forget_unwanted(schedule);
    bool changed = schedule->draft != NULL;
    struct snapshot *draft = draft_of(schedule);
    draft->now = now_of(schedule);
    schedule->assessment = assessment_make(draft, schedule->setup.thresholds, previous);
    snapshot_release(draft);
    schedule->draft = NULL;
    /* Time alone changes a diagnosis when its data goes stale. */
    for (size_t i = 0; previous && !changed && i < previous->accounts.count; i++)
        changed = previous->accounts.items[i] != schedule->assessment->accounts.items[i];
    assessment_release(previous);
    return changed;
}

struct assessment *schedule_assessment(const struct schedule *schedule)
{
    return schedule->assessment;
}

struct schedule *schedule_new(const struct fetch_setup *setup, const struct focus *focus)
{
    struct schedule *schedule = xcalloc(1, sizeof *schedule);
    schedule->setup = *setup;
    schedule->pace = (struct pace){
        .jitter = {setup->clock->simulated ? 0 : (uint64_t)real_ms() ^ (uint64_t)getpid() << 32},
        .unlimited = setup->simulated && setup->one_shot,
        .one_shot = setup->one_shot};
    schedule->frozen = setup->one_shot ? clock_now(setup->clock) : 0;
    schedule->refreshed_ms = -REFRESH_GAP_MS;
    focus_copy(&schedule->focus, focus);
    struct snapshot *draft = draft_of(schedule);
    draft->at = focus->at;
    draft->window = focus->window;
    draft->simulated = setup->simulated;
    draft->ongoing = !setup->one_shot;
    roster_seed(setup->roster, draft);
    schedule_assess(schedule);
    return schedule;
}

void schedule_free(struct schedule *schedule)
{
    for (int lane = 0; lane < LANE_COUNT; lane++)
        in_flight_clear(&schedule->lanes[lane].asked);
    reading_release(schedule->listing.good);
    reading_release(schedule->listing.failed);
    snapshot_release(schedule->draft);
    assessment_release(schedule->assessment);
    focus_clear(&schedule->focus);
    free(schedule);
}

static bool depends_on_time(const struct question *question, const void *unused)
{
    (void)unused;
    return question->span.end || question->topic == TOPIC_THROUGHPUT;
}

/* Figures of two different times must never stand side by side. */
static void start_over(struct schedule *schedule)
{
    snapshot_drop_feeds(draft_of(schedule), depends_on_time, NULL);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        schedule->lanes[lane].outdated = true;
}

static bool depends_on_window(const struct question *question, const void *unused)
{
    (void)unused;
    return question->grain > topics[question->topic].grain && !question->anchor;
}

void schedule_focus(struct schedule *schedule, const struct focus *focus)
{
    const struct focus *old = &schedule->focus;
    if (focus->at != old->at)
        start_over(schedule);
    if (focus->window != old->window) {
        snapshot_drop_feeds(draft_of(schedule), depends_on_window, NULL);
        schedule->lanes[LANE_METRICS].outdated = true;
    }
    if (focus->container &&
        !(same_text(focus->container, old->container) && same_text(focus->database, old->database)))
        schedule->settles_at = clock_ticks_ms(schedule->setup.clock) + SETTLE_MS;
    focus_copy(&schedule->focus, focus);
    if (!schedule->draft)
        return;
    schedule->draft->at = focus->at;
    schedule->draft->window = focus->window;
}

void schedule_refresh(struct schedule *schedule)
{
    int64_t now_ms = clock_ticks_ms(schedule->setup.clock);
    if (now_ms - schedule->refreshed_ms >= REFRESH_GAP_MS)
        schedule->refreshed_ms = now_ms;
}

/* One pass over the plan, on behalf of a lane; or of none, only to see what is outstanding. */
struct pass {
    struct schedule *schedule;
    enum lane lane;
    time_t now;
    int64_t now_ms, sleep_ms;
    bool outstanding;
};

static bool asks_something_else(const struct question *old, const struct question *wanted)
{
    if (wanted->span.end && old->api != wanted->api)
        return true;
    if (topics[wanted->topic].service == SERVICE_LOGS && wanted->topic != TOPIC_LOG_TABLES)
        return log_refresh_is_due(old, wanted);

    time_t old_start = old->keep_from ? old->keep_from : old->span.start;
    return wanted->grain && wanted->span.end - wanted->span.start != old->span.end - old_start;
}

enum { NEVER = -1 };

/* Ticks until the want is due. Routine refreshes fall on the minute, as a new one finishes. */
static int64_t due_in(const struct pass *pass, const struct want *want, const struct feed *feed)
{
    const struct schedule *schedule = pass->schedule;
    const struct question *question = &want->question;
    if (question->billed)
        return question->billed == schedule->billed[question->topic] ? NEVER : 0;
    if (!feed)
        return 0;
    const struct question *last = feed_question(feed);
    bool inventory = topics[question->topic].service == SERVICE_INVENTORY;
    if (last->asked_ms < schedule->refreshed_ms && !inventory)
        return 0;
    bool bears_on_commands =
        question->topic == TOPIC_THROUGHPUT || question->topic == TOPIC_DETAILS;
    if (bears_on_commands && last->asked_ms < schedule->focus.check_after_ms &&
        same_name(question->account, schedule->focus.account))
        return 0;
    if (feed->failed) {
        bool given_up = failure_lasts(&feed->failed->failure) ||
                        feed->failures >= (inventory ? REPORT_INVENTORY_TRIES : REPORT_TRIES);
        int64_t retry_ms = feed->retry_ms;
        /* A fleet of accounts that refuse must not cost more calls than one that answers. */
        if (topics[question->topic].service == SERVICE_METRICS &&
            failure_lasts(&feed->failed->failure) && feed->failures >= REPORT_TRIES)
            retry_ms = MAX(retry_ms, last->asked_ms + 1000 * want->period);
        return schedule->setup.one_shot && given_up ? NEVER : MAX(0, retry_ms - pass->now_ms);
    }
    if (!last->asked || asks_something_else(last, question))
        return 0;
    bool history_is_final =
        schedule->focus.at && last->span.end && last->asked - schedule->focus.at > FORGET_AFTER;
    if (schedule->setup.one_shot || history_is_final)
        return NEVER;
    if (pass->now / want->period != last->asked / want->period)
        return 0;
    return 1000 * (want->period - pass->now % want->period);
}

/* Asks only for the minutes that can have changed; but for all of them now and then, and after a
 * failure, in case data came late. */
static void narrow(struct question *question, const struct feed *feed)
{
    if (!feed || feed->failed || !feed->good)
        return;
    const struct question *last = &feed->good->question;
    time_t start = feed->good->series.finished - RESTATED;
    if (question->asked / FULL_REFRESH != last->asked / FULL_REFRESH ||
        asks_something_else(last, question) || start <= question->span.start ||
        question->span.end < last->span.end)
        return;
    question->keep_from = question->span.start;
    question->span.start = start;
}

static void wait_at_most(struct pass *pass, int64_t wait_ms)
{
    pass->sleep_ms = MIN(pass->sleep_ms, wait_ms);
}

/* The account on the screen is asked alone, so as not to wait for the others. */
static bool may_share(const struct schedule *schedule, const struct question *question)
{
    return schedule->setup.source->submit_shared &&
           topics[question->topic].service == SERVICE_METRICS &&
           schedule->assessment->accounts.count >= SHARING_FROM &&
           !same_name(question->account, schedule->focus.account);
}

static void submit(struct pass *pass, const struct question *question)
{
    struct schedule *schedule = pass->schedule;
    struct source *source = schedule->setup.source;
    struct lane_state *lane = &schedule->lanes[pass->lane];
    if (may_share(schedule, question)) {
        int64_t wait = pace_shared_wait(&schedule->pace, pass->now_ms);
        if (wait) {
            wait_at_most(pass, wait);
            return;
        }
        if (source->submit_shared(source, question)) {
            in_flight_add(&lane->asked, question, true);
            return;
        }
    }
    if (lane->asked.alone >= lane_capacity[pass->lane])
        return;
    int64_t wait = pace_take(&schedule->pace, topics[question->topic].service, pass->now_ms);
    if (wait) {
        wait_at_most(pass, wait);
        return;
    }
    if (question->billed)
        schedule->billed[question->topic] = question->billed;
    in_flight_add(&lane->asked, question, false);
    source->submit(source, question);
}

static void consider(struct pass *pass, const struct want *want, const struct feed *feed)
{
    struct schedule *schedule = pass->schedule;
    enum topic topic = want->question.topic;
    struct lane_state *lane = &schedule->lanes[lane_of(topic)];
    int64_t wait = due_in(pass, want, feed);
    if (wait == NEVER)
        return;
    pass->outstanding =
        pass->outstanding || !wait || (feed && feed->failed && schedule->setup.one_shot);
    if (lane_of(topic) != pass->lane)
        return;
    if (wait) {
        wait_at_most(pass, wait);
        return;
    }
    if (in_flight_has(&lane->asked, &want->question))
        return;
    struct question question = want->question;
    question.asked_ms = pass->now_ms;
    question.failures = feed ? feed->failures : 0;
    if (want->sliding)
        narrow(&question, feed);
    if (topics[topic].service == SERVICE_LOGS && topic != TOPIC_LOG_TABLES && feed && feed->good &&
        feed->good->question.asked_ms >= schedule->refreshed_ms)
        log_refresh_build_on(&question, feed->good);
    submit(pass, &question);
}

static void consider_planned(void *context, const struct want *want)
{
    struct pass *pass = context;
    const struct question *question = &want->question;
    if (pass->lane == LANE_COUNT ? !pass->outstanding : pass->lane == lane_of(question->topic))
        consider(pass, want, account_feed_for(want->account, question));
}

static void walk(const struct schedule *schedule, const struct plan *plan)
{
    const struct planner *planner = &schedule->setup.planner;
    if (planner->walk)
        planner->walk(planner->context, plan);
    else
        plan_walk(plan);
}

static struct pass run_pass(struct schedule *schedule, enum lane lane)
{
    struct pass pass = {schedule,         lane,
                        now_of(schedule), clock_ticks_ms(schedule->setup.clock),
                        LONGEST_SLEEP_MS, false};
    int64_t unsettled = schedule->settles_at - pass.now_ms;
    if (unsettled > 0)
        pass.sleep_ms = unsettled;
    if (roster_needs_listing(schedule->setup.roster)) {
        /* Look more often for an account that is missing: it may be new, or the login may be. */
        struct want want = {.question = {.topic = TOPIC_ACCOUNTS, .asked = pass.now},
                            .period = schedule->assessment->snapshot->problem.kind
                                          ? MINUTE
                                          : topics[TOPIC_ACCOUNTS].period};
        consider(&pass, &want,
                 schedule->listing.good || schedule->listing.failed ? &schedule->listing : NULL);
    }
    walk(schedule,
         &(struct plan){schedule->assessment, &schedule->focus, pass.now, schedule->setup.one_shot,
                        unsettled <= 0, consider_planned, &pass});
    return pass;
}

int64_t schedule_submit(struct schedule *schedule, enum lane lane)
{
    struct lane_state *state = &schedule->lanes[lane];
    if (state->outdated) {
        schedule->setup.source->cancel(schedule->setup.source, lane);
        in_flight_clear(&state->asked);
        state->outdated = false;
    }
    return run_pass(schedule, lane).sleep_ms;
}

bool schedule_is_done(struct schedule *schedule)
{
    return !schedule->lanes[LANE_METRICS].asked.count && !schedule->lanes[LANE_LOGS].asked.count &&
           !run_pass(schedule, LANE_COUNT).outstanding;
}

/* A clock that is off would take filling minutes for finished ones. Azure's is what counts. It
 * dates a reply at some moment since the question was put, so a slow one says nothing of ours. */
static bool correct_clock(struct schedule *schedule, const struct reading *reading)
{
    struct clock *clock = schedule->setup.clock;
    time_t skew = reading->server_time - clock_now(clock),
           waited = (clock_ticks_ms(clock) - reading->question.asked_ms) / 1000;
    if (!reading->server_time || clock->simulated ||
        (skew <= TOLERATED_SKEW && skew >= -TOLERATED_SKEW - waited) ||
        topics[reading->question.topic].service != SERVICE_METRICS)
        return false;
    clock->correction += skew;
    if (schedule->frozen)
        schedule->frozen = clock_now(clock);
    start_over(schedule);
    return true;
}

static bool raises_alarm(const struct reading *reading, const struct thresholds *thresholds)
{
    struct slice all = slice_all(&reading->series);
    struct span recent = {reading->series.finished - RECENT, reading->series.finished};
    return reading->question.topic == TOPIC_REQUESTS &&
           slice_sum(all, (struct match){.outcomes = OUTCOME_REFUSED}, recent) >
               thresholds->healthy_ratio * slice_sum(all, (struct match){0}, recent);
}

/* Metrics are asked for as NoSQL's before the API is known, to save a round trip. For another API
 * they may be incomplete, so until its own arrive they can raise an alarm but not show health. */
static bool misleads(const struct schedule *schedule, const struct reading *reading,
                     const struct account *account)
{
    const struct account_details *details = account_details(account);
    return details && reading->question.span.end && reading->question.api != details->api &&
           !raises_alarm(reading, schedule->setup.thresholds);
}

static void drop_misleading(struct schedule *schedule, const char *id)
{
    struct snapshot *draft = draft_of(schedule);
    const struct account *account = snapshot_edit(draft, id);
    for (size_t i = account->feeds.count; i-- > 0;) {
        const struct feed *feed = &account->feeds.items[i];
        if (misleads(schedule, feed_latest(feed), account))
            snapshot_drop_feed(draft, feed_question(feed));
    }
}

static struct feed *fold_listing(struct schedule *schedule, struct reading *reading)
{
    roster_apply(schedule->setup.roster, reading, draft_of(schedule));
    feed_update(&schedule->listing, reading);
    schedule->draft->listing_failures = schedule->listing.failures;
    return &schedule->listing;
}

static struct feed *fold(struct schedule *schedule, struct reading *reading)
{
    struct snapshot *draft = draft_of(schedule);
    const struct account *account = snapshot_account(draft, reading->question.account);
    if (!account || misleads(schedule, reading, account)) {
        reading_release(reading);
        return NULL;
    }
    struct feed *feed = snapshot_fold(draft, reading);
    if (reading->question.topic != TOPIC_DETAILS || feed->failed)
        return feed;
    drop_misleading(schedule, reading->question.account);
    return NULL;
}

static void fail_if_unanswered(void *schedule, const struct want *want)
{
    const struct question *question = &want->question;
    if (account_feed_for(want->account, question))
        return;
    struct reading *reading = reading_new(question);
    failure_set(&reading->failure, FAILURE_NETWORK, "no answer in the time that a report may take");
    reading_seal(reading);
    fold(schedule, reading);
}

void schedule_give_up(struct schedule *schedule)
{
    draft_of(schedule)->cut_short = !schedule_is_done(schedule);
    walk(schedule, &(struct plan){schedule->assessment, &schedule->focus, now_of(schedule),
                                  schedule->setup.one_shot, true, fail_if_unanswered, schedule});
    schedule_assess(schedule);
}

void schedule_accept(struct schedule *schedule, struct reading *reading)
{
    struct lane_state *lane = &schedule->lanes[lane_of(reading->question.topic)];
    int64_t now_ms = clock_ticks_ms(schedule->setup.clock);
    in_flight_remove(&lane->asked, &reading->question);
    pace_heed(&schedule->pace, reading, now_ms);
    if (lane->outdated || reading->deferred || correct_clock(schedule, reading)) {
        reading_release(reading);
        return;
    }
    reading_seal(reading);
    key_mask_apply(schedule->setup.mask, reading);
    struct feed *feed = reading->question.topic == TOPIC_ACCOUNTS ? fold_listing(schedule, reading)
                                                                  : fold(schedule, reading);
    if (feed && feed->failed)
        feed->retry_ms = pace_retry_at(&schedule->pace, feed->failed, feed->failures, now_ms);
}
