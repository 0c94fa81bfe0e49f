#include "diagnose/headline.h"

#include <math.h>

enum { RANGES_NAMED = 3 };

void add_finding_name(struct text *out, const struct finding *finding)
{
    if (!finding->database)
        text_add(out, "(metadata)");
    else
        text_printf(out, "%s%s%s", finding->database, *finding->database ? "/" : "",
                    *finding->container ? finding->container : "(no container)");
}

void add_verdict(struct text *out, const struct finding *finding, bool brief)
{
    const struct verdict_info *info = &verdicts[finding->verdict];
    /* Where there is room for one word, it must not be "healthy". */
    bool outranked = brief && finding_has_flag(finding) && info->severity <= SEVERITY_GOOD;
    if (!outranked)
        text_add(out, finding->loading ? "loading" : brief ? info->brief : info->name);
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        if (!finding->flags[flag])
            continue;
        text_printf(out, "%s!%s", outranked ? "" : " ",
                    brief && flag == FLAG_TRAFFIC_DROP ? "drop" : flag_names[flag]);
        outranked = false;
    }
}

void add_onset(struct text *out, const struct finding *finding, enum zone zone)
{
    const struct onset *onset = &finding->onset;
    bool long_ago = finding->moment - onset->start > DAY / 2;
    text_printf(out, "since %s%s",
                onset->earlier  ? "before "
                : onset->coarse ? "about "
                                : "",
                (long_ago ? format_date : format_clock)(onset->start, zone).text);
}

void add_full_ranges(struct text *out, const struct finding *finding)
{
    int named = 0;
    text_add(out, finding->heat.full == 1 ? "range" : "ranges");
    FOR_EACH (partition, finding->heat.partitions)
        if (named < MIN(RANGES_NAMED, finding->heat.full) &&
            same_region(partition->region, finding->heat.region))
            text_printf(out, "%s %s", named++ ? "," : "", partition->id);
    if (finding->heat.full > named)
        text_printf(out, " and %d more", finding->heat.full - named);
}

void add_flag_detail(struct text *out, const struct finding *finding, enum flag flag)
{
    const struct tally *now = &finding->now, *filling = &finding->filling;
    if (flag == FLAG_RISING)
        text_printf(
            out, "%s %s in the minutes still filling",
            format_percent(fmax(filling->refused, filling->errors) / filling->requests).text,
            filling->refused >= filling->errors ? "refused" : "errors");
    else if (flag == FLAG_ERRORS)
        text_printf(out, "%s of requests time out or fail in the service",
                    format_percent(now->errors / now->requests).text);
    else if (flag == FLAG_SLOW)
        text_printf(out, "server latency is %s ms, up from %s",
                    format_rate(finding->latency_ms).text,
                    format_rate(finding->usual_latency_ms).text);
    else
        text_printf(out, "requests fell from %s/s to %s/s", format_rate(finding->usual_rate).text,
                    format_rate(now->requests / RECENT).text);
}

/* The most telling cause. False if none is known. */
static bool add_cause(struct text *out, const struct finding *finding)
{
    if (finding_lacks_ru(finding) && finding->pool.limit_judged < finding->pool.limit &&
        finding->verdict != VERDICT_UNEVEN_SPLIT)
        text_printf(out, "limit just raised from %s to %s RU/s",
                    format_count(finding->pool.limit_judged).text,
                    format_count(finding->pool.limit).text);
    else if (finding->causes[CAUSE_THROUGHPUT_LOWERED])
        text_printf(out, "limit cut from %s to %s RU/s",
                    format_count(finding->pool.limit_before).text,
                    format_count(finding->pool.limit).text);
    else if (finding->causes[CAUSE_HOT_KEY])
        text_printf(out,
                    finding->hot_key_count > 1 ? "key \"%s\" on range %s, and %d more"
                                               : "key \"%s\" on range %s%.0d",
                    finding->hot_key->key, or_empty(finding->hot_key->partition),
                    finding->hot_key_count - 1);
    else if (finding->causes[CAUSE_EXPENSIVE_QUERY])
        text_printf(out, "one query spends %s of RU",
                    format_percent(finding->top_shape_share).text);
    else if (finding->causes[CAUSE_FAILED_REQUESTS])
        text_printf(out, "failed requests spend %s of RU",
                    format_percent(finding->failed_share).text);
    else if (finding->causes[CAUSE_BULK_WRITES] && finding->verdict != VERDICT_HOT_PARTITION)
        text_printf(out, "a write surge spends %s of RU",
                    format_percent(finding->write_share).text);
    else
        return false;
    return true;
}

