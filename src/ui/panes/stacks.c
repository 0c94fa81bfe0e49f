/* What a container's RU and its errors are made of, over time. */
#include "diagnose/signs.h"
#include "measure/drill.h"
#include "measure/pool.h"
#include "measure/traffic.h"
#include "ui/panes/charts.h"
#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/stack.h"

#include <math.h>

static void add_rates(double *values, const struct chart *chart, const struct series_set *set,
                      const struct series *series)
{
    for (int i = 0; i < chart->count; i++)
        values[i] +=
            or_zero(series_at(set, series, chart->start + i * chart->grain)) / (double)chart->grain;
}

/* RU/s that the refused attempts would have cost, retries and all. */
static void estimate_refused(struct layer *layer, const struct facts *facts,
                             const struct chart *chart)
{
    struct timeline requests = timeline_of(lookup_window(facts, TOPIC_REQUESTS));
    double price = spend_price_of_refusal(facts);
    *layer = (struct layer){"~refused", ROLE_HEAT_FULL};
    for (int i = 0; i < chart->count && requests.grain == chart->grain; i++) {
        struct tally tally = timeline_at(&requests, chart->start + i * chart->grain);
        layer->values[i] = or_zero(tally.refused * price) / (double)chart->grain;
    }
    timeline_free(&requests);
}

/* False if the logs have none. The layers borrow from `minutes`. */
static bool stack_by_client(struct stack *stack, struct chart *chart,
                            const struct client_minutes *minutes)
{
    if (!minutes->count || chart->grain != MINUTE)
        return false;
    int first = (int)((minutes->start - chart->start) / MINUTE);
    for (int i = 0; i < chart->count; i++)
        chart->values[i] = i < first || i >= first + (int)minutes->minutes ? NAN : 0;
    chart->finished = MIN(chart->finished, first + (int)minutes->minutes);
    stack->first_words = true;
    FOR_EACH (client, *minutes) {
        double *values = stack_layer(stack, client->name);
        for (int i = MAX(first, 0); i < chart->finished; i++) {
            values[i] += or_zero(client->ru_per_second[i - first]);
            chart->values[i] += or_zero(client->ru_per_second[i - first]);
        }
    }
    return true;
}

/* A container's RU in the region on show; with no set unless it covers the whole chart. */
static struct slice ru_of(const struct scene *scene, const struct judgement *container,
                          const struct chart *chart)
{
    static const enum topic either[] = {TOPIC_SPEND, TOPIC_RU};
    for (size_t i = 0; i < COUNT_OF(either); i++) {
        struct slice ru = lookup_window(container->whole, either[i]);
        if (ru.set && ru.set->grain == chart->grain && ru.set->start <= chart->start)
            return lookup_in_region(ru, scene_region(scene)->subject.region);
    }
    return (struct slice){0};
}

static bool shares_pool(const struct facts *facts, const struct judgement *other)
{
    return other->whole->pool.kind == POOL_SHARED &&
           same_name(other->subject.database, facts->subject.database);
}

/* A shared database's limit is spent by its containers. False unless all have been read. */
static bool stack_by_container(struct stack *stack, struct chart *chart, const struct scene *scene)
{
    const struct facts *facts = scene_region(scene);
    if (facts->pool.kind != POOL_SHARED)
        return false;
    FOR_EACH (other, scene->diagnosis->containers)
        if (shares_pool(facts, other) && !ru_of(scene, other, chart).set)
            return false;
    for (int i = 0; i < chart->count; i++)
        chart->values[i] = isnan(chart->values[i]) ? NAN : 0;
    FOR_EACH (other, scene->diagnosis->containers) {
        struct slice ru =
            shares_pool(facts, other) ? ru_of(scene, other, chart) : (struct slice){0};
        FOR_EACH (series, ru) {
            add_rates(stack_layer(stack, other->subject.container), chart, ru.set, series);
            add_rates(chart->values, chart, ru.set, series);
        }
    }
    return true;
}

static void stack_by_operation(struct stack *stack, const struct chart *chart, struct slice spend)
{
    FOR_EACH (series, spend) {
        const char *operation = series->labels[LABEL_OPERATION];
        add_rates(stack_layer(stack, *operation ? operation : "served"), chart, spend.set, series);
    }
}

static bool wants_clients(const struct scene *scene)
{
    return scene->view->by_client != (view_screen(scene->view) == SCREEN_CLIENT);
}

