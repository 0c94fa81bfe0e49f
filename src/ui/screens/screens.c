#include "ui/screens/screens.h"

#include "ui/widgets/pane.h"

/* Shorter bodies keep their rows for the panes. */
enum { ROOM_FOR_TABS = 8 };
/* From this height, a chart that has a whole column is too tall to read well. */
enum { ROOM_FOR_COMPANIONS = 30 };

static const char digits[SCREEN_PANES + 1] = "1234567890";

extern const struct screen fleet_screen, overview_screen, container_screen, partition_screen,
    key_screen, client_screen, operation_screen, query_screen, why_screen, remedy_screen,
    wall_screen, review_screen, pool_screen;

static const struct screen help_screen = {
    {PANE_HELP}, {ACTION_BACK, ACTION_DOWN, ACTION_COUNT}, {{0, 0, {{1, {{1, {PANE_HELP}}}}}}}};

const struct screen *const screens[SCREEN_COUNT] = {
    [SCREEN_FLEET] = &fleet_screen,
    [SCREEN_OVERVIEW] = &overview_screen,
    [SCREEN_CONTAINER] = &container_screen,
    [SCREEN_PARTITION] = &partition_screen,
    [SCREEN_KEY] = &key_screen,
    [SCREEN_CLIENT] = &client_screen,
    [SCREEN_OPERATION] = &operation_screen,
    [SCREEN_QUERY] = &query_screen,
    [SCREEN_WHY] = &why_screen,
    [SCREEN_REMEDY] = &remedy_screen,
    [SCREEN_WALL] = &wall_screen,
    [SCREEN_REVIEW] = &review_screen,
    [SCREEN_POOL] = &pool_screen,
    [SCREEN_HELP] = &help_screen,
};

static enum pane_id stand_in(const struct scene *scene, enum pane_id pane)
{
    const struct screen *screen = screens[view_screen(scene->view)];
    return pane && screen->stand_in ? screen->stand_in(scene, pane) : pane;
}

/* -1 if it is not there. */
static int place_in(const struct pane_list *list, enum pane_id pane)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == pane)
            return (int)i;
    return -1;
}

static struct pane_list numbered_panes(const struct scene *scene)
{
    const enum pane_id *order = screens[view_screen(scene->view)]->order;
    struct pane_list list = {0};
    for (; list.count < SCREEN_PANES && order[list.count]; list.count++)
        list.items[list.count] = order[list.count];
    FOR_EACH (pane, list) {
        enum pane_id other = stand_in(scene, *pane);
        if (other && place_in(&list, other) < 0)
            *pane = other;
    }
    return list;
}

static bool is_moot(const struct scene *scene, enum pane_id pane)
{
    return panes[pane]->is_moot && scene->judgement && pane != screen_active_pane(scene->view) &&
           panes[pane]->is_moot(scene);
}

enum pane_id screen_active_pane(const struct view *view)
{
    enum screen_id screen = view_screen(view);
    return view->active[screen] ? view->active[screen] : screens[screen]->order[0];
}

bool screen_lists(enum screen_id screen, enum pane_id pane)
{
    for (int i = 0; i < SCREEN_PANES; i++)
        if (screens[screen]->order[i] == pane)
            return true;
    return false;
}

void screen_cycle_pane(const struct scene *scene, int direction)
{
    struct pane_list list = numbered_panes(scene);
    int count = (int)list.count, place = MAX(place_in(&list, screen_active_pane(scene->view)), 0);
    for (int tried = 0; tried < count; tried++) {
        place = (place + count + direction) % count;
        if (is_moot(scene, list.items[place]))
            continue;
        scene->view->active[view_screen(scene->view)] = list.items[place];
        return;
    }
}

char screen_digit_of(const struct scene *scene, enum pane_id pane)
{
    struct pane_list list = numbered_panes(scene);
    int place = list.count > 1 ? place_in(&list, pane) : -1;
    return digits[place < 0 ? SCREEN_PANES : place];
}

void screen_jump(const struct scene *scene, int digit)
{
    struct pane_list list = numbered_panes(scene);
    for (size_t i = 0; i < list.count; i++)
        if (digits[i] == digit)
            scene->view->active[view_screen(scene->view)] = list.items[i];
}

static struct layout fitting_layout(const struct scene *scene, struct rect body)
{
    const struct screen *screen = screens[view_screen(scene->view)];
    const struct layout *fitting = screen->layouts;
    if (screen->compose)
        return screen->compose(scene, body);
    while (body.width < fitting->width || body.height < fitting->height ||
           (fitting->needs_spare && stand_in(scene, PANE_SPARE) == PANE_SPARE))
        fitting++;
    return *fitting;
}

/* Gives the screen's companions to the charts that have a slot to themselves. */
static void add_companions(const struct scene *scene, struct band *band, const bool *placed)
{
    const enum pane_id *companion = screens[view_screen(scene->view)]->companions;
    for (struct slot *slot = band->slots; slot < band->slots + SLOTS; slot++) {
        enum pane_id last = PANE_NONE;
        int count = 0;
        for (int i = 0; i < STACKED; i++) {
            count += slot->panes[i] != PANE_NONE;
            last = slot->panes[i] ? slot->panes[i] : last;
        }
        while (*companion && (placed[*companion] || is_moot(scene, *companion)))
            companion++;
        if (count == 1 && panes[last]->draw && *companion)
            *slot = (struct slot){slot->weight, {last, *companion++}};
    }
}

static struct layout layout_for(const struct scene *scene, struct rect body)
{
    enum pane_id active = screen_active_pane(scene->view);
    if (scene->view->zoomed && active)
        return (struct layout){.bands = {{1, {{1, {active}}}}}};
    struct layout layout = fitting_layout(scene, body);
    bool placed[PANE_COUNT] = {false};
    FOR_EACH_PLACE (place, layout) {
        *place = stand_in(scene, *place);
        if (*place && (*place == PANE_SPARE || placed[*place] || is_moot(scene, *place)))
            *place = PANE_NONE;
        placed[*place] = true;
    }
    if (active && !placed[active])
        layout_make_room(&layout, active);
    else if (scene->judgement && body.height >= ROOM_FOR_COMPANIONS)
        add_companions(scene, layout_heaviest(&layout), placed);
    return layout;
}

struct arrangement screen_arrange(const struct scene *scene, struct rect body)
{
    struct layout layout = layout_for(scene, body);
    struct pane_list list = numbered_panes(scene);
    struct arrangement arrangement = {0};
    FOR_EACH (pane, list)
        if (!layout_has(layout, *pane) && !is_moot(scene, *pane))
            arrangement.hidden.items[arrangement.hidden.count++] = *pane;
    if (arrangement.hidden.count && body.height >= ROOM_FOR_TABS)
        arrangement.tabs = (struct rect){body.x, body.y + --body.height, body.width, 1};
    arrangement.shown = layout_place(scene, &layout, body);
    return arrangement;
}
