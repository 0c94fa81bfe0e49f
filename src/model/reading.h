/* A source's answer to one question: series, records or a failure. Immutable once shared. */
#ifndef TOP429_MODEL_READING_H
#define TOP429_MODEL_READING_H

#include "model/question.h"
#include "model/series.h"

enum failure_kind {
    FAILURE_NONE,
    FAILURE_SIGN_IN,
    FAILURE_FORBIDDEN,
    FAILURE_NOT_FOUND,
    FAILURE_REJECTED,
    FAILURE_TOO_LARGE,
    FAILURE_UNTRUSTED, /* the server's certificate did not verify */
    FAILURE_BUSY,      /* Azure is rationing our own calls */
    FAILURE_NETWORK,
    FAILURE_SERVER,
    FAILURE_BAD_REPLY,
    FAILURE_KIND_COUNT
};

extern const char *const failure_names[FAILURE_KIND_COUNT];

struct failure {
    enum failure_kind kind;
    time_t retry_after; /* seconds, if the service said */
    bool signing_in;    /* it came from getting a token, whatever its kind */
    char *message;      /* one safe line that says what to do */
};

void failure_set(struct failure *failure, enum failure_kind kind, const char *format, ...)
    PRINTF_LIKE(3);
void failure_copy(struct failure *to, const struct failure *from);
void failure_clear(struct failure *failure);
/* True if asking again soon will not help. */
bool failure_lasts(const struct failure *failure);

struct reading {
    refcount references;
    struct question question;
    struct failure failure;
    struct series_set series;
    struct records records;
    char *request;          /* the URL or KQL behind it, for the user to copy */
    const char *credential; /* static: how the source signed in */
    time_t server_time;     /* 0 if the reply did not say */
    int calls;              /* that it took; one that was shared counts in one of its readings */
    bool shared;            /* it was asked in one call with other accounts' questions */
    bool deferred;          /* it is no answer: the call could not be shared, so ask again */
    bool quota_low;         /* the service says that few calls are left */
    /* The source's own, for building the next answer on this one. Never shown or recorded. */
    void *notes;
    void (*free_notes)(void *notes);
};

/* An empty answer, with its series laid out over the question's span. */
NEVER_NULL struct reading *reading_new(const struct question *question);
/* The series as if only that span had been read, for the caller to release; NULL if they hold none
 * of it. The span starts on a point, or before the first. */
struct reading *reading_cut(struct reading *whole, struct span span);
/* These two take NULL. */
struct reading *reading_retain(struct reading *reading);
void reading_release(struct reading *reading);
/* Lets go of the readings that the question was built on, once the source is done with them. */
void reading_seal(struct reading *reading);

#endif
