/* What a review says of the selected episode or pool, and that pool's daily peaks. */
#include "advise/rightsize.h"
#include "tell/review_words.h"
#include "ui/reviewing.h"
#include "ui/widgets/page.h"

enum { LABEL_WIDTH = 8, AXIS_WIDTH = 7, WIDEST_DAY = 7 };

static void add_title(const struct scene *scene, struct page *page, const struct account *account,
                      struct subject subject)
{
    struct text name = {0};
    review_add_name(&name, scene->view->review.latest.review, account, subject);
    page_add(page, NULL, 0, name.bytes, ROLE_TITLE);
    text_free(&name);
}

static void compose_episode(const struct scene *scene, const struct past_episode *past,
                            struct page *page)
{
    const struct pattern *pattern = review_pattern_of(scene->view->review.latest.review, past);
    const struct run *run = &past->episode.run;
    struct text words = {0};
    add_title(scene, page, past->account, past->subject);
    text_printf(&words, "%s %s %s, worst at %s", format_date(run->span.start, scene->zone).text,
                run->lasts ? "until" : "to",
                run->lasts ? "now" : format_clock(run->span.end, scene->zone).text,
                format_clock(run->worst.start, scene->zone).text);
    if (is_positive(past->errors))
        text_printf(&words, "; %s errors", format_count(past->errors).text);
    page_add(page, "When", LABEL_WIDTH, words.bytes, ROLE_TEXT);
    text_clear(&words);
    review_add_circumstances(&words, past, scene->zone);
    page_add(page, "Cause", LABEL_WIDTH, words.bytes, ROLE_TEXT);
    text_clear(&words);
    review_add_totals(&words, pattern, scene->zone);
    page_add(page, "In all", LABEL_WIDTH, words.bytes, ROLE_TEXT);
    text_free(&words);
}

static void add_risks(struct page *page, const struct outlook *pool)
{
    struct notes risks = review_risks(pool);
    FOR_EACH (sentence, risks)
        page_add(page, sentence == risks.items ? "Risk" : NULL, LABEL_WIDTH, *sentence, ROLE_TEXT)
            ->lead_role = ROLE_WARNING;
    notes_free(&risks);
}

static void compose_findings(const struct scene *scene, struct page *page)
{
    const struct past_episode *past = reviewing_episode(scene);
    const struct outlook *pool = reviewing_pool(scene);
    if (past)
        compose_episode(scene, past, page);
    if (!pool)
        return;
    struct advice advice = rightsize_advice(pool);
    bool risks_first = reviewing_list(scene->view) == PANE_RISKS;
    add_title(scene, page, pool->facts.account, pool->facts.subject);
    if (risks_first)
        add_risks(page, pool);
    page_add(page, outlook_has_change(pool) ? "Do" : "Keep", LABEL_WIDTH, advice.text.bytes,
             ROLE_TEXT)
        ->lead_role = ROLE_KEY;
    if (advice.command.length && view_screen(scene->view) == SCREEN_POOL) {
        page_add_command(page, "Run", LABEL_WIDTH, advice.command.bytes, "the command");
        page_add_command(page, "Undo", LABEL_WIDTH, advice.undo.bytes, "the undo command")->role =
            ROLE_MUTED;
    } else if (advice.command.length) {
        page_add(page, NULL, LABEL_WIDTH, "Enter shows the command and its undo; y copies it.",
                 ROLE_MUTED);
    }
    if (!risks_first)
        add_risks(page, pool);
    advice_clear(&advice);
}

/* So that the list above does not jump as its cursor moves. */
static int any_height(const struct scene *scene, int width)
{
    (void)scene;
    (void)width;
    return ANY_SIZE;
}

const struct pane findings_pane = {"Selected", .compose = compose_findings, .height = any_height};
const struct pane pool_pane = {"Pool", .compose = compose_findings, .copyable = true};

static const struct outlook *pool_in_view(const struct scene *scene)
{
    const struct past_episode *past = reviewing_episode(scene);
    if (!past)
        return reviewing_pool(scene);
    FOR_EACH (pool, scene->view->review.latest.review->by_risk)
        if ((*pool)->facts.account == past->account && outlook_includes(*pool, past->subject))
            return *pool;
    return NULL;
}

static void draw_level(struct canvas *canvas, struct rect plot, double value, double top,
                       enum role role)
{
    int y = plot.y + CLAMP(plot.height - (int)ceil(plot.height * value / top), 0, plot.height - 1);
    if (isnan(value))
        return;
    canvas_fill(canvas, (struct rect){plot.x, y, plot.width, 1}, L'┄', role);
    canvas_text_right(canvas, plot.x - AXIS_WIDTH, y, AXIS_WIDTH - 1, format_compact(value).text,
                      role);
}

static void draw_peaks(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    const struct outlook *pool = pool_in_view(scene);
    struct rect plot = {area.x + AXIS_WIDTH, area.y, area.width - AXIS_WIDTH - 1, area.height};
    if (!pool || isnan(pool->highest) || plot.width < 1)
        return;
    int count = (int)pool->days.count, width = CLAMP(plot.width / count, 1, WIDEST_DAY),
        shown = MIN(count, plot.width);
    double limit = pool->today.throughput,
           top = fmax(fmax(limit, pool->better.throughput), fmin(pool->highest, 2 * limit));
    plot.width = shown * width;
    draw_level(canvas, plot, pool->better.throughput, top, ROLE_NOTE);
    draw_level(canvas, plot, limit, top, ROLE_THRESHOLD);
    for (int i = 0; i < shown; i++) {
        double peak = pool->days.items[count - shown + i];
        if (!isnan(peak))
            canvas_meter(
                canvas, (struct rect){plot.x + i * width, plot.y, width - (width > 1), plot.height},
                (struct meter){peak / top, peak > limit ? limit / top : INFINITY,
                               .striped = width == 1});
    }
    struct rect legend = scene->view->panes[PANE_PEAKS].legend;
    char *words =
        xformat(" last %d days; limit %s%s%s ", shown, format_count(limit).text,
                outlook_has_change(pool) ? ", advised " : "",
                outlook_has_change(pool) ? format_count(pool->better.throughput).text : "");
    canvas_text(canvas, legend.x, legend.y, legend.width, words, ROLE_MUTED);
    free(words);
}

const struct pane peaks_pane = {"RU/s needed at each day's peak", .draw = draw_peaks};
