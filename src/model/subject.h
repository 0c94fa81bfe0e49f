/* What a fact or a finding is about. It borrows its text. */
#ifndef TOP429_MODEL_SUBJECT_H
#define TOP429_MODEL_SUBJECT_H

#include "base/text.h"

#include <strings.h>

enum subject_kind {
    SUBJECT_METADATA, /* an account's metadata requests */
    SUBJECT_CONTAINER,
    SUBJECT_UNNAMED, /* requests that name no container, such as those addressed by _rid */
    SUBJECT_POOL,    /* what runs out of RU: a container, or a shared database */
};

struct subject {
    enum subject_kind kind;
    const char *database, *container; /* "" where there is none */
    const char *region;               /* NULL for all of them */
};

#define METADATA_SUBJECT ((struct subject){SUBJECT_METADATA, "", "", NULL})

static inline bool subject_is(struct subject subject, const char *database, const char *container)
{
    return subject.kind != SUBJECT_METADATA && same_name(subject.database, database) &&
           same_name(subject.container, container);
}

/* By name, whatever the region. */
static inline int subject_compare(struct subject a, struct subject b)
{
    int order = strcasecmp(a.database, b.database);
    return order ? order : strcasecmp(a.container, b.container);
}

/* The same, for sorting and searching. */
static inline int subject_by_name(const void *a, const void *b)
{
    return subject_compare(*(const struct subject *)a, *(const struct subject *)b);
}

static inline bool subject_equal(struct subject a, struct subject b)
{
    return !subject_compare(a, b);
}

#endif
