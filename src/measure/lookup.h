/* Finding the readings that concern a subject. Slices are of its own series, or its pool's, in its
 * region; and have no set if the topic has not been read. */
#ifndef TOP429_MEASURE_LOOKUP_H
#define TOP429_MEASURE_LOOKUP_H

#include "measure/facts.h"

/* Trouble older than the one-minute points is followed back through a day of these. */
#define HISTORY_GRAIN (5 * MINUTE)
/* What is usual takes a week of them, and enough before it to hold the same time of day. */
#define USUAL_HISTORY (WEEK + HOUR)
#define USUAL_PERIOD (6 * HOUR) /* for which it is kept */
/* Hourly counts show which containers are worth that history. They reach back past a long weekend,
 * so that a container that was idle a week ago is not taken for a newer one. */
#define USUAL_GLANCE (WEEK + 3 * DAY + 4 * HOUR)

/* The topic that counts the subject's attempts. */
enum topic lookup_counts(const struct facts *facts);
/* What a topic is asked of: the subject, its pool, or the account. */
struct subject lookup_owner(const struct facts *facts, enum topic topic);

/* These three are for the span being judged. */
const struct feed *lookup_feed(const struct facts *facts, enum topic topic);
const void *lookup_record(const struct facts *facts, enum topic topic);
struct slice lookup_slice(const struct facts *facts, enum topic topic);

const struct feed *lookup_feed_over(const struct facts *facts, enum topic topic, struct span span,
                                    time_t grain);
struct slice lookup_slice_over(const struct facts *facts, enum topic topic, struct span span,
                               time_t grain);
struct slice lookup_window(const struct facts *facts, enum topic topic);
struct slice lookup_history(const struct facts *facts, enum topic topic, time_t length,
                            time_t grain);
/* Both are at HISTORY_GRAIN. */
struct slice lookup_day(const struct facts *facts, enum topic topic);
struct slice lookup_week(const struct facts *facts, enum topic topic);
/* The minutes that lead up to the onset. */
struct slice lookup_at_onset(const struct facts *facts, enum topic topic);

/* Series that name no region are of every region. */
struct slice lookup_in_region(struct slice slice, const char *region);

/* The last five minutes of a metric that have arrived and can stand for those being judged: its own
 * end may be earlier than the counts'. Empty if there are none. */
struct span lookup_arrived(const struct facts *facts, struct slice slice);
/* Of those, the ones since the onset. */
struct span lookup_troubled(const struct facts *facts, struct slice slice);
/* A metric that ends this early rules nothing out. */
bool lookup_is_late(const struct facts *facts, struct span arrived);

#endif
