#include "fetch/roster.h"

#include "base/region.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { ARGUMENT_LIMIT = 2048 };

#define NAME "[a-z0-9][a-z0-9-]{1,62}"
#define RESOURCE_ID                                                                       \
    "/subscriptions/[0-9a-f-]{36}/resourceGroups/[^/?#\\%[:space:][:cntrl:]]+/providers/" \
    "Microsoft\\.DocumentDB/databaseAccounts/" NAME
#define HOST \
    NAME "\\.([a-z]+\\.){0,2}(documents|cosmos|cosmosdb)\\.(azure\\.(com|us|cn)|windows\\.net)"
#define ENDPOINT "^([a-z]+://)?" HOST "(:[0-9]+)?(/.*)?$"

/* Portal links and file names hold "==" too, but a key is base64 from end to end, or nearly. */
static bool holds_a_key(const char *argument)
{
    return matches(argument, "^[a-z0-9+/]{16,}==$") ||
           (matches(argument, "[a-z0-9+/]{40}==") && !has_prefix(argument, "https://") &&
            !mentions(argument, "databaseAccounts"));
}

bool roster_is_secret(const char *argument)
{
    return mentions(argument, "AccountKey") || mentions(argument, "AccountEndpoint") ||
           mentions(argument, "password=") || has_prefix(argument, "mongodb:") ||
           has_prefix(argument, "mongodb+") || matches(argument, "^[a-z]+://[^/@#]+:[^@#]+@") ||
           holds_a_key(argument);
}

bool roster_refuse_secret(struct text *error)
{
    text_add(error, "that looks like a connection string or key, which top429 never uses; give "
                    "the account's name, and clear your shell's history");
    return false;
}

/* Portal links may hold the id with its slashes and brackets encoded. */
static void percent_decode(char *text)
{
    char *out = text;
    for (const char *in = text; *in; out++) {
        bool coded =
            in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
        if (coded)
            *out = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
        else
            *out = *in;
        in += coded ? 3 : 1;
    }
    *out = '\0';
}

static char *parse_account(char *text)
{
    if (mentions(text, "subscriptions")) {
        percent_decode(text);
        char *rooted = xformat("/%s", text), *id = capture(rooted, "(" RESOURCE_ID ")([/?#&]|$)");
        free(rooted);
        if (id)
            return id;
    }
    if (matches(text, "^" NAME "$"))
        return xstrdup(text);
    if (!matches(text, ENDPOINT))
        return NULL;
    char *host = alloc_check(capture(text, "(" HOST ")"));
    char *ending = capture(host, "^[^.]+-([^.-]+)\\.");
    /* name_meant() settles whether it is a region or part of the name. */
    if (!ending || !region_is_possible(ending))
        host[strcspn(host, ".")] = '\0';
    free(ending);
    return host;
}

bool roster_add(struct roster *roster, const char *argument, struct text *error)
{
    if (roster_is_secret(argument))
        return roster_refuse_secret(error);
    char *text = trimmed(argument),
         *account = strlen(text) <= ARGUMENT_LIMIT ? parse_account(text) : NULL;
    if (account)
        *ARRAY_ADD(*roster) = account;
    else
        text_printf(error,
                    "'%.200s' is not an account; give its name, endpoint, portal link or id "
                    "(/subscriptions/GUID/resourceGroups/GROUP/providers/Microsoft.DocumentDB/"
                    "databaseAccounts/NAME)",
                    text);
    free(text);
    return account;
}

void roster_free(struct roster *roster)
{
    FOR_EACH (entry, *roster)
        free(*entry);
    free(roster->items);
    *roster = (struct roster){0};
}

bool roster_accepts(const char *argument, struct text *error)
{
    struct roster roster = {0};
    bool accepted = roster_add(&roster, argument, error);
    roster_free(&roster);
    return accepted;
}

bool roster_needs_listing(const struct roster *roster)
{
    FOR_EACH (entry, *roster)
        if (**entry != '/')
            return true;
    return !roster->count;
}

