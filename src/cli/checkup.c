#include "cli/checkup.h"

#include "advise/commands.h"
#include "azure/auth/credentials.h"
#include "base/safe.h"
#include "measure/logs.h"

#include <string.h>

static void PRINTF_LIKE(4) conclude(struct checkup_outcome *outcome, enum checkup_result result,
                                    const char *brief, const char *format, ...)
{
    outcome->result = result;
    text_add(&outcome->brief, brief);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&outcome->detail, format, arguments);
    va_end(arguments);
}

static void conclude_failed(struct checkup_outcome *outcome, enum checkup_result result,
                            const struct failure *failure)
{
    conclude(outcome, result, failure_names[failure->kind], "%s", failure->message);
}

/* Somebody else grants the role, so the command cannot ask `az` who is signed in. */
static const char *assignee_of(const struct snapshot *snapshot)
{
    const char *client = getenv("AZURE_CLIENT_ID");
    if (same_text(snapshot->credential, credential_names[CREDENTIAL_CLI]))
        return "YOUR_SIGN_IN_NAME";
    return is_empty(client) ? "PRINCIPAL_ID" : client;
}

static void check_metrics(struct checkup_outcome *outcome, const struct diagnosis *diagnosis,
                          const struct snapshot *snapshot)
{
    const struct account *account = diagnosis->account;
    const struct failure *failure = account_failure(account, TOPIC_REQUESTS, NULL, NULL);
    if (diagnosis_requests(diagnosis)) {
        const struct reading *other = diagnosis_failure(diagnosis);
        if (other && topics[other->question.topic].service == SERVICE_METRICS)
            conclude(outcome, CHECKUP_WARN, "some fail", "%s", other->failure.message);
        else
            conclude(outcome, CHECKUP_OK, "ok", "request counts can be read");
    } else if (!failure) {
        conclude(outcome, CHECKUP_FAIL, "no answer", "Azure Monitor did not answer in time");
    } else {
        conclude_failed(outcome, CHECKUP_FAIL, failure);
        if (failure->kind != FAILURE_FORBIDDEN)
            return;
        text_add(&outcome->detail, ". An owner can run: ");
        command_grant_role(&outcome->detail, assignee_of(snapshot), "Monitoring Reader",
                           account->id);
    }
}

typedef ARRAY(const char *) workspace_list;

/* Each id once. Free `items`. */
static workspace_list workspaces_of(const struct account *account)
{
    workspace_list ids = {0};
    const struct reading *setup = account_reading(account, TOPIC_LOG_SETUP, NULL, NULL);
    if (!setup)
        return ids;
    FOR_EACH_RECORD (const struct log_destination, destination, setup->records)
        if (destination->workspace && name_index(destination->workspace, ids.items, ids.count) < 0)
            *ARRAY_ADD(ids) = destination->workspace;
    return ids;
}

static void check_settings(struct checkup_outcome *outcome, const struct diagnosis *diagnosis,
                           const struct snapshot *snapshot)
{
    (void)snapshot;
    const struct account *account = diagnosis->account;
    const struct feed *setup = account_feed(account, TOPIC_LOG_SETUP, NULL, NULL);
    if (!setup) {
        conclude(outcome, CHECKUP_SKIP, "-", "not reached");
    } else if (setup->failed) {
        conclude_failed(outcome, CHECKUP_WARN, &setup->failed->failure);
    } else if (log_state_of(account) == LOGS_OFF) {
        outcome->common = true;
        conclude(outcome, CHECKUP_WARN, "off",
                 "no log goes to a workspace, so keys and queries cannot be named. Logs are billed "
                 "by volume. To turn them on: ");
        struct text undo = {0};
        command_enable_logs(&outcome->detail, &undo, account);
        text_printf(&outcome->detail, " (undo: %s)", text_string(&undo));
        text_free(&undo);
    } else {
        workspace_list workspaces = workspaces_of(account);
        struct text names = {0};
        FOR_EACH (id, workspaces)
            text_join(&names, ", ", resource_name(*id));
        conclude(outcome, CHECKUP_OK, "on", "logs go to %s",
                 names.length ? names.bytes : "a workspace");
        text_free(&names);
        free(workspaces.items);
    }
}

static void conclude_forbidden(struct checkup_outcome *outcome, const struct account *account,
                               const struct snapshot *snapshot, const struct failure *failure)
{
    workspace_list workspaces = workspaces_of(account);
    if (workspaces.count)
        conclude(outcome, CHECKUP_WARN, "forbidden", "no permission");
    else
        conclude_failed(outcome, CHECKUP_WARN, failure);
    FOR_EACH (id, workspaces) {
        text_printf(&outcome->detail, "%s for the workspace %s, an owner can run: ",
                    id == workspaces.items ? ";" : " ; and", resource_name(*id));
        command_grant_role(&outcome->detail, assignee_of(snapshot), "Log Analytics Reader", *id);
    }
    free(workspaces.items);
}

