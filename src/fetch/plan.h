/* What should be known, given what is known and what the user is looking at. Pure. */
#ifndef TOP429_FETCH_PLAN_H
#define TOP429_FETCH_PLAN_H

#include "diagnose/assessment.h"
#include "model/focus.h"

struct want {
    struct question question;
    const struct account *account;
    time_t period;
    bool sliding; /* its span ends at the present, so only the newest minutes change */
};

struct plan {
    const struct assessment *assessment;
    const struct focus *focus;
    time_t now;
    bool one_shot; /* for a report, which does not come back for more */
    bool settled;  /* the selection has stopped moving */
    void (*visit)(void *context, const struct want *want);
    void *context;
};

/* Visits every want, the most urgent first. */
void plan_walk(const struct plan *plan);

/* The feeds of pools and containers that are no longer wanted, and have failed or are older than
 * their period and `grace`. They belong to the assessment; free `items`. */
typedef ARRAY(const struct question *) question_list;
question_list plan_leftovers(const struct plan *plan, time_t grace);

#endif
