#include "report/briefing.h"

#include "report/postmortem.h"
#include "report/sections.h"
#include "tell/census.h"
#include "tell/glance.h"
#include "tell/headline.h"
#include "tell/incidents.h"
#include "tell/names.h"

#include <ctype.h>
#include <string.h>

enum {
    LINES = 25,
    FLEET_ROWS = 13,
    ACCOUNT_ROWS = 6,
    GAP_ROWS = 3, /* that are kept for accounts with no data, however many incidents there are */
    NAMES_LISTED = 20,
};

enum cell { ACCOUNT, WHERE, VERDICT, NOW, FAILED, SINCE, CAUSE, NEXT_STEP, CELL_COUNT };

static const struct {
    const char *title;
    bool of_fleet; /* one account's table leaves it to the lines below */
} columns[CELL_COUNT] = {
    [ACCOUNT] = {"Account", true}, [WHERE] = {"Container"},           [VERDICT] = {"Verdict"},
    [NOW] = {"Attempts"},          [FAILED] = {"Failed operations"},  [SINCE] = {"Since"},
    [CAUSE] = {"Cause", true},     [NEXT_STEP] = {"Next step", true},
};

struct briefing {
    struct writer writer;
    const struct diagnosis *sole; /* NULL for a fleet */
    incident_list incidents;
    struct text cells[CELL_COUNT];
    size_t rows;
    struct text left_out; /* the first few of those that got no row */
    size_t left_out_count;
};

static void write_row(struct briefing *briefing)
{
    const struct writer *writer = &briefing->writer;
    for (enum cell cell = 0; cell < CELL_COUNT; cell++) {
        if (!briefing->sole || !columns[cell].of_fleet) {
            text_add(writer->out, "| ");
            writer_words(writer, text_string(&briefing->cells[cell]));
            text_add(writer->out, " ");
        }
        text_clear(&briefing->cells[cell]);
    }
    text_add(writer->out, "|\n");
}

static void write_table_heading(struct briefing *briefing)
{
    for (enum cell cell = 0; cell < CELL_COUNT; cell++)
        text_add(&briefing->cells[cell], columns[cell].title);
    write_row(briefing);
    for (enum cell cell = 0; cell < CELL_COUNT; cell++)
        text_add(&briefing->cells[cell], "---");
    write_row(briefing);
}

/* Takes a row if fewer than `most` have been taken, and otherwise notes what is left out. */
static bool take_row(struct briefing *briefing, size_t most, const char *name, const char *verdict)
{
    if (briefing->rows < most) {
        briefing->rows++;
        return true;
    }
    if (briefing->left_out_count++ < NAMES_LISTED) {
        text_join(&briefing->left_out, ", ", name);
        text_printf(&briefing->left_out, " (%s)", verdict);
    }
    return false;
}

static void describe_subject(struct briefing *briefing, const struct incident *incident)
{
    const struct report *report = briefing->writer.report;
    const struct judgement *judgement = incident->judgement;
    struct text *cells = briefing->cells;
    if (incident_region(incident) && judgement->severity >= SEVERITY_WARNING)
        text_printf(&cells[WHERE], " in %s", incident_region(incident));
    if (incident->gauge.kind == GAUGE_UNKNOWN &&
        severity_is_calm(diagnosis_severity_of(incident->diagnosis, judgement)))
        text_add(&cells[NOW], "none refused");
    else
        gauge_add(&cells[NOW], &incident->gauge);
    text_add(&cells[FAILED], range_percent(incident_failed(incident)).text);
    if (incident_onset(incident))
        names_add_start(&cells[SINCE], incident_onset(incident), judgement->whole->when.moment,
                        report->zone);
    if (briefing->sole)
        return;
    struct story story = report_story(report, judgement);
    struct glance glance = glance_of(judgement, &story, report->zone);
    text_add(&cells[ACCOUNT], incident->diagnosis->account->name);
    text_add(&cells[CAUSE], text_string(&glance.cause));
    text_add(&cells[NEXT_STEP], text_string(&glance.fix));
    glance_free(&glance);
    story_free(&story);
}

static void write_subject_row(struct briefing *briefing, const struct incident *incident,
                              size_t most)
{
    const struct diagnosis *diagnosis = incident->diagnosis;
    struct text where = {0}, verdict = {0};
    incident_add_where(&where, incident);
    names_add_standing(&verdict, diagnosis, incident->judgement);
    if (take_row(briefing, most, briefing->sole ? where.bytes : diagnosis->account->name,
                 verdict.bytes)) {
        text_add(&briefing->cells[WHERE], where.bytes);
        text_add(&briefing->cells[VERDICT], verdict.bytes);
        describe_subject(briefing, incident);
        write_row(briefing);
    }
    text_free(&where);
    text_free(&verdict);
}

