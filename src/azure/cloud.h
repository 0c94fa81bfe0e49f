/* Where the services are. */
#ifndef TOP429_AZURE_CLOUD_H
#define TOP429_AZURE_CLOUD_H

#include "azure/azure.h"

/* Scheme and host, with no slash at the end. */
struct endpoints {
    char *login, *arm, *logs;
};

/* The cloud's own, unless the environment replaces them. Free them even on failure. */
bool endpoints_init(struct endpoints *endpoints, const struct cloud *cloud, struct text *error);
void endpoints_free(struct endpoints *endpoints);
/* True if the URL is on that endpoint and no other host. */
bool url_is_under(const char *url, const char *endpoint);

/* Percent-encodes a query value, a form value or one path segment. */
void url_add_escaped(struct text *out, const char *value);
/* The same for a resource id, whose slashes stay. */
void url_add_path(struct text *out, const char *path);

#endif
