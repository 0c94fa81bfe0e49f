/* A container's requests, latency and statuses, held against what is usual for it. */
#ifndef TOP429_MEASURE_USUAL_H
#define TOP429_MEASURE_USUAL_H

#include "measure/facts.h"

struct usual usual_measure(const struct facts *facts, const struct timeline *requests);

#endif
