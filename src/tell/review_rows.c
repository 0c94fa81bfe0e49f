#include "tell/review_rows.h"

#include "advise/rightsize.h"
#include "tell/review_words.h"

#define YEAR_DAYS 365

static void set_figure(struct review_cell *cell, struct phrase (*format)(double), double value)
{
    text_add(&cell->text, format(value).text);
    cell->order = isnan(value) ? -INFINITY : value;
}

static struct text *words_of(struct review_cell *cell)
{
    cell->order = NAN;
    return &cell->text;
}

void review_episode_cells(struct review_cell *cells, const struct review *review,
                          const struct past_episode *past, enum zone zone)
{
    const struct run *run = &past->episode.run;
    time_t length = run->span.end - run->span.start;
    text_printf(&cells[EPISODE_START].text, "%s %s", format_day(run->span.start, zone).text,
                format_clock(run->span.start, zone).text);
    cells[EPISODE_START].order = (double)run->span.start;
    review_add_name(words_of(&cells[EPISODE_NAME]), review, past->account, past->subject);
    text_printf(&cells[EPISODE_LENGTH].text, "%s%s%s", run_is_coarse(run) ? "~" : "",
                format_duration(length).text, run->lasts ? "+" : "");
    cells[EPISODE_LENGTH].order = (double)length;
    bool of_errors = history_is_of_errors(past);
    set_figure(&cells[EPISODE_PEAK], format_percent, of_errors ? NAN : run->peak_ratio);
    set_figure(&cells[EPISODE_REFUSED], of_errors ? format_compact : format_count,
               history_harm(past));
    text_add(&cells[EPISODE_REFUSED].text, of_errors ? " err" : "");
    text_add(words_of(&cells[EPISODE_VERDICT]), past->episode.verdict->name);
    review_add_circumstances(words_of(&cells[EPISODE_CIRCUMSTANCES]), past, zone);
}

static void set_days(struct review_cell *cell, double days)
{
    if (isnan(days) || days > YEAR_DAYS || days == 0)
        text_add(&cell->text, isnan(days) ? "-" : days == 0 ? "now" : ">1y");
    else
        text_printf(&cell->text, "%.0fd", days);
    cell->order = isnan(days) ? -INFINITY : -days;
}

void review_risk_cells(struct review_cell *cells, const struct review *review,
                       const struct outlook *pool)
{
    enum trend trend = pool->growth.trend;
    review_add_name(words_of(&cells[NEXT_NAME]), review, pool->facts.account, pool->facts.subject);
    set_figure(&cells[NEXT_LIMIT], format_count, pool->today.throughput);
    set_figure(&cells[NEXT_HEADROOM], format_percent, outlook_headroom(pool));
    if (trend == TREND_GROWING)
        text_printf(&cells[NEXT_GROWTH].text, "+%s/wk",
                    format_percent(pool->growth.weekly_share).text);
    else
        text_add(&cells[NEXT_GROWTH].text, trend == TREND_RISEN   ? "risen"
                                           : trend == TREND_LEVEL ? "none"
                                                                  : "-");
    cells[NEXT_GROWTH].order = trend == TREND_GROWING ? pool->growth.weekly_share : 0;
    set_days(&cells[NEXT_FULL_IN], pool->to_limit.days);
    set_days(&cells[NEXT_INSTANT_IN], pool->to_instant_limit.days);
    text_add(words_of(&cells[NEXT_RISK]), pool->risk ? review_risk_names[pool->risk] : "-");
}

static void set_dollars(struct review_cell *cell, double dollars)
{
    text_printf(&cell->text, "%s%s",
                isnan(dollars) ? ""
                : dollars < 0  ? "-$"
                               : "$",
                format_count(fabs(dollars)).text);
    cell->order = isnan(dollars) ? -INFINITY : dollars;
}

void review_money_cells(struct review_cell *cells, const struct review *review,
                        const struct outlook *pool)
{
    struct advice advice = rightsize_advice(pool);
    review_add_name(words_of(&cells[MONEY_NAME]), review, pool->facts.account, pool->facts.subject);
    text_add(&cells[MONEY_SETTING].text, pool->today.autoscale ? "auto " : "");
    set_figure(&cells[MONEY_SETTING], format_count, pool->today.throughput);
    bool unseen = pool->highest < USAGE_RESOLUTION * pool->today.throughput;
    text_add(&cells[MONEY_NEEDED].text, unseen ? "<" : "");
    set_figure(&cells[MONEY_NEEDED], format_count,
               unseen ? USAGE_RESOLUTION * pool->today.throughput : pool->highest);
    set_dollars(&cells[MONEY_COST], pool->today.monthly_cost);
    set_dollars(&cells[MONEY_SAVING], outlook_has_change(pool) ? outlook_saving(pool) : NAN);
    text_add(words_of(&cells[MONEY_CHANGE]), advice.action.bytes);
    advice_clear(&advice);
}
