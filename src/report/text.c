/* The report for a terminal: every container, and the whole story of each that has one. */
#include "report/sections.h"

#include "diagnose/signs.h"
#include "tell/glance.h"
#include "tell/headline.h"
#include "tell/names.h"

#include <stdlib.h>

enum { NAME_WIDTH = 48, ROWS_SHOWN = 5, PARTITIONS_SHOWN = 8 };

static char *partition_words(const struct judgement *judgement, const struct partition *partition)
{
    const struct demand *demand = &judgement->demand;
    const struct pool_place *place = demand_place(demand, partition->region, partition->id);
    struct text words = {0};
    text_printf(&words, "%s in %s%s", partition->id, partition->region,
                partition->retired ? " (split)" : "");
    if (place)
        text_printf(&words, ": asked %s of %s RU/s",
                    range_rounded(demand_asked(demand, partition->region, partition->id)).text,
                    format_count(partition->budget).text);
    if (place && is_positive(place->refused_share))
        text_printf(&words, ", %s refused", format_percent(place->refused_share).text);
    return text_take(&words);
}

static void write_partitions(const struct writer *writer, const struct judgement *judgement)
{
    size_t count = judgement->partitions.count;
    if (count)
        writer_heading(writer, HEADING_SECTION, "Partitions, by busiest second");
    for (size_t i = 0; i < MIN(count, PARTITIONS_SHOWN); i++) {
        const struct partition *partition = &judgement->partitions.items[i];
        char *figures =
            xformat("%5s now, %4s peak, %3d min full  range ", format_percent(partition->heat).text,
                    format_percent(partition->peak_percent / 100).text, partition->minutes_full);
        char *name = partition_words(judgement, partition);
        writer_quoted_item(writer, figures, name);
        free(name);
        free(figures);
    }
    if (count > PARTITIONS_SHOWN)
        text_printf(writer->out, "    and %zu more, none hotter\n", count - PARTITIONS_SHOWN);
}

static int name_width(const struct writer *writer, const struct judgement *judgement,
                      struct text *name)
{
    text_clear(name);
    names_add_subject(name, judgement->subject);
    return safe_width(name->bytes, writer->report->charset);
}

static void write_table(const struct writer *writer, const struct diagnosis *diagnosis)
{
    struct text cell = {0};
    int width = name_width(writer, &diagnosis->metadata, &cell);
    FOR_EACH (judgement, diagnosis->containers) {
        int needed = name_width(writer, judgement, &cell);
        width = CLAMP(needed, width, NAME_WIDTH);
    }
    text_printf(writer->out, "\n  %-*s %6s %8s %9s %9s %5s %6s %6s  VERDICT\n", width, "CONTAINER",
                "429%", "429/s", "RU/s", "LIMIT", "PEAK", "ERR%", "ms");
    for (size_t i = 0; i <= diagnosis->containers.count; i++) {
        const struct judgement *judgement = i < diagnosis->containers.count
                                                ? &diagnosis->containers.items[i]
                                                : &diagnosis->metadata;
        int padding = width - name_width(writer, judgement, &cell);
        text_add(writer->out, "  ");
        writer_words(writer, cell.bytes);
        text_clear(&cell);
        names_add_verdict(&cell, judgement);
        text_printf(writer->out, "%*s %6s %8s %9s %9s %5s %6s %6s  %s\n", MAX(padding, 0), "",
                    format_percent(tally_ratio(judgement->whole->traffic.now)).text,
                    format_rate(judgement->whole->traffic.now.refused / RECENT).text,
                    format_count(judgement->whole->traffic.ru_per_second).text,
                    format_count(judgement->whole->pool.limit).text,
                    format_percent(judgement->whole->traffic.peak).text,
                    format_percent(is_positive(judgement->whole->traffic.now.requests)
                                       ? signs_error_share(judgement->whole)
                                       : NAN)
                        .text,
                    format_rate(judgement->whole->traffic.latency_ms).text, cell.bytes);
    }
    text_free(&cell);
}

