/* Each remedy adds its advice if it applies. ranking.c ranks them. Private to this folder. */
#ifndef TOP429_ADVISE_REMEDIES_H
#define TOP429_ADVISE_REMEDIES_H

#include "advise/advice.h"

struct counsel {
    const struct judgement *judgement;
    const struct finding *finding; /* whose rule lists the remedy */
    const struct facts *facts;     /* the finding's */
    time_t now;
    advice_list *list;
};

/* The words are its action. One that ends the trouble for free or eases it costs "free" until told
 * otherwise. The result is good until the next call. */
NEVER_NULL struct advice *remedy_add(const struct counsel *counsel, enum reach reach,
                                     const char *format, ...) PRINTF_LIKE(3);
/* One that has no effect or cost to state. */
void remedy_note(const struct counsel *counsel, enum reach reach, const char *action,
                 const char *detail);
/* The pool's setting, if it was read lately enough to build a command on; or NULL. */
const struct throughput *remedy_checked_setting(const struct counsel *counsel);
/* It was asked for in the present, and the last try failed. */
bool remedy_setting_is_unreadable(const struct facts *facts);
/* Adds the command that sets a flag of `az cosmosdb update`, and its undo. */
void remedy_switch_on(const struct counsel *counsel, struct advice *advice, const char *flag);
/* Says how a new container is filled, with the commands in the APIs that have copy jobs. */
void remedy_add_copy_job(struct advice *advice, const struct facts *facts);

/* scaling.c: buying throughput */
void remedy_restore_limit(const struct counsel *counsel);
void remedy_raise(const struct counsel *counsel);
void remedy_give_back(const struct counsel *counsel);
void remedy_redistribute(const struct counsel *counsel);

/* modes.c: buying it another way */
void remedy_billing_mode(const struct counsel *counsel);
void remedy_burst_capacity(const struct counsel *counsel);
void remedy_leave_serverless(const struct counsel *counsel);
void remedy_other_region(const struct counsel *counsel);
void remedy_own_throughput(const struct counsel *counsel);

/* workload.c: spending less of it */
void remedy_rewrite_queries(const struct counsel *counsel);
void remedy_stop_failures(const struct counsel *counsel);
void remedy_index_less(const struct counsel *counsel);
void remedy_calm_leases(const struct counsel *counsel);

/* clients.c: a client's own settings */
void remedy_pace_client(const struct counsel *counsel);
void remedy_priority(const struct counsel *counsel);
void remedy_check_retries(const struct counsel *counsel);

/* keys.c: spending it more evenly */
void remedy_spread_key(const struct counsel *counsel);
void remedy_key_sizes(const struct counsel *counsel);

/* logs.c: finding out more */
void remedy_turn_on_logs(const struct counsel *counsel);

#endif
