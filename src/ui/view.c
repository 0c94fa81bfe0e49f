#include "ui/view.h"

#include <string.h>

enum { REPLAY_SPEED = 60 };

/* Changes that wait on the clock are looked for this often. */
#define TRACKING_PERIOD ((time_t)10)
/* No snapshot of a fleet is this old unless the news has stopped. */
#define FROZEN_AFTER (5 * MINUTE)

void view_init(struct view *view, const struct ui_setup *setup)
{
    const struct focus *focus = setup->focus;
    *view = (struct view){.setup = setup,
                          .revision = 1,
                          .at = focus->at,
                          .window = focus->window,
                          .zone = setup->zone,
                          .paused = setup->recorded,
                          .waiting_copy = ACTION_COUNT,
                          .speed = REPLAY_SPEED};
    if (focus->container)
        view->panes[PANE_CONTAINERS].selected = xformat("%s/%s", focus->database, focus->container);
    if (setup->wall)
        view_push(view, SCREEN_WALL);
    else if (focus->container && !setup->backend->review)
        view_push(view, SCREEN_CONTAINER);
}

void view_free(struct view *view)
{
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        free(view->panes[pane].selected);
        free(view->panes[pane].rows.items);
        free(view->panes[pane].drawing);
        row_cache_clear(&view->panes[pane].cache);
        text_free(&view->panes[pane].filter);
    }
    focus_clear(&view->paid_for);
    free(view->region);
    free(view->partition);
    free(view->key);
    free(view->client);
    free(view->operation);
    free(view->query);
    telling_clear(&view->of_worst);
    telling_clear(&view->of_other);
    board_free(&view->board);
    text_free(&view->message);
    assessment_release(view->assessment);
}

static time_t present_of(const struct view *view)
{
    return view->setup->recorded ? view->at : clock_now(view->setup->clock);
}

void view_show(struct view *view, struct assessment *assessment)
{
    bool is_new = assessment != view->assessment;
    time_t now = present_of(view);
    view->revision += is_new;
    if (is_new)
        board_fill(&view->board, assessment, view->setup->focus);
    if (is_new || now - view->board.tracked_at >= TRACKING_PERIOD)
        board_track(&view->board, assessment, view->zone, now);
    assessment_release(view->assessment);
    view->assessment = assessment;
}

bool view_has_fleet(const struct view *view)
{
    return view->assessment && view->assessment->accounts.count > 1;
}

bool view_is_reviewing(const struct view *view)
{
    return view->setup->backend->review && !view_is_within(view, SCREEN_OVERVIEW);
}

bool view_shows_fleet(const struct view *view)
{
    return view_has_fleet(view) &&
           (!view->depth || view->stack[0] == SCREEN_HELP || view_is_within(view, SCREEN_WALL));
}

enum screen_id view_screen(const struct view *view)
{
    if (!view->depth && view_is_reviewing(view))
        return SCREEN_REVIEW;
    return view->depth            ? view->stack[view->depth - 1]
           : view_has_fleet(view) ? SCREEN_FLEET
                                  : SCREEN_OVERVIEW;
}

bool view_is_within(const struct view *view, enum screen_id screen)
{
    for (int i = 0; i < view->depth; i++)
        if (view->stack[i] == screen)
            return true;
    return false;
}

void view_push(struct view *view, enum screen_id screen)
{
    while (view_is_within(view, screen))
        view->depth--;
    view->stack[view->depth++] = screen;
    view->zoomed = false;
}

void view_add_identity(struct text *out, struct subject subject)
{
    if (subject.kind != SUBJECT_METADATA)
        text_printf(out, "%s/%s", subject.database, subject.container);
    else
        text_add(out, "metadata");
}

void view_select(struct view *view, struct subject subject)
{
    struct text identity = {0};
    view_add_identity(&identity, subject);
    string_set(&view->panes[PANE_CONTAINERS].selected, identity.bytes);
    text_free(&identity);
}

static const struct judgement *judgement_identified(const struct diagnosis *diagnosis,
                                                    const char *identity)
{
    const char *slash = strchr(identity, '/');
    if (!slash)
        return &diagnosis->metadata;
    char *database = xstrndup(identity, (size_t)(slash - identity));
    const struct judgement *judgement = diagnosis_container(diagnosis, database, slash + 1);
    free(database);
    return judgement;
}

