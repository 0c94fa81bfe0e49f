#include "ui/actions.h"

#include "model/logs.h"
#include "report/report.h"
#include "ui/copy.h"
#include "ui/panes/what_if.h"
#include "ui/reviewing.h"
#include "ui/screens/screens.h"
#include "ui/travel.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/table.h"
#include "ui/widgets/window.h"

#include <limits.h>
#include <string.h>

enum { FAR = 1 << 24, FILTER_LIMIT = 200 };

/* Holds the account and container in view, so that a screen about them stays about them. */
static void pin(const struct scene *scene)
{
    struct view *view = scene->view;

    if (scene->diagnosis)
        string_set(&view->panes[PANE_ACCOUNTS].selected, scene->diagnosis->account->id);
    if (scene->judgement)
        view_select(view, scene->judgement->subject);
    rows_arrange(scene, PANE_ACCOUNTS);
    rows_arrange(scene, PANE_CONTAINERS);
}

static void forget(struct view *view, enum pane_id pane)
{
    struct pane_state *state = &view->panes[pane];
    string_set(&state->selected, NULL);
    text_clear(&state->filter);
    state->cursor = state->top = 0;
    if (panes[pane]->table)
        state->cache.revision = 0;
}

static void enter(const struct scene *scene, enum screen_id screen)
{
    struct view *view = scene->view;
    pin(scene);
    /* A pane that is on both screens keeps its place, for coming back to. */
    for (const enum pane_id *pane = screens[screen]->order;
         pane < screens[screen]->order + SCREEN_PANES && *pane; pane++)
        if (!screen_lists(view_screen(view), *pane))
            forget(view, *pane);
    view->panes[PANE_OPERATION_SHAPES].cache.revision = 0;
    if (screen == SCREEN_PARTITION || screen == SCREEN_KEY)
        view->panes[PANE_SECONDS].cache.revision = 0;
    if (screen == SCREEN_WHY)
        view->what_if = 0;
    view->active[screen] = screens[screen]->start;
    view_push(view, screen);
}

static void open_selected(const struct scene *scene, enum pane_id pane)
{
    const struct table *table = panes[pane]->table;
    const void *row = table && table->opens ? table_selected(scene, pane) : NULL;
    if (!row || (table->open && !table->open(scene, row)))
        return;
    /* Metadata requests have nothing inside them but their story. */
    enter(scene, table->opens == SCREEN_CONTAINER && scene->judgement &&
                         scene->judgement->subject.kind == SUBJECT_METADATA
                     ? SCREEN_WHY
                     : table->opens);
}

static void try_throughput(const struct scene *scene, bool up)
{
    struct view *view = scene->view;
    if (what_if_pane_step(scene, up))
        view->active[view_screen(view)] = PANE_WHAT_IF;
    else
        text_add(&view->message, "There is no RU/s setting to try here.");
}

static void go_back(const struct scene *scene, enum pane_id pane)
{
    struct view *view = scene->view;
    if (view->panes[pane].filter.length) {
        text_clear(&view->panes[pane].filter);
        table_rearrange(scene, pane);
    } else if (view->zoomed) {
        view->zoomed = false;
    } else if (view->depth) {
        view->depth--;
    }
}

static void toggle_screen(const struct scene *scene, enum screen_id screen)
{
    struct view *view = scene->view;
    if (view_screen(view) == screen || (screen == SCREEN_WHY && view_screen(view) == SCREEN_REMEDY))
        view->depth--;
    else if (screen == SCREEN_WHY && scene->judgement)
        enter(scene, screen);
    else if (screen != SCREEN_WHY)
        view_push(view, screen);
    view->zoomed = false;
}

static void next_region(const struct scene *scene)
{
    struct view *view = scene->view;
    const char *current = view->region       ? view->region
                          : scene->judgement ? scene->judgement->worst->subject.region
                                             : NULL,
               *next = NULL, *first = NULL;
    for (size_t i = 0; current && scene->judgement && i < scene->judgement->partitions.count; i++) {
        const char *region = scene->judgement->partitions.items[i].region;
        if (!first || strcmp(region, first) < 0)
            first = region;
        if (strcmp(region, current) > 0 && (!next || strcmp(region, next) < 0))
            next = region;
    }
    if (!next && same_text(first, current))
        text_add(&view->message, "There is no other region to show.");
    else
        string_set(&view->region, next ? next : first);
    view->revision++;
}