void roster_seed(const struct roster *roster, struct snapshot *draft)
{
    FOR_EACH (entry, *roster)
        if (**entry == '/')
            snapshot_edit(draft, *entry);
    draft->listing = roster_needs_listing(roster);
}

static const char *name_in(const char *id)
{
    return resource_name(or_empty(id));
}

static bool lists_name(const struct reading *listing, const char *name)
{
    FOR_EACH_RECORD (const struct account_details, details, listing->records)
        if (same_name(name_in(details->id), name))
            return true;
    return false;
}

/* An account may itself be named shop-westeurope, and then it is the one that is meant. */
static char *name_meant(const char *entry, const struct reading *listing)
{
    char *name = xstrndup(entry, strcspn(entry, "."));
    if (strchr(entry, '.') && !lists_name(listing, name))
        *strrchr(name, '-') = '\0';
    return name;
}

static void note_if_missing(const char *name, const struct reading *listing, struct snapshot *draft)
{
    if (lists_name(listing, name))
        return;
    const char *nearest = NULL;
    size_t least = strlen(name) / 3 + 2;
    FOR_EACH_RECORD (const struct account_details, details, listing->records) {
        const char *other = name_in(details->id);
        size_t distance = edit_distance(name, other);
        if (mentions(other, name))
            distance = MIN(distance, 2);
        if (distance >= least)
            continue;
        least = distance;
        nearest = other;
    }
    char *message = nearest
                        ? xformat("no account is named '%s'; did you mean '%s'?", name, nearest)
                        : xformat("no account is named '%s' among the %zu that you can read; check "
                                  "--tenant and --subscription, or give its resource id",
                                  name, listing->records.count);
    snapshot_note_missing(draft, name, message);
    free(message);
}

/* The listing says enough to start on. Undated, it is asked for again when it matters. */
static void add_listed(struct snapshot *draft, const struct account_details *details)
{
    const struct account *known = snapshot_account(draft, details->id);
    if (known && account_details(known))
        return;
    struct reading *reading =
        reading_new(&(struct question){.topic = TOPIC_DETAILS, .account = details->id});
    records_add_copy(&reading->records, details);
    snapshot_fold(draft, reading);
}

/* NULL takes every name. */
static void add_listed_as(const char *name, const struct reading *listing, struct snapshot *draft)
{
    FOR_EACH_RECORD (const struct account_details, details, listing->records)
        if (details->id && (!name || same_name(name_in(details->id), name)))
            add_listed(draft, details);
}

static int by_id(const void *a, const void *b)
{
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static void drop_unlisted(const struct reading *listing, struct snapshot *draft)
{
    ARRAY(const char *) ids = {0};
    FOR_EACH_RECORD (const struct account_details, details, listing->records)
        *ARRAY_ADD(ids) = or_empty(details->id);
    ARRAY_SORT(ids, by_id);
    for (size_t i = draft->accounts.count; i-- > 0;)
        if (!ids.count ||
            !bsearch(&draft->accounts.items[i]->id, ids.items, ids.count, sizeof *ids.items, by_id))
            snapshot_drop_account(draft, i);
    free(ids.items);
}

void roster_apply(const struct roster *roster, const struct reading *listing,
                  struct snapshot *draft)
{
    /* Once the accounts are known, a failure to list them again loses nothing. */
    if (listing->failure.kind && !draft->listing)
        return;
    snapshot_clear_problem(draft);
    failure_copy(&draft->problem, &listing->failure);
    if (listing->failure.kind)
        return;
    draft->listing = false;
    draft->credential = listing->credential;

    if (!roster->count) {
        add_listed_as(NULL, listing, draft);
        drop_unlisted(listing, draft);
    }
    FOR_EACH (entry, *roster) {
        if (**entry == '/')
            continue;
        char *name = name_meant(*entry, listing);
        add_listed_as(name, listing, draft);
        note_if_missing(name, listing, draft);
        free(name);
    }
    if (!roster->count && !draft->accounts.count)
        failure_set(&draft->problem, FAILURE_NOT_FOUND,
                    "this sign-in can read no Cosmos DB account; ask for the Monitoring Reader "
                    "role, or check --tenant and --subscription");
}