static void choose_for_wall(const struct view *view, struct scene *scene)
{
    const struct focus *asked = view->setup->focus;
    const struct diagnosis *match =
        asked->container
            ? assessment_worst_with(view->assessment, asked->database, asked->container)
            : NULL;
    if (view->board.tiles.count) {
        scene->diagnosis = view->board.tiles.items->incident.diagnosis;
        scene->judgement = view->board.tiles.items->incident.judgement;
        return;
    }
    scene->diagnosis = match ? match : view->assessment->accounts.items[0];
    scene->judgement =
        asked->container ? diagnosis_container(scene->diagnosis, asked->database, asked->container)
                         : diagnosis_worst(scene->diagnosis);
}

static void choose_by_selection(const struct view *view, struct scene *scene)
{
    const char *account = view->panes[PANE_ACCOUNTS].selected,
               *container = view->panes[PANE_CONTAINERS].selected;
    scene->diagnosis = assessment_account(view->assessment, account);
    const struct focus *asked = view->setup->focus;
    if (!scene->diagnosis && asked->container && view_screen(view) != SCREEN_FLEET)
        scene->diagnosis =
            assessment_worst_with(view->assessment, asked->database, asked->container);
    if (!scene->diagnosis)
        scene->diagnosis = view->assessment->accounts.items[0];
    bool listing = view_screen(view) == SCREEN_FLEET || view_screen(view) == SCREEN_OVERVIEW;
    if (container && view_screen(view) != SCREEN_FLEET)
        scene->judgement = judgement_identified(scene->diagnosis, container);
    /* Inside a container that has gone, another must not appear under its name. */
    if (!scene->judgement && (listing || !container))
        scene->judgement = diagnosis_worst(scene->diagnosis);
}

struct scene view_scene(struct view *view)
{
    struct scene scene = {.view = view, .zone = view->zone, .now = present_of(view)};
    if (!view->assessment || !view->assessment->accounts.count || view_is_reviewing(view))
        return scene;
    if (view_is_within(view, SCREEN_WALL))
        choose_for_wall(view, &scene);
    else
        choose_by_selection(view, &scene);
    if (!diagnosis_requests(scene.diagnosis))
        scene.judgement = NULL;
    /* Judged here as well, so that it shows even if the fetch threads have stopped. */
    scene.stale =
        scene.diagnosis->when.stale ||
        (!view->assessment->snapshot->at &&
         vantage_finds_stale(account_feed(scene.diagnosis->account, TOPIC_REQUESTS, NULL, NULL),
                             scene.now));
    /* One stale account says so in its own row or tile, and does not speak for the others. */
    if (view_shows_fleet(view))
        scene.stale = scene.stale && scene.now - view->assessment->snapshot->now > FROZEN_AFTER &&
                      !view->assessment->snapshot->at && scene.judgement;
    return scene;
}

struct focus view_focus(struct view *view)
{
    struct scene scene = view_scene(view);
    bool fleet = view_shows_fleet(view), wall = view_is_within(view, SCREEN_WALL);
    struct focus focus = {.appetite = fleet ? APPETITE_VERDICTS : APPETITE_SELECTED,
                          .check_after_ms = view->copy_asked_ms,
                          .at = view->at,
                          .window = view->window};
    if (wall && (fleet || view->board.tiles.count > 1)) {
        focus.appetite = APPETITE_INCIDENTS;
        focus.database = view->setup->focus->database;
        focus.container = view->setup->focus->container;
        return focus;
    }
    if (fleet || !scene.diagnosis)
        return focus;
    focus.account = scene.diagnosis->account->id;
    /* Left to follow the worst, the fetcher need not wait to be told which that is. */
    if (scene.judgement && scene.judgement->subject.kind != SUBJECT_METADATA &&
        (scene.judgement != scene.diagnosis->containers.items ||
         view->panes[PANE_CONTAINERS].selected)) {
        focus.database = scene.judgement->subject.database;
        focus.container = scene.judgement->subject.container;
    }
    focus.opened = view_is_within(view, SCREEN_CONTAINER) || view_is_within(view, SCREEN_WHY) ||
                   view_is_within(view, SCREEN_CLIENT) || view->by_client;
    focus.history = view_is_within(view, SCREEN_WHY);
    focus.partition = view_is_within(view, SCREEN_PARTITION) ? view->partition : NULL;
    focus.key = view_is_within(view, SCREEN_KEY) ? view->key : NULL;
    focus.client = view_is_within(view, SCREEN_CLIENT) ? view->client : NULL;
    /* A key press pays for the queries of what is in view then, and of nothing seen later. */
    const struct focus *paid = &view->paid_for;
    bool same = paid->container && same_text(focus.account, paid->account) &&
                same_text(focus.database, paid->database) &&
                same_text(focus.container, paid->container) &&
                same_text(focus.partition, paid->partition) && same_text(focus.key, paid->key) &&
                same_text(focus.client, paid->client) && focus.at == paid->at &&
                focus.window == paid->window;
    focus.billed = same ? view->billed_presses : 0;
    return focus;
}

