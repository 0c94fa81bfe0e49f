#include "tell/headline.h"

#include "diagnose/signs.h"
#include "model/key_label.h"
#include "tell/names.h"

#include <stdlib.h>

static void add_hot_keys(struct text *out, const struct hot_keys *keys)
{
    bool one_range = true;
    FOR_EACH (key, *keys)
        one_range = one_range && same_text((*key)->partition, keys->items[0]->partition);
    if (keys->in_turn) {
        char *label = key_label(keys->items[0]->key);
        text_printf(out, "one key at a time, such as key %s", label);
        free(label);
        return;
    }
    names_add_keys(out, keys);
    if (one_range)
        text_printf(out, " on range %s", or_empty(keys->items[0]->partition));
}

void headline_add_cause(struct text *out, const struct finding *finding)
{
    const struct causes *causes = &finding->causes;
    const struct pool *pool = &finding->facts->pool;
    if (finding->rule->lacks_ru && pool->limit_judged < pool->limit &&
        !finding->facts->heat.split_spared_full)
        text_printf(out, "limit just raised from %s to %s RU/s",
                    format_count(pool->limit_judged).text, format_count(pool->limit).text);
    else if (causes->present[CAUSE_THROUGHPUT_LOWERED])
        text_printf(out, "limit cut from %s to %s RU/s", format_count(causes->limit_before).text,
                    format_count(pool->limit).text);
    else if (causes->present[CAUSE_FAILOVER] &&
             !(finding->rule->lopsided && causes->present[CAUSE_HOT_KEY]))
        text_printf(out, "failover from %s", causes->failover.from);
    else if (causes->present[CAUSE_HOT_KEY])
        add_hot_keys(out, &causes->keys);
    else if (causes->present[CAUSE_EXPENSIVE_QUERY])
        text_printf(out, "one query spends %s of RU", format_percent(causes->top_query_share).text);
    else if (causes->present[CAUSE_FAILED_REQUESTS])
        text_printf(out, "failed requests spend %s of RU",
                    format_percent(causes->spend.failed_share).text);
    else if (causes->present[CAUSE_BULK_WRITES] && !finding->rule->lopsided)
        text_printf(out, "a write surge spends %s of RU",
                    format_percent(causes->spend.write_share).text);
    else
        finding->rule->headline(finding, out);
}

const char *headline_region(const struct judgement *judgement, const struct finding *finding)
{
    bool one_of_several = judgement_region_count(judgement) > 1 ||
                          finding->causes.present[CAUSE_ONE_REGION] ||
                          finding->causes.present[CAUSE_FAILOVER];
    return one_of_several && !finding->rule->of_whole ? finding->facts->subject.region : NULL;
}

static void add_region(struct text *out, const struct judgement *judgement,
                       const struct finding *finding)
{
    const char *region = headline_region(judgement, finding);
    if (region)
        text_printf(out, "%sin %s", out->length ? " " : "", region);
}

static void add_trouble(struct text *out, const struct judgement *judgement,
                        const struct finding *finding, enum zone zone)
{
    const struct traffic *traffic = &finding->facts->traffic;
    struct tally tally = is_positive(traffic->now.requests) ? traffic->now : traffic->pressure;
    if (finding->rule->harm == HARM_ERRORS)
        text_printf(out, "%s fail",
                    format_percent(
                        tally_share(tally_ended(traffic->faults), signs_failures(finding->facts)))
                        .text);
    else if (is_positive(tally.refused) && !finding->rule->of_whole)
        text_printf(out, "%s refused", format_percent(tally_ratio(tally)).text);
    else if (signs_of_hidden_retries(finding->facts))
        text_add(out, "requests held back");
    add_region(out, judgement, finding);
    if (onset_lasts(&finding->onset) && !finding->rule->of_whole) {
        text_join(out, " ", "");
        names_add_onset(out, &finding->onset, finding->facts->when.moment, zone);
    }
    text_join(out, "; ", "");
    headline_add_cause(out, finding);
    if (finding->rule->beyond_ru)
        text_add(out, "; more RU/s cannot help");
}

