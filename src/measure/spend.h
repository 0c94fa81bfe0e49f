/* What a subject's RU goes on, by operation and status, from metrics. */
#ifndef TOP429_MEASURE_SPEND_H
#define TOP429_MEASURE_SPEND_H

#include "measure/facts.h"

struct spend {
    double write_share, failed_share; /* of the RU since the onset */
    double write_growth;              /* against the minutes before it */
    bool late;
};

struct spend spend_measure(const struct facts *facts);

/* RU/s before the onset and in the recent trouble. */
struct growth {
    double before, now;
};
struct growth spend_growth(const struct facts *facts, struct match match);

/* RU that a refused attempt would have cost, going by those of its operation that were served. */
double spend_price_of_refusal(const struct facts *facts);

/* The statuses of these outcomes that weigh most in a topic lately, largest first. */
enum { STATUSES_NAMED = 3 };
struct status_amount {
    const char *code;
    double amount;
};
struct statuses {
    struct status_amount items[STATUSES_NAMED];
    size_t count;
};
struct statuses spend_statuses(const struct facts *facts, enum topic topic, unsigned outcomes);

struct operation_share {
    const char *name; /* NULL if there is none */
    double share;     /* of its own requests lately */
};
/* The operation that most often ends in these outcomes, by count. */
struct operation_share spend_worst_operation(const struct facts *facts, unsigned outcomes);

#endif
