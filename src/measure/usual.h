/* A container's requests, latency and statuses, held against what is usual for it. */
#ifndef TOP429_MEASURE_USUAL_H
#define TOP429_MEASURE_USUAL_H

#include "measure/facts.h"

struct usual usual_measure(const struct facts *facts, const struct timeline *requests);
/* The recent ones that ended in a client error, if that is trouble; or else 0. */
double usual_blamed_requests(const struct facts *facts);

#endif
