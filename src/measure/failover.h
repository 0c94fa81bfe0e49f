/* One region's traffic stopping as another's rises by about as much. */
#ifndef TOP429_MEASURE_FAILOVER_H
#define TOP429_MEASURE_FAILOVER_H

#include "measure/facts.h"

struct failover {
    time_t time; /* 0 if there was none */
    const char *from, *to;
    double moved; /* requests a second */
};

/* The latest of the container's, in the last day, that has not been reversed. */
struct failover failover_find(const struct facts *facts);

#endif
