#include "explain/summary.h"

#include "explain/value.h"

#include <stdio.h>
#include <string.h>

struct summary *summary_new(void)
{
    return xcalloc(1, sizeof(struct summary));
}

static void each_list(struct summary *summary, void (*visit)(struct names *))
{
    struct error_tally *tallies[KIND_COUNT + 2] = {[KIND_COUNT] = &summary->refused, &summary->all};
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        tallies[kind] = &summary->kinds[kind];
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        for (enum place place = 0; place < PLACE_COUNT; place++)
            visit(&tallies[i]->places[place]);
        visit(&tallies[i]->partitions);
        visit(&tallies[i]->codes);
    }
}

static void free_names(struct names *names)
{
    free(names->list.items);
}

void summary_free(struct summary *summary)
{
    each_list(summary, free_names);
    free(summary);
}

/* NULL if the list is full. */
static struct name *count_name(struct names *names, const char *text, uint64_t attempts)
{
    struct name *found = NULL;
    for (size_t i = 0; i < names->list.count && !found; i++)
        if (!strcmp(names->list.items[i].text, text))
            found = &names->list.items[i];
    if (!found && names->list.count == SUMMARY_NAMES) {
        names->overflowed = true;
        return NULL;
    }
    if (!found) {
        found = ARRAY_ADD(names->list);
        value_copy(found->text, sizeof found->text, text, strlen(text));
    }
    found->attempts += attempts;
    return found;
}

/* A partition goes by its id, or else by its container, which tells equal ranges apart. */
static void count_partition(struct names *names, const struct record *record,
                            const struct named_partition *partition)
{
    char key[NAME_SIZE];
    const char *container = record->places[PLACE_CONTAINER];
    if (*partition->id)
        snprintf(key, sizeof key, "%s", partition->id);
    else
        snprintf(key, sizeof key, "range %s%s%.100s", partition->range, *container ? " of " : "",
                 container);
    struct name *name = count_name(names, key, partition->attempts);
    if (name && *partition->range)
        memcpy(name->range, partition->range, sizeof name->range);
}

static void count_code(struct names *names, struct code code, uint64_t attempts)
{
    char text[NAME_SIZE];
    if (code.substatus)
        snprintf(text, sizeof text, "%d/%d", code.status ? code.status : HTTP_REFUSED,
                 code.substatus);
    else
        snprintf(text, sizeof text, "%d", code.status);
    if (code.status || code.substatus)
        count_name(names, text, attempts);
}

/* A fate, a wait and a partition cannot be shared out, so only one kind `owns` them. */
static void count_record(struct error_tally *tally, const struct record *record, uint64_t attempts,
                         bool owns)
{
    tally->records++;
    tally->attempts += attempts;
    if (record->last) {
        tally->first = tally->first ? MIN(tally->first, record->first) : record->first;
        tally->last = MAX(tally->last, record->last);
    }
    for (enum place place = 0; place < PLACE_COUNT; place++)
        if (*record->places[place])
            count_name(&tally->places[place], record->places[place], attempts);
    if (!owns)
        return;
    for (enum note note = 0; note < NOTE_COUNT; note++)
        tally->notes[note] |= record->notes[note];
    if (*record->activity)
        memcpy(tally->activity, record->activity, ID_SIZE);
    tally->fates[record->fate]++;
    double waited = record->waited_ms + (record->fate == FATE_FAILED ? 0 : record->asked_ms);
    tally->waited_ms += waited;
    tally->longest_wait_ms = MAX(tally->longest_wait_ms, waited);
    for (size_t i = 0; i < record->partition_count; i++)
        if (record->partitions[i].attempts)
            count_partition(&tally->partitions, record, &record->partitions[i]);
}