static void write_gap_row(struct briefing *briefing, size_t most, const char *account,
                          const char *verdict, const char *reason)
{
    if (!take_row(briefing, most, account, verdict))
        return;
    text_add(&briefing->cells[ACCOUNT], account);
    text_add(&briefing->cells[VERDICT], verdict);
    text_add(&briefing->cells[CAUSE], reason);
    write_row(briefing);
}

static void write_account_row(struct briefing *briefing, const struct diagnosis *diagnosis,
                              size_t most)
{
    struct headline headline = headline_of_account(diagnosis, briefing->writer.report->zone);
    struct text verdict = {0};
    names_add_account_verdict(&verdict, diagnosis);
    write_gap_row(briefing, most, diagnosis->account->name, verdict.bytes,
                  text_string(&headline.detail));
    text_free(&verdict);
    headline_free(&headline);
}

/* What is missing goes first, as a reader may take the rest for the whole. */
static void write_fleet_rows(struct briefing *briefing, const struct census *census)
{
    const struct assessment *assessment = briefing->writer.report->assessment;
    size_t spare = FLEET_ROWS - MIN(briefing->incidents.count, FLEET_ROWS - GAP_ROWS);
    FOR_EACH (missing, assessment->snapshot->missing)
        write_gap_row(briefing, spare, missing->name, "not found", missing->message);
    FOR_EACH (diagnosis, assessment->accounts) {
        enum census_group group = census_group_of(*diagnosis);
        if (group == CENSUS_UNSEEN || group == CENSUS_LOADING)
            write_account_row(briefing, *diagnosis, spare);
    }
    FOR_EACH (incident, briefing->incidents)
        write_subject_row(briefing, incident, FLEET_ROWS);
    if (briefing->rows + census->accounts[CENSUS_CALM] <= ACCOUNT_ROWS) {
        FOR_EACH (diagnosis, assessment->accounts)
            if (census_group_of(*diagnosis) == CENSUS_CALM)
                write_account_row(briefing, *diagnosis, FLEET_ROWS);
    } else if (!briefing->rows) {
        write_gap_row(briefing, FLEET_ROWS, "all", "calm", "");
    }
}

/* With no incident, the subject that was asked for or comes nearest to one. */
static void write_account_rows(struct briefing *briefing)
{
    const struct report *report = briefing->writer.report;
    const struct diagnosis *diagnosis = briefing->sole;
    FOR_EACH (incident, briefing->incidents)
        write_subject_row(briefing, incident, ACCOUNT_ROWS);
    if (briefing->incidents.count)
        return;
    const struct judgement *judgement =
        report->container ? diagnosis_container(diagnosis, report->database, report->container)
                          : diagnosis_worst(diagnosis);
    if (judgement && diagnosis_requests(diagnosis)) {
        struct incident calm = incident_of(diagnosis, judgement);
        write_subject_row(briefing, &calm, ACCOUNT_ROWS);
    } else {
        write_account_row(briefing, diagnosis, ACCOUNT_ROWS);
    }
}

static void write_fleet_heading(const struct writer *writer, const struct census *census)
{
    const struct snapshot *snapshot = writer->report->assessment->snapshot;
    size_t count = snapshot->accounts.count + snapshot->missing.count;
    struct text line = {0};
    text_printf(&line, "%zu account%s", count, count == 1 ? "" : "s");
    sections_add_moment(&line, writer->report);
    text_add(&line, ": ");
    if (snapshot->missing.count)
        text_printf(&line, "%zu not found%s", snapshot->missing.count,
                    snapshot->accounts.count ? ", " : "");
    census_add(&line, census);
    writer_heading(writer, HEADING_ACCOUNT, line.bytes);
    text_free(&line);
}

static void write_paragraph(const struct writer *writer, const char *words)
{
    writer_break(writer);
    writer_words(writer, words);
    text_add(writer->out, "\n");
}

static void write_omissions(struct briefing *briefing)
{
    const struct writer *writer = &briefing->writer;
    const struct snapshot *snapshot = writer->report->assessment->snapshot;
    struct text line = {0};
    if (snapshot->cut_short)
        text_add(&line, sections_cut_short);
    if (snapshot->problem.kind && !snapshot->missing.count)
        text_join(&line, " ", snapshot->problem.message);
    if (briefing->left_out_count) {
        text_join(&line, " ", "Also: ");
        text_add(&line, briefing->left_out.bytes);
        if (briefing->left_out_count > NAMES_LISTED)
            text_printf(&line, " and %zu more", briefing->left_out_count - NAMES_LISTED);
        text_add(&line, ".");
    }
    if (line.length)
        write_paragraph(writer, line.bytes);
    if (briefing->sole)
        sections_unread(writer, briefing->sole);
    text_free(&line);
}

