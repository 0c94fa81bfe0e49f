#include "model/api.h"

#include "base/text.h"

const char *const api_names[API_COUNT] = {"NoSQL", "MongoDB", "Cassandra", "Gremlin", "Table"};

enum {
    MONGO_THROTTLED = 16500,
    MONGO_TIMED_OUT = 50, /* also what server-side retry ends in, after 60 s */
    MONGO_INTERNAL = 1,
    MONGO_UNAUTHORIZED = 13, /* what a 403 becomes */
    MONGO_BAD_CREDENTIALS = 18,
    MONGO_NO_NAMESPACE = 26,
    MONGO_NO_CURSOR = 43,
    MONGO_WRITE_CONFLICT = 112,
    MONGO_DUPLICATE_KEY = 11000,
    GREMLIN_TIMED_OUT = 1009,
    CASSANDRA_UNAVAILABLE = 4096,
    CASSANDRA_OVERLOADED = 4097,
    CASSANDRA_WRITE_TIMEOUT = 4352,
    CASSANDRA_READ_TIMEOUT = 4608,
};

static enum outcome mongo_outcome(long code)
{
    switch (code) {
    case 0: return OUTCOME_SERVED;
    case 429:
    case MONGO_THROTTLED: return OUTCOME_REFUSED;
    case MONGO_INTERNAL: return OUTCOME_ERROR;
    case MONGO_TIMED_OUT: return OUTCOME_TIMED_OUT;
    case MONGO_BAD_CREDENTIALS:
    case MONGO_UNAUTHORIZED: return OUTCOME_FORBIDDEN;
    case MONGO_NO_NAMESPACE:
    case MONGO_NO_CURSOR: return OUTCOME_NOT_FOUND;
    case MONGO_WRITE_CONFLICT:
    case MONGO_DUPLICATE_KEY: return OUTCOME_CONFLICT;
    default: return OUTCOME_INVALID;
    }
}

/* Cassandra's metric may hold its own codes or HTTP's; the two do not overlap. */
enum outcome outcome_of(enum api api, const char *status)
{
    long code = strtol(or_empty(status), NULL, 10);
    if (api == API_MONGO)
        return mongo_outcome(code);
    switch (code) {
    case 429:
    case CASSANDRA_OVERLOADED: return OUTCOME_REFUSED;
    case 404:
    case 410: return OUTCOME_NOT_FOUND;
    case 409:
    case 412:
    case 449: return OUTCOME_CONFLICT;
    case 401:
    case 403: return OUTCOME_FORBIDDEN;
    case CASSANDRA_UNAVAILABLE: return OUTCOME_ERROR;
    case 408:
    case GREMLIN_TIMED_OUT:
    case CASSANDRA_WRITE_TIMEOUT:
    case CASSANDRA_READ_TIMEOUT: return OUTCOME_TIMED_OUT;
    default:
        return code < 400                  ? OUTCOME_SERVED
               : code >= 500 && code < 600 ? OUTCOME_ERROR
                                           : OUTCOME_INVALID;
    }
}

bool api_operation_writes(const char *operation)
{
    static const char *const verbs[] = {"create", "upsert", "replace", "update",        "patch",
                                        "delete", "batch",  "insert",  "findandmodify", "bulk"};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (has_prefix(operation, verbs[i]))
            return true;
    return false;
}
