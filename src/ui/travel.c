#include "ui/travel.h"

#define LONG_STEP (15 * MINUTE)

static const time_t windows[] = {15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 6 * HOUR, DAY, WEEK};
static const int speeds[] = {1, 10, 60, 300, 1800};

static void go_to(const struct scene *scene, time_t when)
{
    struct view *view = scene->view;
    const struct span *recorded = view->setup->recorded;
    if (recorded)
        view->at = CLAMP(when, recorded->start, recorded->end);
    else if (when >= finished_by(scene->now, 0))
        view->at = 0;
    else
        view->at =
            MAX(when, round_down(scene->now - METRIC_RETENTION + view->window + MINUTE, MINUTE));
    view->paused = recorded;
}

static void step(const struct scene *scene, time_t by)
{
    go_to(scene, (scene->view->at ? scene->view->at : finished_by(scene->now, 0)) + by);
}

/* Where the verdict first rests on nothing but the incident. */
static time_t landing_of(const struct view *view, time_t onset)
{
    return onset + RECENT + (view->setup->recorded ? FILLING : 0);
}

/* The latest onset that lands before `before`, and whose it is. */
struct stop {
    time_t before, onset;
    struct subject subject;
};

static void consider(struct stop *stop, const struct view *view, struct subject subject,
                     time_t onset)
{
    const struct span *recorded = view->setup->recorded;
    if (onset > stop->onset && landing_of(view, onset) < stop->before &&
        !(recorded && landing_of(view, onset) < recorded->start)) {
        stop->onset = onset;
        stop->subject = subject;
    }
}

static void consider_episodes(struct stop *stop, const struct view *view,
                              const struct judgement *judgement)
{
    time_t onset = judgement_incident(judgement).start;
    consider(stop, view, judgement->subject, onset);
    /* The episode that holds that onset may have been found at a coarser grain. */
    FOR_EACH (episode, judgement->episodes)
        if (!onset || episode->run.span.end <= onset)
            consider(stop, view, judgement->subject, episode->run.span.start);
}

/* Of the container in view. Those of the others count too while it has none, and a review knows of
 * older ones than the dashboard does. */
static struct stop previous_stop(const struct scene *scene)
{
    const struct view *view = scene->view;
    const struct review *review = view->review.latest.review;
    struct stop stop = {.before = view->at ? view->at : scene->now + RECENT};
    if (!scene->judgement)
        return stop;
    consider_episodes(&stop, view, scene->judgement);
    for (size_t i = 0; review && !stop.onset && i < review->episodes.count; i++) {
        const struct past_episode *past = review->episodes.items[i];
        if (same_name(past->account->id, scene->diagnosis->account->id) &&
            subject_equal(past->subject, scene->judgement->subject))
            consider(&stop, view, past->subject, past->episode.run.span.start);
    }
    if (!stop.onset && view_screen(view) == SCREEN_OVERVIEW)
        FOR_EACH (judgement, scene->diagnosis->containers)
            consider_episodes(&stop, view, judgement);
    return stop;
}

static void go_to_first_onset(const struct scene *scene)
{
    const struct backend *backend = scene->view->setup->backend;
    const struct span *recorded = scene->view->setup->recorded;
    time_t onset = scene->judgement ? judgement_incident(scene->judgement).start : 0;
    if (!onset && backend->first_onset)
        onset = backend->first_onset(backend->context);
    if (!onset) {
        text_add(&scene->view->message, "There is no onset to go to.");
        return;
    }
    bool there = scene->view->at == landing_of(scene->view, onset);
    go_to(scene, landing_of(scene->view, onset));
    text_printf(&scene->view->message, "The onset was at %s%s.",
                format_clock(onset, scene->zone).text,
                recorded && onset < recorded->start ? ", before the recording began"
                : there                             ? ", and no earlier one is known"
                                                    : "");
}

/* Each press goes one episode further back. */
static void go_to_onset(const struct scene *scene)
{
    struct view *view = scene->view;
    struct stop stop = previous_stop(scene);
    if (!stop.onset) {
        go_to_first_onset(scene);
        return;
    }
    if (!subject_equal(stop.subject, scene->judgement->subject))
        view_select(view, stop.subject);
    go_to(scene, landing_of(view, stop.onset));
    text_printf(&view->message, "The onset was at %s. Press o again for the episode before it.",
                names_time(stop.onset, scene->now, scene->zone).text);
}

static void next_window(struct view *view)
{
    size_t next = 0;
    while (next < COUNT_OF(windows) && windows[next] <= view->window)
        next++;
    view->window = windows[next % COUNT_OF(windows)];
    view->paused = false;
}

static void change_speed(struct view *view, int direction)
{
    int current = 0;
    while (speeds[current] < view->speed)
        current++;
    view->speed = speeds[CLAMP(current + direction, 0, (int)COUNT_OF(speeds) - 1)];
    text_printf(&view->message, "Speed %dx.", view->speed);
}

static void toggle_pause(struct view *view)
{
    const struct span *recorded = view->setup->recorded;
    view->paused = !view->paused;
    if (recorded && !view->paused && view->at == recorded->end)
        view->at = recorded->start;
}

void travel(const struct scene *scene, enum action action)
{
    struct view *view = scene->view;
    switch (action) {
    case ACTION_PAUSE: toggle_pause(view); break;
    case ACTION_WINDOW: next_window(view); break;
    case ACTION_EARLIER: step(scene, -MINUTE); break;
    case ACTION_LATER: step(scene, MINUTE); break;
    case ACTION_MUCH_EARLIER: step(scene, -LONG_STEP); break;
    case ACTION_MUCH_LATER: step(scene, LONG_STEP); break;
    case ACTION_ONSET: go_to_onset(scene); break;
    case ACTION_NOW:
        go_to(scene, view->setup->recorded ? view->setup->recorded->end : scene->now);
        break;
    case ACTION_FASTER: change_speed(view, 1); break;
    case ACTION_SLOWER: change_speed(view, -1); break;
    default: break;
    }
}

void travel_play(struct view *view, int64_t elapsed_ms)
{
    const struct span *recorded = view->setup->recorded;
    if (!recorded || view->paused)
        return;
    view->unplayed_ms += elapsed_ms * view->speed;
    view->at = MIN(view->at + view->unplayed_ms / 1000, recorded->end);
    view->unplayed_ms %= 1000;
    view->paused = view->at == recorded->end;
}