/* The other verdicts, and each flag once unless the verdict has said it. */
bool headline_is_beside_verdict(const struct judgement *judgement, const struct finding *finding)
{
    const struct rule *rule = finding->rule;
    return finding != judgement->verdict && finding->severity >= SEVERITY_WARNING &&
           (rule->kind != RULE_FLAG ||
            (finding == judgement_finding(judgement, rule) && !judgement_implies(judgement, rule)));
}

void headline_add_finding(struct text *out, const struct judgement *judgement,
                          const struct finding *finding, enum zone zone)
{
    struct text detail = {0};
    if (finding->rule->kind == RULE_FLAG) {
        finding->rule->headline(finding, &detail);
        add_region(&detail, judgement, finding);
    } else {
        add_trouble(&detail, judgement, finding, zone);
    }
    text_printf(out, "%s  %s", finding->rule->title, text_string(&detail));
    text_free(&detail);
}

static void add_other_findings(struct headline *headline, const struct judgement *judgement)
{
    FOR_EACH (finding, judgement->findings) {
        const struct rule *rule = finding->rule;
        if (!headline_is_beside_verdict(judgement, finding))
            continue;
        if (rule->kind != RULE_FLAG) {
            text_printf(&headline->detail, "; also %s", rule->name);
            add_region(&headline->detail, judgement, finding);
        } else {
            headline->title = headline->detail.length ? headline->title : rule->title;
            text_join(&headline->detail, "; ", "");
            rule->headline(finding, &headline->detail);
            add_region(&headline->detail, judgement, finding);
        }
    }
}

static struct headline of_judgement(const struct judgement *judgement, enum zone zone)
{
    const struct finding *verdict = judgement->verdict;
    struct headline headline = {.severity = judgement->severity, .title = verdict->rule->title};
    if (verdict->pending)
        headline.title = verdict->severity == SEVERITY_CRITICAL ? "REFUSING" : "LOADING";
    names_add_subject(&headline.subject, judgement->subject);
    if (!severity_is_calm(verdict->severity))
        add_trouble(&headline.detail, judgement, verdict, zone);
    add_other_findings(&headline, judgement);
    if (headline.detail.length)
        return headline;
    verdict->rule->headline(verdict, &headline.detail);
    if (judgement_incident(judgement).end)
        text_printf(&headline.detail, "; recovered at %s",
                    format_clock(judgement_incident(judgement).end, zone).text);
    return headline;
}

static struct headline plain(enum severity severity, const char *title, const char *detail)
{
    struct headline headline = {.severity = severity, .title = title};
    text_add(&headline.detail, detail);
    return headline;
}

struct headline headline_of_stale(const struct diagnosis *diagnosis, enum zone zone)
{
    const struct reading *failed = diagnosis_failure(diagnosis);
    struct headline headline = plain(MAX(diagnosis->severity, SEVERITY_WARNING), "STALE", "");
    text_printf(&headline.detail, "nothing new since %s; %s",
                format_clock(diagnosis_requests(diagnosis)->question.asked, zone).text,
                failed ? failed->failure.message : "waiting for fresh data");
    return headline;
}

static struct headline of_late_calm(const struct diagnosis *diagnosis,
                                    const struct judgement *judgement, enum zone zone)
{
    const struct vantage *when = &diagnosis->when;
    bool unsure = when->arrival == ARRIVAL_UNSURE;
    struct headline headline = plain(SEVERITY_UNKNOWN, unsure ? "LATE OR SILENT" : "LATE", "");
    text_printf(&headline.detail,
                unsure ? "no requests counted since %s: Azure Monitor is late, or none arrive"
                       : "Azure Monitor's counts end at %s",
                format_clock(when->recent.end, zone).text);
    if (!judgement->verdict->rule->in_doubt && judgement->subject.kind != SUBJECT_METADATA)
        text_printf(&headline.detail, "; %s until then", judgement->verdict->rule->name);
    return headline;
}

