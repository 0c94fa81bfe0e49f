/* The episodes of the weeks under review, or of a report's window, each judged by the ordinary
 * rules. */
#ifndef TOP429_DIAGNOSE_HISTORY_H
#define TOP429_DIAGNOSE_HISTORY_H

#include "diagnose/judgement.h"
#include "measure/month.h"

/* A change this long before or after an episode is told with it. */
#define HISTORY_AROUND HOUR

struct past_episode {
    const struct account *account;
    struct subject subject;
    struct episode episode;
    struct judgement judgement;    /* of its worst minutes; zeroed if they have not been read */
    const struct finding *finding; /* behind its verdict; or NULL */
    struct account *excerpt;       /* that the judgement borrows from; or NULL */
    double errors;
    double overload; /* how many times its budget the busiest partition was asked for, at most */
    event_list events;
};

/* An episode is told by its errors or by its refusals, whichever it had more of. */
static inline bool history_is_of_errors(const struct past_episode *past)
{
    return past->errors > past->episode.run.refused;
}

static inline double history_harm(const struct past_episode *past)
{
    return history_is_of_errors(past) ? past->errors : past->episode.run.refused;
}

struct history {
    ARRAY(struct past_episode) episodes; /* by subject, and then oldest first */
    int unread_hours;
};

struct history history_of(const struct month *month);
/* Adds the episodes of a judgement's window. They borrow from it. */
void history_add_window(struct history *history, const struct judgement *judgement);
/* What must be read for one of those to be told to the minute. */
struct span history_minutes_of(const struct run *run);
void history_free(struct history *history);

#endif
