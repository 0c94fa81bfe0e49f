/* An episode that comes back every night must not bury the rarer ones. */
#ifndef TOP429_REPORT_REVIEW_REPEATS_H
#define TOP429_REPORT_REVIEW_REPEATS_H

#include "predict/review.h"

typedef ARRAY(const struct past_episode *) episode_list;

/* In the review's order. A subject with many keeps its latest, and then only those that say
 * something more. Free `items`. */
episode_list review_without_repeats(const struct review *review);

#endif