static void write_portal_link(const struct writer *writer, const struct account *account)
{
    if (!writer->report->portal)
        return;
    text_printf(writer->out, " ([portal](%s/#resource", writer->report->portal);
    for (const char *c = account->id; *c; c++)
        text_printf(writer->out, isalnum((unsigned char)*c) || strchr("/-_.", *c) ? "%c" : "%%%02X",
                    (unsigned char)*c);
    text_add(writer->out, "))");
}

/* Frees the headline. */
static void write_headline(const struct writer *writer, const struct diagnosis *diagnosis,
                           struct headline headline)
{
    struct text line = {0};
    headline_add(&line, &headline);
    writer_break(writer);
    text_add(writer->out, "**");
    writer_words(writer, line.bytes);
    text_add(writer->out, "**");
    write_portal_link(writer, diagnosis->account);
    text_add(writer->out, "\n");
    text_free(&line);
    headline_free(&headline);
}

static void write_answer(const struct writer *writer, const char *label, const struct text *answer)
{
    if (answer->length)
        writer_item(writer, label, answer->bytes);
}

/* Of the first remedy, or else of the first that sets the RU/s, which then says what it is. */
static void write_command(const struct writer *writer, const advice_list *remedies)
{
    FOR_EACH (advice, *remedies) {
        bool first = advice == remedies->items;
        if (!advice->command.length || (!first && isnan(advice->throughput)))
            continue;
        struct text label = {0};
        if (!first) {
            safe_add_markdown(&label, text_string(&advice->action));
            text_add(&label, ": ");
        }
        writer_command(writer, text_string(&label), &advice->command);
        writer_command(writer, "undo: ", &advice->undo);
        text_free(&label);
        return;
    }
}

static void write_incident(const struct briefing *briefing, const struct writer *writer,
                           const struct incident *incident)
{
    enum zone zone = writer->report->zone;
    struct story story = report_story(writer->report, incident->judgement);
    struct glance glance = glance_of(incident->judgement, &story, zone);
    struct headline headline = headline_of_subject(incident->diagnosis, incident->judgement, zone);
    if (!briefing->sole)
        headline_name_account(&headline, incident->diagnosis);
    write_headline(writer, incident->diagnosis, headline);
    write_answer(writer, "- Hurt:", &glance.hurt);
    if (briefing->sole)
        write_answer(writer, "- Cause:", &glance.cause);
    write_answer(writer, "- Progress:", &glance.progress);
    write_answer(writer, "- Logs:", &glance.logs);
    write_answer(writer, "- Fix:", &glance.fix);
    write_command(writer, &story.advice);
    glance_free(&glance);
    story_free(&story);
}

static size_t count_lines(const struct text *text)
{
    size_t lines = 0;
    for (size_t i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n';
    return lines;
}

/* The worst is always told, and the rest while they fit whole. */
static void write_incidents(const struct briefing *briefing)
{
    struct text *out = briefing->writer.out;
    struct text block = {0};
    const struct writer aside = {&block, briefing->writer.report, .markdown = true};
    FOR_EACH (incident, briefing->incidents) {
        text_clear(&block);
        write_incident(briefing, &aside, incident);
        if (incident != briefing->incidents.items &&
            count_lines(out) + count_lines(&block) >= LINES)
            break;
        text_printf(out, "\n%s", block.bytes);
    }
    text_free(&block);
}

static const struct diagnosis *sole_account(const struct report *report)
{
    const struct assessment *assessment = report->assessment;
    if (report->only || assessment->snapshot->missing.count)
        return report->only;
    return assessment_account(assessment, NULL);
}

void briefing_write(struct text *out, const struct report *report)
{
    struct briefing briefing = {{out, report, .markdown = true}, sole_account(report)};
    const struct diagnosis *sole = briefing.sole;
    if (sole) {
        briefing.incidents = incidents_of_account(sole, report->database, report->container);
        sections_account(&briefing.writer, sole);
        postmortem_write_totals(&briefing.writer);
        write_table_heading(&briefing);
        write_account_rows(&briefing);
    } else {
        struct census census = census_of(report->assessment);
        briefing.incidents =
            incidents_of_fleet(report->assessment, report->database, report->container);
        write_fleet_heading(&briefing.writer, &census);
        postmortem_write_totals(&briefing.writer);
        write_table_heading(&briefing);
        write_fleet_rows(&briefing, &census);
    }
    write_omissions(&briefing);
    if (sole && !briefing.incidents.count)
        write_headline(&briefing.writer, sole, headline_of_account(sole, report->zone));
    write_incidents(&briefing);
    for (enum cell cell = 0; cell < CELL_COUNT; cell++)
        text_free(&briefing.cells[cell]);
    text_free(&briefing.left_out);
    free(briefing.incidents.items);
}
