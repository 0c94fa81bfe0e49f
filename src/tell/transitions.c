#include "tell/transitions.h"

#include "tell/names.h"

#include <stdlib.h>
#include <strings.h>

/* A verdict that waits for a reply gets this long before the incident is told without it. */
#define PATIENCE ((time_t)30)
/* How long anything but bad news must hold. It doubles for what keeps coming back. */
#define SHORTEST_HOLD (3 * MINUTE)
#define LONGEST_HOLD (30 * MINUTE)
/* Counts that fail or lag for less than this are a passing fault. */
#define PASSING_FAULT MINUTE

/* More accounts than this go stale for one reason, so they are told as one. */
enum { STALE_ACCOUNTS_NAMED = 5 };

const char *const transition_names[TRANSITION_KIND_COUNT] = {[TRANSITION_BEGAN] = "began",
                                                             [TRANSITION_CHANGED] = "changed",
                                                             [TRANSITION_ENDED] = "ended",
                                                             [TRANSITION_STALE] = "stale",
                                                             [TRANSITION_FRESH] = "fresh"};

struct damper {
    time_t hold;
    time_t released; /* when something that had held was last told */
};

/* An incident, kept for a while after its end to know a relapse. */
struct followed {
    enum subject_kind kind;
    char *database, *container;
    struct standing told;
    time_t start;
    time_t first_seen; /* while it has not been told */
    struct standing candidate;
    time_t candidate_since; /* where the data then ended; 0 if there is no candidate */
    struct damper damper;
};

struct sight {
    bool told_lost;
    time_t lost_at;
    time_t differs_since; /* from what was told; 0 if it does not */
    struct damper damper;
};

struct watched {
    char *id, *name;
    struct sight sight;
    ARRAY(struct followed) incidents;
};

struct tracker {
    enum zone zone;
    ARRAY(struct watched) accounts; /* in order of id */
    struct sight of_all;
};

/* One update, as it goes from account to account. */
struct round {
    time_t now;
    enum zone zone;
    transition_list *out;
    struct watched *account;           /* NULL for all of them */
    const struct diagnosis *diagnosis; /* NULL too if the account is no longer listed */
};

static time_t hold_of(const struct damper *damper)
{
    return MAX(damper->hold, SHORTEST_HOLD);
}

/* What was told last has not stayed true. */
static void note_reversal(struct damper *damper, time_t now)
{
    bool soon = damper->released && now - damper->released <= LONGEST_HOLD;
    damper->hold = soon ? MIN(2 * hold_of(damper), LONGEST_HOLD) : SHORTEST_HOLD;
}

static struct transition *tell(const struct round *round, enum transition_kind kind)
{
    struct transition *transition = ARRAY_ADD(*round->out);
    transition->kind = kind;
    transition->time = round->now;
    transition->account = xstrdup(round->account ? round->account->name : NULL);
    transition->account_id = xstrdup(round->account ? round->account->id : NULL);
    return transition;
}

static struct subject subject_of(const struct followed *incident)
{
    return (struct subject){incident->kind, incident->database, incident->container};
}

static struct standing standing_of(const struct judgement *judgement)
{
    if (!judgement || judgement->severity < SEVERITY_WARNING)
        return (struct standing){0};
    return (struct standing){judgement_lead(judgement)->rule, judgement->severity};
}

static struct headline headline_of_end(const struct round *round, const struct followed *incident,
                                       const struct judgement *judgement, struct span span)
{
    /* Refusals also stop when the clients have died. */
    bool silent = !judgement || judgement->severity == SEVERITY_NONE;
    struct headline headline = {.severity = silent ? SEVERITY_NONE : SEVERITY_GOOD,
                                .title = silent ? "IDLE" : "RECOVERED"};
    names_add_subject(&headline.subject, subject_of(incident));
    text_printf(&headline.detail, "%s from %s to %s",
                incident->told.rule->in_doubt ? "throttled" : incident->told.rule->name,
                names_time(span.start, round->now, round->zone).text,
                format_clock(span.end, round->zone).text);
    if (silent)
        text_add(&headline.detail, "; now it gets no requests");
    return headline;
}

/* The data's own end to the incident, if it has one, or else where calm was first seen. */
static time_t end_of(const struct followed *incident, const struct judgement *judgement)
{
    time_t end = judgement ? judgement_incident(judgement).end : 0;
    return end > incident->start ? end : MAX(incident->candidate_since, incident->start);
}

static void tell_standing(const struct round *round, struct followed *incident,
                          const struct judgement *judgement, struct standing standing)
{
    struct transition *transition = tell(round, !incident->told.rule ? TRANSITION_BEGAN
                                                : standing.rule      ? TRANSITION_CHANGED
                                                                     : TRANSITION_ENDED);
    if (standing.rule) {
        struct onset onset = judgement_incident(judgement);
        if (!incident->told.rule)
            incident->start = round_down(round->now, MINUTE);
        if (onset_lasts(&onset))
            incident->start = MIN(incident->start, onset.start);
        transition->span.start = incident->start;
        transition->headline = headline_of_subject(round->diagnosis, judgement, round->zone);
    } else {
        transition->span = (struct span){incident->start, end_of(incident, judgement)};
        transition->headline = headline_of_end(round, incident, judgement, transition->span);
    }
    transition->before = incident->told;
    transition->after = standing;
    transition->judgement = judgement;
    if (incident->kind != SUBJECT_METADATA) {
        transition->database = xstrdup(incident->database);
        transition->container = xstrdup(incident->container);
    }
    incident->told = standing;
    incident->candidate_since = incident->first_seen = 0;
}

