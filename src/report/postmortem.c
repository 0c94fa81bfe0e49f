#include "report/postmortem.h"

#include "tell/names.h"
#include "tell/review_words.h"

enum { ROWS_SHOWN = 40, PATTERNS_SHOWN = 10 };

static bool is_of_fleet(const struct report *report)
{
    return !report->only && report->assessment->accounts.count > 1;
}

static struct history history_in(const struct report *report)
{
    struct history history = {0};
    FOR_EACH (diagnosis, report->assessment->accounts) {
        if (report->only && report->only != *diagnosis)
            continue;
        if (!report->container)
            history_add_window(&history, &(*diagnosis)->metadata);
        FOR_EACH (judgement, (*diagnosis)->containers)
            if (!report->container ||
                subject_is(judgement->subject, report->database, report->container))
                history_add_window(&history, judgement);
    }
    return history;
}

static void add_name(struct text *out, const struct report *report, const struct past_episode *past)
{
    if (is_of_fleet(report))
        text_printf(out, "%s ", past->account->name);
    names_add_subject(out, past->subject);
}

static size_t count_over(const struct history *history)
{
    size_t over = 0;
    FOR_EACH (past, history->episodes)
        over += !past->episode.run.lasts;
    return over;
}

void postmortem_write_totals(const struct writer *writer)
{
    const struct snapshot *snapshot = writer->report->assessment->snapshot;
    struct history history = history_in(writer->report);
    size_t count = history.episodes.count, over = count_over(&history);
    double refused = 0, errors = 0;
    time_t last_end = 0;
    FOR_EACH (past, history.episodes) {
        refused += past->episode.run.refused;
        errors += past->errors;
        last_end = MAX(last_end, past->episode.run.span.end);
    }
    history_free(&history);
    if (!over)
        return;
    writer_break(writer);
    text_printf(writer->out, "**%zu EPISODE%s in the last %s, with %s %s", count,
                count > 1 ? "S" : "", format_duration(snapshot->window).text,
                format_count(fmax(refused, errors)).text,
                refused >= errors ? "refusals" : "errors");
    if (over == count)
        text_printf(writer->out, "; %s ended at %s", count > 1 ? "the last" : "it",
                    names_time(last_end, snapshot_moment(snapshot), writer->report->zone).text);
    text_add(writer->out, ".** At present:\n\n");
}

static void write_patterns(const struct writer *writer, const struct history *history)
{
    const struct past_episode *first = history->episodes.items,
                              *end = first + history->episodes.count;
    size_t shown = 0;
    FOR_EACH (past, history->episodes) {
        if (past + 1 < end && past[1].account == past->account &&
            subject_equal(past[1].subject, past->subject))
            continue;
        struct pattern pattern = pattern_of(first, (size_t)(past + 1 - first),
                                            snapshot_moment(writer->report->assessment->snapshot));
        first = past + 1;
        if (pattern.count == 1 || shown++ >= PATTERNS_SHOWN)
            continue;
        struct text line = {0};
        add_name(&line, writer->report, past);
        text_add(&line, ": ");
        review_add_totals(&line, &pattern, writer->report->zone);
        text_add(&line, ".");
        writer_item(writer, "-", line.bytes);
        text_free(&line);
    }
}

static void write_row(const struct writer *writer, const struct past_episode *past)
{
    const struct run *run = &past->episode.run;
    enum zone zone = writer->report->zone;
    time_t moment = snapshot_moment(writer->report->assessment->snapshot);
    bool of_errors = history_is_of_errors(past);
    struct text words = {0};
    text_printf(writer->out, "| %s%s | ", run_is_coarse(run) ? "about " : "",
                names_time(run->span.start, moment, zone).text);
    add_name(&words, writer->report, past);
    writer_words(writer, words.bytes);
    text_printf(writer->out, " | %s | ", past->episode.verdict->name);
    if (!of_errors)
        text_printf(writer->out, "%s at ", format_percent(run->peak_ratio).text);
    text_printf(writer->out, "%s | %s, after %s | %s %s | ",
                format_clock(run->worst.start, zone).text,
                run->lasts ? "not yet" : format_clock(run->span.end, zone).text,
                format_duration(run->span.end - run->span.start).text,
                format_count(history_harm(past)).text, of_errors ? "errors" : "refusals");
    text_clear(&words);
    review_add_circumstances(&words, past, zone);
    writer_words(writer, words.bytes);
    text_add(writer->out, " |\n");
    text_free(&words);
}

static int by_start(const void *left, const void *right)
{
    const struct past_episode *a = left, *b = right;
    int order = COMPARE(a->episode.run.span.start, b->episode.run.span.start);
    return order ? order : subject_compare(a->subject, b->subject);
}

static int by_harm(const void *left, const void *right)
{
    const struct past_episode *a = left, *b = right;
    return COMPARE(b->episode.run.refused + b->errors, a->episode.run.refused + a->errors);
}

void postmortem_write_timeline(const struct writer *writer)
{
    struct history history = history_in(writer->report);
    size_t count = history.episodes.count, shown = MIN(count, ROWS_SHOWN);
    /* Of a fleet's present incidents, the briefing's own table says as much. */
    if (!(is_of_fleet(writer->report) ? count_over(&history) : count)) {
        history_free(&history);
        return;
    }
    writer_heading(writer, HEADING_SUBJECT, "Timeline");
    write_patterns(writer, &history);
    ARRAY_SORT(history.episodes, by_harm);
    array_sort(history.episodes.items, shown, sizeof *history.episodes.items, by_start);
    writer_break(writer);
    text_add(writer->out,
             "| Onset | Container | Verdict | Peak | Recovery | In all | Cause and changes |\n"
             "| --- | --- | --- | --- | --- | --- | --- |\n");
    for (size_t i = 0; i < shown; i++)
        write_row(writer, &history.episodes.items[i]);
    if (shown < count)
        text_printf(writer->out,
                    "\n%zu slighter episodes are left out; `top429 review` lists them all.\n",
                    count - shown);
    history_free(&history);
}
