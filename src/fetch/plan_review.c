#include "fetch/plan_review.h"

#include "fetch/asking.h"
#include "fetch/needs.h"
#include "measure/lookup.h"
#include "model/cosmos.h"
#include "predict/review.h"

enum {
    SETTINGS_READ = 12, /* each is a read of the account's small metadata budget */
    /* Minutes take three kinds of question. An account whose hours took many calls gets fewer. */
    CALLS_WISHED = 100,
    KINDS_OF_MINUTES = 3,
    FEWEST_WISHED = 10,
    HEAT_POINTS_OF_AN_EPISODE = 20000,
};

#define LEAD_IN (15 * MINUTE)

enum stage { STAGE_ACCOUNT, STAGE_HOURS, STAGE_MINUTES, STAGE_CAUSES, STAGE_SETTINGS, STAGE_COUNT };

/* One account's wants. Working them out is slow, so they are kept until they have been answered. */
struct script {
    struct account *account; /* as it was then, which they borrow from */
    time_t now;
    ARRAY(struct want) wants;
    enum stage stage;
    size_t stage_start; /* where the wants of that stage begin */
    size_t good;        /* of the wants that it rests on, those that had an answer */
};

struct review_plan {
    time_t length;
    ARRAY(struct script) scripts; /* in order of the accounts' ids */
    _Atomic int permille, stage;
    _Atomic unsigned answered;
};

/* One account on its way through the stages. */
struct study {
    struct part part;
    struct month month;
    time_t length;
};

static void ask_account(const struct study *study)
{
    asking_records(&study->part, TOPIC_DETAILS, NULL, 0);
}

/* The present says where the data ends, and which pools there are. */
static void ask_hours(const struct study *study)
{
    const struct part *part = &study->part;
    const struct month *month = &study->month;
    asking_fixed(part, TOPIC_OUTCOMES, NULL, month->hours, HOUR);
    asking_fixed(part, account_is_serverless(month->account) ? TOPIC_RU : TOPIC_PEAK, NULL,
                 month->hours, HOUR);
    asking_fixed(part, TOPIC_METADATA, NULL, month->hours, HOUR);
    asking_fixed(part, TOPIC_STORAGE, NULL, usage_storage_span(month, false), HOUR);
    asking_minutes(part, TOPIC_REQUESTS, NULL);
    if (account_is_serverless(month->account))
        return;
    asking_fixed(part, TOPIC_LIMITS, NULL, month->hours, HOUR);
    asking_fixed(part, TOPIC_HEAT, NULL, month->week, HOUR);
    asking_recent(part, TOPIC_PEAK, NULL, 0);
    asking_setting_metric(part, TOPIC_LIMITS, NULL);
}

static size_t questions_wished(const struct study *study)
{
    int left = CALLS_WISHED;
    FOR_EACH (feed, study->month.account->feeds)
        if (feed->good && feed->good->question.grain == HOUR)
            left -= KINDS_OF_MINUTES * feed->good->calls;
    return (size_t)MAX(left, FEWEST_WISHED);
}

static struct span widened(const struct study *study, struct span span, time_t by)
{
    return (struct span){MAX(span.start - by, study->month.hours.start),
                         MIN(span.end + by, study->part.end)};
}

/* Takes over the needs. */
static void ask_needs(const struct study *study, enum topic topic, need_list needs)
{
    time_t grain = topics[topic].grain;
    FOR_EACH (need, needs)
        need->span =
            (struct span){round_down(need->span.start, grain), round_up(need->span.end, grain)};
    /* Points of five minutes are so few that it always pays to join them. */
    needs_fit(&needs, grain > MINUTE ? 0 : questions_wished(study));
    FOR_EACH (need, needs) {
        struct facts facts = {.subject = need->owner, .pool.subject = need->owner};
        asking_fixed(&study->part, topic, &facts, need->span, grain);
    }
    free(needs.items);
}

static void ask_minutes(const struct study *study)
{
    const struct month *month = &study->month;
    suspect_list suspects = month_suspects(month);
    need_list requests = {0}, metadata = {0};
    FOR_EACH (hour, suspects) {
        need_list *needs = hour->subject.kind == SUBJECT_METADATA ? &metadata : &requests;
        *ARRAY_ADD(*needs) = (struct need){
            hour->subject, widened(study, (struct span){hour->start, hour->start + HOUR}, LEAD_IN),
            (double)hour->series * account_regions(month->account), hour->harmed_share};
    }
    free(suspects.items);
    ask_needs(study, TOPIC_REQUESTS, requests);
    ask_needs(study, TOPIC_METADATA, metadata);

    struct span lately = usage_storage_span(month, false);
    if (slice_max(slice_all(month_series(month, TOPIC_STORAGE, lately)), (struct match){0},
                  lately) > COSMOS_PARTITION_BYTES / 2)
        asking_fixed(&study->part, TOPIC_STORAGE, NULL, usage_storage_span(month, true), HOUR);
}

