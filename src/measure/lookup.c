#include "measure/lookup.h"

#include "model/focus.h"

enum topic lookup_counts(const struct facts *facts)
{
    return facts->subject.kind == SUBJECT_METADATA ? TOPIC_METADATA : TOPIC_REQUESTS;
}

struct subject lookup_owner(const struct facts *facts, enum topic topic)
{
    switch (topics[topic].scope) {
    case SCOPE_CONTAINER: return facts->subject;
    case SCOPE_POOL: return facts->pool.subject;
    default: return METADATA_SUBJECT;
    }
}

const struct feed *lookup_feed_over(const struct facts *facts, enum topic topic, struct span span,
                                    time_t grain)
{
    struct subject owner = lookup_owner(facts, topic);
    if (facts->subject.kind == SUBJECT_METADATA && topics[topic].scope != SCOPE_ACCOUNT)
        return NULL;
    if (topics[topic].records)
        return account_feed(facts->account, topic, owner.database, owner.container);
    return account_feed_over(facts->account, topic, owner.database, owner.container, span, grain);
}

const struct feed *lookup_feed(const struct facts *facts, enum topic topic)
{
    return lookup_feed_over(facts, topic, facts->when.recent,
                            MAX(topics[topic].grain, facts->when.grain));
}

const void *lookup_record(const struct facts *facts, enum topic topic)
{
    const struct feed *feed = lookup_feed(facts, topic);
    return feed && feed->good && feed->good->records.count ? feed->good->records.items : NULL;
}

struct slice lookup_in_region(struct slice slice, const char *region)
{
    if (!region || !slice.count || !*slice.items[slice.count - 1].labels[LABEL_REGION])
        return slice;
    while (slice.count && !same_region(slice.items[slice.count - 1].labels[LABEL_REGION], region))
        slice.count--;
    for (; slice.count && !same_region(slice.items->labels[LABEL_REGION], region); slice.count--)
        slice.items++;
    return slice;
}

struct slice lookup_slice_over(const struct facts *facts, enum topic topic, struct span span,
                               time_t grain)
{
    const struct feed *feed = lookup_feed_over(facts, topic, span, grain);
    const struct series_set *set = feed && feed->good ? &feed->good->series : NULL;
    struct subject owner = lookup_owner(facts, topic);
    if (topics[topic].scope == SCOPE_ACCOUNT)
        return slice_all(set);
    return lookup_in_region(slice_of(set, owner.database, owner.container), facts->subject.region);
}

struct slice lookup_slice(const struct facts *facts, enum topic topic)
{
    return lookup_slice_over(facts, topic, facts->when.recent,
                             MAX(topics[topic].grain, facts->when.grain));
}

struct slice lookup_window(const struct facts *facts, enum topic topic)
{
    struct span window = facts->when.window;
    return lookup_slice_over(facts, topic, window,
                             MAX(facts->when.grain, window_grain(window.end - window.start)));
}

struct slice lookup_history(const struct facts *facts, enum topic topic, time_t length,
                            time_t grain)
{
    time_t end = facts->when.recent.end;
    return lookup_slice_over(facts, topic, (struct span){end - length, end}, grain);
}

struct slice lookup_day(const struct facts *facts, enum topic topic)
{
    return lookup_history(facts, topic, DAY, HISTORY_GRAIN);
}

struct slice lookup_week(const struct facts *facts, enum topic topic)
{
    return lookup_history(facts, topic, USUAL_HISTORY, HISTORY_GRAIN);
}

struct slice lookup_at_onset(const struct facts *facts, enum topic topic)
{
    time_t onset = facts->onset.start;
    return lookup_slice_over(facts, topic, (struct span){onset - RECENT, onset}, MINUTE);
}

struct span lookup_arrived(const struct facts *facts, struct slice slice)
{
    struct span recent = facts->when.recent, none = {recent.end, recent.end};
    if (!slice.set)
        return none;
    time_t end = MIN(recent.end, slice.set->finished), active = vantage_last_activity(slice);
    /* Serving requests leaves a mark in every metric, so zeros beside them have not arrived. */
    if (is_positive(facts->traffic.rate) && tally_has_served(facts->traffic.now))
        end = MIN(end, active);
    if (end < recent.end - VANTAGE_LONGEST_LAG || end <= slice.set->start)
        return none;
    return (struct span){MAX(end - (recent.end - recent.start), slice.set->start), end};
}

struct span lookup_troubled(const struct facts *facts, struct slice slice)
{
    struct span span = lookup_arrived(facts, slice);
    span.start = CLAMP(facts->onset.start, span.start, span.end);
    return span;
}

bool lookup_is_late(const struct facts *facts, struct span arrived)
{
    return arrived.start == arrived.end || arrived.end < facts->when.recent.end - VANTAGE_TOLERANCE;
}
