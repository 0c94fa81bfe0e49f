/* Where the user is and what they have chosen. No drawing, and no terminal. */
#ifndef TOP429_UI_VIEW_H
#define TOP429_UI_VIEW_H

#include "measure/logs.h"
#include "measure/lookup.h"
#include "tell/headline.h"
#include "tell/log_gaps.h"
#include "tell/names.h"
#include "ui/board.h"
#include "ui/keys.h"
#include "ui/row_cache.h"
#include "ui/setup.h"
#include "ui/telling.h"
#include "ui/terminal/canvas.h"

enum screen_id {
    SCREEN_FLEET,
    SCREEN_OVERVIEW,
    SCREEN_CONTAINER,
    SCREEN_PARTITION,
    SCREEN_KEY,
    SCREEN_CLIENT,
    SCREEN_OPERATION,
    SCREEN_QUERY,
    SCREEN_WHY,
    SCREEN_REMEDY,
    SCREEN_WALL,
    SCREEN_REVIEW,
    SCREEN_POOL,
    SCREEN_HELP,
    SCREEN_COUNT
};

enum pane_id {
    PANE_NONE,
    PANE_SPARE, /* a place in a layout that stays empty unless the verdict calls for another pane */
    PANE_ACCOUNTS,
    PANE_CONTAINERS,
    PANE_PARTITIONS,
    PANE_HEAT_MAP,
    PANE_OPERATIONS,
    PANE_KEYS,
    PANE_PARTITION_KEYS,
    PANE_THROTTLED,
    PANE_SPENDERS,
    PANE_CLIENTS,
    PANE_RATIO,
    PANE_RU,
    PANE_REQUESTS,
    PANE_PARTITION_HEAT,
    PANE_ERRORS,
    PANE_REGIONS,
    PANE_SECONDS,
    PANE_PARTITION,
    PANE_KEY,
    PANE_KEY_SHAPES,
    PANE_METADATA_CLIENTS,
    PANE_CLIENT,
    PANE_CLIENT_SHAPES,
    PANE_OPERATION_SHAPES,
    PANE_REMEDY,
    PANE_WHAT_IF,
    PANE_EVIDENCE,
    PANE_ADVICE,
    PANE_QUERY,
    PANE_EPISODES,
    PANE_RISKS,
    PANE_MONEY,
    PANE_BESIDE_LIST, /* a place for whichever pane goes best with the review's list */
    PANE_CALENDAR,
    PANE_FINDINGS,
    PANE_POOL,
    PANE_PEAKS,
    PANE_HELP,
    PANE_TOTALS,
    PANE_TILES,
    PANE_ACCOUNT_GRID,
    PANE_CONTAINER_GRID,
    PANE_CHANGES,
    PANE_COUNT
};

struct pane_state {
    char *selected; /* a row's identity; NULL follows the first row */
    int cursor, top;
    int sort_column; /* from 1; 0 for the pane's own order */
    bool reversed;
    struct text filter;

    struct rect area;      /* where it was last drawn; empty if it was not */
    struct rect tab;       /* where it was named instead */
    struct rect legend;    /* the part of its frame that its drawing may write on */
    struct rect rows_area; /* inside its frame and below its heading */
    int length, page, row_height;
    int drawn_cursor;
    bool active;
    void *drawing;  /* what its drawing keeps from frame to frame, in one block */
    int text_width; /* that its prose was wrapped to */

    struct row_cache cache;
    row_list rows;                     /* filtered and sorted */
    int measured_for;                  /* the pane's width when these were found */
    int natural_widths[TABLE_COLUMNS]; /* of its columns of words */
};

struct view {
    const struct ui_setup *setup;
    struct assessment *assessment; /* NULL for the first frame */
    unsigned revision;

    enum screen_id stack[SCREEN_COUNT]; /* above the home screen */
    int depth;
    enum pane_id active[SCREEN_COUNT];
    bool zoomed, filtering;
    int width; /* of the frame being drawn */
    struct pane_state panes[PANE_COUNT];
    char *region;                                       /* NULL for the worst */
    char *partition, *key, *client, *operation, *query; /* that have been opened */
    double what_if; /* the RU/s being tried; 0 for the advised one */
    bool by_client; /* RU is stacked by client, where it would be by operation */
    struct telling of_worst, of_other;
    struct board board;
    struct {
        struct review_news latest;
        int64_t checked_ms; /* when a pool's setting was last asked for again */
        bool copying;       /* its command, once that has come */
    } review;

    time_t at, window;
    enum zone zone;
    bool paused;
    int speed;           /* of a replay */
    int64_t unplayed_ms; /* the part of a second that it has not yet moved by */
    unsigned wall_turn;
    unsigned billed_presses;
    struct focus paid_for;    /* what was in view at the last of them */
    int64_t copy_asked_ms;    /* when a command was last asked for */
    enum action waiting_copy; /* until the settings have been read since; or ACTION_COUNT */
    struct text message;      /* in place of the key bar, until the next key */
};

/* What one frame is about. */
struct scene {
    struct view *view;
    const struct diagnosis *diagnosis; /* either may be NULL */
    const struct judgement *judgement;
    enum zone zone;
    time_t now;
    bool stale;
};

void view_init(struct view *view, const struct ui_setup *setup);
void view_free(struct view *view);
/* Takes over the assessment. */
void view_show(struct view *view, struct assessment *assessment);

enum screen_id view_screen(const struct view *view);
/* Goes back to the screen instead, if it is already open. */
void view_push(struct view *view, enum screen_id screen);
bool view_is_within(const struct view *view, enum screen_id screen);
bool view_has_fleet(const struct view *view);
/* A review is on the screen, and not the dashboard that it opens. */
bool view_is_reviewing(const struct view *view);
/* The screen is about all of its accounts at once. */
bool view_shows_fleet(const struct view *view);
struct scene view_scene(struct view *view);
/* What to ask the backend for. It borrows from the view and its assessment. */
struct focus view_focus(struct view *view);

/* The top line. */
struct headline scene_headline(const struct scene *scene);
/* The facts of the region that has been chosen, or else of the worst. */
const struct facts *scene_region(const struct scene *scene);
/* The container's trouble is errors, and not refusals. */
bool scene_is_of_errors(const struct scene *scene);
enum role scene_heat_role(const struct scene *scene, double heat);
/* One of the finer shades between those roles. */
enum role scene_heat_shade(const struct scene *scene, double heat);
/* Of one of the account's containers. It is good until another is asked for. */
NEVER_NULL const struct telling *scene_telling(const struct scene *scene,
                                               const struct judgement *judgement);
/* How long ago a reading was asked for, to the ten seconds at which the screen is redrawn. */
struct phrase scene_age(const struct scene *scene, const struct reading *reading);

/* The identity of a container's row. */
void view_add_identity(struct text *out, struct subject subject);
/* Selects that row. */
void view_select(struct view *view, struct subject subject);

#endif