/* Of one region, as each has the whole limit to itself. But clients are logged over all of them. */
static void draw_ru(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    const struct facts *facts = scene->judgement ? scene_region(scene) : NULL;
    struct slice spend = facts ? lookup_window(facts, TOPIC_SPEND) : (struct slice){0};
    if (facts && !spend.set &&
        window_grain(facts->when.window.end - facts->when.window.start) > MINUTE)
        spend = lookup_window(facts, TOPIC_RU);
    if (!spend.set) {
        missing_draw(scene, TOPIC_SPEND, canvas, area);
        return;
    }
    struct chart chart;
    limit_change_list changes = pool_changes(facts);
    charts_per_second(&chart, scene, spend);
    if (chart.grain == MINUTE && spend.count)
        chart.finished =
            MIN(chart.finished, (int)((lookup_arrived(facts, spend).end - chart.start) / MINUTE));
    for (int i = 0; i < chart.count; i++)
        chart.lines[i] = pool_limit_at(facts, changes, chart.start + i * chart.grain);
    chart.alarm = facts->thresholds->full;

    struct layer refused;
    struct stack stack = {.excess = &refused};
    struct client_minutes minutes =
        wants_clients(scene) ? drill_client_minutes(facts) : (struct client_minutes){0};
    estimate_refused(&refused, facts, &chart);
    if (!stack_by_client(&stack, &chart, &minutes) && !stack_by_container(&stack, &chart, scene))
        stack_by_operation(&stack, &chart, spend);
    if (stack.first_words && judgement_region_count(scene->judgement) > 1) {
        chart_set_line(&chart, NAN);
        stack.excess = NULL;
    }
    stack_draw(scene, &stack, &chart, canvas, area, scene->view->panes[PANE_RU].legend);
    drill_free_minutes(&minutes);
    free(changes.items);
}

static void caption_ru(const struct scene *scene, struct text *out)
{
    const struct facts *facts = scene_region(scene);
    bool shared = facts->pool.kind == POOL_SHARED;
    double served = shared ? pool_ru(facts, pool_ru_arrived(facts)) : facts->traffic.ru_per_second;
    if (wants_clients(scene)) {
        const struct reading *answer = logs_answer(facts, TOPIC_CLIENT_MINUTES);
        bool shown = answer && answer->records.count &&
                     window_grain(facts->when.window.end - facts->when.window.start) == MINUTE;
        text_add(out, !shown                                         ? "no minutes by client"
                      : judgement_region_count(scene->judgement) > 1 ? "by client, all regions"
                                                                     : "by client");
        return;
    }
    if (isnan(served))
        return;
    charts_add_region(scene, out);
    text_add(out, format_count(served).text);
    if (facts->pool.kind == POOL_SERVERLESS)
        text_add(out, ", serverless");
    else
        text_printf(out, " of %s%s", format_count(facts->pool.limit).text,
                    shared                  ? " shared"
                    : facts->pool.autoscale ? " max"
                                            : "");
}

const struct pane ru_pane = {"RU a second",
                             caption_ru,
                             NULL,
                             TOPIC_SPEND,
                             .draw = draw_ru,
                             .tab = "RU",
                             .is_moot = missing_for_metadata};

/* The errors' shares of all attempts. */
static void draw_errors(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    static const enum role palette[] = {ROLE_HEAT_FULL, ROLE_HEAT_WARM, ROLE_SERIES + 1,
                                        ROLE_CHART};
    struct slice requests = charts_requests_or_excuse(scene, canvas, area);
    struct stack stack = {.palette = palette};
    struct chart attempts, chart;
    if (!requests.set)
        return;
    charts_per_second(&attempts, scene, requests);
    chart = attempts;
    FOR_EACH (series, requests) {
        const char *status = series->labels[LABEL_STATUS];
        if (outcome_of(requests.set->api, status) &
            (signs_error_outcomes(scene_region(scene)) | OUTCOME_REFUSED))
            add_rates(stack_layer(&stack, status), &chart, requests.set, series);
    }
    for (int i = 0; i < chart.count; i++) {
        chart.values[i] = isnan(attempts.values[i]) ? NAN : 0;
        FOR_EACH (layer, stack.layers) {
            layer->values[i] = or_zero(layer->values[i] / attempts.values[i]);
            chart.values[i] += layer->values[i];
        }
    }
    chart.format = format_percent;
    chart_set_line(&chart, scene->judgement->whole->thresholds->error_share);
    stack_draw(scene, &stack, &chart, canvas, area, scene->view->panes[PANE_ERRORS].legend);
}

static void caption_errors(const struct scene *scene, struct text *out)
{
    const struct facts *facts = scene_region(scene);
    charts_add_region(scene, out);
    text_add(out, format_percent(signs_error_share(facts)).text);
}

const struct pane errors_pane = {"Errors by status", caption_errors,      NULL,
                                 TOPIC_REQUESTS,     .draw = draw_errors, .tab = "Errors"};