/* Holds are measured in minutes that have arrived, so late data ends nothing. */
static void await_hold(const struct round *round, struct followed *incident,
                       const struct judgement *judgement, struct standing standing)
{
    time_t data_end = round->diagnosis->when.recent.end;
    if (!incident->candidate_since || standing.rule != incident->candidate.rule) {
        incident->candidate = standing;
        incident->candidate_since = data_end;
    }
    if (data_end - incident->candidate_since < hold_of(&incident->damper))
        return;
    tell_standing(round, incident, judgement, standing);
    if (standing.rule)
        note_reversal(&incident->damper, round->now);
    incident->damper.released = round->now;
}

static bool is_calm(const struct diagnosis *diagnosis, const struct judgement *judgement)
{
    return judgement ? diagnosis_severity_of(diagnosis, judgement) < SEVERITY_UNKNOWN
                     : diagnosis->state == ACCOUNT_JUDGED || diagnosis->state == ACCOUNT_IDLE;
}

/* `judgement` is NULL once the container has left the metrics. */
static void follow_incident(const struct round *round, struct followed *incident,
                            const struct judgement *judgement)
{
    struct standing told = incident->told, seen = standing_of(judgement);
    bool pending = judgement && judgement->verdict->pending;
    if (seen.severity > told.severity) {
        incident->candidate_since = 0;
        if (!incident->first_seen)
            incident->first_seen = round->now;
        if (pending && round->now - incident->first_seen < PATIENCE)
            return;
        note_reversal(&incident->damper, round->now);
        tell_standing(round, incident, judgement, seen);
        return;
    }
    incident->first_seen = 0;
    bool in_doubt =
        seen.rule ? judgement->verdict->rule->in_doubt : !is_calm(round->diagnosis, judgement);
    if (!told.rule || seen.rule == told.rule || in_doubt)
        incident->candidate_since = 0;
    else if (told.rule->in_doubt && seen.severity == told.severity)
        tell_standing(round, incident, judgement, seen);
    else
        await_hold(round, incident, judgement, seen);
}

static void notice(struct watched *account, const struct judgement *judgement)
{
    struct subject subject = judgement->subject;
    if (judgement->severity < SEVERITY_WARNING)
        return;
    FOR_EACH (known, account->incidents)
        if (known->kind == subject.kind && same_name(known->database, subject.database) &&
            same_name(known->container, subject.container))
            return;
    *ARRAY_ADD(account->incidents) =
        (struct followed){subject.kind, xstrdup(subject.database), xstrdup(subject.container)};
}

static void followed_free(struct followed *incident)
{
    free(incident->database);
    free(incident->container);
}

static void follow_incidents(const struct round *round)
{
    const struct diagnosis *diagnosis = round->diagnosis;
    struct watched *account = round->account;
    FOR_EACH (judgement, diagnosis->containers)
        notice(account, judgement);
    notice(account, &diagnosis->metadata);
    size_t kept = 0;
    FOR_EACH (incident, account->incidents) {
        follow_incident(
            round, incident,
            incident->kind == SUBJECT_METADATA
                ? &diagnosis->metadata
                : diagnosis_container(diagnosis, incident->database, incident->container));
        if (incident->told.rule || incident->first_seen ||
            round->now - incident->damper.released <= LONGEST_HOLD)
            account->incidents.items[kept++] = *incident;
        else
            followed_free(incident);
    }
    account->incidents.count = kept;
}

static bool is_out_of_sight(const struct diagnosis *diagnosis)
{
    return !diagnosis || (diagnosis->state != ACCOUNT_LOADING && diagnosis->state != ACCOUNT_IDLE &&
                          diagnosis->state != ACCOUNT_JUDGED);
}

/* Tells of a return by itself. For a loss, gives the transition that still needs its headline. */
static struct transition *follow_sight(const struct round *round, struct sight *sight, bool lost)
{
    if (lost == sight->told_lost || !sight->differs_since)
        sight->differs_since = lost == sight->told_lost ? 0 : round->now;
    time_t since = sight->differs_since;
    if (!since || round->now - since < (lost ? PASSING_FAULT : hold_of(&sight->damper)))
        return NULL;
    sight->told_lost = lost;
    sight->differs_since = 0;
    struct transition *transition = tell(round, lost ? TRANSITION_STALE : TRANSITION_FRESH);
    if (lost) {
        note_reversal(&sight->damper, round->now);
        transition->span.start = sight->lost_at = since;
        return transition;
    }
    sight->damper.released = round->now;
    transition->span = (struct span){sight->lost_at, since};
    transition->headline = (struct headline){.severity = SEVERITY_NOTE, .title = "DATA IS BACK"};
    text_printf(&transition->headline.detail, "arriving again since %s",
                format_clock(since, round->zone).text);
    return NULL;
}

