/* A review for people: the same sections, as plain text or as Markdown. */
#include "report/review.h"

#include "advise/rightsize.h"
#include "report/review_repeats.h"
#include "report/writer.h"
#include "tell/review_rows.h"
#include "tell/review_words.h"

enum { MARKDOWN_ROWS = 12, WIDEST_COLUMN = 48 };

static const struct {
    const char *title;
    bool numeric;
} columns[REVIEW_PART_COUNT][REVIEW_MOST_COLUMNS] = {
    [REVIEW_INCIDENTS] = {{"START"},
                          {"CONTAINER"},
                          {"FOR", true},
                          {"PEAK", true},
                          {"REFUSED", true},
                          {"VERDICT"},
                          {"CAUSE AND CHANGES"}},
    [REVIEW_NEXT] = {{"POOL"},
                     {"LIMIT", true},
                     {"HEADROOM", true},
                     {"GROWTH", true},
                     {"TO LIMIT", true},
                     {"TO INSTANT", true},
                     {"RISK"}},
    [REVIEW_MONEY] = {{"POOL"},
                      {"SETTING", true},
                      {"NEEDED", true},
                      {"MONTHLY", true},
                      {"SAVING", true},
                      {"ADVICE"}},
};

struct row {
    struct review_cell cells[REVIEW_MOST_COLUMNS];
};

typedef ARRAY(struct row) table_rows;

static void write_markdown_row(const struct writer *writer, enum review_part part,
                               const struct row *row)
{
    for (int i = 0; i < REVIEW_MOST_COLUMNS && columns[part][i].title; i++) {
        text_add(writer->out, "| ");
        if (row)
            writer_words(writer, text_string(&row->cells[i].text));
        else
            text_add(writer->out, columns[part][i].numeric ? "--:" : "---");
        text_add(writer->out, " ");
    }
    text_add(writer->out, "|\n");
}

static void write_text_row(const struct writer *writer, enum review_part part,
                           const struct row *row, const int *widths)
{
    int owed = 0;
    for (int i = 0; i < REVIEW_MOST_COLUMNS && columns[part][i].title; i++) {
        const char *words = text_string(&row->cells[i].text);
        int padding = MAX(widths[i] - safe_width(words, writer->report->charset), 0);
        text_printf(writer->out, "  %*s", owed + (columns[part][i].numeric ? padding : 0), "");
        writer_words(writer, words);
        owed = columns[part][i].numeric ? 0 : padding;
    }
    text_add(writer->out, "\n");
}

/* Takes over the rows, the first of which is blank and gets the titles. */
static void write_table(const struct writer *writer, enum review_part part, table_rows rows,
                        size_t left_out)
{
    int widths[REVIEW_MOST_COLUMNS] = {0};
    for (int i = 0; i < REVIEW_MOST_COLUMNS; i++) {
        text_add(&rows.items->cells[i].text, columns[part][i].title);
        FOR_EACH (row, rows) {
            int width = safe_width(text_string(&row->cells[i].text), writer->report->charset);
            widths[i] = CLAMP(width, widths[i], WIDEST_COLUMN);
        }
    }
    writer_break(writer);
    FOR_EACH (row, rows) {
        if (writer->markdown)
            write_markdown_row(writer, part, row);
        else
            write_text_row(writer, part, row, widths);
        if (writer->markdown && row == rows.items)
            write_markdown_row(writer, part, NULL);
        for (int i = 0; i < REVIEW_MOST_COLUMNS; i++)
            text_free(&row->cells[i].text);
    }
    if (left_out)
        text_printf(writer->out, "\n%zu more are in `top429 review --once`.\n", left_out);
    free(rows.items);
}

static size_t shown_of(const struct writer *writer, size_t count)
{
    return writer->markdown ? MIN(count, MARKDOWN_ROWS) : count;
}

static void write_named_item(const struct writer *writer, const struct review *review,
                             const struct account *account, struct subject subject,
                             const char *marker, const char *words)
{
    struct text line = {0};
    review_add_name(&line, review, account, subject);
    text_printf(&line, ": %s", words);
    writer_item(writer, marker, line.bytes);
    text_free(&line);
}

