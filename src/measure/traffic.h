/* How many requests there are, how they end, and what they use. */
#ifndef TOP429_MEASURE_TRAFFIC_H
#define TOP429_MEASURE_TRAFFIC_H

#include "measure/facts.h"

/* It has no points if the counts have not been read. */
struct timeline traffic_timeline(const struct facts *facts);
struct traffic traffic_unknown(void);
struct traffic traffic_measure(const struct facts *facts, const struct timeline *requests);
/* Requests a second in a typical recent minute. */
double traffic_rate(const struct facts *facts, const struct timeline *requests);
/* The facts' traffic, with its RU, peak and latency. */
struct traffic traffic_with_use(const struct facts *facts);

/* Of the points of a span, those that had the refusals, newest first; all of them if there were too
 * few. */
struct points {
    time_t items[JUDGED_POINTS];
    size_t count;
};
struct points traffic_troubled_points(const struct facts *facts, const struct timeline *requests,
                                      struct span span);

/* Whether so many bad attempts are more than chance and more than this share of them all. */
bool traffic_is_notable(const struct facts *facts, struct tally tally, double bad, double share);
/* Heat under 1% is reported as 0, so at such use zeros are no sign of lateness. */
bool traffic_is_light(const struct facts *facts, double ru_per_second);
/* The typical latency of one series' points in a span. */
double traffic_latency(struct slice one, struct span span);

#endif