static void follow_account(const struct round *round, bool named)
{
    const struct diagnosis *diagnosis = round->diagnosis;
    struct sight *sight = &round->account->sight;
    if (diagnosis)
        follow_incidents(round);
    if (diagnosis && diagnosis->state == ACCOUNT_LOADING)
        return;
    struct transition *loss =
        follow_sight(round, sight, is_out_of_sight(diagnosis) && (named || sight->told_lost));
    if (loss && diagnosis) {
        loss->headline = headline_of_account(diagnosis, round->zone);
    } else if (loss) {
        loss->headline = (struct headline){.severity = SEVERITY_UNKNOWN, .title = "NO DATA"};
        text_add(&loss->headline.detail, "it is no longer among the accounts that can be read");
    }
}

static void follow_all(const struct round *round, struct sight *sight,
                       const struct assessment *assessment, size_t unseen)
{
    const struct failure *problem = &assessment->snapshot->problem;
    struct transition *loss =
        follow_sight(round, sight, problem->kind || unseen > STALE_ACCOUNTS_NAMED);
    if (!loss)
        return;
    loss->headline = (struct headline){.severity = SEVERITY_UNKNOWN, .title = "NO DATA"};
    if (unseen > STALE_ACCOUNTS_NAMED)
        text_printf(&loss->headline.detail, "%zu accounts are stale, late or unread", unseen);
    FOR_EACH (diagnosis, assessment->accounts) {
        const struct reading *failed = diagnosis_failure(*diagnosis);
        if (!problem->kind && failed && is_out_of_sight(*diagnosis))
            problem = &failed->failure;
    }
    if (problem->kind)
        text_join(&loss->headline.detail, "; ", problem->message);
}

static int by_id(const void *left, const void *right)
{
    return strcasecmp(((const struct watched *)left)->id, ((const struct watched *)right)->id);
}

static void add_new_accounts(struct tracker *tracker, const struct snapshot *snapshot)
{
    size_t known = tracker->accounts.count;
    FOR_EACH (account, snapshot->accounts) {
        struct watched key = {.id = (*account)->id};
        if (!known || !bsearch(&key, tracker->accounts.items, known, sizeof key, by_id))
            *ARRAY_ADD(tracker->accounts) =
                (struct watched){xstrdup((*account)->id), xstrdup((*account)->name)};
    }
    if (tracker->accounts.count > known)
        ARRAY_SORT(tracker->accounts, by_id);
}

void tracker_update(struct tracker *tracker, const struct assessment *assessment, time_t now,
                    transition_list *out)
{
    if (assessment->snapshot->at)
        return;
    add_new_accounts(tracker, assessment->snapshot);
    size_t unseen = 0;
    FOR_EACH (account, tracker->accounts)
        unseen += is_out_of_sight(assessment_account(assessment, account->id));
    struct round round = {now, tracker->zone, out};
    follow_all(&round, &tracker->of_all, assessment, unseen);
    FOR_EACH (account, tracker->accounts) {
        round.account = account;
        round.diagnosis = assessment_account(assessment, account->id);
        follow_account(&round, unseen <= STALE_ACCOUNTS_NAMED);
    }
}

struct tracker *tracker_new(enum zone zone)
{
    struct tracker *tracker = xcalloc(1, sizeof *tracker);
    tracker->zone = zone;
    return tracker;
}

void tracker_free(struct tracker *tracker)
{
    FOR_EACH (account, tracker->accounts) {
        FOR_EACH (incident, account->incidents)
            followed_free(incident);
        free(account->incidents.items);
        free(account->id);
        free(account->name);
    }
    free(tracker->accounts.items);
    free(tracker);
}

bool transition_is_alarming(const struct transition *transition)
{
    return transition->after.severity == SEVERITY_CRITICAL &&
           transition->before.severity != SEVERITY_CRITICAL;
}

void transition_add(struct text *out, const struct transition *transition)
{
    struct headline named = transition->headline;
    named.subject = (struct text){0};
    text_add(&named.subject, or_empty(transition->account));
    if (transition->headline.subject.length)
        text_join(&named.subject, " ", transition->headline.subject.bytes);
    headline_add(out, &named);
    if (transition->kind == TRANSITION_CHANGED && !transition->before.rule->in_doubt)
        text_printf(out, "; was %s", transition->before.rule->name);
    text_free(&named.subject);
}

void transition_free(struct transition *transition)
{
    headline_free(&transition->headline);
    free(transition->account);
    free(transition->account_id);
    free(transition->database);
    free(transition->container);
}

void transition_list_free(transition_list *list)
{
    FOR_EACH (transition, *list)
        transition_free(transition);
    free(list->items);
    *list = (transition_list){0};
}
