/* The steps that fill in a finding, in the order that they run. Private to this folder. */
#ifndef TOP429_DIAGNOSE_STEPS_H
#define TOP429_DIAGNOSE_STEPS_H

#include "diagnose/finding.h"

void find_pool(struct finding *finding);                                        /* pool.c */
void measure_traffic(struct finding *finding, const struct timeline *requests); /* traffic.c */
void raise_flags(struct finding *finding, const struct timeline *requests);     /* traffic.c */
void find_onset(struct finding *finding, const struct timeline *requests);      /* onset.c */
void measure_heat(struct finding *finding);                                     /* heat.c */
void judge(struct finding *finding);                                            /* judge.c */
/* Takes all the containers of one database. */
void judge_neighbours(struct finding *findings, size_t count); /* judge.c */
void find_causes(struct finding *finding);                     /* causes.c */

/* What the whole pool spent in one region. */
double pool_ru(const struct finding *finding, const char *region, struct span span); /* pool.c */
double pool_limit_before_onset(const struct finding *finding);                       /* pool.c */

#endif
