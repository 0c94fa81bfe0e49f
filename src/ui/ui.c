/* The event loop: sleeps in poll() until a key, a signal, news or a timer, and then draws. */
#include "ui/ui.h"

#include "base/signals.h"
#include "tell/transitions.h"
#include "ui/actions.h"
#include "ui/copy.h"
#include "ui/reviewing.h"
#include "ui/screens/frame.h"
#include "ui/screens/screens.h"
#include "ui/terminal/clipboard.h"
#include "ui/terminal/terminal.h"
#include "ui/travel.h"
#include "ui/widgets/pane.h"

#include <poll.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    AGE_TICK_MS = 10000, /* ages are shown to ten seconds */
    PLAY_TICK_MS = 200,
    WALL_TURN_MS = 15000,
    TRAVEL_PAUSE_MS = 200, /* a held key steps through time without asking about every minute */
    /* Under a held key only the cursor moves, and the panes follow it when it has rested this long.
     * A slow link then carries two rows for each step and not a whole screen. */
    CURSOR_REST_MS = 40,
    PASTE_LIMIT = 200,  /* bytes; the rows are filtered anew for each */
    SILENT_READS = 100, /* input that is always ready and never gives a key has been closed */
};

struct dashboard {
    struct ui_setup setup;
    struct view view;
    struct canvas canvas;
    char *theme_name;
    struct focus focus; /* that the backend was last given */
    int64_t last_ms, pressed_ms, travelled_ms, turned_ms;
    int64_t frame_due_ms; /* when the whole frame is next needed; 0 for at once */
    struct tracker *tracker;
    bool only_pane;          /* nothing but the active pane has changed since the last frame */
    unsigned drawn_revision; /* these two are of the last whole frame */
    int64_t drawn_ms;
    bool keyboard, closed;
    int silent_reads;
};

static void use_theme(struct dashboard *dashboard)
{
    struct theme theme;
    struct text *message = &dashboard->view.message;
    if (theme_load(&theme, terminal_has_colour() ? dashboard->theme_name : "monochrome", message))
        dashboard->canvas.shaded = terminal_use_theme(&theme);
}

static void next_theme(struct dashboard *dashboard)
{
    char *next = theme_after(dashboard->theme_name);
    free(dashboard->theme_name);
    dashboard->theme_name = next;
    use_theme(dashboard);
    if (!terminal_has_colour())
        text_add(&dashboard->view.message, "Colour is off, so the theme stays monochrome.");
    else if (!dashboard->view.message.length)
        text_printf(&dashboard->view.message, "Theme: %s", next);
}

static void draw(struct dashboard *dashboard)
{
    struct view *view = &dashboard->view;
    struct canvas *canvas = &dashboard->canvas;
    if (!dashboard->frame_due_ms || !frame_draw_cursor(view, canvas)) {
        dashboard->frame_due_ms = 0;
        if (!dashboard->only_pane || view->revision != dashboard->drawn_revision ||
            real_ms() - dashboard->drawn_ms >= AGE_TICK_MS || !frame_draw_pane(view, canvas)) {
            terminal_prepare(canvas);
            frame_draw(view, canvas);
            dashboard->drawn_revision = view->revision;
            dashboard->drawn_ms = real_ms();
        }
        dashboard->only_pane = true;
    }
    terminal_show(&dashboard->canvas);
}

/* Pasted text is never taken for keys. */
static void paste(struct view *view, struct press press)
{
    enum pane_id pane = screen_active_pane(view);
    if (view->filtering && pane && panes[pane]->table) {
        if (press.key && view->panes[pane].filter.length < PASTE_LIMIT)
            view_press(view, press, &(struct effects){0});
        return;
    }
    text_clear(&view->message);
    text_add(&view->message, "Paste ignored. To read an error message, use: top429 explain");
}

