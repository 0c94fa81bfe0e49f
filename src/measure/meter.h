/* What metrics alone show of a pool's load in one region. */
#ifndef TOP429_MEASURE_METER_H
#define TOP429_MEASURE_METER_H

#include "measure/facts.h"

struct metered {
    double served, refused; /* RU/s, with each refusal at the price of its kind of operation */
    double timed_out;       /* the part of `served` that was not */
    double price;           /* RU of an operation */
};

struct metered meter_read(const struct facts *region);

#endif
