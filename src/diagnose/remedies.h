/* Each remedy adds its advice if it applies. advice.c ranks them. Private to this folder. */
#ifndef TOP429_DIAGNOSE_REMEDIES_H
#define TOP429_DIAGNOSE_REMEDIES_H

#include "diagnose/story.h"

/* scaling.c: buying throughput */
void advise_restoring_limit(struct story *story);
void advise_scaling(struct story *story);
void advise_even_split(struct story *story);
void advise_billing_mode(struct story *story);
void advise_burst_capacity(struct story *story);
void advise_leaving_serverless(struct story *story);
void advise_redistribution(struct story *story);

/* workload.c: spending less of it */
void advise_on_queries(struct story *story);
void advise_on_failures(struct story *story);
void advise_pacing(struct story *story);
void advise_isolation(struct story *story);
void advise_on_indexing(struct story *story);
void advise_on_key(struct story *story);
void advise_on_key_sizes(struct story *story);

#endif
