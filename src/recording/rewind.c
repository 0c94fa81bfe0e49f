#include "recording/rewind.h"

#include "model/focus.h"
#include "model/source.h"

/* Where the minutes of requests begin, in the account that has the fewest. */
static time_t first_minute(const struct snapshot *snapshot)
{
    time_t first = 0;
    FOR_EACH (account, snapshot->accounts) {
        const struct series_set *requests = account_series(*account, TOPIC_REQUESTS, NULL, NULL);
        first = MAX(first, requests ? requests->start : 0);
    }
    return first ? first : snapshot->at;
}

time_t rewind_limit(const struct snapshot *snapshot)
{
    time_t limit = MAX(first_minute(snapshot) + RECENT, snapshot->at - snapshot->window);
    return MIN(round_down(limit, MINUTE), snapshot->at);
}

static void add_feed(struct snapshot *draft, const struct feed *feed, time_t minute)
{
    struct reading *good = !feed->good || feed->good->records.type
                               ? reading_retain(feed->good)
                               : reading_cut(feed->good, (struct span){0, minute});
    if (good)
        snapshot_fold(draft, good);
    if (feed->failed)
        snapshot_fold(draft, reading_retain(feed->failed));
}

static void add_feeds(struct snapshot *draft, const struct account *account, enum lane lane,
                      time_t minute)
{
    FOR_EACH (feed, account->feeds)
        if (lane_of(feed_question(feed)->topic) == lane)
            add_feed(draft, feed, minute);
}

struct snapshot *rewind_to(const struct snapshot *snapshot, time_t minute,
                           const struct snapshot *before)
{
    struct snapshot *earlier = snapshot_draft(snapshot);
    while (earlier->accounts.count)
        snapshot_drop_account(earlier, earlier->accounts.count - 1);
    FOR_EACH (account, snapshot->accounts) {
        const struct account *logged = before ? snapshot_account(before, (*account)->id) : NULL;
        snapshot_edit(earlier, (*account)->id);
        add_feeds(earlier, *account, LANE_METRICS, minute);
        if (logged)
            add_feeds(earlier, logged, LANE_LOGS, minute);
    }
    earlier->at = minute;
    earlier->window = CLAMP(minute - first_minute(snapshot), WINDOW_SHORTEST,
                            MIN(snapshot->window, WINDOW_FINE_LIMIT));
    return earlier;
}