static void read_keys(struct dashboard *dashboard)
{
    struct press press;
    bool moved = false, only_moved = true, held = true;
    dashboard->closed = ++dashboard->silent_reads > SILENT_READS;
    for (enum input input; !dashboard->closed && (input = terminal_read(&press)) != INPUT_NONE;) {
        struct effects effects = {0};
        time_t at = dashboard->view.at;
        dashboard->silent_reads = 0;
        if (input == INPUT_PASTED)
            paste(&dashboard->view, press);
        else if (press.key)
            view_press(&dashboard->view, press, &effects);
        if (dashboard->view.at != at && !dashboard->setup.recorded)
            dashboard->travelled_ms = real_ms();
        if (effects.clipboard.length)
            clipboard_copy(&effects.clipboard);
        if (effects.next_theme)
            next_theme(dashboard);
        if (effects.redraw)
            terminal_refit();
        moved = only_moved = only_moved && effects.only_moved;
        held = held && real_ms() - dashboard->pressed_ms <= CURSOR_REST_MS;
        dashboard->pressed_ms = real_ms();
        dashboard->frame_due_ms = only_moved && held ? real_ms() + CURSOR_REST_MS : 0;
        dashboard->only_pane = dashboard->only_pane && effects.only_pane;
        dashboard->closed = effects.quit;
        text_free(&effects.clipboard);
    }
    /* The cursor goes out ahead of the panes that follow it. */
    if (moved && !held && !dashboard->only_pane &&
        frame_draw_cursor(&dashboard->view, &dashboard->canvas)) {
        terminal_show(&dashboard->canvas);
        /* Whoever reads the terminal may be waiting for this processor. */
        nanosleep(&(struct timespec){.tv_nsec = 1}, NULL);
    }
}

static void tell_backend(struct dashboard *dashboard)
{
    struct focus focus = view_focus(&dashboard->view);
    if (focus_equal(&focus, &dashboard->focus) ||
        real_ms() - dashboard->travelled_ms < TRAVEL_PAUSE_MS)
        return;
    focus_copy(&dashboard->focus, &focus);
    dashboard->setup.backend->look(dashboard->setup.backend->context, &dashboard->focus);
}

static void ring_for_new_incidents(struct dashboard *dashboard, const struct assessment *latest)
{
    transition_list news = {0};
    bool alarming = false;
    tracker_update(dashboard->tracker, latest, clock_now(dashboard->setup.clock), &news);
    FOR_EACH (transition, news)
        alarming = alarming || transition_is_alarming(transition);
    if (alarming)
        terminal_bell();
    transition_list_free(&news);
}

static void attend(struct dashboard *dashboard)
{
    const struct backend *backend = dashboard->setup.backend;
    struct view *view = &dashboard->view;
    struct snapshot *shown = view->assessment ? view->assessment->snapshot : NULL;
    backend->attend(backend->context, shown && shown->at == view->at ? shown : NULL,
                    &view->message);
}

static void take_news(struct dashboard *dashboard, struct text *fatal)
{
    const struct backend *backend = dashboard->setup.backend;
    struct view *view = &dashboard->view;
    wakeup_wait(backend->news, 0);
    struct assessment *latest = backend->latest(backend->context, fatal);
    if (dashboard->setup.bell)
        ring_for_new_incidents(dashboard, latest);
    if (view->paused && !dashboard->setup.recorded && view->assessment)
        assessment_release(latest);
    else
        view_show(view, latest);
    struct text clipboard = {0};
    reviewing_take_news(view, &clipboard);
    copy_resume(view, &clipboard);
    if (clipboard.length)
        clipboard_copy(&clipboard);
    text_free(&clipboard);
    attend(dashboard);
}

static int sleep_ms(const struct dashboard *dashboard)
{
    int64_t now = real_ms(), travelling = dashboard->travelled_ms + TRAVEL_PAUSE_MS - now;
    if (dashboard->frame_due_ms)
        return (int)MAX(dashboard->frame_due_ms - now, 0);
    if (dashboard->setup.recorded && !dashboard->view.paused)
        return PLAY_TICK_MS;
    if (travelling >= 0)
        return (int)travelling + 1;
    int ages = MAX(clock_sleep_ms(dashboard->setup.clock, AGE_TICK_MS), PLAY_TICK_MS);
    return view_screen(&dashboard->view) == SCREEN_WALL
               ? (int)CLAMP(dashboard->turned_ms + WALL_TURN_MS - now, 1, ages)
               : ages;
}

