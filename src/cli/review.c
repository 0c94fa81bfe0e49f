/* The review of past weeks, as a report or a screen. */
#include "cli/commands.h"

#include "base/signals.h"
#include "cli/emptiness.h"
#include "cli/progress.h"
#include "cli/review_screen.h"
#include "fetch/plan_review.h"
#include "report/review.h"

/* A fleet may take many minutes, so only a silence this long ends the wait. */
enum { PATIENCE_MS = 120000, PROGRESS_EVERY_MS = 500 };

static struct assessment *await_all(struct session *session, const struct review_plan *plan)
{
    int64_t moved_ms = real_ms();
    for (unsigned answered = 0;;) {
        bool done, stalled = real_ms() - moved_ms > PATIENCE_MS;
        if (stalled)
            fetcher_give_up(session->fetcher);
        else
            session_wait(session, PROGRESS_EVERY_MS);
        struct assessment *assessment = fetcher_latest(session->fetcher, &done);
        if (done || stalled || signals_ending()) {
            progress_end();
            return assessment;
        }
        assessment_release(assessment);
        struct review_progress progress = review_plan_progress(plan);
        if (progress.answered != answered)
            moved_ms = real_ms();
        answered = progress.answered;
        progress_show(progress.share, progress.doing);
    }
}

static int print_review(const struct session *session, const struct review *review)
{
    const struct options *options = session->options;
    struct report report = {.assessment = review->assessment,
                            .zone = session->zone,
                            .charset = session->charset,
                            .simulated = session->simulated};
    struct text output = {0};
    int status;
    if (emptiness_explain(review->assessment, &output)) {
        status = session_fail(options, STATUS_FAILED, output.bytes);
    } else {
        (options->values[OPTION_JSON]       ? report_review_json
         : options->values[OPTION_MARKDOWN] ? report_review_markdown
                                            : report_review_text)(&output, &report, review);
        int printed = print_output(options, &output);
        status = name_missing_accounts(review->assessment);
        status = printed ? printed : status;
    }
    text_free(&output);
    return status;
}

int run_review(struct session *session)
{
    if (wants_dashboard(session))
        return review_screen_run(session);
    time_t length = session->options->review_window;
    struct review_plan *plan = review_plan_new(length);
    session->planner = review_plan_planner(plan);
    session_start(session, true, (struct observer){0});
    struct assessment *assessment = await_all(session, plan);
    session_stop(session);
    review_plan_free(plan);
    struct review *review = review_make(assessment, length, NULL);
    int status = print_review(session, review);
    review_free(review);
    assessment_release(assessment);
    return status;
}