static void add_causes(need_list needs[TOPIC_COUNT], const struct study *study,
                       const struct month_run *found)
{
    const struct month *month = &study->month;
    const struct run *run = &found->run;
    const struct account_details *details = account_details(month->account);
    struct facts facts = month_facts(month, found->subject);
    struct need near = {found->subject, widened(study, run->worst, LEAD_IN),
                        account_regions(month->account), run->refused};
    if (details && details->priority)
        *ARRAY_ADD(needs[TOPIC_OPERATIONS]) = near;
    if (facts.pool.kind == POOL_DEDICATED && account_api(month->account) == API_NOSQL &&
        is_positive(run->refused) &&
        slice_max(lookup_slice_over(&facts, TOPIC_PEAK, run->span, HOUR), (struct match){0},
                  (struct span){run->span.start, run->span.end + HOUR - 1}) <
            100 * month->thresholds->full)
        *ARRAY_ADD(needs[TOPIC_BUCKETS]) = near;
    if (facts.pool.kind == POOL_SHARED) {
        /* Its neighbours may be to blame, and only the whole account can be asked for with them. */
        near.owner = METADATA_SUBJECT;
        near.series *= (double)slice_all(month_series(month, TOPIC_OUTCOMES, month->hours)).count;
        *ARRAY_ADD(needs[TOPIC_REQUESTS]) = near;
    }
    *ARRAY_ADD(needs[TOPIC_RU]) = near;
    if (account_is_serverless(month->account))
        return;

    struct need heat = {
        facts.pool.subject, widened(study, run->span, LEAD_IN),
        fmax(1, (double)lookup_slice_over(&facts, TOPIC_HEAT, month->week, HOUR).count),
        run->refused};
    if (heat.series * (double)(heat.span.end - heat.span.start) / MINUTE >
        HEAT_POINTS_OF_AN_EPISODE)
        heat.span = near.span;
    *ARRAY_ADD(needs[TOPIC_HEAT]) = heat;
    /* An hour shows only its highest limit, which hides a cut that was soon put back. */
    *ARRAY_ADD(needs[TOPIC_LIMITS]) =
        (struct need){facts.pool.subject, widened(study, run->span, HISTORY_AROUND + HISTORY_GRAIN),
                      (double)MINUTE / HISTORY_GRAIN, run->refused};
}

static void ask_causes(const struct study *study)
{
    need_list needs[TOPIC_COUNT] = {0};
    struct month_runs runs = month_runs_find(&study->month);
    FOR_EACH (found, runs.all)
        if (found->subject.kind == SUBJECT_CONTAINER && !run_is_coarse(&found->run))
            add_causes(needs, study, found);
    free(runs.all.items);
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        ask_needs(study, topic, needs[topic]);
}

/* Throughput that has been redistributed cannot be changed in the ordinary way. */
static void ask_setting(const struct part *part, const struct facts *pool, time_t check)
{
    struct want want = asking_want(part, TOPIC_THROUGHPUT, pool);
    want.question.anchor = check;
    part->plan->visit(part->plan->context, &want);
    asking_setting_metric(part, TOPIC_BUDGETS, NULL);
}

static int by_stake(const void *left, const void *right)
{
    const struct outlook *a = left, *b = right;
    int order = COMPARE(b->sizing == SIZING_RAISE, a->sizing == SIZING_RAISE);
    return order ? order : outlook_compare_money(a, b);
}

static void ask_settings(const struct study *study)
{
    struct account_review *review = account_review_make(study->part.diagnosis, study->length);
    ARRAY_SORT(review->pools, by_stake);
    for (size_t i = 0; i < MIN(review->pools.count, SETTINGS_READ); i++)
        if (outlook_has_change(&review->pools.items[i]))
            ask_setting(&study->part, &review->pools.items[i].facts, 0);
    account_review_release(review);
}

static const struct {
    void (*ask)(const struct study *study);
    const char *doing;
    double done_before, work;
} stages[STAGE_COUNT] = {
    [STAGE_ACCOUNT] = {ask_account, "finding the accounts", 0, 0.05},
    [STAGE_HOURS] = {ask_hours, "reading the hours", 0.05, 0.45},
    [STAGE_MINUTES] = {ask_minutes, "reading the minutes around trouble", 0.5, 0.2},
    [STAGE_CAUSES] = {ask_causes, "reading the partitions of each episode", 0.7, 0.25},
    [STAGE_SETTINGS] = {ask_settings, "reading the present settings", 0.95, 0.05},
};

struct answers {
    size_t tried, good;
};

