#include "diagnose/diagnosis.h"

#include "measure/lookup.h"

#include <stdlib.h>
#include <strings.h>

/* A failure that was last tried longer ago than this is of something no longer being refreshed. */
#define STILL_TRIED (7 * MINUTE)

/* By then it is what most days of the week were like. */
#define LONGEST_DROP (4 * DAY + HOUR)

typedef ARRAY(struct subject) subject_list;

/* `least` is what a series must reach for its container to be listed; 0 lists them all. */
static void add_subjects(subject_list *subjects, const struct feed *feed, double least)
{
    struct slice all = slice_all(feed && feed->good ? &feed->good->series : NULL);
    size_t listed = subjects->count;
    FOR_EACH (series, all) {
        struct subject subject = {SUBJECT_CONTAINER, series->labels[LABEL_DATABASE],
                                  series->labels[LABEL_CONTAINER]};
        if (!*subject.container) {
            /* Requests that name no container are worth a row only when they go wrong. */
            subject.kind = SUBJECT_UNNAMED;
            if (!(outcome_of(all.set->api, series->labels[LABEL_STATUS]) &
                  (OUTCOME_REFUSED | OUTCOME_ANY_ERROR)))
                continue;
        }
        if ((subjects->count > listed &&
             !subject_by_name(&subjects->items[subjects->count - 1], &subject)) ||
            (listed && bsearch(&subject, subjects->items, listed, sizeof subject, subject_by_name)))
            continue;
        struct span lately = {series_end(all.set) - LONGEST_DROP, series_end(all.set)};
        if (least == 0 || slice_max(slice_one(all, series), (struct match){0}, lately) >= least)
            *ARRAY_ADD(*subjects) = subject;
    }
    ARRAY_SORT(*subjects, subject_by_name);
}

/* Metrics name every container that is used or has throughput, at no cost to the metadata budget.
 * One that was busy in the last few days is listed too, as its silence may be the news. */
static subject_list list_containers(const struct diagnosis *diagnosis,
                                    const struct thresholds *thresholds)
{
    const struct account *account = diagnosis->account;
    struct span window = diagnosis->when.window, days = {window.end - USUAL_GLANCE, window.end};
    subject_list subjects = {0};
    add_subjects(&subjects, account_feed(account, TOPIC_REQUESTS, NULL, NULL), 0);
    if (window_grain(window.end - window.start) > MINUTE)
        add_subjects(&subjects,
                     account_feed_over(account, TOPIC_REQUESTS, NULL, NULL, window,
                                       window_grain(window.end - window.start)),
                     0);
    add_subjects(&subjects, account_feed(account, TOPIC_PEAK, NULL, NULL), 0);
    add_subjects(&subjects, account_feed(account, TOPIC_LIMITS, NULL, NULL), 0);
    add_subjects(&subjects, account_feed_over(account, TOPIC_TRAFFIC, NULL, NULL, days, HOUR),
                 thresholds->busy_rate * HOUR);
    return subjects;
}

int diagnosis_compare_harm(enum severity severity_a, double a, enum severity severity_b, double b)
{
    int order = COMPARE(severity_b, severity_a);
    return order ? order : COMPARE(b, a);
}

static int worst_first(const void *left, const void *right)
{
    const struct judgement *a = left, *b = right;
    int order =
        diagnosis_compare_harm(a->severity, judgement_harm(a), b->severity, judgement_harm(b));
    /* Among the calm, one that has just recovered is of more interest than a stray refusal. */
    if (a->severity == b->severity && severity_is_calm(a->severity) &&
        (judgement_incident(a).end || judgement_incident(b).end))
        order = 0;
    if (!order)
        order =
            diagnosis_compare_harm(a->severity, judgement_bad_attempts(a->whole->traffic.total),
                                   b->severity, judgement_bad_attempts(b->whole->traffic.total));
    return order ? order : subject_compare(a->subject, b->subject);
}

static bool metadata_is_stale(const struct snapshot *snapshot, const struct account *account)
{
    return !snapshot->at &&
           vantage_finds_stale(account_feed(account, TOPIC_METADATA, NULL, NULL), snapshot->now);
}

