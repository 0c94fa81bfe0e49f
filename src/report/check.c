/* One line in the form that Nagios, Icinga and their kin read. */
#include "report/report.h"

#include "diagnose/headline.h"

#include <math.h>
#include <string.h>

static const enum check_status statuses[SEVERITY_COUNT] = {
    [SEVERITY_NONE] = CHECK_OK,         [SEVERITY_GOOD] = CHECK_OK,
    [SEVERITY_NOTE] = CHECK_OK,         [SEVERITY_UNKNOWN] = CHECK_UNKNOWN,
    [SEVERITY_WARNING] = CHECK_WARNING, [SEVERITY_CRITICAL] = CHECK_CRITICAL,
};

/* OK is a claim about every metric, so it is withheld if one of them was not read. */
static bool is_incomplete(const struct diagnosis *diagnosis)
{
    static const enum topic needed[] = {TOPIC_REQUESTS, TOPIC_METADATA, TOPIC_LATENCY};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        const struct feed *feed = account_feed(diagnosis->account, needed[i], NULL, NULL);
        if (!feed || (feed->failed && feed->failed->failure.kind != FAILURE_REJECTED))
            return true;
    }
    return false;
}

static void add_datum(struct text *out, const char *name, double value, const char *suffix)
{
    if (isfinite(value))
        text_printf(out, " %s=%.2f%s", name, value, suffix);
    else
        text_printf(out, " %s=U", name);
}

static void add_performance_data(struct text *out, const struct diagnosis *diagnosis,
                                 const struct finding *finding)
{
    char *limits = xformat("%%;;%g;0;100", 100 * finding->thresholds->healthy_ratio);
    text_add(out, " |");
    add_datum(out, "throttled", 100 * tally_ratio(finding->now), limits);
    add_datum(out, "throttled_per_s", finding->now.refused / RECENT, "");
    add_datum(out, "requests_per_s", finding->now.requests / RECENT, "");
    add_datum(out, "ru_per_s", finding->ru_per_second, "");
    add_datum(out, "peak", 100 * finding->peak, "%;;;0;100");
    add_datum(out, "latency", finding->latency_ms, "ms");
    add_datum(out, "metadata_throttled_per_s", diagnosis->metadata.now.refused / RECENT, "");
    free(limits);
}

enum check_status report_check(struct text *out, const struct report *report)
{
    static const char *const names[] = {"OK", "WARNING", "CRITICAL", "UNKNOWN"};
    const struct assessment *assessment = report->assessment;
    const struct diagnosis *diagnosis = assessment->accounts.items[0];
    const struct finding *chosen =
        report->container ? diagnosis_container(diagnosis, report->database, report->container)
                          : NULL;
    struct headline headline = chosen ? headline_of_finding(chosen, report->zone)
                               : assessment->accounts.count > 1
                                   ? headline_of_fleet(assessment, report->zone)
                                   : headline_of_account(diagnosis, report->zone);
    enum check_status status = diagnosis->stale ? CHECK_UNKNOWN : statuses[headline.severity];
    bool incomplete = assessment->snapshot->problem.kind;
    FOR_EACH (account, assessment->accounts)
        incomplete = incomplete || is_incomplete(*account);

    struct text line = {0};
    add_headline(&line, &headline);
    if (status == CHECK_OK && incomplete) {
        status = CHECK_UNKNOWN;
        text_add(&line, "; but not everything could be read");
    }
    /* A bar would start the performance data. */
    for (char *bar = line.bytes; (bar = strchr(bar, '|'));)
        *bar = '/';
    text_printf(out, "TOP429 %s - ", names[status]);
    safe_add(out, line.bytes, report->charset);
    add_performance_data(out, diagnosis, chosen ? chosen : diagnosis_worst(diagnosis));
    text_add(out, "\n");
    text_free(&line);
    headline_free(&headline);
    return status;
}
