#include "cli/review_screen.h"

#include "cli/commands.h"
#include "cli/emptiness.h"
#include "cli/watch.h"
#include "fetch/plan_review.h"

struct screen_session {
    struct watch watch;      /* first, so that one context serves both backends */
    struct session *session; /* reads the review */
    struct review_plan *plan;
    time_t length;
    struct review *review;
    struct review *retired; /* kept a while, so that the next one has another address */

    /* Reads one account for the dashboard. It borrows all but its roster, source and fetcher. */
    struct session live;
};

static void retire(struct screen_session *screen, struct review *next)
{
    review_free(screen->retired);
    screen->retired = screen->review;
    screen->review = next;
}

static void read_review(void *context, time_t length)
{
    struct screen_session *screen = context;
    session_pause(screen->session);
    if (screen->plan)
        review_plan_free(screen->plan);
    if (screen->review)
        retire(screen, NULL);
    screen->length = length;
    screen->plan = review_plan_new(length);
    screen->session->planner = review_plan_planner(screen->plan);
    session_start(screen->session, true, (struct observer){0});
}

static void start(void *context, const struct focus *focus)
{
    (void)focus;
    read_review(context, ((struct screen_session *)context)->length);
}

static struct review_news latest_review(void *context)
{
    struct screen_session *screen = context;
    struct review_progress progress = review_plan_progress(screen->plan);
    bool done;
    struct assessment *assessment = fetcher_latest(screen->session->fetcher, &done);
    if (done && (!screen->review || screen->review->assessment != assessment))
        retire(screen, review_make(assessment, screen->length, screen->review));
    assessment_release(assessment);
    return (struct review_news){screen->review, screen->length, progress.share, progress.doing};
}

static void check_setting(void *context, const struct facts *pool, int64_t ticks_ms)
{
    struct session *session = ((struct screen_session *)context)->session;
    fetcher_focus(session->fetcher, &(struct focus){.account = pool->account->id,
                                                    .database = pool->subject.database,
                                                    .container = pool->subject.container,
                                                    .check_after_ms = ticks_ms,
                                                    .window = session->focus.window});
}

static void open_dashboard(void *context, const char *account, time_t at, time_t window)
{
    struct screen_session *screen = context;
    struct session *live = &screen->live;
    struct text unused = {0};
    session_pause(live);
    roster_free(&live->roster);
    roster_add(&live->roster, account, &unused);
    live->clock.correction = screen->session->clock.correction;
    live->focus = (struct focus){APPETITE_SELECTED, .at = at, .window = window};
    watch_start(&screen->watch);
    text_free(&unused);
}

static struct assessment *latest(void *context, struct text *fatal)
{
    struct screen_session *screen = context;
    if (screen->live.fetcher)
        return fetcher_latest(screen->live.fetcher, NULL);
    bool done;
    struct assessment *assessment = fetcher_latest(screen->session->fetcher, &done);
    if (done)
        emptiness_explain(assessment, fatal);
    return assessment;
}

int review_screen_run(struct session *session)
{
    static const struct review_backend reviewer = {read_review, latest_review, check_setting,
                                                   open_dashboard};
    struct screen_session screen = {
        .session = session, .length = session->options->review_window, .live = *session};
    screen.live.roster = (struct roster){0};
    struct backend backend = watch_open(&screen.watch, &screen.live);
    backend.start = start;
    backend.latest = latest;
    backend.review = &reviewer;
    int status = present_dashboard(session, &backend, NULL);
    watch_close(&screen.watch);
    session_stop(session);
    roster_free(&screen.live.roster);
    if (screen.plan)
        review_plan_free(screen.plan);
    review_free(screen.review);
    review_free(screen.retired);
    return status;
}
