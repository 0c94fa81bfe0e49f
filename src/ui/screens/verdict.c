#include "ui/screens/verdict.h"

#include "ui/screens/screens.h"

#include <string.h>

/* Shorter terminals keep their lines for the panes, and narrower ones have no cards. */
enum { ROOM_FOR_SECOND_LINES = 12, LEAST_BODY = 7, CARDS_WIDTH = 150, CARDS_HEIGHT = 40 };
enum { LABEL_WIDTH = 7, CARDS = 3, MOST_LINES = 8 };

#define CLAUSE_BREAK "; "

/* The bytes of the whole clauses that fit; of the first, if none does. */
static size_t clauses_within(const char *text, int width, enum charset charset)
{
    size_t fitting = safe_line_length(text, width, charset);
    const char *end = strstr(text, CLAUSE_BREAK);
    if (!text[fitting] || !end)
        return strlen(text);
    for (const char *next;
         (next = strstr(end + 1, CLAUSE_BREAK)) && (size_t)(next - text) <= fitting;)
        end = next;
    return (size_t)(end - text);
}

/* The bytes of its first line. It breaks between clauses, or else before the detail. */
static size_t first_line_of(const char *text, size_t before_detail, int width, enum charset charset)
{
    size_t fitting = safe_line_length(text, width, charset),
           clauses = clauses_within(text, width, charset);
    if (clauses <= fitting)
        return clauses;
    return before_detail <= fitting && safe_width(text + before_detail, charset) <= width + 2
               ? before_detail
               : fitting;
}

static bool has_tiles(const struct view *view)
{
    return view_screen(view) == SCREEN_WALL && view->board.tiles.count;
}

/* Where the lines below say the rest, later clauses get no second line. */
static int draw_banner(const struct scene *scene, bool rest_is_told, struct canvas *canvas, int y)
{
    struct headline headline = scene_headline(scene);
    /* The tiles have bars of their own, which a bar here would run into. */
    enum role role = (has_tiles(scene->view) ? severity_role : banner_role)(headline.severity);
    struct text text = {0};
    text_add(&text, headline.title);
    if (headline.subject.length)
        text_join(&text, "  ", headline.subject.bytes);
    size_t before_detail = text.length;
    text_join(&text, "  ", text_string(&headline.detail));
    int width = canvas->width - 1;
    size_t first = first_line_of(text.bytes, before_detail, width, canvas_charset(canvas));
    const char *rest = text.bytes + first;
    bool left_out = rest_is_told && has_prefix(rest, CLAUSE_BREAK);
    rest += strspn(rest, CLAUSE_BREAK);
    int lines = 1 + (*rest && !left_out && canvas->height >= ROOM_FOR_SECOND_LINES),
        padding = view_screen(scene->view) == SCREEN_WALL && !has_tiles(scene->view) &&
                  canvas->height >= 3 * ROOM_FOR_SECOND_LINES;
    char *top = xstrndup(text.bytes, lines > 1 || left_out ? first : text.length);
    canvas_fill(canvas, (struct rect){0, y, canvas->width, lines + 2 * padding}, L' ', role);
    canvas_text(canvas, 1, y + padding, width, top, role);
    if (lines > 1)
        canvas_text(canvas, 1, y + padding + 1, width, rest, role);
    free(top);
    text_free(&text);
    headline_free(&headline);
    return lines + 2 * padding;
}

struct lines {
    struct line {
        const char *label;
        enum role role; /* of the label */
        struct text text;
        const char *hint; /* a key, a space and what it does; or NULL */
    } items[MOST_LINES];
    size_t count;
};

static void add_line(struct lines *lines, const char *label, enum role role, const char *text)
{
    if (is_empty(text) || lines->count == MOST_LINES)
        return;
    lines->items[lines->count] = (struct line){label, role};
    text_add(&lines->items[lines->count++].text, text);
}

