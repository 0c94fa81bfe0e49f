#include "ui/widgets/tile.h"

#include "ui/widgets/digits.h"
#include "ui/widgets/trend.h"

enum {
    HEIGHT_FOR_DIGITS = 8,
    WIDTH_FOR_LABELS = 64,
    LABEL_WIDTH = 7,
    MARK_WIDTH = 2,
    SPARK_WIDTH = 6,
    WIDTH_FOR_SHORT_ANSWERS = 56, /* at which they seldom wrap */
    MOST_LINES = 6,               /* of answers */
    /* The lines of the smallest digits; of those with a caption below; and of the next size. */
    LOW_GAUGE = 3,
    LEAST_GAUGE = 4,
    DOUBLE_GAUGE = 6,
    GAP = 2,
};

/* In the order in which they are given lines. */
enum answer { FIX, CAUSE, HURT, ANSWER_COUNT };

struct face {
    const struct scene *scene;
    const struct incident *incident;
    struct canvas *canvas;
    struct headline headline;
    enum role colour;
    struct text name;                /* the account in a fleet, and otherwise the container */
    struct text caption;             /* what the figure counts, and where */
    struct text terse[ANSWER_COUNT]; /* for where an answer would be cut; may be empty */
    const char *answers[ANSWER_COUNT];
    int lines[ANSWER_COUNT];
    int indent;
};

static int width_of(const struct face *face, const char *text)
{
    return safe_width(text, canvas_charset(face->canvas));
}

static int lines_for(const struct face *face, enum answer answer, int width)
{
    return canvas_count_lines(face->answers[answer], width - face->indent,
                              canvas_charset(face->canvas));
}

/* Each answer gets a line before any gets a second, and who is hurt waits until the other two are
 * whole. Returns the lines given out. */
static int share_lines(struct face *face, int width, int total)
{
    int given = 0;
    face->indent = width >= WIDTH_FOR_LABELS ? LABEL_WIDTH : MARK_WIDTH;
    for (enum answer answer = FIX; answer < HURT; answer++)
        if (face->terse[answer].length &&
            lines_for(face, CAUSE, width) + lines_for(face, FIX, width) > total &&
            lines_for(face, answer, width) > (total + (answer == FIX)) / 2)
            face->answers[answer] = face->terse[answer].bytes;
    for (int round = 1; round <= total; round++) {
        for (enum answer answer = FIX; answer < HURT; answer++) {
            bool wanted = given < total && lines_for(face, answer, width) >= round;
            face->lines[answer] += wanted;
            given += wanted;
        }
    }
    int hurt = lines_for(face, HURT, width);
    face->lines[HURT] = given + hurt <= total ? hurt : 0;
    return given + face->lines[HURT];
}

static void draw_answers(const struct face *face, struct rect area)
{
    static const struct {
        enum answer answer;
        const char *label;
        wchar_t mark;
        enum role label_role, role;
    } order[] = {{HURT, "Hurt", L'×', ROLE_CRITICAL, ROLE_TEXT},
                 {CAUSE, "Cause", L'◆', ROLE_WARNING, ROLE_TITLE},
                 {FIX, "Fix", L'▶', ROLE_KEY, ROLE_TEXT}};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        int lines = face->lines[order[i].answer];
        if (!lines)
            continue;
        if (face->indent == LABEL_WIDTH)
            canvas_text(face->canvas, area.x, area.y, LABEL_WIDTH, order[i].label,
                        order[i].label_role);
        else
            canvas_put(face->canvas, area.x, area.y, order[i].mark, order[i].label_role);
        canvas_paragraph(
            face->canvas,
            (struct rect){area.x + face->indent, area.y, area.width - face->indent, lines},
            face->answers[order[i].answer], order[i].role);
        area.y += lines;
    }
}

