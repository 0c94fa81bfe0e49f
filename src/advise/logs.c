/* Remedies that let the logs say more. */
#include "advise/remedies.h"

#include "advise/commands.h"
#include "measure/logs.h"

/* A request's row is about a kilobyte. The other categories have a row for only some requests. */
#define ROW_GB 1.1e-6
#define FEWEST_ROWS_A_REQUEST 0.5

void advice_on_missing_logs(struct advice *advice, const struct facts *facts)
{
    struct timeline account =
        timeline_of(slice_all(account_series(facts->account, TOPIC_REQUESTS, NULL, NULL)));
    double daily = timeline_sum(&account, facts->when.recent).requests / RECENT * DAY * ROW_GB;
    timeline_free(&account);
    int categories = command_enable_logs(&advice->command, &advice->undo, facts->account);
    if (!categories)
        return;
    text_join(&advice->text, " ", "Logs are billed by volume");
    if (is_positive(daily))
        text_printf(&advice->text, " (about %s to %s GB a day at this rate)",
                    format_rate(daily * FEWEST_ROWS_A_REQUEST).text,
                    format_rate(daily * categories).text);
    text_add(&advice->text, ", so turn them off again afterwards.");
    if (facts->when.live)
        return;
    text_clear(&advice->command);
    text_clear(&advice->undo);
}

void advice_on_anonymised_text(struct advice *advice, const struct facts *facts)
{
    text_add(&advice->text, "Query text is anonymised (p1, p2...). Full text applies to new rows "
                            "only, adds to the log bill, and may hold personal data.");
    if (!facts->when.live)
        return;
    command_full_query_text(&advice->command, facts->account, true);
    command_full_query_text(&advice->undo, facts->account, false);
}

/* What a pane would say by itself is the detail of a remedy. */
static void add_in_detail(struct advice *advice, const struct facts *facts,
                          void (*advise)(struct advice *advice, const struct facts *facts))
{
    advise(advice, facts);
    advice->detail = advice->text;
    advice->text = (struct text){0};
}

void remedy_turn_on_logs(const struct counsel *counsel)
{
    const struct facts *facts = counsel->facts;
    enum log_gap gap = logs_gap(facts, TOPIC_KEYS);
    const struct shape_row *query = counsel->finding->causes.top_query;
    if (gap == LOG_GAP_OFF || gap == LOG_GAP_CATEGORY_OFF)
        add_in_detail(remedy_add(counsel, REACH_INFORMS, "Turn on logs to name the keys%s",
                                 gap == LOG_GAP_OFF ? ", queries and clients" : ""),
                      facts, advice_on_missing_logs);
    if (facts->when.live && logs_have_stopped(facts->account, facts->when.moment))
        remedy_note(counsel, REACH_INFORMS, "Find out why the logs stopped",
                    "A storm of refusals can use up a workspace's daily cap: see its Usage and "
                    "estimated costs. "
                    "Otherwise look for a change to the account's diagnostic settings.");
    if (query && query->anonymised)
        add_in_detail(remedy_add(counsel, REACH_INFORMS, "Log queries' full text"), facts,
                      advice_on_anonymised_text);
}
