#include "advise/remedies.h"

#include "advise/commands.h"
#include "measure/lookup.h"

/* A setting is read each minute while its command is on show. */
#define CHECKED_WITHIN 90

struct advice *remedy_add(const struct counsel *counsel, enum reach reach, const char *format, ...)
{
    struct advice *advice = ARRAY_ADD(*counsel->list);
    advice->reach = reach;
    advice->throughput = advice->hourly = NAN;
    advice->refused = advice->failed = RANGE_UNKNOWN;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&advice->action, format, arguments);
    va_end(arguments);
    if (reach == REACH_ENDS_FREE || reach == REACH_EASES)
        text_add(&advice->cost, "free");
    return advice;
}

void remedy_note(const struct counsel *counsel, enum reach reach, const char *action,
                 const char *detail)
{
    struct advice *advice = remedy_add(counsel, reach, "%s", action);
    text_clear(&advice->cost);
    text_add(&advice->detail, detail);
}

const struct throughput *remedy_checked_setting(const struct counsel *counsel)
{
    const struct feed *feed = lookup_feed(counsel->facts, TOPIC_THROUGHPUT);
    const struct throughput *setting = lookup_record(counsel->facts, TOPIC_THROUGHPUT);
    bool fresh = setting && counsel->facts->when.live && !feed->failed &&
                 counsel->now - feed->good->question.asked <= CHECKED_WITHIN;
    /* Only the budgets show a redistribution, which blocks any change. */
    bool awaiting_budgets =
        counsel->facts->heat.active > 1 && !lookup_feed(counsel->facts, TOPIC_BUDGETS);
    return fresh && !awaiting_budgets && setting->limit == counsel->facts->pool.limit ? setting
                                                                                      : NULL;
}

bool remedy_setting_is_unreadable(const struct facts *facts)
{
    const struct feed *feed = lookup_feed(facts, TOPIC_THROUGHPUT);
    return facts->when.live && feed && feed->failed;
}

void remedy_switch_on(const struct counsel *counsel, struct advice *advice, const char *flag)
{
    if (!counsel->facts->when.live)
        return;
    command_set_account_flag(&advice->command, counsel->facts->account, flag, true);
    command_set_account_flag(&advice->undo, counsel->facts->account, flag, false);
}

void remedy_add_copy_job(struct advice *advice, const struct facts *facts)
{
    if (!command_copy_job(&advice->snippet, facts)) {
        text_add(&advice->detail,
                 " Copy jobs do not cover this API, so the application must fill it.");
        return;
    }
    text_add(&advice->detail, " Once it is made, a container copy job can fill it (preview, with "
                              "the cosmosdb-preview extension). Stop writes while the job runs.");
    if (!facts->when.live)
        text_clear(&advice->snippet);
}