static void allow_billed_queries(const struct scene *scene)
{
    struct view *view = scene->view;
    const struct reading *tables =
        scene->judgement
            ? account_reading(scene->judgement->whole->account, TOPIC_LOG_TABLES, NULL, NULL)
            : NULL;
    bool any = false;
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        any = any ||
              (topics[topic].service == SERVICE_LOGS && topic != TOPIC_KEY_SIZES &&
               log_table_answering(tables, topic) && log_table_answering(tables, topic)->basic);
    if (!any || scene->judgement->subject.kind == SUBJECT_METADATA ||
        view_screen(view) == SCREEN_FLEET || view_screen(view) == SCREEN_WALL) {
        text_add(&view->message, "There is no Basic-plan table to query here.");
        return;
    }
    pin(scene);
    struct focus focus = view_focus(view);
    focus_copy(&view->paid_for, &focus);
    view->billed_presses++;
    text_add(&view->message, "Running this container's billed queries, once.");
}

static void type_into_filter(const struct scene *scene, enum pane_id pane, int key)
{
    struct view *view = scene->view;
    struct text *filter = &view->panes[pane].filter;
    char bytes[MB_LEN_MAX];
    size_t length = key >= ' ' && key < PRESS_UP && key != PRESS_BACKSPACE
                        ? wcrtomb(bytes, (wchar_t)key, &(mbstate_t){0})
                        : 0;
    view->filtering = key != PRESS_ENTER && key != PRESS_ESCAPE;
    if (key == PRESS_ESCAPE)
        text_clear(filter);
    for (bool inside = key == PRESS_BACKSPACE; inside && filter->length;
         filter->bytes[filter->length] = '\0')
        inside = ((unsigned char)filter->bytes[--filter->length] & 0xc0) == 0x80;
    if (length <= sizeof bytes && filter->length < FILTER_LIMIT)
        text_add_bytes(filter, bytes, length);
    table_rearrange(scene, pane);
    if (key == PRESS_UP || key == PRESS_DOWN)
        window_move(scene, pane, key == PRESS_UP ? -1 : 1);
}

static bool is_inside(struct press press, struct rect area)
{
    return press.x >= area.x && press.x < area.x + area.width && press.y >= area.y &&
           press.y < area.y + area.height;
}

static void click(const struct scene *scene, struct press press)
{
    struct view *view = scene->view;
    for (enum pane_id pane = 1; pane < PANE_COUNT && screen_active_pane(view); pane++) {
        const struct pane_state *state = &view->panes[pane];
        if (!is_inside(press, state->area) && !is_inside(press, state->tab))
            continue;
        view->active[view_screen(view)] = pane;
        if (state->area.width && press.y >= state->rows_area.y && state->row_height)
            window_move(scene, pane,
                        state->top + (press.y - state->rows_area.y) / state->row_height -
                            state->cursor);
    }
}

/* False if the action is not one of a pane's. */
static bool act_on_pane(const struct scene *scene, enum pane_id pane, enum action action)
{
    struct view *view = scene->view;
    struct pane_state *state = &view->panes[pane];
    bool table = panes[pane]->table;
    /* The selection stays on its item while the rows are rearranged. */
    if (table && (action == ACTION_SORT || action == ACTION_REVERSE))
        window_move(scene, pane, 0);
    switch (action) {
    case ACTION_UP: window_move(scene, pane, -1); break;
    case ACTION_DOWN: window_move(scene, pane, 1); break;
    case ACTION_PAGE_UP: window_move(scene, pane, -state->page); break;
    case ACTION_PAGE_DOWN: window_move(scene, pane, state->page); break;
    case ACTION_FIRST: window_move(scene, pane, -FAR); break;
    case ACTION_LAST: window_move(scene, pane, FAR); break;
    case ACTION_OPEN: open_selected(scene, pane); break;
    case ACTION_NEXT_PANE: screen_cycle_pane(scene, 1); break;
    case ACTION_PREVIOUS_PANE: screen_cycle_pane(scene, -1); break;
    case ACTION_ZOOM: view->zoomed = !view->zoomed; break;
    case ACTION_FILTER: view->filtering = table; break;
    case ACTION_SORT:
        if (table)
            table_sort_by_next(scene, pane);
        break;
    case ACTION_REVERSE:
        state->reversed = !state->reversed;
        if (table)
            table_rearrange(scene, pane);
        break;
    default: return false;
    }
    return true;
}

