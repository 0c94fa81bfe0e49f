/* Azure CLI commands to print. Nothing here runs them. */
#ifndef TOP429_ADVISE_COMMANDS_H
#define TOP429_ADVISE_COMMANDS_H

#include "measure/facts.h"

/* These are for the subject's pool, in the words of the account's API. */
void command_set_throughput(struct text *out, const struct facts *facts, double throughput);
/* The same for a POSIX shell, which reads the setting first and does nothing if that has changed.
 */
void command_set_throughput_if_unchanged(struct text *out, const struct facts *facts,
                                         double throughput);
void command_migrate(struct text *out, const struct facts *facts, bool to_autoscale);
void command_partition_throughput(struct text *out, const struct facts *facts);
/* Two lines: they copy the container into one named with "-v2", and show how that is going. False
 * if the API has no copy jobs. */
bool command_copy_job(struct text *out, const struct facts *facts);

/* `flag` is one of `az cosmosdb update`. */
void command_set_account_flag(struct text *out, const struct account *account, const char *flag,
                              bool on);
void command_set_account_cap(struct text *out, const struct account *account, double total);
void command_full_query_text(struct text *out, const struct account *account, bool enabled);
/* Returns how many categories are off; with none there is no command. */
int command_enable_logs(struct text *out, struct text *undo, const struct account *account);
void command_grant_role(struct text *out, const char *assignee, const char *role,
                        const char *scope);

#endif
