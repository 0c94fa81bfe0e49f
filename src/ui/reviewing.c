#include "ui/reviewing.h"

#include "advise/rightsize.h"
#include "report/review.h"
#include "ui/copy.h"
#include "ui/screens/screens.h"
#include "ui/widgets/page.h"
#include "ui/widgets/table.h"

enum { PATIENCE_MS = 20000, FRESH_MS = 60000 };

/* Commands in a summary rest on the settings as they were when it was read. */
#define SUMMARY_LIFE (10 * MINUTE)
#define LEAD_IN (10 * MINUTE)

enum pane_id reviewing_list(const struct view *view)
{
    enum pane_id active = view->active[SCREEN_REVIEW];
    return active && screen_lists(SCREEN_REVIEW, active) ? active : PANE_EPISODES;
}

const struct past_episode *reviewing_episode(const struct scene *scene)
{
    return reviewing_list(scene->view) == PANE_EPISODES ? table_selected(scene, PANE_EPISODES)
                                                        : NULL;
}

const struct outlook *reviewing_pool(const struct scene *scene)
{
    enum pane_id list = reviewing_list(scene->view);
    return list == PANE_EPISODES ? NULL : table_selected(scene, list);
}

/* At the minutes that its verdict rests on, with its start in the window if that can be. */
static void open_episode(struct view *view, const struct past_episode *past)
{
    const struct backend *backend = view->setup->backend;
    const struct run *run = &past->episode.run;
    time_t at = past->judgement.worst ? past->judgement.worst->when.recent.end : run->worst.end;
    view->at = run->lasts ? 0 : MIN(at, run->span.end);
    view->window =
        CLAMP(round_down(at - run->span.start + LEAD_IN, WINDOW_DEFAULT) + WINDOW_DEFAULT,
              WINDOW_DEFAULT, WINDOW_FINE_LIMIT);
    view->paused = false;

    string_set(&view->panes[PANE_ACCOUNTS].selected, past->account->id);
    view_select(view, past->subject);
    text_clear(&view->panes[PANE_CONTAINERS].filter);

    backend->review->open(backend->context, past->account->id, view->at, view->window);
    view_show(view, backend->latest(backend->context, &view->message));
    view_push(view, SCREEN_OVERVIEW);
    text_add(&view->message, "Esc returns to the review, and o steps back through onsets.");
}

static void check_setting(const struct scene *scene, const struct outlook *pool)
{
    struct view *view = scene->view;
    const struct backend *backend = view->setup->backend;
    view->review.checked_ms = MAX(clock_ticks_ms(view->setup->clock), view->review.checked_ms + 1);
    backend->review->check(backend->context, &pool->facts, view->review.checked_ms);
}

static void open_selection(const struct scene *scene)
{
    struct view *view = scene->view;
    table_move(scene, reviewing_list(view), 0);
    const struct past_episode *past = reviewing_episode(scene);
    const struct outlook *pool = reviewing_pool(scene);
    if (past)
        open_episode(view, past);
    if (!pool)
        return;
    if (outlook_has_change(pool) &&
        (!pool->checked || clock_ticks_ms(view->setup->clock) - pool->checked > FRESH_MS))
        check_setting(scene, pool);
    view->panes[PANE_POOL].cursor = view->panes[PANE_POOL].top = 0;
    view_push(view, SCREEN_POOL);
}

static void copy_command(const struct scene *scene, struct text *clipboard)
{
    struct advice advice = rightsize_advice(reviewing_pool(scene));
    struct selection line = {0};
    if (view_screen(scene->view) != SCREEN_POOL || !page_select_command(scene, PANE_POOL, &line)) {
        text_add(&line.text, advice.command.bytes);
        text_add(&line.what, "the command");
    }
    if (line.text.length)
        copy_text(scene->view, &line, clipboard);
    else
        text_add(&scene->view->message,
                 "At its present setting there is no command; Enter says why.");
    text_free(&line.text);
    text_free(&line.what);
    advice_clear(&advice);
}

static void copy_summary(const struct scene *scene, struct text *clipboard)
{
    struct view *view = scene->view;
    const struct review *review = view->review.latest.review;
    if (!review || scene->now - review->assessment->snapshot->now > SUMMARY_LIFE) {
        text_add(&view->message, review ? "Its commands may be out of date; r reads it again."
                                        : "There is nothing to copy yet.");
        return;
    }
    report_review_markdown(
        clipboard, &(struct report){.zone = view->zone, .simulated = view->setup->simulated},
        review);
    copy_announce(view, clipboard, "a Markdown summary");
}

static bool begin_copy(const struct scene *scene)
{
    const struct outlook *pool = reviewing_pool(scene);
    if (!pool || !outlook_has_change(pool))
        return false;
    table_move(scene, reviewing_list(scene->view), 0);
    check_setting(scene, pool);
    scene->view->review.copying = true;
    text_add(&scene->view->message, COPY_CHECKING);
    return true;
}

static time_t next_length(time_t length)
{
    return length < WEEK || length == METRIC_RETENTION ? WEEK
           : length < MONTH                            ? MONTH
                                                       : METRIC_RETENTION;
}

bool reviewing_act(const struct scene *scene, enum action action, struct text *clipboard)
{
    struct view *view = scene->view;
    const struct backend *backend = view->setup->backend;
    time_t length = view->review.latest.length;
    view->review.copying = false;
    switch (action) {
    case ACTION_OPEN:
        if (view_screen(view) == SCREEN_REVIEW)
            open_selection(scene);
        return true;
    case ACTION_COPY: return begin_copy(scene);
    case ACTION_COPY_SUMMARY: copy_summary(scene, clipboard); return true;
    case ACTION_REFRESH: backend->review->read(backend->context, length); return true;
    case ACTION_WINDOW: backend->review->read(backend->context, next_length(length)); return true;
    case ACTION_WHY:
    case ACTION_WALL:
    case ACTION_PAUSE:
    case ACTION_EARLIER:
    case ACTION_LATER:
    case ACTION_MUCH_EARLIER:
    case ACTION_MUCH_LATER:
    case ACTION_ONSET:
    case ACTION_NOW:
    case ACTION_SAVE:
        text_add(&view->message, "That key is the dashboard's; Enter on an episode opens it.");
        return true;
    default: return false;
    }
}

void reviewing_take_news(struct view *view, struct text *clipboard)
{
    const struct backend *backend = view->setup->backend;
    if (!backend->review)
        return;
    struct review_news news = backend->review->latest(backend->context);
    view->revision += news.review != view->review.latest.review;
    view->review.latest = news;
    if (!view->review.copying)
        return;
    struct scene scene = view_scene(view);
    const struct outlook *pool = reviewing_pool(&scene);
    bool answered = pool && pool->checked == view->review.checked_ms;
    if (!answered && clock_ticks_ms(view->setup->clock) - view->review.checked_ms < PATIENCE_MS)
        return;
    view->review.copying = false;
    text_clear(&view->message);
    if (answered && pool->setting)
        copy_command(&scene, clipboard);
    else
        text_add(&view->message, COPY_UNCHECKED);
}
