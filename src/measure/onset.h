/* When trouble began, when it ended, and whether it comes in beats. */
#ifndef TOP429_MEASURE_ONSET_H
#define TOP429_MEASURE_ONSET_H

#include "measure/facts.h"

/* A pause this long, which would have cleared the verdict, separates two incidents. */
#define ONSET_PAUSE RECENT

enum harm { HARM_REFUSALS, HARM_ERRORS };

/* The attempts that came to that harm. */
double onset_harmed(const struct facts *facts, struct tally tally, enum harm harm);
bool onset_is_bad(const struct facts *facts, struct tally point, time_t grain, enum harm harm,
                  double least_share);
struct onset onset_find(const struct facts *facts, const struct timeline *requests, enum harm harm);

static inline bool onset_lasts(const struct onset *onset)
{
    return onset->start && !onset->end;
}

#endif