static void settle(struct summary *summary, struct record *record)
{
    if (!record->kind)
        return;
    const struct attempts *attempts = &record->attempts;
    enum family family = kind_table[record->kind].family;
    uint64_t total = 0, refused = attempts_in(attempts, FAMILY_REFUSED);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!attempts->count[kind])
            continue;
        total += attempts->count[kind];
        count_record(&summary->kinds[kind], record, attempts->count[kind], kind == record->kind);
        count_code(&summary->kinds[kind].codes, attempts->code[kind], attempts->count[kind]);
    }
    if (record->kind == KIND_SUCCESS) {
        summary->all.records++;
    } else {
        count_record(&summary->all, record, total, true);
        summary->zone_assumed |= record->last && record->zone_assumed;
        if (refused)
            count_record(&summary->refused, record, refused, true);
        if (family == FAMILY_NOT_429)
            count_record(&summary->kinds[KIND_NOT_429], record, total - refused, true);
    }
    record->kind = KIND_NONE;
}

/* The newest is 1. */
static struct record *recent(struct summary *summary, size_t age)
{
    return &summary->recent[(summary->added - age) % SUMMARY_RECENT];
}

/* If a record's last attempt had a line of its own in the log, so did those that it only counts. */
static void gather_unlisted(struct summary *summary, uint64_t count, struct record *earlier)
{
    for (size_t age = 1; count && age <= MIN(summary->added, SUMMARY_RECENT); age++) {
        struct record *other = recent(summary, age);
        if (other->kind != earlier->kind || other->fate != FATE_UNKNOWN ||
            other->origin != earlier->origin ||
            !same_text(other->places[PLACE_CONTAINER], earlier->places[PLACE_CONTAINER]))
            continue;
        record_add_up(earlier, other);
        other->kind = KIND_NONE;
        count--;
    }
}

void summary_add(struct summary *summary, const struct record *record)
{
    struct record earlier = {0}, merged = *record;
    for (size_t age = 1; age <= MIN(summary->added, SUMMARY_RECENT); age++) {
        struct record *other = recent(summary, age);
        if (!record->id_count && other->origin != record->origin)
            continue;
        enum relation relation = other->kind ? record_relation(other, record) : RELATION_NONE;
        if (relation == RELATION_SAME) {
            record_add_up(&earlier, other);
            other->kind = KIND_NONE;
        }
        /* Only a record with an id for each of its attempts can have several earlier reports. */
        if ((!record->id_count && !record->moments) || relation == RELATION_SIBLING ||
            (relation == RELATION_SAME && record->id_count <= 1))
            break;
    }
    if (earlier.kind && earlier.fate == FATE_UNKNOWN)
        gather_unlisted(summary, record->unlisted, &earlier);
    if (earlier.kind)
        record_merge(&merged, &earlier);
    struct record *slot = &summary->recent[summary->added++ % SUMMARY_RECENT];
    settle(summary, slot);
    *slot = merged;
}

static int most_attempts_first(const void *left, const void *right)
{
    const struct name *a = left, *b = right;
    return a->attempts != b->attempts ? COMPARE(b->attempts, a->attempts)
                                      : strcmp(a->text, b->text);
}

static void sort_names(struct names *names)
{
    ARRAY_SORT(names->list, most_attempts_first);
}

void summary_finish(struct summary *summary)
{
    for (size_t i = 0; i < SUMMARY_RECENT; i++)
        settle(summary, &summary->recent[(summary->added + i) % SUMMARY_RECENT]);
    each_list(summary, sort_names);
}

/* Successes are news only when there is nothing else to tell. */
static bool is_worth_reporting(const struct summary *summary, enum kind kind)
{
    bool only_successes = summary->all.records && !summary->all.attempts;
    if (only_successes)
        return kind == KIND_SUCCESS || kind == KIND_NOT_429;
    return summary->kinds[kind].records && kind != KIND_SUCCESS;
}

size_t summary_rank(const struct summary *summary, bool (*wanted)(enum kind),
                    enum kind ranked[KIND_COUNT])
{
    size_t count = 0;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!wanted(kind) || !is_worth_reporting(summary, kind))
            continue;
        size_t place = count++;
        for (; place && summary->kinds[ranked[place - 1]].attempts < summary->kinds[kind].attempts;
             place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = kind;
    }
    return count;
}

uint64_t tally_unknown(const struct error_tally *tally)
{
    return tally->fates[FATE_UNKNOWN] + tally->fates[FATE_RETRYING];
}
