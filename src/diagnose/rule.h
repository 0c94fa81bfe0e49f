/* A rule keeps together all that is particular to one verdict or flag. Each is a file in rules/
 * and a row in rules.c. docs/verdicts.md tells the same story in prose. */
#ifndef TOP429_DIAGNOSE_RULE_H
#define TOP429_DIAGNOSE_RULE_H

#include "diagnose/notes.h"
#include "measure/facts.h"
#include "measure/onset.h"

/* A scale, from least to most in need of attention. */
enum severity {
    SEVERITY_NONE,
    SEVERITY_GOOD,
    SEVERITY_NOTE,
    SEVERITY_UNKNOWN,
    SEVERITY_WARNING,
    SEVERITY_CRITICAL,
    SEVERITY_COUNT
};

static inline bool severity_is_calm(enum severity severity)
{
    return severity == SEVERITY_NONE || severity == SEVERITY_GOOD;
}

/* What advise/ can offer. A rule gets only those that it lists. */
enum remedy {
    REMEDY_NONE,
    REMEDY_RESTORE_LIMIT,
    REMEDY_STOP_FAILURES,
    REMEDY_REWRITE_QUERIES,
    REMEDY_PACE_WRITER,
    REMEDY_BURST_CAPACITY,
    REMEDY_RAISE,
    REMEDY_LEAVE_SERVERLESS,
    REMEDY_OTHER_REGION,
    REMEDY_SPREAD_KEY,
    REMEDY_OWN_THROUGHPUT,
    REMEDY_PRIORITY,
    REMEDY_REDISTRIBUTE,
    REMEDY_INDEX_LESS,
    REMEDY_CALM_LEASES,
    REMEDY_KEY_SIZES,
    REMEDY_BILLING_MODE,
    REMEDY_TURN_ON_LOGS,
    REMEDY_CHECK_RETRIES,
    REMEDY_COUNT
};

/* For a rule's list: the ways to spend less, and what any shortage calls for. */
#define REMEDIES_TO_SPEND_LESS                                                           \
    REMEDY_STOP_FAILURES, REMEDY_REWRITE_QUERIES, REMEDY_PACE_WRITER, REMEDY_SPREAD_KEY, \
        REMEDY_INDEX_LESS
#define REMEDIES_OF_ANY_SHORTAGE \
    REMEDY_CALM_LEASES, REMEDY_KEY_SIZES, REMEDY_TURN_ON_LOGS, REMEDY_CHECK_RETRIES
#define REMEDIES_TO_BUY_MORE REMEDY_RESTORE_LIMIT, REMEDY_RAISE, REMEDY_OTHER_REGION

enum rule_kind {
    RULE_RANKED, /* says why a region is refused, or is not: the first that holds is the answer */
    RULE_INDEPENDENT, /* a verdict that stands beside that one */
    RULE_FLAG,
};

/* What measures the trouble that a rule finds. */
enum yardstick { YARDSTICK_HARM, YARDSTICK_LATENCY, YARDSTICK_TRAFFIC, YARDSTICK_REJECTIONS };

#define RULE_OF(kind) (1U << SUBJECT_##kind)

struct finding;

struct testimony {
    struct notes evidence, ruled_out;
};

struct rule {
    const char *name;  /* in columns and JSON */
    const char *title; /* in the top line */
    enum rule_kind kind;
    enum severity severity;
    unsigned subjects; /* RULE_OF() each kind that it applies to */
    bool of_whole;     /* it is put to all the regions together, not to each */
    enum harm harm;    /* whose onset is its own */
    enum yardstick yardstick;
    bool lacks_ru;  /* more RU/s, or spending fewer, would change it */
    bool lopsided;  /* only some partitions lack them */
    bool beyond_ru; /* more RU/s is the reflex, and cannot help */
    bool blameless; /* what the subject spends is not the cause */
    bool in_doubt;  /* it says only that there is no telling */

    bool (*test)(const struct facts *facts);
    /* What follows the share and the onset in the top line, unless a cause says more. */
    void (*headline)(const struct finding *finding, struct text *out);
    /* The rest may be left out. */
    enum severity (*weigh)(const struct facts *facts); /* where the severity is not fixed */
    bool (*pending)(const struct facts *facts);        /* it holds only until a reply comes */
    void (*evidence)(const struct finding *finding, struct testimony *out);
    void (*counsel)(const struct finding *finding, struct notes *out); /* advice in words alone */
    enum remedy remedies[REMEDY_COUNT];
};

/* In rank order, ending with NULL. */
extern const struct rule *const rules[];
/* Holds when no other does. */
extern const struct rule rule_unknown;

#endif
