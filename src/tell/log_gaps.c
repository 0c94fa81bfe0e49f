#include "tell/log_gaps.h"

#include "measure/lookup.h"
#include "measure/sampling.h"

static void add_usual_delay(struct text *out)
{
    text_printf(out, "%d to %d minutes", (int)(LOGS_LEAST_DELAY / MINUTE),
                (int)(LOGS_MOST_DELAY / MINUTE));
}

void log_gaps_add_span(struct text *out, const struct facts *facts, enum zone zone)
{
    const struct reading *answer = logs_any_answer(facts);
    if (!answer)
        return;
    struct span span = answer->question.span;
    struct phrase (*format)(time_t, enum zone) =
        span.end - span.start >= DAY / 2 ? format_date : format_clock;
    text_printf(out, "%s-%s", format(span.start, zone).text, format(span.end, zone).text);
    if (logs_have_stopped(facts->account, facts->when.moment))
        text_add(out, ", logs stopped");
    else if (logs_are_behind(facts))
        text_add(out, ", logs behind");
    if (logs_sampled(facts) < 1)
        text_printf(out, ", sampled %s", format_percent(logs_sampled(facts)).text);
    double error = sampling_error(facts);
    if (is_positive(error))
        text_printf(out, " (+/-%.0f%%)", ceil(100 * error));
}

static void explain_empty_answer(struct text *out, const struct facts *facts, enum log_list list,
                                 enum zone zone)
{
    enum topic topic = logs_list_topic(list);
    struct span span = logs_answer(facts, topic)->question.span;
    text_printf(out, "%s from %s to %s, where the logs end.",
                list == LIST_THROTTLED ? "No query was refused" : "No RU was logged",
                format_clock(span.start, zone).text, format_clock(span.end, zone).text);
    if (list == LIST_THROTTLED && facts->traffic.refusing)
        text_add(out, " The 429s are of other operations, or too recent to be logged.");
    if (log_table_grain(log_table_answering(logs_tables(facts->account), topic)))
        text_add(out, " Only aggregates are logged, which hold no query text.");
}

static void explain_category(struct text *out, const struct facts *facts, enum topic topic)
{
    enum log_category category = topics[topic].records == &key_row_type
                                     ? LOG_KEYS
                                     : log_request_category(account_api(facts->account));
    text_printf(out, "The %s log is off%s.", log_category_names[category],
                log_state_of(facts->account) == LOGS_AGGREGATED
                    ? ": only aggregates are logged, with no keys or query text"
                    : ", or has no rows");
}

static void explain_failure(struct text *out, const struct facts *facts, enum topic topic)
{
    const struct feed *own = lookup_feed(facts, topic);
    const struct failure *failure =
        own && own->failed ? &own->failed->failure
                           : account_failure(facts->account, TOPIC_LOG_TABLES, NULL, NULL);
    text_printf(out, "The logs could not be read: %s", failure ? failure->message : "");
}

void log_gaps_explain_topic(struct advice *out, const struct facts *facts, enum topic topic,
                            enum zone zone, const char *pending)
{
    enum log_gap gap = logs_gap(facts, topic);
    struct text *reason = &out->text;
    switch (gap) {
    case LOG_GAP_NOT_APPLICABLE:
        text_add(reason, "These requests belong to the account, and have no keys or queries.");
        break;
    case LOG_GAP_NOTHING_LOGGED: text_add(reason, "The logs have nothing on this."); break;
    case LOG_GAP_PENDING: text_add(reason, pending); break;
    case LOG_GAP_OFF:
        text_add(reason, "Logs are off, so keys, queries and clients cannot be named.");
        break;
    case LOG_GAP_CATEGORY_OFF: explain_category(reason, facts, topic); break;
    case LOG_GAP_UNSUPPORTED: text_add(reason, "The Table API does not log RU by key."); break;
    case LOG_GAP_FORBIDDEN:
        text_add(reason, "You may not read the logs. Ask for the Log Analytics Reader role on the "
                         "workspace; if you have it, pass --workspace with the workspace's GUID.");
        break;
    case LOG_GAP_FAILED: explain_failure(reason, facts, topic); break;
    case LOG_GAP_NO_ROWS_YET:
        text_add(reason, "Logs are on, but no row has arrived in the last hour: they have stopped, "
                         "or have just been turned on.");
        break;
    case LOG_GAP_BILLED:
        text_add(
            reason,
            "This log is on the Basic plan, where each query is billed for all that the table took "
            "in over its span. In the dashboard, press B to run the billed queries once.");
        break;
    case LOG_GAP_TOO_COARSE:
        text_add(reason, "This takes a log of single requests, on the Analytics plan.");
        break;
    case LOG_GAP_KEYS_HIDDEN:
        text_add(reason, "Key values are hidden, so the logs cannot be asked about one.");
        break;
    case LOG_GAP_BEFORE_ONSET:
        text_printf(reason, "The logs %s at %s, before the onset at %s. They usually run ",
                    logs_have_stopped(facts->account, facts->when.moment) ? "stopped" : "end",
                    format_clock(log_end(logs_tables(facts->account)), zone).text,
                    format_clock(facts->onset.start, zone).text);
        add_usual_delay(reason);
        text_add(reason, " behind.");
        break;
    }
    if (gap == LOG_GAP_OFF || gap == LOG_GAP_CATEGORY_OFF)
        advice_on_missing_logs(out, facts);
}

void log_gaps_explain(struct advice *out, const struct facts *facts, enum log_list list,
                      enum zone zone, const char *pending)
{
    if (logs_gap(facts, logs_list_topic(list)) == LOG_GAP_NOTHING_LOGGED)
        explain_empty_answer(&out->text, facts, list, zone);
    else
        log_gaps_explain_topic(out, facts, logs_list_topic(list), zone, pending);
}
