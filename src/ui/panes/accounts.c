/* The fleet: every account, worst first, and their totals. */
#include "ui/widgets/missing.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/table.h"
#include "ui/widgets/trend.h"

enum { WIDTH_FOR_SENTENCES = 100, WIDTH_FOR_REGION = 136 };

static const void *whole_assessment(const struct scene *scene)
{
    return scene->view->assessment;
}

static row_list list_accounts(const struct scene *scene)
{
    row_list rows = {0};
    FOR_EACH (diagnosis, scene->view->assessment->accounts)
        *ARRAY_ADD(rows) = *diagnosis;
    return rows;
}

static void name_account(const void *row, struct text *out)
{
    text_add(out, ((const struct diagnosis *)row)->account->name);
}

static void identify_account(const void *row, struct text *out)
{
    text_add(out, ((const struct diagnosis *)row)->account->id);
}

static bool is_troubled(const struct diagnosis *diagnosis)
{
    return census_group_of(diagnosis) == CENSUS_TROUBLED && diagnosis->state != ACCOUNT_STALE;
}

/* The troubled one, or else where the account is. */
static const char *region_of(const struct incident *incident)
{
    const struct account_details *details = account_details(incident->diagnosis->account);
    const char *troubled = is_troubled(incident->diagnosis) ? incident_region(incident) : NULL;
    return troubled ? troubled : details ? or_empty(details->location) : "-";
}

/* False if it has none. */
static bool add_cause_names(struct text *out, const struct finding *finding)
{
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (finding->causes.present[cause])
            text_join(out, " ", cause_names[cause]);
    return out->length;
}

static void add_keywords(const void *row, struct text *out)
{
    const struct diagnosis *diagnosis = row;
    struct incident worst = incident_of(diagnosis, diagnosis_worst(diagnosis));
    incident_list incidents = incidents_of_account(diagnosis, NULL, NULL);
    names_add_account_verdict(out, diagnosis);
    text_printf(out, " %s %s", region_of(&worst), api_names[account_api(diagnosis->account)]);
    FOR_EACH (incident, incidents) {
        text_printf(out, " %s ", incident->finding->rule->title);
        names_add_verdict(out, incident->judgement);
        text_add(out, " ");
        incident_add_where(out, incident);
        text_add(out, " ");
        incident_add_cause(out, incident);
        add_cause_names(out, incident->finding);
    }
    free(incidents.items);
}

enum {
    ACCOUNT,
    VERDICT,
    RATIO,
    RATE,
    FAILED,
    ERRORS,
    REQUESTS,
    SINCE,
    WHERE,
    REGION,
    API,
    CAUSE,
    TREND
};

/* An account in trouble shows the shares of what is in trouble, which its total would dilute. */
static void describe_figures(const struct incident *incident, struct entry *entries)
{
    const struct diagnosis *diagnosis = incident->diagnosis;
    bool troubled = is_troubled(diagnosis);
    struct tally all = census_attempts_of(diagnosis),
                 now = troubled ? incident->finding->facts->traffic.now : diagnosis->now;
    struct range failed = troubled ? incident_failed(incident) : RANGE_UNKNOWN;
    double errors = tally_share(now, now.errors + now.forbidden);
    if (troubled && incident->gauge.kind == GAUGE_REFUSED)
        entries[RATIO].role = severity_role(diagnosis->severity);
    if (troubled && incident->gauge.kind == GAUGE_ERRORS)
        entries[ERRORS].role = severity_role(diagnosis->severity);
    entry_set(&entries[RATIO], format_percent(tally_ratio(now)), tally_ratio(now));
    entry_set(&entries[RATE], format_compact(all.refused / RECENT), all.refused);
    entry_set(&entries[FAILED], range_percent(failed), range_middle(failed));
    entry_set(&entries[ERRORS], format_percent(errors), errors);
    entry_set(&entries[REQUESTS], format_compact(all.requests / RECENT), all.requests);
}

static void describe_trouble(const struct scene *scene, const struct incident *incident,
                             struct entry *entries)
{
    const struct finding *finding = incident->finding;
    int width = scene->view->panes[PANE_ACCOUNTS].area.width;
    text_printf(&entries[VERDICT].text, "%s%s", finding->rule->kind == RULE_FLAG ? "!" : "",
                finding->pending ? "loading" : finding->rule->name);
    incident_add_since(&entries[SINCE].text, incident, scene->zone);
    if (incident_onset(incident))
        entries[SINCE].order = (double)incident_onset(incident)->start;
    names_add_subject(&entries[WHERE].text, incident->judgement->subject);
    if (incident_region(incident)) {
        entries[REGION].role = ROLE_TEXT;
        if (width >= WIDTH_FOR_SENTENCES && width < WIDTH_FOR_REGION)
            text_printf(&entries[CAUSE].text, "%s: ", incident_region(incident));
    }
    if (width < WIDTH_FOR_SENTENCES && add_cause_names(&entries[CAUSE].text, finding))
        return;
    incident_add_cause(&entries[CAUSE].text, incident);
}

