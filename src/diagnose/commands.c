#include "diagnose/commands.h"

#include "base/safe.h"
#include "model/logs.h"

static const struct {
    const char *container, *database, *database_flag;
} groups[API_COUNT] = {
    [API_NOSQL] = {"sql container", "sql database", "-d"},
    [API_MONGO] = {"mongodb collection", "mongodb database", "-d"},
    [API_CASSANDRA] = {"cassandra table", "cassandra keyspace", "-k"},
    [API_GREMLIN] = {"gremlin graph", "gremlin database", "-d"},
    [API_TABLE] = {"table", "table", NULL},
};

static void add_option(struct text *out, const char *flag, const char *value)
{
    /* Joined to its flag, a value that starts with a dash is not taken for another flag. */
    text_printf(out, " %s%s", flag, *value == '-' ? "=" : " ");
    safe_add_shell_word(out, value);
}

static void add_account(struct text *out, const struct account *account, const char *name_flag)
{
    char *subscription = resource_subscription(account->id), *group = resource_group(account->id);
    add_option(out, "--subscription", subscription);
    add_option(out, "-g", group);
    add_option(out, name_flag, account->name);
    free(subscription);
    free(group);
}

static void add_pool_command(struct text *out, const struct finding *finding, const char *verb)
{
    enum api api = account_api(finding->account);
    bool shared = finding->pool.kind == POOL_SHARED;
    text_printf(out, "az cosmosdb %s %s", shared ? groups[api].database : groups[api].container,
                verb);
    add_account(out, finding->account, "-a");
    if (!shared && groups[api].database_flag)
        add_option(out, groups[api].database_flag, finding->database);
    add_option(out, "-n", shared ? finding->database : finding->container);
}

void command_set_throughput(struct text *out, const struct finding *finding, double throughput)
{
    add_pool_command(out, finding, "throughput update");
    text_printf(out, " --%sthroughput %.0f", finding->pool.autoscale ? "max-" : "", throughput);
}

void command_migrate(struct text *out, const struct finding *finding, bool to_autoscale)
{
    add_pool_command(out, finding, "throughput migrate");
    add_option(out, "--throughput-type", to_autoscale ? "autoscale" : "manual");
}

void command_partition_throughput(struct text *out, const struct finding *finding)
{
    add_pool_command(out, finding, "retrieve-partition-throughput");
    text_add(out, " --all-partitions");
}

void command_update_account(struct text *out, const struct account *account, const char *setting)
{
    text_add(out, "az cosmosdb update");
    add_account(out, account, "-n");
    text_printf(out, " %s", setting);
}

void command_enable_logs(struct text *out, const struct account *account)
{
    enum api api = account_api(account);
    const enum log_category wanted[] = {log_request_category(api), LOG_KEYS, LOG_QUERIES};
    int count = api == API_NOSQL ? 3 : api == API_TABLE ? 1 : 2;
    char *subscription = resource_subscription(account->id);
    text_add(out, "az monitor diagnostic-settings create --name top429");
    add_option(out, "--subscription", subscription);
    add_option(out, "--resource", account->id);
    text_add(out,
             " --workspace WORKSPACE_RESOURCE_ID --export-to-resource-specific true --logs '[");
    for (int i = 0; i < count; i++)
        text_printf(out, "%s{\"category\":\"%s\",\"enabled\":true}", i ? "," : "",
                    log_category_names[wanted[i]]);
    text_add(out, "]'");
    free(subscription);
}

void command_full_query_text(struct text *out, const struct account *account, bool enabled)
{
    char *url = xformat("%s?api-version=2021-05-01-preview", account->id),
         *subscription = resource_subscription(account->id);
    text_add(out, "az rest --method PATCH");
    add_option(out, "--subscription", subscription);
    add_option(out, "--url", url);
    text_printf(
        out,
        " --body '{\"properties\":{\"diagnosticLogSettings\":{\"enableFullTextQuery\":\"%s\"}}}'",
        enabled ? "True" : "False");
    free(subscription);
    free(url);
}
