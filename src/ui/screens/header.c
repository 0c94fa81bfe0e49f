/* Where the user is, what is out of the ordinary about the view, and how fresh its data is. */
#include "ui/screens/frame.h"

#include "model/logs.h"
#include "tell/headline.h"
#include "tell/names.h"
#include "ui/widgets/pane.h"

#include <string.h>

enum { PIECES = 12, GAP = 2 };

/* When the line is short, pieces go in this order. */
enum importance {
    OF_LOCATION,
    OF_API,
    OF_CREDENTIAL,
    OF_EXTENT,
    OF_LOGS,
    OF_METRICS,
    OF_FLAW,
    OF_BRAND,
    OF_LATENESS,
    ESSENTIAL
};

struct piece {
    struct text text;
    enum role role;
    enum importance importance;
    bool right;
};

struct header {
    struct piece items[PIECES];
    size_t count;
};

static struct text *add_piece(struct header *header, bool right, enum importance importance,
                              enum role role)
{
    header->items[header->count] =
        (struct piece){.role = role, .importance = importance, .right = right};
    return &header->items[header->count++].text;
}

/* NULL for a screen that its account and container name already. */
static char *step_of(const struct view *view, enum screen_id screen)
{
    switch (screen) {
    case SCREEN_PARTITION: return xformat("range %s", view->partition);
    case SCREEN_KEY: return xformat("\"%s\"", view->key);
    case SCREEN_CLIENT: return xstrndup(view->client, strcspn(view->client, " "));
    case SCREEN_OPERATION: return xstrdup(view->operation);
    case SCREEN_QUERY: return xstrdup("query");
    case SCREEN_WHY: return xstrdup("why");
    case SCREEN_REMEDY: return xstrdup("how");
    case SCREEN_HELP: return xstrdup("help");
    default: return NULL;
    }
}

static void add_breadcrumb(const struct scene *scene, struct text *out)
{
    const struct view *view = scene->view;
    const char *separator = view->setup->charset == CHARSET_ASCII ? " > " : " › ";
    bool in_container = false;
    if (view_has_fleet(view))
        text_add(out, "fleet");
    if (scene->diagnosis && !view_shows_fleet(view))
        text_join(out, separator, scene->diagnosis->account->name);
    for (int i = 0; i < view->depth; i++) {
        enum screen_id screen = view->stack[i];
        /* The wall is of everything, wherever it was opened from. */
        if (screen != SCREEN_HELP && view_is_within(view, SCREEN_WALL))
            continue;
        if (screen != SCREEN_OVERVIEW && screen != SCREEN_HELP && !in_container &&
            scene->judgement) {
            text_join(out, separator, "");
            names_add_subject(out, scene->judgement->subject);
            in_container = true;
        }
        char *step = step_of(view, screen);
        if (step)
            text_join(out, separator, step);
        free(step);
    }
}

static void add_badges(const struct scene *scene, struct header *header)
{
    const struct view *view = scene->view;
    if (view->setup->simulated)
        text_add(add_piece(header, false, ESSENTIAL, ROLE_BADGE), " SIMULATED ");
    if (view->setup->recorded) {
        text_printf(add_piece(header, false, ESSENTIAL, ROLE_BADGE), " REPLAY %s %s%.0d%s ",
                    format_date(view->at, scene->zone).text, view->paused ? "paused" : "",
                    view->paused ? 0 : view->speed, view->paused ? "" : "x");
        if (view->setup->backend->flaw(view->setup->backend->context))
            text_add(add_piece(header, false, OF_FLAW, ROLE_WARNING), "incomplete file");
    } else if (view->at) {
        text_printf(add_piece(header, false, ESSENTIAL, ROLE_BADGE), " AT %s ",
                    format_date(view->at, scene->zone).text);
    }
    if (view->paused && !view->setup->recorded)
        text_add(add_piece(header, false, ESSENTIAL, ROLE_BADGE), " PAUSED ");
}