static void check_access(struct checkup_outcome *outcome, const struct diagnosis *diagnosis,
                         const struct snapshot *snapshot)
{
    const struct account *account = diagnosis->account;
    const struct feed *tables = account_feed(account, TOPIC_LOG_TABLES, NULL, NULL);
    enum log_state state = log_state_of(account);
    if (!tables)
        conclude(outcome, CHECKUP_SKIP, "-", "there are no logs to read");
    else if (state == LOGS_FORBIDDEN)
        conclude_forbidden(outcome, account, snapshot, &tables->failed->failure);
    else if (tables->failed)
        conclude_failed(outcome, CHECKUP_WARN, &tables->failed->failure);
    else if (state == LOGS_BASIC)
        conclude(outcome, CHECKUP_WARN, "Basic plan",
                 "the tables are on the Basic plan, so they are queried only when you press B; the "
                 "Analytics plan lifts that");
    else if (state == LOGS_AGGREGATED)
        conclude(outcome, CHECKUP_WARN, "aggregates",
                 "only aggregates are logged; turn on DataPlaneRequests, QueryRuntimeStatistics "
                 "and PartitionKeyRUConsumption for keys and query text");
    else
        conclude(outcome, CHECKUP_OK, "ok", "%zu tables have rows", tables->good->records.count);
}

static void check_delay(struct checkup_outcome *outcome, const struct diagnosis *diagnosis,
                        const struct snapshot *snapshot)
{
    const struct reading *tables =
        account_reading(diagnosis->account, TOPIC_LOG_TABLES, NULL, NULL);
    time_t end = log_end(tables), delay = snapshot->now - end;
    if (!tables || log_state_of(diagnosis->account) == LOGS_BASIC)
        conclude(outcome, CHECKUP_SKIP, "-", "not measured");
    else if (!end)
        conclude(outcome, CHECKUP_WARN, "no rows",
                 "no row in the last hour; new settings take up to 90 minutes to deliver, or the "
                 "account may be idle");
    else if (delay > LOGS_MOST_DELAY)
        conclude(outcome, CHECKUP_WARN, format_duration(delay).text,
                 "%s, where %s to %s is usual; check the workspace's daily cap",
                 format_duration(delay).text, format_duration(LOGS_LEAST_DELAY).text,
                 format_duration(LOGS_MOST_DELAY).text);
    else
        conclude(outcome, CHECKUP_OK, format_duration(delay).text, "%s",
                 format_duration(delay).text);
}

static void check_query_text(struct checkup_outcome *outcome, const struct diagnosis *diagnosis,
                             const struct snapshot *snapshot)
{
    (void)snapshot;
    const struct account *account = diagnosis->account;
    const struct account_details *details = account_details(account);
    if (log_state_of(account) == LOGS_OFF) {
        conclude(outcome, CHECKUP_SKIP, "-", "there are no logs to read");
    } else if (!details || details->query_text == QUERY_TEXT_UNKNOWN) {
        conclude(outcome, CHECKUP_OK, "?",
                 "anonymised unless enableFullTextQuery is set, which Azure did not say");
    } else if (details->query_text == QUERY_TEXT_FULL) {
        conclude(outcome, CHECKUP_OK, "full", "logged in full; top429 masks its values");
    } else {
        outcome->common = true;
        conclude(outcome, CHECKUP_WARN, "anonymised",
                 "anonymised, so queries are hard to recognise. Full text puts their values in the "
                 "workspace too. To turn it on: ");
        command_full_query_text(&outcome->detail, account, true);
    }
}

const struct checkup checkups[CHECKUP_COUNT] = {
    {"metrics", "METRICS", check_metrics},          {"diagnostic settings", "LOGS", check_settings},
    {"log access", "LOG ACCESS", check_access},     {"log delay", "DELAY", check_delay},
    {"query text", "QUERY TEXT", check_query_text},
};

void checkup_account(struct checkup_outcome outcomes[CHECKUP_COUNT],
                     const struct diagnosis *diagnosis, const struct snapshot *snapshot)
{
    for (int i = 0; i < CHECKUP_COUNT; i++) {
        outcomes[i] = (struct checkup_outcome){0};
        if (checkups[i].run == check_metrics || diagnosis_requests(diagnosis))
            checkups[i].run(&outcomes[i], diagnosis, snapshot);
        else
            conclude(&outcomes[i], CHECKUP_SKIP, "-", "not reached");
    }
}

void checkup_free(struct checkup_outcome outcomes[CHECKUP_COUNT])
{
    for (int i = 0; i < CHECKUP_COUNT; i++) {
        text_free(&outcomes[i].brief);
        text_free(&outcomes[i].detail);
    }
}