static void add_other_findings(struct lines *lines, const struct judgement *judgement,
                               enum zone zone)
{
    FOR_EACH (finding, judgement->findings) {
        if (!headline_is_beside_verdict(judgement, finding) || finding == judgement_lead(judgement))
            continue;
        struct text text = {0};
        headline_add_finding(&text, judgement, finding, zone);
        add_line(lines, "Also", severity_role(finding->severity), text.bytes);
        text_free(&text);
    }
}

static void add_lateness(struct lines *lines, const struct scene *scene)
{
    const struct vantage *when = &scene->diagnosis->when;

    struct text text = {0};
    if (when->arrival != ARRIVAL_ON_TIME)
        text_printf(&text, "metrics are %s late%s, so this is as of %s",
                    format_duration(when->lateness).text,
                    when->arrival == ARRIVAL_UNSURE ? " or the account is silent" : "",
                    format_clock(when->recent.end, scene->zone).text);
    add_line(lines, "Late", ROLE_WARNING, text.bytes);
    text_free(&text);
}

/* The first `*answers` are the three answers. */
static struct lines lines_of(const struct scene *scene, const struct judgement *judgement,
                             size_t *answers)
{
    struct lines lines = {0};
    const struct telling *telling = scene_telling(scene, judgement);
    const struct glance *glance = &telling->glance;
    bool troubled = judgement->severity >= SEVERITY_NOTE && !judgement->verdict->rule->in_doubt;
    if (troubled || judgement->severity >= SEVERITY_WARNING) {
        add_line(&lines, "Hurt", severity_role(judgement->severity), glance->hurt.bytes);
        add_line(&lines, "Cause", ROLE_WARNING, glance->cause.bytes);
    }
    if (lines.count || (glance->progress.length && telling->story.advice.count))
        add_line(&lines, "Fix", ROLE_KEY, glance->fix.bytes);
    if (lines.count && view_screen(scene->view) != SCREEN_WHY)
        lines.items[lines.count - 1].hint = "w more";
    *answers = lines.count;
    add_line(&lines, "Change", ROLE_KEY, glance->progress.bytes);
    add_lateness(&lines, scene);
    add_line(&lines, "Logs", ROLE_WARNING, glance->logs.bytes);
    add_other_findings(&lines, judgement, scene->zone);
    return lines;
}

static void draw_hint(struct canvas *canvas, int right, int y, const char *hint)
{
    int x = right - (int)strlen(hint);
    canvas_fill(canvas, (struct rect){x - 1, y, right - x + 2, 1}, L' ', ROLE_TEXT);
    canvas_text(canvas, x, y, right - x, hint, ROLE_MUTED);
    canvas_put(canvas, x, y, (wchar_t)*hint, ROLE_KEY);
}

/* What takes a second line breaks between its clauses, and leaves no stray word. */
static int draw_by_clauses(struct canvas *canvas, struct rect area, const char *text)
{
    size_t first = first_line_of(text, strlen(text), area.width, canvas_charset(canvas));
    const char *rest = text + first + strspn(text + first, CLAUSE_BREAK);
    if (!*rest || area.height < 2)
        return canvas_paragraph(canvas, area, text, ROLE_TEXT);
    char *top = xstrndup(text, first);
    canvas_text(canvas, area.x, area.y, area.width, top, ROLE_TEXT);
    canvas_text(canvas, area.x, area.y + 1, area.width, rest, ROLE_TEXT);
    free(top);
    return 2;
}

/* Returns the lines used, which are `most` at most. */
static int draw_line(const struct line *line, struct canvas *canvas, int y, int most)
{
    struct rect area = {1 + LABEL_WIDTH, y, canvas->width - 1 - LABEL_WIDTH, most};
    canvas_text(canvas, 1, y, LABEL_WIDTH, line->label, line->role);
    int used = draw_by_clauses(canvas, area, line->text.bytes);
    if (line->hint &&
        safe_width(line->text.bytes, canvas_charset(canvas)) + (int)strlen(line->hint) + 4 <=
            area.width)
        draw_hint(canvas, canvas->width - 1, y, line->hint);
    return MAX(used, 1);
}

