/* Azure CLI commands to print. Nothing here runs them. */
#ifndef TOP429_DIAGNOSE_COMMANDS_H
#define TOP429_DIAGNOSE_COMMANDS_H

#include "base/text.h"
#include "diagnose/finding.h"

/* These two are for the finding's pool, in the words of the account's API. */
void command_set_throughput(struct text *out, const struct finding *finding, double throughput);
void command_migrate(struct text *out, const struct finding *finding, bool to_autoscale);
void command_partition_throughput(struct text *out, const struct finding *finding);
/* `setting` is a flag of `az cosmosdb update` and its value. */
void command_update_account(struct text *out, const struct account *account, const char *setting);
void command_enable_logs(struct text *out, const struct account *account);
void command_full_query_text(struct text *out, const struct account *account, bool enabled);

#endif