static void add_location(struct text *out, const struct finding *finding)
{
    switch (finding->verdict) {
    case VERDICT_HOT_PARTITION:
    case VERDICT_UNEVEN_SPLIT:
        add_full_ranges(out, finding);
        text_printf(out,
                    finding->verdict == VERDICT_UNEVEN_SPLIT ? " left whole, others at %s"
                                                             : " full, others at %s",
                    format_percent(finding->heat.others).text);
        break;
    case VERDICT_BURSTY:
        text_printf(out, "spikes, with mean use at %s",
                    format_percent(finding->heat.mean_use).text);
        break;
    case VERDICT_NOISY_NEIGHBOUR:
        if (isnan(finding->neighbour_share))
            text_printf(out, "%s fills a shared partition", finding->neighbour);
        else
            text_printf(out, "%s spends %s of the shared RU", finding->neighbour,
                        format_percent(finding->neighbour_share).text);
        break;
    case VERDICT_SERVERLESS_LIMIT:
        text_printf(out, "%s RU/s, with no RU/s to raise",
                    format_count(finding->ru_per_second).text);
        break;
    case VERDICT_BY_DESIGN:
        if (finding->bucket)
            text_printf(out, "only capped bucket %s", finding->bucket);
        else
            text_add(out, "only low-priority requests");
        break;
    case VERDICT_NOT_RU: text_add(out, "RU is to spare; see top429 explain"); break;
    case VERDICT_THROTTLED: text_add(out, "more RU/s cannot help"); break;
    default: text_printf(out, "all of %s RU/s in use", format_count(finding->pool.limit).text);
    }
}

static void add_calm(struct text *out, const struct finding *finding, enum zone zone)
{
    if (finding->verdict == VERDICT_IDLE)
        text_add(out, "no requests in five minutes");
    else if (finding_refuses(finding))
        text_printf(out, "%s refused on evenly loaded partitions, which is normal",
                    format_percent(tally_ratio(finding->now)).text);
    else if (finding->now.refused > 0)
        text_printf(out, "%s refused in five minutes, too few to matter",
                    format_count(finding->now.refused).text);
    else
        text_add(out, "nothing refused in five minutes");
    if (finding->onset.end)
        text_printf(out, "; recovered at %s", format_clock(finding->onset.end, zone).text);
}

static void add_trouble(struct text *out, const struct finding *finding, enum zone zone)
{
    if (finding->now.refused > 0)
        text_printf(out, "%s refused", format_percent(tally_ratio(finding->now)).text);
    if (finding->onset.start && !finding->onset.end) {
        text_join(out, " ", "");
        add_onset(out, finding, zone);
    }
    if (finding->causes[CAUSE_ONE_REGION] && finding->heat.region)
        text_printf(out, " in %s", finding->heat.region);
    text_join(out, "; ", "");
    if (finding->verdict == VERDICT_UNKNOWN)
        text_add(out, finding->loading ? "finding out more..." : finding->doubt);
    else if (!add_cause(out, finding))
        add_location(out, finding);
}

