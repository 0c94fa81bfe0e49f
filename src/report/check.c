/* One line in the form that Nagios, Icinga and their kin read. */
#include "report/report.h"

#include "tell/headline.h"

#include <stdlib.h>
#include <string.h>

static const enum check_status statuses[SEVERITY_COUNT] = {
    [SEVERITY_NONE] = CHECK_OK,         [SEVERITY_GOOD] = CHECK_OK,
    [SEVERITY_NOTE] = CHECK_OK,         [SEVERITY_UNKNOWN] = CHECK_UNKNOWN,
    [SEVERITY_WARNING] = CHECK_WARNING, [SEVERITY_CRITICAL] = CHECK_CRITICAL,
};

static void add_datum(struct text *out, const char *name, double value, const char *suffix)
{
    if (isfinite(value))
        text_printf(out, " %s=%.2f%s", name, value, suffix);
    else
        text_printf(out, " %s=U", name);
}

static void add_performance_data(struct text *out, const struct diagnosis *diagnosis,
                                 const struct facts *facts)
{
    const struct traffic *traffic = &facts->traffic;
    char *limits = xformat("%%;;%g;0;100", 100 * facts->thresholds->healthy_ratio);
    text_add(out, " |");
    add_datum(out, "throttled", 100 * tally_ratio(traffic->now), limits);
    add_datum(out, "throttled_per_s", traffic->now.refused / RECENT, "");
    add_datum(out, "requests_per_s", traffic->now.requests / RECENT, "");
    add_datum(out, "ru_per_s", traffic->ru_per_second, "");
    add_datum(out, "peak", 100 * traffic->peak, "%;;;0;100");
    add_datum(out, "latency", traffic->latency_ms, "ms");
    add_datum(out, "metadata_throttled_per_s",
              diagnosis->metadata.whole->traffic.now.refused / RECENT, "");
    free(limits);
}

static enum check_status status_of(const struct diagnosis *diagnosis, enum severity severity)
{
    return diagnosis->state == ACCOUNT_STALE ? CHECK_UNKNOWN : statuses[severity];
}

enum check_status report_status(const struct diagnosis *diagnosis,
                                const struct judgement *judgement)
{
    return status_of(diagnosis, diagnosis_severity_of(diagnosis, judgement));
}

void report_add_plugin_line(struct text *out, enum check_status status, const char *words,
                            enum charset charset)
{
    static const char *const names[] = {[CHECK_OK] = "OK",
                                        [CHECK_WARNING] = "WARNING",
                                        [CHECK_CRITICAL] = "CRITICAL",
                                        [CHECK_UNKNOWN] = "UNKNOWN"};
    text_printf(out, "TOP429 %s - ", names[status]);
    size_t start = out->length;
    safe_add(out, words, charset);
    /* A bar would start the performance data. */
    for (char *bar = out->bytes + start; (bar = strchr(bar, '|'));)
        *bar = '/';
}

enum check_status report_check(struct text *out, const struct report *report)
{
    const struct assessment *assessment = report->assessment;
    const struct diagnosis *match = report->container
                                        ? assessment_worst_with(assessment, report->database,
                                                                report->container)
                                        : NULL,
                           *diagnosis = match ? match : assessment->accounts.items[0];
    const struct judgement *judgement =
        match ? diagnosis_container(match, report->database, report->container)
              : diagnosis_worst(diagnosis);
    bool fleet = assessment->accounts.count > 1;
    struct headline headline = match   ? headline_of_subject(match, judgement, report->zone)
                               : fleet ? headline_of_fleet(assessment, report->zone)
                                       : headline_of_account(diagnosis, report->zone);
    if (match && fleet)
        headline_name_account(&headline, match);
    enum check_status status = status_of(diagnosis, headline.severity);
    struct text line = {0};
    headline_add(&line, &headline);
    size_t troubled = assessment_count(assessment, SEVERITY_WARNING);
    if (fleet && troubled && !match)
        text_printf(&line, "; %zu of %zu accounts in trouble", troubled,
                    assessment->accounts.count);
    if (report_is_partial(assessment) && status != CHECK_UNKNOWN) {
        status = status == CHECK_OK ? CHECK_UNKNOWN : status;
        text_printf(&line, "; %s",
                    assessment->snapshot->problem.kind ? assessment->snapshot->problem.message
                                                       : "not every account could be read");
    }
    report_add_plugin_line(out, status, line.bytes, report->charset);
    add_performance_data(out, diagnosis, judgement->whole);
    text_add(out, "\n");
    text_free(&line);
    headline_free(&headline);
    return status;
}
