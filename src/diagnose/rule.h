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

/* The kinds of remedy that advise/ can offer. A rule gets only those that it lists. */
enum remedies {
    REMEDIES_PACE = 1 << 0,  /* slow the client that spends */
    REMEDIES_SAVE = 1 << 1,  /* spend less, or more evenly, for the same work */
    REMEDIES_YIELD = 1 << 2, /* have some requests refused first */
    REMEDIES_BUY = 1 << 3,
    REMEDIES_BANK = 1 << 4,      /* use what idle seconds left */
    REMEDIES_REARRANGE = 1 << 5, /* move RU/s between partitions or containers */
    REMEDIES_REBILL = 1 << 6,
    REMEDIES_PROVISION = 1 << 7,
    REMEDIES_OF_ANY_SHORTAGE = 1 << 8,
    REMEDIES_OF_STORAGE = 1 << 9,
    /* For a provisioned container that is short through its own spending. */
    REMEDIES_OF_A_SPENDER = REMEDIES_PACE | REMEDIES_SAVE | REMEDIES_BUY | REMEDIES_REARRANGE |
                            REMEDIES_OF_ANY_SHORTAGE,
};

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
    unsigned remedies;                                                 /* a mask of enum remedies */
};

/* In rank order, ending with NULL. */
extern const struct rule *const rules[];
/* Holds when no other does. */
extern const struct rule rule_unknown;

#endif