static struct answers answers_to(const struct script *script, const struct account *account,
                                 size_t first, size_t end)
{
    struct answers answers = {0};
    for (size_t i = first; i < end; i++) {
        const struct feed *feed = account_feed_for(account, &script->wants.items[i].question);
        answers.tried += feed != NULL;
        answers.good += feed && feed->good;
    }
    return answers;
}

static void collect(void *script, const struct want *want)
{
    *ARRAY_ADD(((struct script *)script)->wants) = *want;
}

static struct study study_of(const struct plan *plan, const struct diagnosis *diagnosis,
                             time_t length)
{
    return (struct study){{plan, diagnosis, .finished = finished_by(plan->now, 0),
                           .end = round_down(plan->now, MINUTE) + MINUTE},
                          month_of(diagnosis->account, diagnosis->metadata.whole->thresholds,
                                   &diagnosis->when, length),
                          length};
}

static void rewrite(struct script *script, const struct plan *plan,
                    const struct diagnosis *diagnosis, time_t length)
{
    struct plan collecting = *plan;
    collecting.visit = collect;
    collecting.context = script;
    struct study study = study_of(&collecting, diagnosis, length);
    if (script->account)
        account_release(script->account);
    script->account = account_retain(diagnosis->account);
    script->now = plan->now;
    script->wants.count = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        struct answers answers = answers_to(script, script->account, 0, script->wants.count);
        if (answers.tried < script->wants.count)
            return;
        script->stage = stage;
        script->stage_start = script->wants.count;
        script->good = answers.good;
        stages[stage].ask(&study);
    }
}

/* Its stage has been answered, or something that failed earlier has been on a later try. */
static bool is_outdated(const struct script *script, const struct plan *plan,
                        const struct account *account)
{
    if (!script->account || !same_name(script->account->id, account->id) ||
        script->now != plan->now)
        return true;
    return answers_to(script, account, 0, script->stage_start).good != script->good ||
           (script->stage != STAGE_SETTINGS &&
            answers_to(script, account, 0, script->wants.count).tried == script->wants.count);
}

static void ask_focused_setting(const struct plan *plan, const struct diagnosis *diagnosis,
                                time_t length)
{
    const struct focus *focus = plan->focus;
    if (!focus->database || (focus->account && !same_name(focus->account, diagnosis->account->id)))
        return;
    struct study study = study_of(plan, diagnosis, length);
    struct facts facts = month_facts(
        &study.month, (struct subject){SUBJECT_CONTAINER, focus->database, focus->container});
    if (facts.pool.kind == POOL_DEDICATED || facts.pool.kind == POOL_SHARED)
        ask_setting(&study.part, &facts, (time_t)focus->check_after_ms);
}

static void walk(void *context, const struct plan *plan)
{
    struct review_plan *review = context;
    size_t accounts = plan->assessment->accounts.count, answered = 0;
    enum stage earliest = accounts ? STAGE_SETTINGS : STAGE_ACCOUNT;
    double done = 0;
    for (size_t i = 0; i < accounts; i++) {
        const struct diagnosis *diagnosis = plan->assessment->by_id[i];
        struct script *script =
            i < review->scripts.count ? &review->scripts.items[i] : ARRAY_ADD(review->scripts);
        if (is_outdated(script, plan, diagnosis->account))
            rewrite(script, plan, diagnosis, review->length);
        FOR_EACH (want, script->wants) {
            want->account = diagnosis->account;
            plan->visit(plan->context, want);
        }
        ask_focused_setting(plan, diagnosis, review->length);
        size_t asked = script->wants.count - script->stage_start,
               tried =
                   answers_to(script, diagnosis->account, script->stage_start, script->wants.count)
                       .tried;
        done += stages[script->stage].done_before +
                stages[script->stage].work * (asked ? (double)tried / (double)asked : 1);
        answered += script->stage_start + tried;
        earliest = MIN(earliest, script->stage);
    }
    review->permille = accounts ? (int)(1000 * done / (double)accounts) : 0;
    review->answered = (unsigned)answered;
    review->stage = (int)earliest;
}

struct review_plan *review_plan_new(time_t length)
{
    struct review_plan *plan = xcalloc(1, sizeof *plan);
    plan->length = length;
    return plan;
}

void review_plan_free(struct review_plan *plan)
{
    FOR_EACH (script, plan->scripts) {
        account_release(script->account);
        free(script->wants.items);
    }
    free(plan->scripts.items);
    free(plan);
}

struct planner review_plan_planner(struct review_plan *plan)
{
    return (struct planner){walk, plan};
}

struct review_progress review_plan_progress(const struct review_plan *plan)
{
    return (struct review_progress){plan->permille / 1000.0, plan->answered,
                                    stages[plan->stage].doing};
}
