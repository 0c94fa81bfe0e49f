#include "diagnose/history.h"

#include "measure/excerpt.h"
#include "measure/lookup.h"
#include "measure/pool.h"

/* Ten attempts are all that an SDK makes, and past that a ratio says nothing more. */
#define GREATEST_OVERLOAD 10.0

/* Retries are counted as demand, so this is an upper estimate. */
static double overload_in(const struct timeline *requests, struct span span)
{
    double most = 1;
    time_t length = MAX(MIN(RECENT, span.end - span.start), requests->grain);
    for (time_t when = span.start; when == span.start || when + length <= span.end;
         when += requests->grain) {
        struct tally tally = timeline_sum(requests, (struct span){when, when + length});
        most = fmax(most, tally.requests / (tally.requests - tally.refused - tally.timeouts));
    }
    return most;
}

static void weigh(struct past_episode *past, const struct facts *present)
{
    const struct run *run = &past->episode.run;
    time_t grain = run_grain(run);
    bool by_outcome = grain == HOUR && past->subject.kind != SUBJECT_METADATA;
    struct slice counts = lookup_slice_over(
        present, by_outcome ? TOPIC_OUTCOMES : lookup_counts(present), run->span, grain);
    past->overload = 1;
    for (size_t i = 0; i < counts.count;) {
        struct slice region = lookup_in_region(counts, counts.items[i].labels[LABEL_REGION]);
        struct timeline requests = timeline_of(region);
        past->errors += timeline_sum(&requests, run->span).errors;
        past->overload = fmax(past->overload, overload_in(&requests, run->span));
        timeline_free(&requests);
        i += MAX(region.count, 1);
    }
    /* All the refusals are the full partitions', and only part of what was served. */
    if (past->finding && past->finding->rule->lopsided)
        past->overload = 1 + (past->overload - 1) / past->finding->facts->heat.full_share;
    past->overload = fmin(past->overload, GREATEST_OVERLOAD);
}

static void keep_events(struct past_episode *past, event_list events)
{
    struct span span = past->episode.run.span;
    past->events.count = 0;
    FOR_EACH (event, events)
        if (event->time > span.start - HISTORY_AROUND && event->time < span.end + HISTORY_AROUND)
            *ARRAY_ADD(past->events) = *event;
}

static void find_events(struct past_episode *past, time_t now)
{
    const struct run *run = &past->episode.run;
    struct facts facts = *past->judgement.worst;
    facts.when.recent = (struct span){run->span.end - RECENT, run->span.end};
    facts.when.window = run->span;
    facts.when.moment = MIN(run->span.end + HISTORY_AROUND, now);
    facts.onset = (struct onset){.start = run->span.start, .end = run->lasts ? 0 : run->span.end};
    facts.pool.limit = pool_find(&facts).limit;
    partition_list partitions = partitions_measure(&facts);
    event_list events = events_find(&facts, partitions);
    keep_events(past, events);
    free(events.items);
    free(partitions.items);
}

static void judge(struct past_episode *past, const struct facts *present)
{
    past->judgement = judgement_during(present, &past->episode.run);
    const struct finding *verdict = past->judgement.verdict;
    if (!severity_is_calm(verdict->severity) && !verdict->rule->in_doubt) {
        past->finding = verdict;
        past->episode.verdict = verdict->rule;
    }
    if (past->subject.kind == SUBJECT_CONTAINER)
        find_events(past, present->when.moment);
}

struct history history_of(const struct month *month)
{
    struct month_runs runs = month_runs_find(month);
    struct history history = {.unread_hours = runs.unread_hours};
    FOR_EACH (found, runs.all) {
        struct past_episode *past = ARRAY_ADD(history.episodes);
        *past = (struct past_episode){month->account, found->subject, {found->run, &rule_unknown}};
        struct facts present = month_facts(month, found->subject);
        struct span span = found->run.span;
        present.account = past->excerpt = excerpt_of(
            month->account, (struct span){span.start - HISTORY_AROUND, span.end + HISTORY_AROUND});
        if (!run_is_coarse(&found->run))
            judge(past, &present);
        weigh(past, &present);
    }
    free(runs.all.items);
    return history;
}

struct span history_minutes_of(const struct run *run)
{
    return (struct span){run->span.start - 2 * HISTORY_GRAIN, run->span.end + HISTORY_GRAIN};
}

/* The same run by the minute, where those have been read. One coarse run stays one. */
static struct run refined(const struct facts *whole, struct run coarse)
{
    struct span span = {coarse.span.start - MINUTE, coarse.span.end + HISTORY_GRAIN - MINUTE};
    struct slice counts = lookup_slice_over(whole, lookup_counts(whole), span, MINUTE);
    if (coarse.lasts || !counts.set || counts.set->start > span.start ||
        series_end(counts.set) < coarse.span.end)
        return coarse;
    struct timeline minutes = timeline_of(counts);
    run_list runs = {0};
    span.start = coarse.span.start - HISTORY_GRAIN + MINUTE;
    runs_extend(&runs, whole, &minutes, span, whole->thresholds->healthy_ratio);
    struct run run = runs.count ? runs.items[0] : coarse;
    for (size_t i = 1; i < runs.count; i++) {
        run.span.end = runs.items[i].span.end;
        run.refused += runs.items[i].refused;
        run.peak_ratio = fmax(run.peak_ratio, runs.items[i].peak_ratio);
        if (runs.items[i].worst_harm > run.worst_harm) {
            run.worst = runs.items[i].worst;
            run.worst_harm = runs.items[i].worst_harm;
        }
    }
    free(runs.items);
    timeline_free(&minutes);
    return run;
}

void history_add_window(struct history *history, const struct judgement *judgement)
{
    const struct facts *whole = judgement->whole;
    FOR_EACH (episode, judgement->episodes) {
        if (episode->run.span.end <= whole->when.window.start)
            continue;
        struct past_episode *past = ARRAY_ADD(history->episodes);
        *past = (struct past_episode){whole->account, judgement->subject, *episode};
        if (run_is_coarse(&episode->run))
            past->episode.run = refined(whole, episode->run);
        if (episode->run.lasts)
            past->finding = judgement->verdict;
        else if (!run_is_coarse(&past->episode.run))
            judge(past, whole);
        keep_events(past, judgement->events);
        weigh(past, whole);
    }
}

void history_free(struct history *history)
{
    FOR_EACH (past, history->episodes) {
        judgement_free(&past->judgement);
        free(past->events.items);
        if (past->excerpt)
            account_release(past->excerpt);
    }
    free(history->episodes.items);
}
