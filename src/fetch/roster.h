/* The accounts that the user asked for, and finding them among those that can be read. */
#ifndef TOP429_FETCH_ROSTER_H
#define TOP429_FETCH_ROSTER_H

#include "base/text.h"
#include "model/snapshot.h"

/* Each entry is a resource id, a bare name, or a host whose first label may be a name and a
 * region. None means every account. */
struct roster {
    char **items;
    size_t count, capacity;
};

/* Takes a name, resource id, portal link or endpoint. The error never repeats a key. */
bool roster_add(struct roster *roster, const char *argument, struct text *error);
/* Whether it could be added. */
bool roster_accepts(const char *argument, struct text *error);
void roster_free(struct roster *roster);
bool roster_needs_listing(const struct roster *roster);
/* Adds the accounts that were given by id. */
void roster_seed(const struct roster *roster, struct snapshot *draft);
/* Adds and drops accounts by a reading of TOPIC_ACCOUNTS, and notes those that are missing. */
void roster_apply(const struct roster *roster, const struct reading *listing,
                  struct snapshot *draft);
/* True for what looks like a connection string or an account key. */
bool roster_is_secret(const char *argument);
/* Says why such an argument is not taken, without repeating it. Returns false. */
bool roster_refuse_secret(struct text *error);

#endif
