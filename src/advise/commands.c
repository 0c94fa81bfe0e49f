#include "advise/commands.h"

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

static const struct {
    const char *api, *database, *container;
} copy_words[API_COUNT] = {
    [API_NOSQL] = {"nosql", "database", "container"},
    [API_MONGO] = {"mongo", "database", "collection"},
    [API_CASSANDRA] = {"cassandra", "keyspace", "table"},
};

static void add_option(struct text *out, const char *flag, const char *value)
{
    /* Joined to its flag, a value that starts with a dash is not taken for another flag. */
    text_printf(out, " %s%s", flag, *value == '-' ? "=" : " ");
    safe_add_shell_word(out, value);
}

static void add_group(struct text *out, const struct account *account)
{
    char *subscription = resource_subscription(account->id), *group = resource_group(account->id);
    add_option(out, "--subscription", subscription);
    add_option(out, "-g", group);
    free(subscription);
    free(group);
}

static void add_account(struct text *out, const struct account *account, const char *name_flag)
{
    add_group(out, account);
    add_option(out, name_flag, account->name);
}

static void add_pool_command(struct text *out, const struct facts *facts, const char *verb)
{
    enum api api = account_api(facts->account);
    bool shared = facts->pool.kind == POOL_SHARED;
    text_printf(out, "az cosmosdb %s %s", shared ? groups[api].database : groups[api].container,
                verb);
    add_account(out, facts->account, "-a");
    if (!shared && groups[api].database_flag)
        add_option(out, groups[api].database_flag, facts->subject.database);
    add_option(out, "-n", shared ? facts->subject.database : facts->subject.container);
}

void command_set_throughput(struct text *out, const struct facts *facts, double throughput)
{
    add_pool_command(out, facts, "throughput update");
    text_printf(out, " --%sthroughput %.0f", facts->pool.autoscale ? "max-" : "", throughput);
}

void command_set_throughput_if_unchanged(struct text *out, const struct facts *facts,
                                         double throughput)
{
    text_add(out, "test \"$(");
    add_pool_command(out, facts, "throughput show");
    text_printf(out, " --query resource.%s -o tsv)\" = %.0f && ",
                facts->pool.autoscale ? "autoscaleSettings.maxThroughput" : "throughput",
                facts->pool.limit);
    command_set_throughput(out, facts, throughput);
}

void command_migrate(struct text *out, const struct facts *facts, bool to_autoscale)
{
    add_pool_command(out, facts, "throughput migrate");
    add_option(out, "--throughput-type", to_autoscale ? "autoscale" : "manual");
}

void command_partition_throughput(struct text *out, const struct facts *facts)
{
    add_pool_command(out, facts, "retrieve-partition-throughput");
    text_add(out, " --all-partitions");
}

static void add_copy_end(struct text *out, const char *end, const struct facts *facts,
                         const char *suffix)
{
    enum api api = account_api(facts->account);
    char *database = xformat("%s=%s", copy_words[api].database, facts->subject.database),
         *container =
             xformat("%s=%s%s", copy_words[api].container, facts->subject.container, suffix),
         *account = xformat("--%s-account", end),
         *flag = xformat("--%s-%s", end, copy_words[api].api);
    add_option(out, account, facts->account->name);
    add_option(out, flag, database);
    text_add(out, " ");
    safe_add_shell_word(out, container);
    free(database);
    free(container);
    free(account);
    free(flag);
}

bool command_copy_job(struct text *out, const struct facts *facts)
{
    if (!copy_words[account_api(facts->account)].api)
        return false;
    char *job = xformat("%s-v2", facts->subject.container);
    text_add(out, "az cosmosdb copy create");
    add_group(out, facts->account);
    add_option(out, "--job-name", job);
    add_copy_end(out, "src", facts, "");
    add_copy_end(out, "dest", facts, "-v2");
    text_add(out, "\naz cosmosdb copy show");
    add_account(out, facts->account, "--account-name");
    add_option(out, "--job-name", job);
    free(job);
    return true;
}

void command_set_account_flag(struct text *out, const struct account *account, const char *flag,
                              bool on)
{
    text_add(out, "az cosmosdb update");
    add_account(out, account, "-n");
    text_printf(out, " %s %s", flag, on ? "true" : "false");
}

static void add_subscription(struct text *out, const struct account *account)
{
    char *subscription = resource_subscription(account->id);
    add_option(out, "--subscription", subscription);
    free(subscription);
}

/* For settings that the CLI has no flag for. Takes over `properties`. */
static void add_patch(struct text *out, const struct account *account, const char *version,
                      char *properties)
{
    char *url = xformat("%s?api-version=%s", account->id, version);
    text_add(out, "az rest --method PATCH");
    add_subscription(out, account);
    add_option(out, "--url", url);
    text_printf(out, " --body '{\"properties\":{%s}}'", properties);
    free(url);
    free(properties);
}

void command_set_account_cap(struct text *out, const struct account *account, double total)
{
    add_patch(out, account, "2024-11-15",
              xformat("\"capacity\":{\"totalThroughputLimit\":%.0f}", total));
}

void command_full_query_text(struct text *out, const struct account *account, bool enabled)
{
    add_patch(out, account, "2021-05-01-preview",
              xformat("\"diagnosticLogSettings\":{\"enableFullTextQuery\":\"%s\"}",
                      enabled ? "True" : "False"));
}

static void add_diagnostic_setting(struct text *out, const struct account *account,
                                   const char *verb, const char *name)
{
    text_printf(out, "az monitor diagnostic-settings %s --name top429-%s", verb, name);
    add_subscription(out, account);
    add_option(out, "--resource", account->id);
}

/* A second setting that repeats a category is refused with 409, so only the missing ones are
 * listed. It is named after the first of them, so as not to replace one that an earlier command
 * made. */
int command_enable_logs(struct text *out, struct text *undo, const struct account *account)
{
    enum api api = account_api(account);
    const enum log_category wanted[] = {log_request_category(api), LOG_KEYS, LOG_QUERIES};
    const struct reading *setup = account_reading(account, TOPIC_LOG_SETUP, NULL, NULL);
    struct records sent = setup ? setup->records : (struct records){0};
    const char *workspace = "WORKSPACE_RESOURCE_ID", *first = NULL;
    struct text missing = {0};
    int count = 0;
    for (int i = 0; i < (api == API_NOSQL ? 3 : api == API_TABLE ? 1 : 2); i++) {
        bool on = false;
        FOR_EACH_RECORD (const struct log_destination, destination, sent) {
            on = on || destination->category == wanted[i];
            workspace = destination->workspace ? destination->workspace : workspace;
        }
        if (on)
            continue;
        first = first ? first : log_category_names[wanted[i]];
        text_printf(&missing, "%s{\"category\":\"%s\",\"enabled\":true}", count++ ? "," : "",
                    log_category_names[wanted[i]]);
    }
    if (count) {
        add_diagnostic_setting(out, account, "create", first);
        add_option(out, "--workspace", workspace);
        text_printf(out, " --export-to-resource-specific true --logs '[%s]'", missing.bytes);
        add_diagnostic_setting(undo, account, "delete", first);
    }
    text_free(&missing);
    return count;
}

void command_grant_role(struct text *out, const char *assignee, const char *role, const char *scope)
{
    text_add(out, "az role assignment create --role ");
    safe_add_shell_word(out, role);
    text_add(out, " --assignee ");
    safe_add_shell_word(out, assignee);
    text_add(out, " --scope ");
    safe_add_shell_word(out, scope);
}