static void wait_and_react(struct dashboard *dashboard)
{
    /* Without a keyboard, the output is watched for the hang-up. */
    bool keyboard = dashboard->keyboard;
    struct pollfd events[] = {
        {keyboard ? STDIN_FILENO : STDOUT_FILENO, keyboard ? POLLIN : 0, 0},
        {signals_wakeup()->read_fd, POLLIN, 0},
        {dashboard->frame_due_ms ? -1 : dashboard->setup.backend->news->read_fd, POLLIN, 0}};
    poll(events, COUNT_OF(events), sleep_ms(dashboard));
    int64_t now = real_ms();
    travel_play(&dashboard->view, now - dashboard->last_ms);
    dashboard->last_ms = now;
    if (now - dashboard->turned_ms >= WALL_TURN_MS) {
        dashboard->view.wall_turn += view_screen(&dashboard->view) == SCREEN_WALL;
        dashboard->turned_ms = now;
    }
    if (events[1].revents)
        wakeup_wait(signals_wakeup(), 0);
    bool suspended = signals_take(SIGTSTP), resized = signals_take(SIGWINCH) || suspended;
    if (suspended)
        terminal_suspend();
    if (resized)
        terminal_refit();
    if (signals_ending() || events[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        dashboard->closed = true;
    else if (events[0].revents & POLLIN)
        read_keys(dashboard);
    if (resized)
        dashboard->frame_due_ms = 0;
    if (resized || !events[0].revents || (dashboard->setup.recorded && !dashboard->view.paused))
        dashboard->only_pane = false;
}

static void run(struct dashboard *dashboard, struct text *fatal)
{
    const struct backend *backend = dashboard->setup.backend;
    use_theme(dashboard);
    draw(dashboard);
    struct focus focus = view_focus(&dashboard->view);
    focus_copy(&dashboard->focus, &focus);
    backend->start(backend->context, &dashboard->focus);
    if (backend->flaw)
        text_add(&dashboard->view.message, backend->flaw(backend->context));
    dashboard->last_ms = dashboard->turned_ms = real_ms();
    while (!dashboard->closed) {
        /* New rows under an old frame would not match it. */
        if (real_ms() >= dashboard->frame_due_ms) {
            dashboard->frame_due_ms = 0;
            take_news(dashboard, fatal);
        }
        if (fatal->length)
            return;
        draw(dashboard);
        if (!dashboard->frame_due_ms) {
            tell_backend(dashboard);
            frame_prepare(&dashboard->view);
        }
        wait_and_react(dashboard);
    }
    attend(dashboard);
}

enum ui_ending ui_run(const struct ui_setup *setup, struct text *error)
{
    struct dashboard dashboard = {.setup = *setup, .keyboard = isatty(STDIN_FILENO)};
    struct theme theme;
    if (setup->theme && !theme_load(&theme, setup->theme, error))
        return UI_BAD_THEME;
    signals_catch_ending();
    signals_catch(SIGWINCH);
    signals_catch(SIGTSTP);
    if (!terminal_open(setup->mouse, error))
        return UI_FAILED;
    dashboard.theme_name = xstrdup(setup->theme ? setup->theme : "default");
    dashboard.canvas.repertoire = terminal_repertoire(setup->charset);
    dashboard.setup.charset = canvas_charset(&dashboard.canvas);
    dashboard.tracker = tracker_new(setup->zone);
    view_init(&dashboard.view, &dashboard.setup);
    run(&dashboard, error);
    terminal_close();
    tracker_free(dashboard.tracker);
    view_free(&dashboard.view);
    focus_clear(&dashboard.focus);
    free(dashboard.canvas.cells);
    free(dashboard.theme_name);
    return error->length ? UI_FAILED : UI_CLOSED;
}

int ui_terminal_colours(void)
{
    return terminal_count_colours();
}