/* The name and the verdict, on the colour of its severity. The verdict is the first to be cut. */
static void draw_bar(const struct face *face, struct rect line, bool with_figure)
{
    enum role role = banner_role(face->headline.severity);
    int x = line.x + 1, right = line.x + line.width - 1;
    canvas_fill(face->canvas, line, L' ', role);
    if (with_figure)
        x += canvas_text(face->canvas, x, line.y, right - x, face->incident->gauge.figure.text,
                         role) +
             1;
    int room = MAX(right - x - width_of(face, face->headline.title) - 1, (right - x) * 2 / 3);
    x += canvas_text(face->canvas, x, line.y, room, face->name.bytes, role) + 1;
    canvas_text_right(face->canvas, x, line.y, right - x, face->headline.title, role);
}

/* With the figure, and a space on each side of everything. */
static int bar_width(const struct face *face)
{
    return width_of(face, face->incident->gauge.figure.text) + width_of(face, face->name.bytes) +
           width_of(face, face->headline.title) + 4;
}

static void draw_gauge_in_a_line(const struct face *face, struct rect line)
{
    int used = canvas_text(face->canvas, line.x, line.y, line.width,
                           face->incident->gauge.figure.text, face->colour) +
               1;
    used += canvas_text(face->canvas, line.x + used, line.y, line.width - used - SPARK_WIDTH - 1,
                        face->caption.bytes, ROLE_MUTED);
    int spark = MIN(line.width - used - 1, line.width / 3);
    trend_draw(face->scene, face->incident, face->canvas,
               (struct rect){line.x + line.width - spark, line.y, spark, 1});
}

/* The trend and then the caption are beside the digits. */
static void draw_low_gauge(const struct face *face, struct rect area)
{
    int left =
        GAP +
        digits_draw(face->canvas, area, face->incident->gauge.figure.text, face->colour).width;
    trend_draw(face->scene, face->incident, face->canvas,
               (struct rect){area.x + left, area.y, area.width - left, area.height - 1});
    canvas_text(face->canvas, area.x + left, area.y + area.height - 1, area.width - left,
                face->caption.bytes, ROLE_TEXT);
}

static void draw_small(struct face *face, struct rect area)
{
    struct rect bar = {area.x, area.y, area.width - 1, 1},
                gauge = {area.x + 1, area.y + 1, area.width - 2, area.height > TILE_HEIGHT};
    if (area.height >= TILE_HEIGHT + LOW_GAUGE + (area.width < WIDTH_FOR_SHORT_ANSWERS)) {
        gauge.height = LOW_GAUGE;
        draw_low_gauge(face, gauge);
    } else if (gauge.height) {
        draw_gauge_in_a_line(face, gauge);
    } else if (bar_width(face) + SPARK_WIDTH <= bar.width) {
        bar.width -= SPARK_WIDTH;
        trend_draw(face->scene, face->incident, face->canvas,
                   (struct rect){bar.x + bar.width, bar.y, SPARK_WIDTH, 1});
    }
    draw_bar(face, bar, !gauge.height);
    share_lines(face, gauge.width, area.height - 1 - gauge.height);
    draw_answers(face, (struct rect){gauge.x, gauge.y + gauge.height, gauge.width, 0});
}

static void draw_gauge(const struct face *face, struct rect area)
{
    struct rect room = {area.x, area.y, area.width * 2 / 3, area.height - 1},
                digits = digits_draw(face->canvas, room, face->incident->gauge.figure.text,
                                     face->colour);
    int caption = width_of(face, face->caption.bytes);
    /* The trend goes down beside a caption that leaves it room. */
    bool beside = caption <= MAX(digits.width, area.width / 3);
    int left = MAX(digits.width, beside ? caption : 0) + GAP;
    canvas_text(face->canvas, area.x, area.y + (beside ? digits.height : room.height), area.width,
                face->caption.bytes, ROLE_TEXT);
    trend_draw(face->scene, face->incident, face->canvas,
               (struct rect){area.x + left, area.y, area.width - left, room.height + beside});
}