static void describe_account(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct diagnosis *diagnosis = row;
    const struct account_details *details = account_details(diagnosis->account);
    struct incident incident = incident_of(diagnosis, diagnosis_worst(diagnosis));
    enum census_group group = census_group_of(diagnosis);
    name_account(row, &entries[ACCOUNT].text);
    text_add(&entries[API].text, details ? api_names[details->api] : "-");
    text_add(&entries[REGION].text, region_of(&incident));
    entries[API].role = entries[REGION].role = ROLE_MUTED;
    entries[SINCE].order = -INFINITY;
    entries[VERDICT].order = diagnosis->severity;
    entries[VERDICT].role =
        group == CENSUS_LOADING ? ROLE_MUTED : severity_role(diagnosis->severity);
    describe_figures(&incident, entries);
    if (is_troubled(diagnosis)) {
        describe_trouble(scene, &incident, entries);
        return;
    }
    names_add_account_verdict(&entries[VERDICT].text, diagnosis);
    if (group != CENSUS_LOADING && !severity_is_calm(diagnosis->severity)) {
        struct headline headline = headline_of_account(diagnosis, scene->zone);
        text_add(&entries[WHERE].text, text_string(&headline.subject));
        if (diagnosis->state == ACCOUNT_JUDGED)
            incident_add_cause(&entries[CAUSE].text, &incident);
        else
            text_add(&entries[CAUSE].text, text_string(&headline.detail));
        entries[CAUSE].role = ROLE_MUTED;
        headline_free(&headline);
    }
}

static void paint_account(const struct scene *scene, const void *row, struct canvas *canvas,
                          struct rect area)
{
    const struct diagnosis *diagnosis = row;
    struct slice all = slice_all(account_series(diagnosis->account, TOPIC_REQUESTS, NULL, NULL));
    if (is_troubled(diagnosis)) {
        struct incident incident = incident_of(diagnosis, diagnosis_worst(diagnosis));
        trend_draw(scene, &incident, canvas, area);
    } else if (all.set) {
        struct chart chart;
        chart_of_ratio(&chart, all, &diagnosis->metadata);
        chart_draw_spark(&chart, canvas, area);
    }
}

static void excuse_accounts(const struct scene *scene, struct text *reason, struct text *command)
{
    (void)command;
    missing_explain(scene, TOPIC_REQUESTS, reason);
}

static const struct table accounts = {
    .columns = {[ACCOUNT] = {"ACCOUNT", COLUMN_NAME, 10, 0},
                [VERDICT] = {"VERDICT", COLUMN_WORD, 7, 0},
                [RATIO] = {"429%", COLUMN_NUMBER, 5, 0},
                [RATE] = {"429/s", COLUMN_NUMBER, 5, 150},
                [FAILED] = {"FAILED", COLUMN_NUMBER, 7, 76},
                [ERRORS] = {"ERR%", COLUMN_NUMBER, 5, 44},
                [REQUESTS] = {"REQ/s", COLUMN_NUMBER, 5, 160},
                [SINCE] = {"SINCE", COLUMN_WORD, 5, 54},
                [WHERE] = {"WHERE", COLUMN_WORD, 5, 110},
                [REGION] = {"REGION", COLUMN_WORD, 6, WIDTH_FOR_REGION},
                [API] = {"API", COLUMN_WORD, 3, 180},
                [CAUSE] = {"CAUSE", COLUMN_NAME, 8, 68},
                [TREND] = {"TREND", COLUMN_PICTURE, 8, 104}},
    .names_first = true,
    .leads = true,
    .keeps_rows = true,
    .opens = SCREEN_OVERVIEW,
    .source = whole_assessment,
    .list = list_accounts,
    .name = name_account,
    .keywords = add_keywords,
    .identify = identify_account,
    .describe = describe_account,
    .paint = paint_account,
    .excuse = excuse_accounts,
};

const struct pane accounts_pane = {.topic = TOPIC_REQUESTS, .table = &accounts};

/* A figure and what it counts, if both fit. Moves the line's start past them. */
static void draw_total(struct canvas *canvas, struct rect *line, const char *figure, enum role role,
                       const char *words)
{
    int lead = safe_width(figure, CHARSET_ASCII) + 1,
        width = lead + safe_width(words, CHARSET_ASCII);
    if (width <= line->width) {
        canvas_text(canvas, line->x, line->y, lead, figure, role);
        canvas_text(canvas, line->x + lead, line->y, width - lead, words, ROLE_MUTED);
    }
    line->x += width + 2;
    line->width -= width + 2;
}

/* Of the rows that the filter leaves. */
static void draw_totals(const struct scene *scene, struct canvas *canvas, struct rect area)
{
    struct census census = scene->view->board.census;
    if (scene->view->panes[PANE_ACCOUNTS].filter.length) {
        const row_list *rows = &rows_current(scene, PANE_ACCOUNTS)->rows;
        census = (struct census){0};
        FOR_EACH (row, *rows)
            census_count(&census, *row);
    }
    struct rect line = {area.x + 2, area.y, area.width - 2, 1};
    for (enum census_group group = 0; group < CENSUS_GROUP_COUNT; group++)
        if (census.accounts[group])
            draw_total(canvas, &line, format_count((double)census.accounts[group]).text,
                       group == CENSUS_TROUBLED ? severity_role(census.worst[group])
                       : group == CENSUS_UNSEEN ? ROLE_WARNING
                                                : ROLE_TITLE,
                       census_names[group]);
    if (!is_positive(census.now.requests))
        return;
    draw_total(canvas, &line, format_compact(census.now.refused / RECENT).text, ROLE_TITLE,
               "429/s");
    draw_total(canvas, &line,
               format_compact((census.now.errors + census.now.forbidden) / RECENT).text, ROLE_TITLE,
               "errors/s");
    if (is_positive(census.failing.high))
        draw_total(canvas, &line, range_count(census.failing).text, ROLE_TITLE, "failed ops/s");
    draw_total(canvas, &line, format_compact(census.now.requests / RECENT).text, ROLE_TITLE,
               "requests/s");
}

static int one_line(const struct scene *scene, int width)
{
    (void)scene;
    (void)width;
    return 1;
}

const struct pane totals_pane = {.draw = draw_totals, .height = one_line};