static void act(const struct scene *scene, enum pane_id pane, enum action action,
                struct effects *effects)
{
    struct view *view = scene->view;
    const struct backend *backend = view->setup->backend;
    switch (action) {
    case ACTION_BACK: go_back(scene, pane); break;
    case ACTION_WHY: toggle_screen(scene, SCREEN_WHY); break;
    case ACTION_WALL: toggle_screen(scene, SCREEN_WALL); break;
    case ACTION_HELP: toggle_screen(scene, SCREEN_HELP); break;
    case ACTION_REGION: next_region(scene); break;
    case ACTION_STACK: view->by_client = !view->by_client; break;
    case ACTION_MORE:
    case ACTION_LESS: try_throughput(scene, action == ACTION_MORE); break;
    case ACTION_ZONE: view->zone = view->zone == ZONE_UTC ? ZONE_LOCAL : ZONE_UTC; break;
    case ACTION_COPY:
    case ACTION_COPY_SUMMARY:
    case ACTION_COPY_REQUEST: copy_begin(scene, action, &effects->clipboard); break;
    case ACTION_SAVE: backend->save(backend->context, &view->message); break;
    case ACTION_BILLED: allow_billed_queries(scene); break;
    case ACTION_REFRESH:
        backend->refresh(backend->context);
        text_add(&view->message, "Refreshing.");
        break;
    case ACTION_THEME: effects->next_theme = true; break;
    case ACTION_REDRAW: effects->redraw = true; break;
    case ACTION_QUIT: effects->quit = true; break;
    default: travel(scene, action);
    }
}

static bool stays_in_pane(enum action action)
{
    static const bool stays[ACTION_COUNT + 1] = {
        [ACTION_UP] = true,        [ACTION_DOWN] = true,  [ACTION_PAGE_UP] = true,
        [ACTION_PAGE_DOWN] = true, [ACTION_FIRST] = true, [ACTION_LAST] = true,
        [ACTION_FILTER] = true,    [ACTION_SORT] = true,  [ACTION_REVERSE] = true,
        [ACTION_MORE] = true,      [ACTION_LESS] = true};
    return stays[action];
}

void view_press(struct view *view, struct press press, struct effects *effects)
{
    struct scene scene = view_scene(view);
    enum pane_id pane = screen_active_pane(view);
    enum action action = action_for_key(press.key, view->setup->recorded,
                                        screens[view_screen(view)]->tries_throughput);
    effects->only_moved =
        (action == ACTION_UP || action == ACTION_DOWN) && !view->filtering && !view->message.length;
    text_clear(&view->message);
    view->waiting_copy = ACTION_COUNT;
    view->filtering = view->filtering && pane && panes[pane]->table && press.key != PRESS_CLICK;
    bool within_pane = view->filtering || stays_in_pane(action);
    if (press.key == PRESS_CLICK)
        click(&scene, press);
    else if (view->filtering)
        type_into_filter(&scene, pane, press.key);
    else if (action == ACTION_JUMP)
        screen_jump(&scene, press.key);
    else if (view_is_reviewing(view) && reviewing_act(&scene, action, &effects->clipboard))
        effects->only_moved = false;
    else if (!pane || !act_on_pane(&scene, pane, action))
        act(&scene, pane, action, effects);
    struct scene after = view_scene(view);
    effects->only_pane = within_pane && !view_is_reviewing(view) && pane &&
                         pane == screen_active_pane(view) && after.diagnosis == scene.diagnosis &&
                         after.judgement == scene.judgement &&
                         !(panes[pane]->table && panes[pane]->table->leads);
}
