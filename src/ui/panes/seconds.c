/* RU in each second against the budget: of the container, or of the range or key that is open. */
#include "measure/seconds.h"
#include "tell/shares.h"
#include "ui/panes/logs.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/pane.h"

#include <math.h>

enum { TURNS_SHOWN = 3 };

/* The newest of them, which are kept for as long as the snapshot. */
struct kept_seconds {
    struct seconds about; /* without its `ru` */
    enum screen_id screen;
    const char *range; /* that stands for the container; or NULL */
    double ru[CHART_POINTS];
};

/* Where one range is what lacks RU, the whole container's seconds would show nothing wrong. */
static const char *range_in_trouble(const struct judgement *judgement)
{
    const struct heat *heat = &judgement->worst->heat;
    return judgement->verdict->rule->lopsided && heat->always_full ? heat->full_ranges[0] : NULL;
}

static const struct kept_seconds *seconds_of(const struct scene *scene)
{
    const struct view *view = scene->view;
    /* The other screens all show the container's. */
    enum screen_id screen = view_screen(view);
    if (screen != SCREEN_PARTITION && screen != SCREEN_KEY)
        screen = SCREEN_CONTAINER;
    struct kept_seconds *kept = pane_drawing(scene, PANE_SECONDS);
    if (kept && kept->screen == screen)
        return kept;
    kept = pane_keep_drawing(scene, PANE_SECONDS, sizeof *kept);
    const struct facts *facts = scene->judgement->worst;
    const char *range = screen == SCREEN_CONTAINER ? range_in_trouble(scene->judgement) : NULL;
    struct seconds seconds =
        seconds_measure(facts, screen == SCREEN_PARTITION ? view->partition : range,
                        screen == SCREEN_KEY ? view->key : NULL);
    if (range && !seconds.count) {
        range = NULL;
        seconds = seconds_measure(facts, NULL, NULL);
    }
    size_t skipped = seconds.count - MIN(seconds.count, CHART_POINTS);
    *kept = (struct kept_seconds){seconds, screen, range};
    kept->about.start += (time_t)skipped;
    kept->about.count -= skipped;
    kept->about.ru = NULL;
    for (size_t i = 0; i < kept->about.count; i++)
        kept->ru[i] = seconds.ru[skipped + i];
    seconds_free(&seconds);
    return kept;
}

static void draw_seconds(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    const struct kept_seconds *kept = scene->judgement ? seconds_of(scene) : NULL;
    if (!kept || !kept->about.count) {
        logs_pane_draw_excuse(scene, kept ? kept->about.topic : TOPIC_KEYS, canvas, area);
        return;
    }
    /* A whole number of seconds to a column, so that an even beat looks even. With no beat, each
     * second is a bar. */
    const struct seconds *seconds = &kept->about;
    int width = MAX(chart_plot(area).width, 1),
        each = (int)ceil(or_zero(TURNS_SHOWN * seconds->bursts.every) / width),
        count = MIN(each ? width * each : (width + 1) / 2, (int)seconds->count),
        skipped = (int)seconds->count - count;
    struct chart chart = {.count = count,
                          .finished = count,
                          .start = seconds->start + skipped,
                          .grain = 1,
                          .alarm = seconds->served ? scene->judgement->whole->thresholds->full : 1,
                          .format = format_compact};
    for (int i = 0; i < count; i++)
        chart.values[i] = kept->ru[skipped + i];
    chart_set_line(&chart, seconds->budget);
    chart_draw(scene, &chart, canvas, area);
}

static void caption_seconds(const struct scene *scene, struct text *out)
{
    const struct seconds *seconds = &seconds_of(scene)->about;
    if (!seconds->count)
        return;
    if (judgement_region_count(scene->judgement) > 1 && seconds->region)
        text_printf(out, "%s: ", seconds->region);
    if (seconds_of(scene)->range)
        text_printf(out, "range %s: ", seconds_of(scene)->range);
    text_add(out, seconds->served         ? "RU served"
                  : seconds->with_retries ? "RU asked, with retries"
                                          : "RU asked for");
}

static void footer_seconds(const struct scene *scene, struct text *out)
{
    const struct seconds *seconds = &seconds_of(scene)->about;
    const struct bursts *bursts = &seconds->bursts;
    if (!seconds->count)
        return;
    /* The overview tells of bursts above the panes. */
    if (is_positive(bursts->every) && view_screen(scene->view) != SCREEN_OVERVIEW)
        shares_add_bursts(out, bursts);
    if (is_positive(seconds->scaled_to))
        text_printf(out, "%sscaled to %s", out->length ? "; " : "",
                    format_count(seconds->scaled_to).text);
    if (is_positive(seconds->burst_ru))
        text_printf(out, "%s%s RU of burst capacity", out->length ? "; " : "",
                    format_compact(seconds->burst_ru).text);
}

static bool lacks_seconds(const struct scene *scene)
{
    const struct seconds *seconds = &seconds_of(scene)->about;
    return !seconds->count && logs_pane_is_settled(scene, seconds->topic);
}

const struct pane seconds_pane = {"Seconds",     caption_seconds,      footer_seconds,
                                  TOPIC_STREAMS, .draw = draw_seconds, .is_moot = lacks_seconds};
