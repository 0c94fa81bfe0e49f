#include "ui/copy.h"

#include "measure/lookup.h"
#include "report/briefing.h"
#include "ui/screens/screens.h"
#include "ui/widgets/window.h"

#include <string.h>

enum { PATIENCE_MS = 10000 };

void copy_announce(struct view *view, const struct text *clipboard, const char *what)
{
    if (clipboard->length)
        text_printf(&view->message, "Sent to the clipboard: %s.", what);
    else
        text_add(&view->message, "There is nothing to copy here.");
}

void copy_text(struct view *view, const struct selection *selection, struct text *clipboard)
{
    /* It will be pasted into a terminal as likely as not. */
    for (const char *rest = text_string(&selection->text); *rest;) {
        char *line = xstrndup(rest, strcspn(rest, selection->has_lines ? "\n" : ""));
        safe_add(clipboard, line, CHARSET_UTF8);
        rest += strlen(line);
        if (*rest)
            text_add_bytes(clipboard, rest++, 1);
        free(line);
    }
    copy_announce(view, clipboard, text_string(&selection->what));
}

static void copy_selection(const struct scene *scene, enum pane_id pane, struct text *clipboard)
{
    struct selection selection = pane ? window_selection(scene, pane) : (struct selection){0};
    copy_text(scene->view, &selection, clipboard);
    text_free(&selection.text);
    text_free(&selection.what);
}

static void copy_summary(const struct scene *scene, bool checked, struct text *clipboard)
{
    const struct view *view = scene->view;
    bool of_fleet = view_screen(view) == SCREEN_FLEET || view_screen(view) == SCREEN_WALL,
         of_container = scene->judgement && view->panes[PANE_CONTAINERS].selected && !of_fleet;
    struct report report = {.assessment = view->assessment,
                            .only = of_fleet ? NULL : scene->diagnosis,
                            .database = of_container ? scene->judgement->subject.database : NULL,
                            .container = of_container ? scene->judgement->subject.container : NULL,
                            .now = checked ? scene->now : ADVICE_UNCHECKED,
                            .zone = view->zone,
                            .portal = view->setup->portal,
                            .simulated = view->setup->simulated};
    if (scene->diagnosis)
        briefing_write(clipboard, &report);
    copy_announce(scene->view, clipboard, "a Markdown summary");
}

static void copy_request(const struct scene *scene, enum pane_id pane, struct text *clipboard)
{
    enum topic topic = pane && panes[pane]->topic ? panes[pane]->topic : TOPIC_REQUESTS;
    const struct feed *feed = scene->judgement ? lookup_feed(scene->judgement->whole, topic) : NULL;
    if (feed)
        text_add(clipboard, (feed->good ? feed->good : feed->failed)->request);
    copy_announce(scene->view, clipboard,
                  topics[topic].service == SERVICE_LOGS ? "the KQL" : "the request's URL");
}

static const struct feed *setting_of(const struct scene *scene)
{
    return scene->judgement && scene->judgement->worst->when.live
               ? lookup_feed(scene->judgement->worst, TOPIC_THROUGHPUT)
               : NULL;
}

static bool is_checked(const struct scene *scene)
{
    const struct feed *setting = setting_of(scene),
                      *details = setting ? account_feed(scene->diagnosis->account, TOPIC_DETAILS,
                                                        NULL, NULL)
                                         : NULL;
    int64_t since = scene->view->copy_asked_ms;
    return setting && feed_question(setting)->asked_ms >= since &&
           (!details || feed_question(details)->asked_ms >= since);
}

void copy_begin(const struct scene *scene, enum action action, struct text *clipboard)
{
    struct view *view = scene->view;
    enum pane_id pane = screen_active_pane(view);
    bool may_hold_command = action == ACTION_COPY_SUMMARY ||
                            (action == ACTION_COPY && pane && panes[pane]->holds_commands);
    if (may_hold_command && setting_of(scene) && view_screen(view) != SCREEN_FLEET) {
        view->copy_asked_ms = clock_ticks_ms(view->setup->clock);
        view->waiting_copy = action;
        view->paused = false;
        text_add(&view->message, COPY_CHECKING);
        copy_resume(view, clipboard);
    } else if (action == ACTION_COPY_SUMMARY) {
        copy_summary(scene, false, clipboard);
    } else {
        (action == ACTION_COPY ? copy_selection : copy_request)(scene, pane, clipboard);
    }
}

void copy_resume(struct view *view, struct text *clipboard)
{
    if (view->waiting_copy == ACTION_COUNT)
        return;
    struct scene scene = view_scene(view);
    bool checked = is_checked(&scene);
    if (!checked && clock_ticks_ms(view->setup->clock) - view->copy_asked_ms < PATIENCE_MS)
        return;
    text_clear(&view->message);
    if (view->waiting_copy == ACTION_COPY_SUMMARY)
        copy_summary(&scene, checked, clipboard);
    else if (checked)
        copy_selection(&scene, screen_active_pane(view), clipboard);
    else
        text_add(&view->message, COPY_UNCHECKED);
    view->waiting_copy = ACTION_COUNT;
}
