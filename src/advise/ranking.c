#include "advise/ranking.h"

#include "advise/remedies.h"

#include <ctype.h>
#include <string.h>

/* Among remedies of the same reach, best first. */
static const struct {
    void (*offer)(const struct counsel *counsel);
    unsigned kinds;   /* a mask of enum remedies */
    bool each_region; /* and not just the worst */
} ranking[] = {
    {remedy_restore_limit, REMEDIES_BUY},
    {remedy_stop_failures, REMEDIES_SAVE},
    {remedy_rewrite_queries, REMEDIES_SAVE},
    {remedy_pace_client, REMEDIES_PACE},
    {remedy_burst_capacity, REMEDIES_BANK},
    {remedy_raise, REMEDIES_BUY},
    {remedy_leave_serverless, REMEDIES_PROVISION},
    {remedy_other_region, REMEDIES_BUY},
    {remedy_spread_key, REMEDIES_SAVE, true},
    {remedy_own_throughput, REMEDIES_REARRANGE},
    {remedy_priority, REMEDIES_YIELD},
    {remedy_redistribute, REMEDIES_REARRANGE},
    {remedy_index_less, REMEDIES_SAVE},
    {remedy_calm_leases, REMEDIES_OF_ANY_SHORTAGE},
    {remedy_key_sizes, REMEDIES_OF_ANY_SHORTAGE | REMEDIES_OF_STORAGE},
    {remedy_billing_mode, REMEDIES_REBILL},
    {remedy_turn_on_logs, REMEDIES_OF_ANY_SHORTAGE},
    {remedy_check_retries, REMEDIES_OF_ANY_SHORTAGE},
};

static void add_own_words(const struct judgement *judgement, advice_list *list, bool of_flags)
{
    struct notes words = {0};
    FOR_EACH (finding, judgement->findings) {
        bool is_flag = finding->rule->kind == RULE_FLAG;

        if (finding->rule->counsel && is_flag == of_flags &&
            !judgement_implies(judgement, finding->rule))
            finding->rule->counsel(finding, &words);
    }
    /* A rule's note opens with its action. */
    FOR_EACH (sentence, words) {
        const char *end = *sentence + strcspn(*sentence, ".:;");
        while (*end && end[1] && end[1] != ' ')
            end += 1 + strcspn(end + 1, ".:;");
        struct advice *advice =
            remedy_add(&(struct counsel){.list = list}, of_flags ? REACH_INFORMS : REACH_FIRST,
                       "%.*s", (int)(end - *sentence), *sentence);
        text_add(&advice->detail, end + strspn(end, ".:; "));
        if (advice->detail.length)
            advice->detail.bytes[0] = (char)toupper((unsigned char)advice->detail.bytes[0]);
        text_add(&advice->text, *sentence);
    }
    notes_free(&words);
}

static void write_out(struct advice *advice)
{
    text_add(&advice->text, advice->action.bytes);
    if (advice->effect.length)
        text_printf(&advice->text, ": %s", advice->effect.bytes);
    if (advice->cost.length)
        text_printf(&advice->text, " (%s)", advice->cost.bytes);
    text_add(&advice->text, ".");
    if (advice->detail.length)
        text_join(&advice->text, " ", advice->detail.bytes);
}

advice_list ranking_advise(const struct judgement *judgement, time_t now)
{
    advice_list list = {0};
    add_own_words(judgement, &list, false);
    for (size_t i = 0; i < COUNT_OF(ranking); i++) {
        size_t before = list.count;
        FOR_EACH (finding, judgement->findings)
            if (finding->rule->remedies & ranking[i].kinds &&
                (list.count == before || ranking[i].each_region))
                ranking[i].offer(&(struct counsel){judgement, finding, finding->facts, now, &list});
    }
    remedy_give_back(
        &(struct counsel){judgement, judgement->verdict, judgement->worst, now, &list});
    add_own_words(judgement, &list, true);
    advice_list ranked = {0};
    for (enum reach reach = 0; reach < REACH_COUNT; reach++)
        FOR_EACH (advice, list)
            if (advice->reach == reach)
                *ARRAY_ADD(ranked) = *advice;
    free(list.items);
    FOR_EACH (advice, ranked)
        if (!advice->text.length)
            write_out(advice);
    return ranked;
}
