/* What another RU/s would do to a container's pool, what it would cost, and how to set it. */
#ifndef TOP429_ADVISE_WHAT_IF_H
#define TOP429_ADVISE_WHAT_IF_H

#include "diagnose/judgement.h"

struct what_if {
    double throughput;
    struct range refused, failed; /* of attempts, and of operations, over the whole pool */
    double hourly, monthly;       /* dollars more than today; at most, under autoscale */
    double instant_limit;
    double lowest_after; /* the least that can be set afterwards */
    bool autoscale;
    bool splits;               /* it passes that limit */
    const char *obstacle;      /* a sentence on why there is no command; or NULL */
    struct text command, undo; /* empty if there is none */
};

/* Its pool has a setting, and enough is known of its load. */
bool what_if_applies(const struct judgement *judgement);
/* `now` is the reader's present: a command is given only on a setting that was read just before. */
struct what_if what_if_at(const struct judgement *judgement, double throughput, time_t now);
void what_if_free(struct what_if *what_if);
/* "0-2% refused, none fail", and "+$0.40/h, +$292/month". */
void what_if_add_effect(struct text *out, const struct what_if *what_if);
void what_if_add_cost(struct text *out, const struct what_if *what_if);

/* For a setting past the instant limit. */
void what_if_add_split_warning(struct text *out, double instant_limit);

/* The least that can be set today. */
double what_if_lowest(const struct judgement *judgement);
/* The next setting worth trying above or below this one, which is returned if there is none. */
double what_if_above(const struct judgement *judgement, double throughput);
double what_if_below(const struct judgement *judgement, double throughput);

#endif
