/* All that the text says about one operation, much of it twice, and what that comes to. */
#ifndef TOP429_EXPLAIN_EVIDENCE_H
#define TOP429_EXPLAIN_EVIDENCE_H

#include "explain/record.h"

enum mark {
    MARK_COSMOS = 1 << 0,      /* something that only Cosmos DB or its SDKs write */
    MARK_THROWN = 1 << 1,      /* an exception's name */
    MARK_HEADLINE = 1 << 2,    /* the sentence that .NET's exceptions begin with */
    MARK_TRACE = 1 << 3,       /* the beginning of a whole diagnostics object */
    MARK_DIAGNOSTICS = 1 << 4, /* any list or summary of attempts */
    MARK_REQUEST = 1 << 5,     /* an HTTP log's request */
    MARK_RESPONSE = 1 << 6,    /* an HTTP log's response, which is one attempt */
    MARK_RETRYING = 1 << 7,
    MARK_OVERLOADED = 1 << 8, /* Cassandra's word for it */
    MARK_RESOURCE_MANAGER = 1 << 9,
    MARK_OTHER_SERVICE = 1 << 10,
    MARK_ERROR = 1 << 11, /* the word, which is less than an exception */
};

/* The SDKs list the same attempts in several ways. */
enum source {
    SOURCE_ATTEMPTS,
    SOURCE_FAILED_ATTEMPTS,
    SOURCE_DIRECT_CALLS,
    SOURCE_GATEWAY_CALLS,
    SOURCE_RETRIES,
    SOURCE_COUNT
};

/* To one attempt, or to the operation in the end. */
struct answer {
    struct code code;
    enum kind said; /* by its message */
    double retry_after_ms;
    struct named_partition partition;
    char places[PLACE_COUNT][NAME_SIZE];
};

struct evidence {
    unsigned marks;
    bool cut_short; /* the text ends inside the diagnostics */
    struct answer answer;
    struct attempts sources[SOURCE_COUNT];
    struct code last_attempt;
    struct named_partition last_partition; /* that gave an error */
    enum kind last_refusal;
    uint64_t retries; /* as a header counts them */
    double retried_ms;
    uint64_t moments;     /* a hash of the times so far */
    size_t moment_digits; /* that they have below the second */
    struct record record; /* its ids, times, waits and places are filled in as they are read */
};

void evidence_add_attempt(struct evidence *evidence, enum source source,
                          const struct answer *attempt);
void evidence_add_count(struct evidence *evidence, enum source source, struct code code,
                        uint64_t times);
/* Takes one of the SDK's own times, as it is written. */
void evidence_add_time(struct evidence *evidence, const char *text);
void evidence_forget_attempts(struct evidence *evidence);
/* Completes `record`. False if the text was about nothing of ours. */
bool evidence_conclude(struct evidence *evidence);

#endif
