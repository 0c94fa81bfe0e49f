/* Something to do, with its command. */
#ifndef TOP429_ADVISE_ADVICE_H
#define TOP429_ADVISE_ADVICE_H

#include "diagnose/judgement.h"

/* How far a remedy goes. Remedies are ranked by this, in this order. */
enum reach {
    REACH_FIRST, /* it undoes what changed, or must be known before anything is tried */
    REACH_ENDS_FREE,
    REACH_ENDS_PAID,
    REACH_EASES,
    REACH_LASTS, /* it cures for good, but not tonight */
    REACH_INFORMS,
    REACH_COUNT
};

struct advice {
    enum reach reach;
    struct text text; /* the whole of it, as a paragraph */
    /* Its one line. The effect and the cost may be empty. */
    struct text action, effect, cost;
    struct text detail;           /* sentences that follow that line */
    struct text snippet;          /* lines to paste into a client or a shell; or empty */
    struct text command, undo;    /* empty if there is none */
    double throughput;            /* a new RU/s setting for the pool, or NAN */
    struct range refused, failed; /* over the whole pool, once `throughput` is set */
    double hourly;                /* dollars more, once it is set */
    bool generous;                /* the need is so uncertain that much less may do */
    bool splits;                  /* it passes the instant limit */
};

typedef ARRAY(struct advice) advice_list;

void advice_free(advice_list *list);

/* What would make a query cheaper, if anything stands out. False if nothing does. */
bool advice_add_on_query(struct text *out, const struct facts *facts,
                         const struct shape_row *shape);
/* The price of turning on the logs that are off, and the command; nothing if none is off. */
void advice_on_missing_logs(struct advice *advice, const struct facts *facts);
void advice_on_anonymised_text(struct advice *advice, const struct facts *facts);
void advice_clear(struct advice *advice);

#endif
