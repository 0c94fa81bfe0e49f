/* Cosmos DB's five APIs, and what their status codes mean. */
#ifndef TOP429_MODEL_API_H
#define TOP429_MODEL_API_H

#include <stdbool.h>

enum api { API_NOSQL, API_MONGO, API_CASSANDRA, API_GREMLIN, API_TABLE, API_COUNT };

extern const char *const api_names[API_COUNT];

enum outcome {
    OUTCOME_SERVED = 1 << 0,
    OUTCOME_REFUSED = 1 << 1, /* throttled */
    OUTCOME_INVALID = 1 << 2, /* the caller's mistake, such as a 400 */
    OUTCOME_CONFLICT = 1 << 3,
    OUTCOME_NOT_FOUND = 1 << 4,
    OUTCOME_FORBIDDEN = 1 << 5, /* bad credentials, a firewall, or a key at its size limit */
    OUTCOME_ERROR = 1 << 6,     /* a fault in the service */
    OUTCOME_TIMED_OUT = 1 << 7,
    OUTCOME_ANY = (1 << 8) - 1,
    OUTCOME_ENDED = OUTCOME_ANY & ~OUTCOME_REFUSED, /* a refusal is tried again */
    OUTCOME_ANY_ERROR = OUTCOME_ERROR | OUTCOME_TIMED_OUT,
    OUTCOME_FAILED = OUTCOME_INVALID | OUTCOME_CONFLICT, /* and charged for */
    /* Many applications expect a missing item or a conflict. None means to make a mistake. */
    OUTCOME_MISTAKE = OUTCOME_INVALID | OUTCOME_FORBIDDEN,
    OUTCOME_REJECTED = OUTCOME_MISTAKE | OUTCOME_CONFLICT | OUTCOME_NOT_FOUND,
};

/* `status` is the API's own code. An empty one, from a metric that has none, counts as served. */
enum outcome outcome_of(enum api api, const char *status);
bool api_operation_writes(const char *operation);

#endif