bool scene_is_of_errors(const struct scene *scene)
{
    const struct finding *worst = scene->judgement ? scene->judgement->findings.items : NULL;
    return worst && worst->rule->harm == HARM_ERRORS && worst->severity >= SEVERITY_WARNING;
}

enum role scene_heat_role(const struct scene *scene, double heat)
{
    const struct thresholds *limits = scene->judgement->whole->thresholds;
    return heat >= limits->full             ? ROLE_HEAT_FULL
           : heat >= limits->clear_room     ? ROLE_HEAT_WARM
           : heat >= limits->clear_room / 2 ? ROLE_HEAT_MILD
                                            : ROLE_HEAT_COOL;
}

enum role scene_heat_shade(const struct scene *scene, double heat)
{
    enum { COOL_SHADES = 3, MILD_SHADES = 3, WARM_SHADES = 2 };
    const struct thresholds *limits = scene->judgement->whole->thresholds;
    double mild = limits->clear_room / 2, warm = limits->clear_room,
           shade = heat >= limits->full ? HEAT_SHADES - 1
                   : heat >= warm       ? COOL_SHADES + MILD_SHADES +
                                        WARM_SHADES * (heat - warm) / (limits->full - warm)
                   : heat >= mild      ? COOL_SHADES + MILD_SHADES * (heat - mild) / mild
                   : is_positive(heat) ? COOL_SHADES * heat / mild
                                       : 0;
    return (enum role)(ROLE_HEAT_SHADE + (int)shade);
}

const struct telling *scene_telling(const struct scene *scene, const struct judgement *judgement)
{
    struct view *view = scene->view;
    struct telling *telling =
        judgement == diagnosis_worst(scene->diagnosis) ? &view->of_worst : &view->of_other;
    /* The remedies' rows point into it. */
    if (telling_update(telling, judgement, view->revision, scene->zone, scene->now))
        view->panes[PANE_ADVICE].cache.revision = 0;
    return telling;
}

struct phrase scene_age(const struct scene *scene, const struct reading *reading)
{
    return format_duration(round_down(scene->now - reading->question.asked, 10));
}

/* Judged on the screen's own clock as well, so that it shows even if the fetch threads have
 * stopped. */
struct headline scene_headline(const struct scene *scene)
{
    const struct view *view = scene->view;
    enum screen_id screen = view_screen(view);
    if (!view->assessment)
        return (struct headline){.severity = SEVERITY_UNKNOWN, .title = "LOADING"};
    if (scene->stale)
        return headline_of_stale(scene->diagnosis, scene->zone);
    if (screen == SCREEN_WALL && view_has_fleet(view) && view->board.tiles.count > 1)
        return board_headline(&view->board);
    if (!scene->diagnosis || view_shows_fleet(view))
        return headline_of_fleet(view->assessment, scene->zone);
    bool of_account = screen == SCREEN_OVERVIEW || screen == SCREEN_HELP || !scene->judgement ||
                      scene->judgement == diagnosis_worst(scene->diagnosis);
    return of_account ? headline_of_account(scene->diagnosis, scene->zone)
                      : headline_of_subject(scene->diagnosis, scene->judgement, scene->zone);
}

const struct facts *scene_region(const struct scene *scene)
{
    FOR_EACH (facts, scene->judgement->facts)
        if (scene->view->region && same_region(facts->subject.region, scene->view->region))
            return facts;
    return scene->judgement->worst;
}