struct headline headline_of_finding(const struct finding *finding, enum zone zone)
{
    struct headline headline = {.severity = finding_severity(finding),
                                .title = verdicts[finding->verdict].title};
    bool calm = verdicts[finding->verdict].severity <= SEVERITY_GOOD;
    if (finding->loading)
        headline.title = headline.severity == SEVERITY_CRITICAL ? "THROTTLED" : "LOADING";
    if (finding->verdict != VERDICT_THROTTLED)
        add_finding_name(&headline.subject, finding);
    if (!calm)
        add_trouble(&headline.detail, finding, zone);
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!finding->flags[flag])
            continue;
        if (!headline.detail.length)
            headline.title = flag_titles[flag];
        text_join(&headline.detail, "; ", "");
        add_flag_detail(&headline.detail, finding, flag);
    }
    if (!headline.detail.length)
        add_calm(&headline.detail, finding, zone);
    return headline;
}

static struct headline plain_headline(enum severity severity, const char *title, const char *detail)
{
    struct headline headline = {.severity = severity, .title = title};
    text_add(&headline.detail, detail);
    return headline;
}

struct headline headline_of_account(const struct diagnosis *diagnosis, enum zone zone)
{
    const struct reading *requests = diagnosis_requests(diagnosis),
                         *failed = diagnosis_failure(diagnosis);
    const struct finding *worst = diagnosis_worst(diagnosis);
    if (!requests) {
        const struct failure *failure =
            account_failure(diagnosis->account, TOPIC_REQUESTS, NULL, NULL);
        return plain_headline(SEVERITY_UNKNOWN, failure ? "NO DATA" : "LOADING",
                              failure ? failure->message : "asking Azure Monitor...");
    }
    if (diagnosis->stale) {
        struct headline headline =
            plain_headline(MAX(diagnosis->severity, SEVERITY_WARNING), "STALE", "");
        text_printf(&headline.detail, "nothing new since %s; %s",
                    format_clock(requests->question.asked, zone).text,
                    failed ? failed->failure.message : "waiting for fresh data");
        return headline;
    }
    if (!diagnosis->containers.count && finding_severity(worst) <= SEVERITY_GOOD) {
        if (diagnosis->severity == SEVERITY_NONE)
            return plain_headline(SEVERITY_NONE, "IDLE",
                                  "no container has had a request in the window");
        return plain_headline(SEVERITY_UNKNOWN, failed ? "CANNOT TELL" : "LOADING",
                              "the account's API is not known");
    }
    struct headline headline = headline_of_finding(worst, zone);
    if (headline.severity == SEVERITY_GOOD && !(worst->total.refused > 0))
        text_clear(&headline.subject);
    if (headline.severity == SEVERITY_GOOD && failed &&
        topics[failed->question.topic].service == SERVICE_METRICS) {
        headline.severity = SEVERITY_UNKNOWN;
        headline.title = "INCOMPLETE";
        text_printf(&headline.detail, ", but the %s metric is not arriving",
                    topics[failed->question.topic].name);
    }
    return headline;
}

struct headline headline_of_fleet(const struct assessment *assessment, enum zone zone)
{
    const struct snapshot *snapshot = assessment->snapshot;
    const struct diagnosis *worst =
        assessment->accounts.count ? assessment->accounts.items[0] : NULL;
    if (snapshot->problem.kind && (!worst || worst->severity < SEVERITY_UNKNOWN))
        return plain_headline(SEVERITY_UNKNOWN, worst ? "INCOMPLETE" : "NO DATA",
                              snapshot->problem.message);
    if (!worst)
        return plain_headline(SEVERITY_UNKNOWN, "LOADING", "looking for accounts...");
    struct headline headline = headline_of_account(worst, zone);
    if (headline.severity <= SEVERITY_GOOD) {
        text_clear(&headline.subject);
        text_clear(&headline.detail);
        text_printf(&headline.detail, "no trouble in %zu accounts", assessment->accounts.count);
        return headline;
    }
    char *container = text_take(&headline.subject);
    text_printf(&headline.subject, "%s%s%s", worst->account->name, *container ? " " : "",
                container);
    free(container);
    return headline;
}

void add_headline(struct text *out, const struct headline *headline)
{
    text_printf(out, "%s%s%s: %s", headline->title, headline->subject.length ? " " : "",
                text_string(&headline->subject), text_string(&headline->detail));
}

void headline_free(struct headline *headline)
{
    text_free(&headline->subject);
    text_free(&headline->detail);
}
