/* A finding told in full: the evidence, what was ruled out, what changed, and what to do. */
#ifndef TOP429_DIAGNOSE_STORY_H
#define TOP429_DIAGNOSE_STORY_H

#include "base/text.h"
#include "diagnose/finding.h"

struct notes {
    char **items;
    size_t count, capacity;
};

struct advice {
    struct text text;
    struct text command, undo; /* empty if there is none */
    double throughput;         /* a new RU/s setting for the pool, or NAN */
    bool splits;               /* it passes the instant limit */
};

struct story {
    const struct finding *finding;
    enum zone zone;
    struct notes evidence, ruled_out, changes;
    ARRAY(struct advice) advice; /* best first */
};

/* The sentences hold users' text as it is; whoever shows them makes it safe. */
struct story story_of(const struct finding *finding, enum zone zone);
void story_free(struct story *story);

/* For the files that tell each part. */
void note(struct notes *notes, const char *format, ...) PRINTF_LIKE(2);
/* The result is good until the next call. */
NEVER_NULL struct advice *advise(struct story *story, const char *format, ...) PRINTF_LIKE(2);
void tell_evidence(struct story *story);
void tell_changes(struct story *story);
void tell_advice(struct story *story);

#endif