static void write_incidents(const struct writer *writer, const struct review *review)
{
    enum zone zone = writer->report->zone;
    for (size_t i = 0; i < shown_of(writer, review->patterns.count); i++) {
        const struct pattern *pattern = &review->patterns.items[i];
        struct text words = {0};
        review_add_totals(&words, pattern, zone);
        text_add(&words, ".");
        write_named_item(writer, review, pattern->items->account, pattern->items->subject, "-",
                         words.bytes);
        text_free(&words);
    }
    table_rows rows = {0};
    episode_list listed = review_without_repeats(review);
    (void)ARRAY_ADD(rows);
    for (size_t i = 0; i < shown_of(writer, listed.count); i++)
        review_episode_cells(ARRAY_ADD(rows)->cells, review, listed.items[i], zone);
    write_table(writer, REVIEW_INCIDENTS, rows, listed.count + 1 - rows.count);
    size_t repeats = review->episodes.count - listed.count;
    if (repeats)
        text_printf(writer->out,
                    "\n%s%zu earlier %s these, and %s not listed. `--json` has every episode.\n",
                    writer->markdown ? "" : "  ", repeats,
                    repeats == 1 ? "episode repeats one of" : "episodes repeat",
                    repeats == 1 ? "is" : "are");
    free(listed.items);
}

static void write_pools(const struct writer *writer, const struct review *review,
                        enum review_part part)
{
    ranked_pools pools = part == REVIEW_NEXT ? review->by_risk : review->by_money;
    table_rows rows = {0};
    (void)ARRAY_ADD(rows);
    for (size_t i = 0; i < shown_of(writer, pools.count); i++)
        (part == REVIEW_NEXT ? review_risk_cells : review_money_cells)(ARRAY_ADD(rows)->cells,
                                                                       review, pools.items[i]);
    write_table(writer, part, rows, pools.count + 1 - rows.count);
}

static void write_risks(const struct writer *writer, const struct review *review)
{
    for (size_t i = 0; i < shown_of(writer, review->at_risk); i++) {
        const struct outlook *pool = review->by_risk.items[i];
        struct notes risks = review_risks(pool);
        struct text words = {0};
        FOR_EACH (sentence, risks)
            text_join(&words, " ", *sentence);
        write_named_item(writer, review, pool->facts.account, pool->facts.subject, "-",
                         text_string(&words));
        text_free(&words);
        notes_free(&risks);
    }
}

static void write_changes(const struct writer *writer, const struct review *review)
{
    writer_break(writer);
    for (size_t i = 0; i < shown_of(writer, review->by_money.count); i++) {
        const struct outlook *pool = review->by_money.items[i];
        if (!outlook_has_change(pool))
            break;
        struct advice advice = rightsize_advice(pool);
        char *number = xformat("%zu.", i + 1);
        write_named_item(writer, review, pool->facts.account, pool->facts.subject, number,
                         advice.text.bytes);
        writer_command(writer, "", &advice.command);
        writer_command(writer, "undo: ", &advice.undo);
        free(number);
        advice_clear(&advice);
    }
}

static void write_summary(const struct writer *writer, const struct review *review)
{
    const struct report *report = writer->report;
    struct text line = {0};
    if (review->accounts.count == 1)
        text_printf(&line, "Review of %s, ", review->accounts.items[0]->account->name);
    else
        text_printf(&line, "Review of %zu accounts, ", review->accounts.count);
    review_add_window(&line, review, report->zone);
    text_add(&line, report->simulated ? ", SIMULATED" : "");
    writer_heading(writer, HEADING_ACCOUNT, line.bytes);
    for (enum review_part part = 0; part < REVIEW_PART_COUNT; part++) {
        text_clear(&line);
        review_add_summary(&line, review, part, report->zone);
        text_printf(writer->out, writer->markdown ? "- **%s:** " : "  %-10s ",
                    review_part_names[part]);
        writer_words(writer, line.bytes);
        text_add(writer->out, "\n");
    }
    struct notes gaps = review_gaps(review);
    writer_notes(writer, "Not read", &gaps);
    notes_free(&gaps);
    text_free(&line);
}

static void write_review(const struct writer *writer, const struct review *review)
{
    write_summary(writer, review);
    if (review->episodes.count) {
        writer_heading(writer, HEADING_SUBJECT, review_part_names[REVIEW_INCIDENTS]);
        write_incidents(writer, review);
    }
    if (!review->by_risk.count)
        return;
    writer_heading(writer, HEADING_SUBJECT, review_part_names[REVIEW_NEXT]);
    write_risks(writer, review);
    write_pools(writer, review, REVIEW_NEXT);
    writer_heading(writer, HEADING_SUBJECT, review_part_names[REVIEW_MONEY]);
    write_pools(writer, review, REVIEW_MONEY);
    if (outlook_has_change(review->by_money.items[0]))
        write_changes(writer, review);
}

void report_review_text(struct text *out, const struct report *report, const struct review *review)
{
    write_review(&(struct writer){out, report, .markdown = false}, review);
}

void report_review_markdown(struct text *out, const struct report *report,
                            const struct review *review)
{
    write_review(&(struct writer){out, report, .markdown = true}, review);
}
