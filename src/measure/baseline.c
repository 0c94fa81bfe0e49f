#include "measure/baseline.h"

#include "measure/statistics.h"

#include <stdlib.h>

/* Of an even number of days, these pick the lower and the higher of the middle two. */
#define LOWER_MEDIAN 0.49
#define UPPER_MEDIAN 0.5
#define QUARTER 0.25
enum { FEWEST_POINTS = 3 };

double baseline_level(struct figure figure, time_t when)
{
    const struct series_set *set = figure.slice.set;
    if (!set || when < set->start || when + set->grain > set->finished)
        return NAN;
    struct span point = {when, when + set->grain};
    double sum = slice_sum(figure.slice, (struct match){figure.outcomes}, point);
    /* No count is a count of zero, but no latency is only a point without requests. */
    switch (figure.kind) {
    case FIGURE_RATE: return or_zero(sum) / (double)set->grain;
    case FIGURE_SHARE: return sum / slice_sum(figure.slice, (struct match){OUTCOME_ENDED}, point);
    case FIGURE_LATENCY: break;
    }
    return is_positive(sum) ? sum : NAN;
}

double baseline_worse(struct figure figure, double a, double b)
{
    return figure.direction == DIRECTION_DOWN ? fmin(a, b) : fmax(a, b);
}

time_t baseline_first_point(struct slice slice)
{
    int first = slice.set->points;
    FOR_EACH (series, slice)
        for (int i = 0; i < first; i++)
            if (is_positive(series->values[i]))
                first = i;
    /* That one may have had requests for only part of its time. */
    return slice.set->start + (first + 1) * slice.set->grain;
}

double baseline_on_earlier_days(struct figure figure, struct span recent, time_t drift)
{
    if (!figure.slice.count)
        return NAN;
    double days[DAYS_A_WEEK];
    time_t first = baseline_first_point(figure.slice);
    for (int day = 0; day < DAYS_A_WEEK; day++) {
        struct span then = {recent.start - (day + 1) * DAY - drift,
                            recent.end - (day + 1) * DAY + drift};
        days[day] = NAN;
        for (time_t when = then.start; then.start >= first && when < then.end;
             when += figure.slice.set->grain)
            days[day] = baseline_worse(figure, days[day], baseline_level(figure, when));
    }
    double week_ago = days[DAYS_A_WEEK - 1],
           middle = figure.direction == DIRECTION_DOWN ? LOWER_MEDIAN : UPPER_MEDIAN;
    return baseline_worse(figure, week_ago, statistics_quantile(days, DAYS_A_WEEK, middle));
}

time_t baseline_last_change(const struct facts *facts, struct figure figure, double now)
{
    const struct series_set *set = figure.slice.set;
    time_t first = baseline_first_point(figure.slice),
           end = MIN(facts->when.recent.start, set->finished);
    double factor = facts->thresholds->surge_factor,
           least = figure.kind == FIGURE_RATE ? facts->thresholds->busy_rate : 0;
    for (; end > first; end -= set->grain) {
        double level = baseline_level(figure, end - set->grain);
        if (figure.direction == DIRECTION_DOWN ? level > fmax(now * factor, least)
                                               : level < now / factor)
            break;
    }
    return end;
}

double baseline_usual(const struct facts *facts, struct figure figure, double now)
{
    double usual = baseline_on_earlier_days(figure, facts->when.recent, BASELINE_DRIFT);
    if (!isnan(usual) || !figure.slice.count)
        return usual;
    ARRAY(double) levels = {0};
    time_t end = baseline_last_change(facts, figure, now);
    for (time_t when = baseline_first_point(figure.slice); when < end;
         when += figure.slice.set->grain)
        *ARRAY_ADD(levels) = baseline_level(figure, when);
    if (levels.count >= FEWEST_POINTS)
        usual = statistics_quantile(levels.items, levels.count,
                                    figure.direction == DIRECTION_DOWN ? QUARTER : 1 - QUARTER);
    free(levels.items);
    return usual;
}