/* Trouble is told whatever the account's state. Calm is told only with what it rests on. */
static struct headline with_state(const struct diagnosis *diagnosis,
                                  const struct judgement *judgement, enum zone zone)
{
    const struct reading *failed = diagnosis_failure(diagnosis);
    bool troubled = judgement->severity >= SEVERITY_WARNING;
    if (diagnosis->state == ACCOUNT_LATE && !troubled)
        return of_late_calm(diagnosis, judgement, zone);
    if (diagnosis->state == ACCOUNT_LOADING && !troubled)
        return plain(SEVERITY_UNKNOWN, "LOADING", "asking Azure Monitor...");
    struct headline headline = of_judgement(judgement, zone);
    if (diagnosis->state == ACCOUNT_INCOMPLETE && judgement->severity < SEVERITY_UNKNOWN) {
        headline.title = "INCOMPLETE";
        text_printf(&headline.detail, ", but the %s metric is not arriving",
                    failed ? topics[failed->question.topic].name : "newest");
    }
    if (diagnosis->when.arrival != ARRIVAL_ON_TIME)
        text_printf(&headline.detail, "; as of %s, %s",
                    format_clock(diagnosis->when.recent.end, zone).text,
                    diagnosis->when.arrival == ARRIVAL_LATE
                        ? "as metrics are late"
                        : "as metrics are late or requests have stopped");
    headline.severity = diagnosis_severity_of(diagnosis, judgement);
    return headline;
}

struct headline headline_of_subject(const struct diagnosis *diagnosis,
                                    const struct judgement *judgement, enum zone zone)
{
    if (diagnosis->state == ACCOUNT_UNREAD)
        return plain(SEVERITY_UNKNOWN, "NO DATA", diagnosis_failure(diagnosis)->failure.message);
    if (diagnosis->state == ACCOUNT_STALE)
        return headline_of_stale(diagnosis, zone);
    if (diagnosis->state == ACCOUNT_IDLE)
        return plain(SEVERITY_NONE, "IDLE", "no container has had a request in the window");
    return with_state(diagnosis, judgement, zone);
}

struct headline headline_of_account(const struct diagnosis *diagnosis, enum zone zone)
{
    const struct judgement *worst = diagnosis_worst(diagnosis);
    struct headline headline = headline_of_subject(diagnosis, worst, zone);
    /* With nothing to single it out, the first container is no more the subject than any other. */
    if (worst->severity == SEVERITY_GOOD && !is_positive(worst->whole->traffic.total.refused) &&
        !judgement_incident(worst).end)
        text_clear(&headline.subject);
    return headline;
}

void headline_name_account(struct headline *headline, const struct diagnosis *diagnosis)
{
    char *subject = text_take(&headline->subject);
    text_printf(&headline->subject, "%s%s%s", diagnosis->account->name, *subject ? " " : "",
                subject);
    free(subject);
}

struct headline headline_of_fleet(const struct assessment *assessment, enum zone zone)
{
    const struct snapshot *snapshot = assessment->snapshot;
    const struct diagnosis *worst =
        assessment->accounts.count ? assessment->accounts.items[0] : NULL;
    if (snapshot->problem.kind && (!worst || worst->severity < SEVERITY_UNKNOWN))
        return plain(SEVERITY_UNKNOWN, worst ? "INCOMPLETE" : "NO DATA", snapshot->problem.message);
    if (!worst || (snapshot->listing && worst->severity < SEVERITY_UNKNOWN))
        return plain(SEVERITY_UNKNOWN, "LOADING", "looking for accounts...");
    struct headline headline = headline_of_account(worst, zone);
    if (!severity_is_calm(headline.severity)) {
        headline_name_account(&headline, worst);
        return headline;
    }
    text_clear(&headline.subject);
    text_clear(&headline.detail);
    text_printf(&headline.detail, "no trouble in %zu accounts", assessment->accounts.count);
    return headline;
}

void headline_add(struct text *out, const struct headline *headline)
{
    text_printf(out, "%s%s%s: %s", headline->title, headline->subject.length ? " " : "",
                text_string(&headline->subject), text_string(&headline->detail));
}

void headline_free(struct headline *headline)
{
    text_free(&headline->subject);
    text_free(&headline->detail);
}