static void draw_footer(const struct face *face, struct rect line)
{
    const struct incident *incident = face->incident;
    struct text words = {0};
    if (incident_region(incident))
        text_printf(&words, " %s", incident_region(incident));
    if (incident_onset(incident)) {
        text_add(&words, " ");
        names_add_onset(&words, incident_onset(incident), incident->diagnosis->when.moment,
                        face->scene->zone);
    }
    if (words.length)
        text_add(&words, " ");
    canvas_text_right(face->canvas, line.x, line.y, line.width, text_string(&words), ROLE_TEXT);
    text_free(&words);
}

static void draw_large(struct face *face, struct rect area)
{
    struct rect inside = {area.x + 2, area.y + 1, area.width - 4, area.height - 2};
    /* The same share in every tile, so that neighbours have digits of one size. */
    int lines = CLAMP((inside.height * 2 + 2) / 5, 2,
                      inside.width < WIDTH_FOR_LABELS ? MOST_LINES : MOST_LINES - 1);
    lines -= inside.height - lines == DOUBLE_GAUGE;
    int used = share_lines(face, inside.width, lines);
    if (face->scene->view->board.tiles.count == 1)
        lines = used;
    /* Air above the digits, and then below them. */
    int room = inside.height - lines, above = room > LEAST_GAUGE, below = room > DOUBLE_GAUGE + 1;
    canvas_box(face->canvas, area, face->colour);
    draw_bar(face, (struct rect){area.x + 1, area.y, area.width - 2, 1}, false);
    draw_gauge(face, (struct rect){inside.x, inside.y + above, inside.width, room - above - below});
    draw_answers(face, (struct rect){inside.x, inside.y + room, inside.width, 0});
    draw_footer(face, (struct rect){inside.x, area.y + area.height - 1, inside.width, 1});
}

static void find_words(struct face *face, struct tile *tile)
{
    const struct scene *scene = face->scene;
    const struct incident *incident = face->incident;
    const struct vantage *when = &incident->diagnosis->when;
    gauge_add_caption(&face->caption, &incident->gauge);
    if (!when->stale && when->arrival != ARRIVAL_ON_TIME)
        text_printf(&face->caption, " (%s late)", format_duration(when->lateness).text);
    if (view_has_fleet(scene->view)) {
        text_add(&face->name, incident->diagnosis->account->name);
        text_add(&face->caption, ", ");
    }
    incident_add_where(face->name.length ? &face->caption : &face->name, incident);
    if (incident->diagnosis->state == ACCOUNT_STALE) {
        face->answers[CAUSE] = text_string(&face->headline.detail);
        face->answers[FIX] = "it was in trouble when last seen";
        face->answers[HURT] = "";
        return;
    }
    telling_update(&tile->telling, incident->judgement, scene->view->revision, scene->zone,
                   scene->now);
    incident_add_cause(&face->terse[CAUSE], incident);
    text_add(&face->terse[FIX], text_string(&tile->telling.glance.brief_fix));
    face->answers[CAUSE] = text_string(&tile->telling.glance.cause);
    face->answers[FIX] = text_string(&tile->telling.glance.fix);
    face->answers[HURT] = text_string(&tile->telling.glance.hurt);
}

void tile_draw(const struct scene *scene, struct tile *tile, struct canvas *canvas,
               struct rect area)
{
    const struct incident *incident = &tile->incident;
    struct face face = {scene, incident, canvas,
                        headline_of_subject(incident->diagnosis, incident->judgement, scene->zone)};
    face.colour = severity_role(face.headline.severity);
    find_words(&face, tile);
    if (area.height >= HEIGHT_FOR_DIGITS)
        draw_large(&face, area);
    else
        draw_small(&face, area);
    headline_free(&face.headline);
    text_free(&face.name);
    text_free(&face.caption);
    text_free(&face.terse[CAUSE]);
    text_free(&face.terse[FIX]);
}