static void add_ages(const struct scene *scene, struct header *header)
{
    const struct account *account = scene->diagnosis->account;
    const struct feed *requests = account_feed(account, TOPIC_REQUESTS, NULL, NULL),
                      *tables = account_feed(account, TOPIC_LOG_TABLES, NULL, NULL);
    if (requests && requests->good) {
        const struct vantage *when = &scene->diagnosis->when;
        bool old = requests->failed || scene->stale, late = old || when->arrival != ARRIVAL_ON_TIME;
        struct text *text = add_piece(header, true, late ? OF_LATENESS : OF_METRICS,
                                      late ? ROLE_WARNING : ROLE_MUTED);
        text_printf(text, "metrics %s", format_clock(when->recent.end, scene->zone).text);
        if (old)
            text_printf(text, ", %s old", scene_age(scene, requests->good).text);
        else if (late)
            text_printf(text, ", %s late", format_duration(when->lateness).text);
    }
    enum log_state state = log_state_of(account);
    time_t end = log_end(tables ? tables->good : NULL);
    if (state == LOGS_UNKNOWN || view_shows_fleet(scene->view))
        return;
    bool failing = tables && tables->failed,
         stopped = logs_have_stopped(account, scene->diagnosis->when.moment);
    text_printf(add_piece(header, true, stopped ? OF_LATENESS : OF_LOGS,
                          failing || stopped ? ROLE_WARNING : ROLE_MUTED),
                "logs %s%s",
                end && state != LOGS_OFF ? format_clock(end, scene->zone).text
                                         : log_state_names[state],
                failing && end ? ", failing"
                : stopped      ? ", stopped"
                               : "");
}

static void add_account(const struct scene *scene, struct header *header)
{
    const struct assessment *assessment = scene->view->assessment;
    const struct account_details *details =
        scene->diagnosis ? account_details(scene->diagnosis->account) : NULL;
    if (view_shows_fleet(scene->view)) {
        text_printf(add_piece(header, false, OF_EXTENT, ROLE_MUTED), "%zu accounts",
                    assessment->accounts.count);
    } else if (details) {
        text_printf(add_piece(header, false, OF_API, ROLE_MUTED), "%s%s", api_names[details->api],
                    details->serverless ? " serverless" : "");
        text_add(add_piece(header, false, OF_LOCATION, ROLE_MUTED), details->location);
    }
    if (assessment && assessment->snapshot->credential)
        text_add(add_piece(header, false, OF_CREDENTIAL, ROLE_MUTED),
                 assessment->snapshot->credential);
}

static int width_of(const struct canvas *canvas, const struct piece *piece)
{
    return piece->text.length ? safe_width(piece->text.bytes, canvas_charset(canvas)) + GAP : 0;
}

static void drop_until_it_fits(struct header *header, const struct canvas *canvas)
{
    for (enum importance importance = 0; importance < ESSENTIAL; importance++) {
        int total = -1;
        FOR_EACH (piece, *header)
            total += width_of(canvas, piece);
        FOR_EACH (piece, *header)
            if (total > canvas->width && piece->importance == importance)
                text_clear(&piece->text);
    }
}

void header_draw(const struct scene *scene, struct canvas *canvas)
{
    struct header header = {0};
    const struct assessment *assessment = scene->view->assessment;
    text_add(add_piece(&header, false, OF_BRAND, ROLE_BRAND), " top429 ");
    add_badges(scene, &header);
    add_breadcrumb(scene, add_piece(&header, false, ESSENTIAL, ROLE_TITLE));
    add_account(scene, &header);
    text_add(add_piece(&header, true, OF_EXTENT, ROLE_TEXT),
             format_duration(assessment && scene->view->setup->recorded
                                 ? assessment->snapshot->window
                                 : scene->view->window)
                 .text);
    if (scene->diagnosis)
        add_ages(scene, &header);
    drop_until_it_fits(&header, canvas);

    int left = 0, right = canvas->width + GAP - 1;
    FOR_EACH (piece, header)
        right -= piece->right ? width_of(canvas, piece) : 0;
    FOR_EACH (piece, header) {
        int *x = piece->right ? &right : &left;
        canvas_text(canvas, *x, 0, canvas->width - *x, text_string(&piece->text), piece->role);
        *x += width_of(canvas, piece) -
              (piece->role == ROLE_BRAND || piece->role == ROLE_BADGE) * (piece->text.length > 0);
        text_free(&piece->text);
    }
}
