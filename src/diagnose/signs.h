/* Readings of the facts that several rules share. Each is false where the facts cannot tell. */
#ifndef TOP429_DIAGNOSE_SIGNS_H
#define TOP429_DIAGNOSE_SIGNS_H

#include "diagnose/finding.h"

/* Enough is refused, or held back by server-side retry, that the partitions must be looked at. */
bool signs_of_pressure(const struct facts *facts);
/* And it is more than evenly loaded partitions may have. */
bool signs_of_overload(const struct facts *facts);
bool signs_of_hidden_retries(const struct facts *facts);
/* A notable share of requests end in a time-out or 5xx. */
bool signs_of_errors(const struct facts *facts);
/* The outcomes that are shown as errors, and their share of the recent attempts. Client errors are
 * among them only while they are trouble. */
unsigned signs_error_outcomes(const struct facts *facts);
double signs_error_share(const struct facts *facts);
/* Far more get 401 or 403 than is usual. */
bool signs_of_denial(const struct facts *facts);
/* The requests of `traffic.faults` that count toward an outage. */
double signs_failures(const struct facts *facts);
bool signs_of_skew(const struct facts *facts);
/* Overloaded, with partitions that reach their budgets. */
bool signs_of_shortage(const struct facts *facts);
/* The same, in most seconds and not just the busiest. */
bool signs_of_saturation(const struct facts *facts);
bool signs_of_slowness(const struct facts *facts);
/* Calm in NoSQL's metric proves nothing of an account that may be MongoDB's, nor do no counts
 * beside partitions that are being spent. */
bool signs_of_calm_can_be_trusted(const struct facts *facts);

/* Words that go with them. */
void signs_add_full_ranges(struct text *out,
                           const struct heat *heat); /* "ranges 2, 5 and 9 more" */
void signs_add_statuses(struct text *out, const struct facts *facts,
                        unsigned outcomes); /* "503, 408" */
void signs_tell_of_skew(const struct finding *finding, struct testimony *out);
void signs_tell_of_saturation(const struct finding *finding, struct testimony *out);
void signs_add_limit_in_use(const struct finding *finding, struct text *out);

#endif