/* Each gets its share of the width by the length of its words. */
static int draw_cards(const struct line *lines, struct canvas *canvas, int y)
{
    enum { EDGES = 4, LEAST_WORDS = 30 };
    enum charset charset = canvas_charset(canvas);
    int lefts[CARDS + 1] = {0}, height = 0;
    for (int i = 0; i < CARDS; i++)
        lefts[i + 1] =
            lefts[i] + EDGES +
            CLAMP(safe_width(lines[i].text.bytes, charset), LEAST_WORDS, canvas->width / 2);
    for (int i = 1; i <= CARDS; i++) {
        lefts[i] = lefts[i] * canvas->width / lefts[CARDS];
        height = MAX(height, 2 + canvas_count_lines(lines[i - 1].text.bytes,
                                                    lefts[i] - lefts[i - 1] - EDGES, charset));
    }
    height = MIN(height, MOST_LINES);
    for (int i = 0; i < CARDS; i++) {
        int x = lefts[i], width = lefts[i + 1] - x;
        char *title = xformat(" %s ", lines[i].label);
        canvas_box(canvas, (struct rect){x, y, width, height}, ROLE_BORDER);
        canvas_text(canvas, x + 1, y, width - 2, title, lines[i].role);
        canvas_paragraph(canvas, (struct rect){x + 2, y + 1, width - EDGES, height - 2},
                         lines[i].text.bytes, ROLE_TITLE);
        if (lines[i].hint)
            draw_hint(canvas, x + width - 3, y, lines[i].hint);
        free(title);
    }
    return height;
}

/* A failure that the banner does not already tell of. Returns the lines used. */
static int draw_failure(const struct scene *scene, struct canvas *canvas, int y)
{
    const struct assessment *assessment = scene->view->assessment;
    const struct reading *failed =
        scene->judgement && !scene->stale ? diagnosis_failure(scene->diagnosis) : NULL;
    const struct failure *problem = scene->diagnosis && assessment->snapshot->problem.kind
                                        ? &assessment->snapshot->problem
                                        : NULL;
    if ((!failed && !problem) || canvas->height < ROOM_FOR_SECOND_LINES)
        return 0;
    char *line = failed ? xformat(" Retrying %s: %s", topics[failed->question.topic].name,
                                  failed->failure.message)
                        : xformat(" %s", problem->message);
    canvas_text(canvas, 0, y, canvas->width, line, ROLE_WARNING);
    free(line);
    return 1;
}

/* What the banner is about, if the screen has room to say more of it. */
static const struct judgement *subject_of(const struct scene *scene, const struct canvas *canvas)
{
    enum screen_id screen = view_screen(scene->view);
    int least = screens[screen]->glance_from;
    if (!least || canvas->height < least || !scene->judgement || scene->stale ||
        scene->view->zoomed)
        return NULL;
    return screen == SCREEN_OVERVIEW ? diagnosis_worst(scene->diagnosis) : scene->judgement;
}

int verdict_draw(const struct scene *scene, struct canvas *canvas, int y)
{
    const struct judgement *judgement = subject_of(scene, canvas);
    size_t answers = 0;
    struct lines lines = judgement ? lines_of(scene, judgement, &answers) : (struct lines){0};
    int top = y, end = MIN(canvas->height - LEAST_BODY, y + 1 + canvas->height / 4);
    y += draw_banner(scene, answers == CARDS || has_tiles(scene->view), canvas, y);
    y += draw_failure(scene, canvas, y);
    end = MAX(end, MIN(y + (int)lines.count, canvas->height - LEAST_BODY));
    size_t next = 0;
    if (answers == CARDS && canvas->width >= CARDS_WIDTH && canvas->height >= CARDS_HEIGHT) {
        y += draw_cards(lines.items, canvas, y);
        next = CARDS;
    }
    for (; next < lines.count && y < end; next++)
        y += draw_line(&lines.items[next], canvas, y,
                       CLAMP(end - y - (int)(lines.count - next - 1), 1, 2));
    FOR_EACH (line, lines)
        text_free(&line->text);
    return y - top;
}
