#include "tell/glance.h"

#include "base/safe.h"
#include "measure/logs.h"
#include "measure/progress.h"
#include "measure/spend.h"
#include "model/client.h"
#include "predict/replay.h"
#include "tell/headline.h"
#include "tell/names.h"
#include "tell/shares.h"

#include <ctype.h>

/* A client that loses or waits for less than this share is no victim to name. */
#define NOTABLE 0.01
/* A range of shares that is wider than this says little. */
#define VAGUE 0.2
/* What fails this many times as often as what has been told is told too. */
#define STANDS_OUT 1.25
enum { LINE_COLUMNS = 72 };

/* Adds the words only if the line has room for them. Takes them over. */
static void add_if_room(struct text *out, char *words)
{
    if (safe_width(text_string(out), CHARSET_UTF8) + safe_width(words, CHARSET_UTF8) <=
        LINE_COLUMNS)
        text_add(out, words);
    free(words);
}

static bool is_vague(const struct client_impact *client)
{
    return client->failed.high - client->failed.low > VAGUE;
}

/* One that is nearly all of the demand is the application itself. */
static bool spender_stands_out(const struct judgement *judgement)
{
    const struct demand *demand = &judgement->demand;
    return demand->spender && demand->spender_share >= judgement->worst->thresholds->most &&
           demand->spender_share < 1;
}

/* The spender's own pain is no news while someone else suffers. But unless it is to blame, its
 * firm figure is worth more than another's vague one. */
static const struct client_impact *victim_of(const struct judgement *judgement)
{
    const struct client_impact *spender = NULL, *other = NULL;
    FOR_EACH (client, judgement->impact.clients) {
        if (client->failed.high + client->delayed.high < NOTABLE)
            continue;
        if (same_text(client->name, judgement->demand.spender))
            spender = client;
        else if (!other || (is_vague(other) && client->failed.low > other->failed.low))
            other = client;
    }
    if (!other || !spender)
        return other ? other : spender;
    bool firmer = is_vague(other) && spender->failed.low > other->failed.low;
    return firmer && !spender_stands_out(judgement) ? spender : other;
}

/* The client that meets the most errors; NULL if the logs show none that meets many. */
static const struct client_row *victim_of_errors(const struct facts *facts)
{
    const struct client_row *victim = NULL;
    const struct reading *clients = logs_answer(facts, TOPIC_CLIENTS);
    if (!clients || logs_are_behind(facts))
        return NULL;
    FOR_EACH_RECORD (const struct client_row, client, clients->records)
        if (client->error_share > facts->thresholds->error_share &&
            (!victim || client->error_share * client->spending.served >
                            victim->error_share * victim->spending.served))
            victim = client;
    return victim;
}

/* Who meets errors, and which operation, if it meets them much more than the rest do. */
static void add_hurt_by_errors(struct text *out, const struct judgement *judgement)
{
    const struct client_row *victim = victim_of_errors(judgement->worst);
    struct operation_share worst =
        spend_worst_operation(judgement->whole, OUTCOME_ANY_ERROR | OUTCOME_FORBIDDEN);
    if (victim)
        text_printf(out, "%s: %s of operations fail", client_short_name(names_client(victim)).text,
                    format_percent(victim->error_share).text);
    else
        shares_add_harm(out, judgement->impact.failed, judgement->impact.delayed);
    if (worst.share > STANDS_OUT * judgement->impact.errors)
        text_printf(out, "; for %s, %s", worst.name, format_percent(worst.share).text);
}

