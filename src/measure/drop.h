/* Requests that are usual at this time, and are not coming. */
#ifndef TOP429_MEASURE_DROP_H
#define TOP429_MEASURE_DROP_H

#include "measure/facts.h"

struct drop {
    struct comparison rate;    /* of the whole container */
    const char *silent_region; /* whose requests have stopped and gone to no other; or NULL */
};

/* `requests` are the container's in every region. */
struct drop drop_measure(const struct facts *facts, const struct timeline *requests);

#endif