static void write_headline(const struct writer *writer, struct headline headline, bool as_heading)
{
    struct text line = {0};
    headline_add(&line, &headline);
    if (as_heading) {
        writer_heading(writer, HEADING_SUBJECT, line.bytes);
    } else {
        writer_words(writer, line.bytes);
        text_add(writer->out, "\n");
    }
    text_free(&line);
    headline_free(&headline);
}

static void write_answer(const struct writer *writer, const char *label, const struct text *words)
{
    if (!words->length)
        return;
    text_printf(writer->out, "  %-7s", label);
    writer_words(writer, words->bytes);
    text_add(writer->out, "\n");
}

static void write_glance(const struct writer *writer, const struct judgement *judgement,
                         const struct story *story)
{
    struct glance glance = glance_of(judgement, story, writer->report->zone);
    if (!severity_is_calm(judgement->severity)) {
        write_answer(writer, "Hurt", &glance.hurt);
        write_answer(writer, "Cause", &glance.cause);
    }
    write_answer(writer, "Change", &glance.progress);
    if (story->advice.count)
        write_answer(writer, "Fix", &glance.fix);
    glance_free(&glance);
}

/* Containers of one database often share their advice. `last` is what was last written out. */
static void write_advice(const struct writer *writer, const advice_list *advice, struct text *last)
{
    struct text words = {0};
    sections_advice(&(struct writer){&words, writer->report, .markdown = false}, advice);
    if (words.length && same_text(words.bytes, last->bytes)) {
        writer_heading(writer, HEADING_SECTION, "What to do");
        writer_item(writer, "-", "The same as for the container above.");
    } else {
        sections_advice(writer, advice);
    }
    text_free(last);
    *last = words;
}

static void write_subject(const struct writer *writer, const struct diagnosis *diagnosis,
                          const struct judgement *judgement, struct text *last_advice)
{
    struct story story = report_story(writer->report, judgement);
    write_headline(writer, headline_of_subject(diagnosis, judgement, writer->report->zone), true);
    write_glance(writer, judgement, &story);
    writer_notes(writer, "Evidence", &story.evidence);
    writer_notes(writer, "What changed", &story.changes);
    writer_notes(writer, "Ruled out", &story.ruled_out);
    write_partitions(writer, judgement);
    sections_logs(writer, judgement, ROWS_SHOWN);
    write_advice(writer, &story.advice, last_advice);
    sections_what_if(writer, judgement);
    story_free(&story);
}

static void write_account(const struct writer *writer, const struct diagnosis *diagnosis)
{
    sections_account(writer, diagnosis);
    write_headline(writer, headline_of_account(diagnosis, writer->report->zone), false);
    sections_unread(writer, diagnosis);
    if (!diagnosis_requests(diagnosis))
        return;
    write_table(writer, diagnosis);
    judgement_list subjects = sections_subjects(writer->report, diagnosis);
    struct text last_advice = {0};
    FOR_EACH (judgement, subjects)
        write_subject(writer, diagnosis, *judgement, &last_advice);
    text_free(&last_advice);
    free(subjects.items);
}

/* What the report lacks goes first, as its reader may stop at the first healthy account. */
static void write_gaps(const struct writer *writer)
{
    const struct snapshot *snapshot = writer->report->assessment->snapshot;
    FOR_EACH (missing, snapshot->missing) {
        writer_heading(writer, HEADING_ACCOUNT, missing->name);
        text_add(writer->out, "NO DATA: ");
        writer_words(writer, missing->message);
        text_add(writer->out, "\n");
    }
    if (snapshot->cut_short)
        text_printf(writer->out, "%s%s\n", writer->out->length ? "\n" : "", sections_cut_short);
}

void report_text(struct text *out, const struct report *report)
{
    const struct writer writer = {out, report, .markdown = false};
    if (!report->only)
        write_gaps(&writer);
    FOR_EACH (diagnosis, report->assessment->accounts)
        if (!report->only || report->only == *diagnosis)
            write_account(&writer, *diagnosis);
}