static void add_hurt(struct text *out, const struct judgement *judgement)
{
    const struct impact *impact = &judgement->impact;
    const struct client_impact *victim = victim_of(judgement);
    const struct traffic *traffic = &judgement->whole->traffic;
    bool of_errors = judgement->verdict->rule->harm == HARM_ERRORS;

    if (!range_is_known(impact->failed)) {
        text_add(out, "not known");
    } else if (judgement->subject.kind == SUBJECT_METADATA && traffic->refusing) {
        text_printf(out, "clients that start or look up a container: %s are refused",
                    format_percent(tally_ratio(traffic->now)).text);
    } else if (of_errors && is_positive(impact->failed.high)) {
        add_hurt_by_errors(out, judgement);
    } else if (victim) {
        text_printf(out, "%s: ", client_short_name(victim->name).text);
        shares_add_harm(out, victim->failed, victim->delayed);
        if (impact->failed.low > STANDS_OUT * victim->failed.high + NOTABLE)
            add_if_room(out, xformat("; %s of all fail", range_percent(impact->failed).text));
    } else if (is_positive(impact->failed.high + impact->delayed.high)) {
        shares_add_harm(out, impact->failed, impact->delayed);
        if (impact->doubt == DOUBT_NO_LOGS)
            text_add(out, " (from metrics)");
    } else if (judgement->whole->usual.latency.unusual && judgement_has_flag(judgement)) {
        text_printf(out, "nothing fails, but requests take %s ms",
                    format_rate(traffic->latency_ms).text);
    } else if (judgement->severity >= SEVERITY_WARNING) {
        text_add(out, "no request has failed here in the minutes that have arrived");
    } else {
        text_add(out, "nobody: nothing is refused or fails");
    }
}

static void add_shortage(struct text *out, const struct judgement *judgement)
{
    const struct finding *finding = judgement->verdict;
    const struct demand *demand = &judgement->demand;
    const struct facts *facts = finding->facts;
    bool lopsided = finding->rule->lopsided, explained = finding->rule->blameless || lopsided;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        explained = explained || (finding->causes.present[cause] && cause != CAUSE_ONE_REGION &&
                                  cause != CAUSE_BULK_WRITES);
    struct range asked =
        lopsided ? demand_busiest(demand) : demand_asked(demand, facts->subject.region, NULL);
    double has = facts->pool.limit_judged / (lopsided ? demand->partitions : 1);
    bool named = spender_stands_out(judgement) && !finding->rule->blameless,
         keyed = finding->causes.present[CAUSE_HOT_KEY] && !finding->causes.keys.in_turn;
    if (named)
        text_printf(out, "%s%s", client_short_name(demand->spender).text, keyed ? " on " : ": ");
    if (named && keyed)
        names_add_keys(out, &finding->causes.keys);
    else if (explained || !named)
        headline_add_cause(out, finding);
    else
        text_printf(out, "%s of the demand", format_percent(demand->spender_share).text);
    if (demand->traced)
        asked = range_between(range_middle(asked), range_middle(asked));
    if (asked.high > has && !facts->heat.redistributed)
        add_if_room(out, xformat("; %s RU/s asked of %s%s", range_rounded(asked).text,
                                 !lopsided              ? ""
                                 : facts->heat.full > 1 ? "a range's "
                                                        : "its ",
                                 format_count(has).text));
}

static void add_cause(struct text *out, const struct judgement *judgement)
{
    const struct finding *finding = judgement->verdict;
    if (severity_is_calm(finding->severity) && judgement_has_flag(judgement)) {
        judgement->findings.items->rule->headline(judgement->findings.items, out);
    } else if (finding->rule->lacks_ru && is_positive(judgement->bursts.every) &&
               judgement->bursts.ru_per_second > finding->facts->pool.limit_judged) {
        shares_add_bursts(out, &judgement->bursts);
        add_if_room(out,
                    xformat(": %s RU/s asked of %s",
                            range_rounded(range_between(judgement->bursts.ru_per_second, NAN)).text,
                            format_count(finding->facts->pool.limit_judged).text));
    } else if (finding->rule->lacks_ru && judgement->demand.seconds) {
        add_shortage(out, judgement);
    } else {
        headline_add_cause(out, finding);
        if (finding->rule->beyond_ru)
            add_if_room(out, xstrdup("; more RU/s cannot help"));
    }
}

static void add_action(struct text *out, const struct advice *advice)
{
    size_t start = out->length;
    text_add(out, text_string(&advice->action));
    if (out->length > start)
        out->bytes[start] = (char)tolower((unsigned char)out->bytes[start]);
}

