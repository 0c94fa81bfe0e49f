/* A container over time: its 429 ratio and its requests. */
#include "ui/panes/charts.h"

#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"

struct slice charts_requests_or_excuse(const struct scene *scene, struct canvas *canvas,
                                       struct rect area)
{
    struct slice requests =
        scene->judgement ? lookup_window(scene_region(scene), lookup_counts(scene_region(scene)))
                         : (struct slice){0};
    bool metadata = scene->judgement && scene->judgement->subject.kind == SUBJECT_METADATA;
    if (!requests.set)
        missing_draw(scene, metadata ? TOPIC_METADATA : TOPIC_REQUESTS, canvas, area);
    return requests;
}

/* Than the container that its charts are of. */
static bool is_about_something_else(enum screen_id screen)
{
    return screen == SCREEN_WALL || screen == SCREEN_KEY || screen == SCREEN_CLIENT ||
           screen == SCREEN_OPERATION || screen == SCREEN_QUERY;
}

void charts_add_region(const struct scene *scene, struct text *out)
{
    size_t start = out->length;
    bool of_fleet = view_shows_fleet(scene->view);
    if (of_fleet)
        text_printf(out, "%s ", scene->diagnosis->account->name);
    if (of_fleet || is_about_something_else(view_screen(scene->view)))
        names_add_subject(out, scene->judgement->subject);
    if (judgement_region_count(scene->judgement) > 1)
        text_printf(out, "%s%s", out->length > start ? ", " : "",
                    scene_region(scene)->subject.region);
    if (out->length > start)
        text_add(out, ": ");
}

static void draw_ratio(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    struct slice requests = charts_requests_or_excuse(scene, canvas, area);
    struct chart chart;
    if (!requests.set)
        return;
    chart_of_ratio(&chart, requests, scene->judgement);
    chart_draw(scene, &chart, canvas, area);
}

static void caption_ratio(const struct scene *scene, struct text *out)
{
    charts_add_region(scene, out);
    text_printf(out, "%s%s", format_percent(tally_ratio(scene_region(scene)->traffic.now)).text,
                judgement_region_count(scene->judgement) > 1 ? "" : " of attempts");
}

const struct pane ratio_pane = {"429 ratio", caption_ratio, NULL, TOPIC_REQUESTS,
                                .draw = draw_ratio};

void charts_per_second(struct chart *chart, const struct scene *scene, struct slice slice)
{
    chart_init(chart, slice.set, scene->judgement->whole->when.window);
    for (int i = 0; i < chart->count; i++) {
        time_t when = chart->start + i * chart->grain;
        chart->values[i] =
            slice_sum(slice, (struct match){0}, (struct span){when, when + chart->grain}) /
            (double)chart->grain;
    }
}

static void draw_requests(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    struct slice requests = charts_requests_or_excuse(scene, canvas, area);
    struct chart chart;
    if (!requests.set)
        return;
    charts_per_second(&chart, scene, requests);
    chart_draw(scene, &chart, canvas, area);
}

static void caption_requests(const struct scene *scene, struct text *out)
{
    charts_add_region(scene, out);
    text_printf(out, "%s/s", format_rate(scene_region(scene)->traffic.now.requests / RECENT).text);
}

const struct pane requests_pane = {"Requests a second", caption_requests,      NULL,
                                   TOPIC_REQUESTS,      .draw = draw_requests, .tab = "Requests"};
