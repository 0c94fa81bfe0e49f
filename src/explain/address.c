#include "explain/address.h"

#include "base/region.h"
#include "explain/value.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LABEL = 63 };

void address_read_region(struct draft *draft, const char *name)
{
    size_t length = 0;
    while (length < LONGEST_LABEL && (isalnum((unsigned char)name[length]) || name[length] == ' '))
        length++;
    char written[LONGEST_LABEL + 1];
    value_copy(written, sizeof written, name, length);
    char *region = region_short_name(written);
    if (region_is_known(region))
        draft_place(draft, PLACE_REGION, region, strlen(region));
    free(region);
}

static bool is_account_domain(const char *domain, bool is_url)
{
    static const char *const apis[] = {"mongo.", "cassandra.", "gremlin.", "table.", "sql."};
    if (has_prefix(domain, "documents."))
        return is_url || has_prefix(domain, "documents.azure.");
    size_t api = prefix_among(domain, apis, COUNT_OF(apis));
    return api && (has_prefix(domain + api, "cosmos.") || has_prefix(domain + api, "cosmosdb."));
}

void address_read_host(struct draft *draft, const char *line, const char *dot)
{
    const char *start = dot;
    while (start > line && dot - start < LONGEST_LABEL &&
           (isalnum((unsigned char)start[-1]) || start[-1] == '-'))
        start--;
    bool is_url = start - line >= 2 && has_prefix(start - 2, "//");
    if (start == dot || *start == '-' || (start > line && start[-1] == '.') ||
        !is_account_domain(dot + 1, is_url))
        return;
    draft->evidence.marks |= MARK_COSMOS;
    char label[LONGEST_LABEL + 1] = "";
    for (size_t i = 0; start + i < dot; i++)
        label[i] = (char)tolower((unsigned char)start[i]);
    /* The service's own machines, such as cdb-ms-prod-westeurope1-fd2, belong to no account. */
    if (has_prefix(label, "cdb-"))
        return;
    char *hyphen = strrchr(label, '-');
    if (!hyphen || !region_is_possible(hyphen + 1)) {
        draft_place(draft, PLACE_ACCOUNT, label, strlen(label));
        return;
    }
    /* The region may be part of the account's own name. top429 settles that, given the host. */
    char host[NAME_SIZE];
    snprintf(host, sizeof host, "%s%.*s", label,
             (int)MIN(strspn(dot, ".abcdefghijklmnopqrstuvwxyz"), LONGEST_LABEL), dot);
    address_read_region(draft, hyphen + 1);
    draft_place(draft, PLACE_ACCOUNT, host, strlen(host) - (host[strlen(host) - 1] == '.'));
}

void address_set_container(struct draft *draft, const char *database, size_t database_length,
                           const char *container)
{
    size_t length = value_name_length(container);
    /* The SDK's look-ups go by resource ids, in base 64, which mean nothing to a reader. */
    if (!length || !database_length || container[length - 1] == '=')
        return;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.*s/%.*s", (int)MIN(database_length, NAME_SIZE), database,
             (int)MIN(length, NAME_SIZE), container);
    draft_place(draft, PLACE_CONTAINER, name, strlen(name));
}

void address_read_path(struct draft *draft, const char *path)
{
    size_t length = value_name_length(path);
    if (has_prefix(path + length, "/colls/"))
        address_set_container(draft, path, length, path + length + strlen("/colls/"));
}