static void add_fix(struct glance *glance, const struct judgement *judgement,
                    const struct story *story)
{
    struct text *out = &glance->fix;
    const struct advice *first = story->advice.items, *setting = NULL;
    if (!first) {
        text_add(out, severity_is_calm(judgement->severity) ? "nothing to do" : "none yet");
        return;
    }
    FOR_EACH (advice, story->advice)
        if (!setting && is_positive(advice->throughput) && advice->reach != REACH_EASES)
            setting = advice;
    add_action(out, first);
    if (setting && !setting->splits && setting->throughput > judgement->worst->pool.limit &&
        (first == setting || first->reach == REACH_ENDS_FREE))
        text_printf(&glance->brief_fix, "raise to %s (%s/h)",
                    format_count(setting->throughput).text,
                    format_change_of_cost(setting->hourly).text);
    else
        add_action(&glance->brief_fix, first);
    if (setting && first == setting) {
        text_printf(out, " (%s/h)", format_change_of_cost(setting->hourly).text);
    } else if (setting) {
        add_if_room(out, xformat(", %s raise to %s (%s/h)",
                                 first->reach == REACH_ENDS_FREE ? "or" : "then",
                                 format_count(setting->throughput).text,
                                 format_change_of_cost(setting->hourly).text));
    } else if (first->reach == REACH_FIRST && judgement->demand.one_key &&
               story->advice.count > 1 && !first->cost.length) {
        text_add(out, ": ");
        add_action(out, first + 1);
    }
    if (setting && setting == first && setting->generous)
        add_if_room(out, xstrdup("; less may do"));
}

static void add_shortfall(struct text *out, const struct judgement *judgement)
{
    struct range needed =
        replay_needed(&judgement->demand, judgement->worst->thresholds->healthy_ratio);
    double limit = judgement->worst->pool.limit;
    text_add(out, "; not enough");
    if (isfinite(needed.high) && needed.high > limit)
        text_printf(
            out, ", by %s RU/s",
            range_rounded((struct range){fmax(needed.low - limit, 0), needed.high - limit}).text);
}

static void add_progress(struct text *out, const struct judgement *judgement, enum zone zone)
{
    const struct facts *facts = judgement->whole;
    struct progress progress = progress_measure(facts);
    if (!progress.raise.time)
        return;
    text_printf(out, "raised to %s at %s; %s before", format_count(progress.raise.to).text,
                format_clock(progress.raise.time, zone).text, format_percent(progress.before).text);
    bool untried = judgement->worst->pool.limit_judged < judgement->worst->pool.limit;
    if (isnan(progress.since) || (untried && !progress.calm_minutes)) {
        text_add(out, "; waiting for the minutes since");
        return;
    }
    text_printf(out, ", %s since", format_percent(progress.since).text);
    if (!progress.calm_minutes && judgement_lacks_ru(judgement))
        add_shortfall(out, judgement);
    else if (progress.calm_minutes >= RECENT / MINUTE)
        text_printf(out, "; calm for %d minutes", progress.calm_minutes);
    else
        text_printf(out, "; calm for %d of %d minutes", progress.calm_minutes,
                    (int)(RECENT / MINUTE));
}

static void add_stopped_logs(struct text *out, const struct facts *facts, enum zone zone)
{
    if (logs_have_stopped(facts->account, facts->when.moment))
        text_printf(out, "stopped at %s, so the keys, queries and clients below are old",
                    format_clock(log_end(logs_tables(facts->account)), zone).text);
}

struct glance glance_of(const struct judgement *judgement, const struct story *story,
                        enum zone zone)
{
    struct glance glance = {0};
    add_hurt(&glance.hurt, judgement);
    add_cause(&glance.cause, judgement);
    add_fix(&glance, judgement, story);
    add_progress(&glance.progress, judgement, zone);
    add_stopped_logs(&glance.logs, judgement->whole, zone);
    return glance;
}

void glance_free(struct glance *glance)
{
    text_free(&glance->hurt);
    text_free(&glance->cause);
    text_free(&glance->fix);
    text_free(&glance->brief_fix);
    text_free(&glance->progress);
    text_free(&glance->logs);
}
