#include "explain/record.h"

#include "base/text.h"

#include <string.h>

void attempts_add(struct attempts *attempts, enum kind kind, struct code code, uint64_t count)
{
    attempts->count[kind] += count;
    if (count && (code.substatus || !attempts->code[kind].status))
        attempts->code[kind] = code;
}

uint64_t attempts_in(const struct attempts *attempts, enum family family)
{
    uint64_t total = 0;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        total += kind_table[kind].family == family ? attempts->count[kind] : 0;
    return total;
}

static bool overlap(const uint64_t *a, size_t a_count, const uint64_t *b, size_t b_count)
{
    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count; j++)
            if (a[i] == b[j])
                return true;
    return false;
}

/* A full set gives up its last place, so that it keeps the newest hash as well as the oldest. */
static void add_hash(uint64_t *set, size_t *count, size_t room, uint64_t hash)
{
    if (overlap(set, *count, &hash, 1))
        return;
    *count += *count < room;
    set[*count - 1] = hash;
}

void record_add_id(struct record *record, uint64_t id)
{
    add_hash(record->ids, &record->id_count, RECORD_IDS, id);
}

void record_add_time(struct record *record, time_t when)
{
    if (when <= 0)
        return;
    record->first = record->first ? MIN(record->first, when) : when;
    record->last = MAX(record->last, when);
}

void record_add_partition(struct record *record, const struct named_partition *partition)
{
    if (!*partition->id && !*partition->range)
        return;
    for (size_t i = 0; i < record->partition_count; i++) {
        struct named_partition *known = &record->partitions[i];
        if (*partition->id && *known->id ? !same_name(partition->id, known->id)
                                         : !same_text(partition->range, known->range))
            continue;
        if (*partition->range)
            memcpy(known->range, partition->range, sizeof known->range);
        known->attempts += partition->attempts;
        return;
    }
    /* A query visits many partitions; those that refused it are the ones to keep. */
    size_t place = record->partition_count;
    if (place == RECORD_PARTITIONS)
        for (place = 0; place < RECORD_PARTITIONS && record->partitions[place].attempts;)
            place++;
    if (place < RECORD_PARTITIONS)
        record->partitions[place] = *partition;
    record->partition_count += record->partition_count < RECORD_PARTITIONS;
}

enum relation record_relation(const struct record *earlier, const struct record *later)
{
    bool same_entry = earlier->entry == later->entry;
    bool have_ids = earlier->id_count && later->id_count;
    if (!have_ids && same_entry)
        return earlier->element == later->element ? RELATION_SAME : RELATION_NONE;
    if (have_ids ? !overlap(earlier->ids, earlier->id_count, later->ids, later->id_count)
                 : !later->moments || earlier->moments != later->moments)
        return RELATION_NONE;
    /* One log statement reports an operation's end once. */
    return !same_entry && earlier->fate != FATE_RETRYING &&
                   overlap(earlier->wordings, earlier->wording_count, later->wordings,
                           later->wording_count)
               ? RELATION_SIBLING
               : RELATION_SAME;
}

static void take_circumstances(struct record *record, const struct record *other)
{
    if (!record->last || (record->zone_assumed && other->last && !other->zone_assumed)) {
        record->first = record->last = 0;
        record->zone_assumed = other->zone_assumed;
    }
    if (record->zone_assumed == other->zone_assumed) {
        record_add_time(record, other->first);
        record_add_time(record, other->last);
    }
    for (enum place place = 0; place < PLACE_COUNT; place++)
        if (!*record->places[place])
            memcpy(record->places[place], other->places[place], NAME_SIZE);
    for (enum note note = 0; note < NOTE_COUNT; note++)
        record->notes[note] |= other->notes[note];
    if (!record->moments)
        record->moments = other->moments;
    if (!*record->activity)
        memcpy(record->activity, other->activity, ID_SIZE);
    for (size_t i = 0; i < other->id_count; i++)
        record_add_id(record, other->ids[i]);
    for (size_t i = 0; i < other->wording_count; i++)
        add_hash(record->wordings, &record->wording_count, RECORD_WORDINGS, other->wordings[i]);
}

static int finality(enum fate fate)
{
    static const int ranks[FATE_COUNT] = {
        [FATE_SUCCEEDED] = 1, [FATE_RECOVERED] = 2, [FATE_FAILED] = 3};
    return ranks[fate];
}

void record_add_up(struct record *sum, const struct record *part)
{
    if (!sum->kind) {
        *sum = *part;
        return;
    }
    if (finality(part->fate) > finality(sum->fate)) {
        sum->fate = part->fate;
        sum->kind = part->kind;
    }
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        attempts_add(&sum->attempts, kind, part->attempts.code[kind], part->attempts.count[kind]);
    for (size_t i = 0; i < part->partition_count; i++)
        record_add_partition(sum, &part->partitions[i]);
    sum->waited_ms += part->waited_ms + part->asked_ms;
    take_circumstances(sum, part);
}

/* Orders two reports by how much they say about the attempts. */
static uint64_t detail(const struct record *record)
{
    uint64_t refused = attempts_in(&record->attempts, FAMILY_REFUSED);
    return 4 * refused + (record->attempts.count[KIND_UNSPECIFIED] ? 0 : 2) +
           (record->kind != KIND_SUCCESS);
}

void record_merge(struct record *later, const struct record *earlier)
{
    if (earlier->fate == FATE_RETRYING && later->kind != KIND_SUCCESS &&
        detail(later) <= detail(earlier)) {
        record_add_up(later, earlier);
        return;
    }
    struct record merged = detail(later) > detail(earlier) ? *later : *earlier;
    const struct record *other = detail(later) > detail(earlier) ? earlier : later;
    if (finality(other->fate) > finality(merged.fate)) {
        merged.fate = other->fate;
        if (kind_table[other->kind].family == FAMILY_NOT_429 && other->kind != KIND_SUCCESS) {
            merged.kind = other->kind;
            if (!merged.attempts.count[other->kind])
                attempts_add(&merged.attempts, other->kind, other->attempts.code[other->kind], 1);
        }
    }
    if (merged.fate == FATE_SUCCEEDED && merged.kind != KIND_SUCCESS)
        merged.fate = FATE_RECOVERED;
    if (!merged.partition_count) {
        memcpy(merged.partitions, other->partitions, sizeof merged.partitions);
        merged.partition_count = other->partition_count;
    }
    merged.waited_ms = MAX(merged.waited_ms, other->waited_ms);
    take_circumstances(&merged, other);
    merged.origin = later->origin;
    merged.entry = later->entry;
    merged.element = later->element;
    *later = merged;
}
