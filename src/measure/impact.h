/* Who is hurt: the shares of operations that were delayed, and that failed. An operation is a
 * request to one partition, with its retries. docs/estimates.md has the methods. */
#ifndef TOP429_MEASURE_IMPACT_H
#define TOP429_MEASURE_IMPACT_H

#include "base/range.h"
#include "measure/streams.h"

/* What keeps an estimate from being exact. */
enum doubt {
    DOUBT_NONE,
    DOUBT_NO_LOGS, /* the requests' own log has nothing on these minutes */
    DOUBT_NEW_IDS, /* a client gives each retry an id of its own */
};

struct client_impact {
    const char *name; /* as in struct client_row */
    struct range delayed, failed;
    struct range operations; /* a second */
    int tries;               /* after which its operations were seen to fail; or 0 */
    struct range asked;      /* RU/s, without its retries */
};

struct impact {
    struct span window;      /* the latest minutes that can be told */
    struct range delayed;    /* refused, then served */
    struct range failed;     /* never served */
    struct range operations; /* a second */
    double errors;           /* the share that fails unthrottled; part of `failed` */
    enum doubt doubt;
    ARRAY(struct client_impact) clients; /* the most failures first; empty without logs */
};

/* `regions` are the facts of each region of the subject that `whole` describes. Without streams,
 * the metrics give bounds. */
struct impact impact_measure(const struct facts *whole, const struct facts *regions, size_t count,
                             struct streams streams);
void impact_free(struct impact *impact);

/* NULL if the logs say nothing of that client. */
const struct client_impact *impact_of_client(const struct impact *impact, const char *name);

#endif
