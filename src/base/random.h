/* Seeded, repeatable randomness for the simulator and for jitter. Not for secrets. */
#ifndef TOP429_BASE_RANDOM_H
#define TOP429_BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

uint64_t random_next(struct random *random);
/* From `low` up to, but not including, `high`. */
double random_between(struct random *random, double low, double high);
int random_below(struct random *random, int limit);

#endif
