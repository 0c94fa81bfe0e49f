/* A past span is kept as a few views of it. Each reaches further back than it needs to, and serves
 * the minutes before it until one of them needs something that it lacks. */
#include "cli/record.h"

#include "base/signals.h"
#include "cli/emptiness.h"
#include "cli/progress.h"
#include "recording/rewind.h"

/* Logs cannot be cut, so an incident gets a view every few minutes; fewer in a long span. */
enum { VIEWS_FOR_LOGS = 24 };

static void check_held(void *lacking, const struct want *want)
{
    const struct question *question = &want->question;
    if (question->grain != MINUTE || question->anchor)
        return;
    const struct feed *feed = account_feed_for(want->account, question);
    if (!feed || (feed->good && feed->good->series.start > question->span.start))
        *(bool *)lacking = true;
}

static bool lacks_minutes(const struct session *session, const struct assessment *assessment)
{
    struct focus focus = session->focus;
    focus.at = assessment->snapshot->at;
    focus.window = assessment->snapshot->window;
    /* Left unsettled, the plan asks only for what verdicts need. */
    bool lacking = false;
    plan_walk(&(struct plan){.assessment = assessment,
                             .focus = &focus,
                             .now = assessment->snapshot->now,
                             .one_shot = true,
                             .visit = check_held,
                             .context = &lacking});
    return lacking;
}

static size_t count_critical(const struct assessment *assessment)
{
    size_t count = 0;
    FOR_EACH (diagnosis, assessment->accounts)
        count += (*diagnosis)->severity == SEVERITY_CRITICAL;
    return count;
}

/* The earliest minute that a view serves. The last minute of an incident gets a view of its own. */
static time_t reach_of(const struct session *session, const struct assessment *view, time_t start,
                       time_t spacing)
{
    time_t reached = round_down(view->snapshot->at, MINUTE);
    if (count_critical(view))
        start = MAX(start, reached + MINUTE - spacing);
    for (bool serves = true; serves && reached > start && !signals_ending();) {
        struct snapshot *rewound = rewind_to(view->snapshot, reached - MINUTE, NULL);
        struct assessment *earlier = assessment_make(rewound, &session->options->thresholds, NULL);
        serves =
            count_critical(earlier) <= count_critical(view) && !lacks_minutes(session, earlier);
        if (serves)
            reached -= MINUTE;
        assessment_release(earlier);
        snapshot_release(rewound);
    }
    return reached;
}

static void note_unread_accounts(const struct snapshot *snapshot, struct text *lack)
{
    FOR_EACH (account, snapshot->accounts) {
        const struct failure *failure = account_failure(*account, TOPIC_REQUESTS, NULL, NULL);
        if (failure && !lack->length)
            text_printf(lack, "%s: %s", (*account)->name, failure->message);
    }
    if (!lack->length)
        text_add(lack, snapshot->problem.message);
}

/* Records the view that the fetcher is after. False if there is none to be had. */
static bool record_view(struct session *session, struct recorder *recorder, struct span span,
                        struct take *take)
{
    struct assessment *view = session_await(session);
    struct text reason = {0};
    if (signals_ending())
        text_add(&reason, "stopped before the whole span was read");
    bool read = !reason.length && !emptiness_explain(view, &reason);
    if (read) {
        take->span.start = reach_of(session, view, span.start,
                                    MAX(RECENT, (span.end - span.start) / VIEWS_FOR_LOGS));
        take->span.end = MAX(take->span.end, view->snapshot->at);
        recorder_add_past(recorder, view->snapshot, take->span.start);
        note_unread_accounts(view->snapshot, &take->lack);
        if (view->snapshot->cut_short && !take->remarks.length)
            text_add(&take->remarks, "; some detail did not arrive in time");
    } else {
        text_join(&take->lack, "; ", reason.bytes);
    }
    text_free(&reason);
    assessment_release(view);
    return read;
}

void record_past(struct session *session, struct recorder *recorder, struct take *take)
{
    struct focus *focus = &session->focus;
    if (!focus->at)
        focus->at = clock_now(&session->clock);
    time_t length = focus->window, start = round_down(focus->at, MINUTE) - length;
    session->widen_by = MIN(length, WINDOW_FINE_LIMIT);
    session_start(session, true, (struct observer){0});
    while (record_view(session, recorder, (struct span){start, start + length}, take) &&
           !recorder_flush(recorder) && take->span.start > start) {
        progress_show(1 - (double)(take->span.start - start) / (double)length, "reading the span");
        focus->at = take->span.start - MINUTE;
        focus->window = session->widen_by;
        fetcher_focus(session->fetcher, focus);
    }
    progress_end();
}
