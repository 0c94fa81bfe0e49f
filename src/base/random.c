#include "base/random.h"

/* SplitMix64: neighbouring seeds give unrelated streams, so a seed can be a minute's number. */
uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

double random_between(struct random *random, double low, double high)
{
    return low + (high - low) * (double)(random_next(random) >> 11) * 0x1p-53;
}

int random_below(struct random *random, int limit)
{
    return (int)random_between(random, 0, limit);
}