/* Calm is a claim about both kinds of request count, and about nothing else: latency and the rest
 * only explain trouble. An account that lacks a metric altogether hides nothing in it. */
static enum account_state state_when_calm(const struct diagnosis *diagnosis)
{
    static const enum topic counts[] = {TOPIC_REQUESTS, TOPIC_METADATA, TOPIC_DETAILS};
    const struct vantage *when = &diagnosis->when;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const struct feed *feed = account_feed(diagnosis->account, counts[i], NULL, NULL);
        if (!feed)
            return ACCOUNT_LOADING;
        bool lacked = counts[i] == TOPIC_METADATA && feed->failed &&
                      feed->failed->failure.kind == FAILURE_REJECTED;
        if (feed->failed && !lacked && !(counts[i] == TOPIC_DETAILS && feed->good))
            return ACCOUNT_INCOMPLETE;
    }
    if (when->arrival == ARRIVAL_UNSURE || when->lateness > RECENT)
        return ACCOUNT_LATE;
    return diagnosis->containers.count || diagnosis_worst(diagnosis)->severity > SEVERITY_GOOD
               ? ACCOUNT_JUDGED
               : ACCOUNT_IDLE;
}

static enum account_state state_of(const struct diagnosis *diagnosis)
{
    if (!diagnosis_requests(diagnosis))
        return account_feed(diagnosis->account, TOPIC_REQUESTS, NULL, NULL) ? ACCOUNT_UNREAD
                                                                            : ACCOUNT_LOADING;
    return diagnosis->when.stale ? ACCOUNT_STALE : state_when_calm(diagnosis);
}

enum severity diagnosis_severity_of(const struct diagnosis *diagnosis,
                                    const struct judgement *judgement)
{
    switch (diagnosis->state) {
    case ACCOUNT_JUDGED: return judgement->severity;
    case ACCOUNT_IDLE: return SEVERITY_NONE;
    case ACCOUNT_STALE: return MAX(judgement->severity, SEVERITY_WARNING);
    default: return MAX(judgement->severity, SEVERITY_UNKNOWN);
    }
}

struct diagnosis *diagnosis_make(const struct snapshot *snapshot, struct account *account,
                                 const struct thresholds *thresholds)
{
    struct diagnosis *diagnosis = xcalloc(1, sizeof *diagnosis);
    diagnosis->account = account_retain(account);
    diagnosis->when = vantage_of(snapshot, account, thresholds);

    struct vantage of_metadata = diagnosis->when;
    of_metadata.stale = metadata_is_stale(snapshot, account);
    diagnosis->metadata = judgement_make(account, thresholds, &of_metadata, METADATA_SUBJECT);
    judgement_add_detail(&diagnosis->metadata);

    subject_list subjects = list_containers(diagnosis, thresholds);
    FOR_EACH (subject, subjects) {
        struct judgement *judgement = ARRAY_ADD(diagnosis->containers);
        *judgement = judgement_make(account, thresholds, &diagnosis->when, *subject);
        judgement_add_detail(judgement);
        diagnosis->harm += judgement_harm(judgement);
    }
    free(subjects.items);
    ARRAY_SORT(diagnosis->containers, worst_first);

    struct timeline all =
        timeline_of(slice_all(account_series(account, TOPIC_REQUESTS, NULL, NULL)));
    diagnosis->now = all.points ? timeline_sum(&all, diagnosis->when.recent) : TALLY_UNKNOWN;
    timeline_free(&all);
    diagnosis->state = state_of(diagnosis);
    diagnosis->severity = diagnosis_severity_of(diagnosis, diagnosis_worst(diagnosis));
    return diagnosis;
}

void diagnosis_release(struct diagnosis *diagnosis)
{
    if (!refcount_release(&diagnosis->references))
        return;
    judgement_free(&diagnosis->metadata);
    FOR_EACH (judgement, diagnosis->containers)
        judgement_free(judgement);
    free(diagnosis->containers.items);
    account_release(diagnosis->account);
    free(diagnosis);
}

