/* The source that reads Azure: Entra ID, Resource Manager, Azure Monitor and Log Analytics. */
#ifndef TOP429_AZURE_AZURE_H
#define TOP429_AZURE_AZURE_H

#include "base/text.h"
#include "model/source.h"

#include <stdio.h>

struct cloud {
    const char *name, *cli_name;
    const char *login, *arm, *arm_audience, *logs, *logs_audience, *portal;
};

/* By either name, in any case; the public cloud for NULL. NULL if there is none. */
const struct cloud *cloud_named(const char *name);

/* The one that the accounts' links, the environment or the Azure CLI's own settings point to. */
const struct cloud *cloud_in_use(const char *account_arguments);

/* Borrowed for as long as the source lives. All but the cloud may be NULL. */
struct azure_options {
    const struct cloud *cloud;
    const char *subscription, *tenant, *workspace;
    FILE *trace;
    bool expect_logs; /* get the logs' token early */
};

/* Checks the environment's settings, without touching the network. */
bool azure_check_environment(const struct azure_options *options, struct text *error);
/* For options that have passed that check. */
NEVER_NULL struct source *azure_open(const struct azure_options *options);

/* The CA bundle in use, or NULL if there is none to be found. */
const char *azure_ca_bundle(void);

#endif