bool diagnosis_is_current(const struct diagnosis *diagnosis, const struct snapshot *snapshot)
{
    const struct feed *requests = account_feed(diagnosis->account, TOPIC_REQUESTS, NULL, NULL);
    return diagnosis->when.stale ==
               (!snapshot->at && vantage_finds_stale(requests, snapshot->now)) &&
           diagnosis->metadata.whole->when.stale == metadata_is_stale(snapshot, diagnosis->account);
}

const struct judgement *diagnosis_container(const struct diagnosis *diagnosis, const char *database,
                                            const char *container)
{
    FOR_EACH (judgement, diagnosis->containers)
        if (subject_is(judgement->subject, database, container))
            return judgement;
    return NULL;
}

const struct judgement *diagnosis_worst(const struct diagnosis *diagnosis)
{
    const struct judgement *metadata = &diagnosis->metadata, *first = diagnosis->containers.items;
    if (!first)
        return metadata;
    /* That its metric is wanting is the account's state, and no verdict. */
    bool notable = !severity_is_calm(metadata->severity) && metadata->severity != SEVERITY_UNKNOWN;
    return notable && metadata->severity > first->severity ? metadata : first;
}

bool diagnosis_is_quiet(const struct diagnosis *diagnosis)
{
    const struct judgement *worst = diagnosis_worst(diagnosis);
    double too_few = worst->whole->thresholds->too_few;
    FOR_EACH (judgement, diagnosis->containers)
        if (judgement->whole->traffic.worst_filling.refused >= too_few ||
            judgement->whole->traffic.refusing || judgement->whole->usual.rate.unanswered)
            return false;
    return worst->severity < SEVERITY_WARNING && diagnosis->when.arrival == ARRIVAL_ON_TIME;
}

const struct reading *diagnosis_requests(const struct diagnosis *diagnosis)
{
    return account_reading(diagnosis->account, TOPIC_REQUESTS, NULL, NULL);
}

const struct reading *diagnosis_failure(const struct diagnosis *diagnosis)
{
    const struct feed *requests = account_feed(diagnosis->account, TOPIC_REQUESTS, NULL, NULL),
                      *metadata = account_feed(diagnosis->account, TOPIC_METADATA, NULL, NULL);
    if (requests && requests->failed)
        return requests->failed;
    if (metadata && metadata->failed && metadata->failed->failure.kind != FAILURE_REJECTED)
        return metadata->failed;
    time_t lately = requests ? feed_question(requests)->asked - STILL_TRIED : 0;
    FOR_EACH (feed, diagnosis->account->feeds) {
        if (!feed->failed || feed->failed->question.asked < lately)
            continue;
        /* A metric that this account lacks, or a role that the user lacks, is a pane's news. */
        const struct question *question = &feed->failed->question;
        bool metric = topics[question->topic].service == SERVICE_METRICS;
        if (!failure_lasts(&feed->failed->failure) || feed->good ||
            question->topic == TOPIC_DETAILS ||
            (metric && feed->failed->failure.kind != FAILURE_REJECTED))
            return feed->failed;
    }
    return NULL;
}

static bool has_a_story(const struct judgement *judgement)
{
    const struct traffic *traffic = &judgement->whole->traffic;
    return judgement_was_harmed(judgement) || is_positive(traffic->now.refused) ||
           judgement_incident(judgement).end || judgement->severity >= SEVERITY_WARNING;
}

judgement_list diagnosis_detailed(const struct diagnosis *diagnosis, const struct focus *focus)
{
    judgement_list detailed = {0};
    if (focus->appetite != APPETITE_SELECTED && focus->appetite != APPETITE_TROUBLED)
        return detailed;
    FOR_EACH (judgement, diagnosis->containers) {
        bool wanted = focus->container
                          ? subject_is(judgement->subject, focus->database, focus->container)
                      : focus->appetite == APPETITE_SELECTED
                          ? !detailed.count
                          : detailed.count < DETAILED_CONTAINERS && has_a_story(judgement);
        if (wanted)
            *ARRAY_ADD(detailed) = judgement;
    }
    return detailed;
}
