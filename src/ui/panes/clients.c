/* Clients: what each spends and what it suffers; and one of them in full. */
#include "ui/panes/logs.h"
#include "ui/widgets/missing.h"
#include "ui/widgets/page.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/table.h"

static row_list list_clients(const struct scene *scene)
{
    return logs_rows(scene->judgement->worst, LIST_CLIENTS);
}

static void name_client(const void *row, struct text *out)
{
    text_add(out, names_client(row));
}

static double share_of(const struct scene *scene, const struct client_row *client)
{
    const struct reading *answer = logs_answer(scene->judgement->worst, TOPIC_CLIENTS);
    return answer ? logs_share(&client->spending, answer->records, false) : NAN;
}

static void set_range(struct entry *entry, struct range shares, enum role role)
{
    entry->role = is_positive(shares.high) ? role : ROLE_TEXT;
    entry_set(entry, range_percent(shares), shares.high);
}

/* In an outage, errors are what it suffers. None may only mean statuses that the logs' query does
 * not count. */
static struct range failures_of(const struct scene *scene, const struct client_row *client,
                                const struct client_impact *impact)
{
    if (scene_is_of_errors(scene) && is_positive(client->error_share))
        return (struct range){client->error_share, client->error_share};
    return impact ? impact->failed : RANGE_UNKNOWN;
}

enum { CLIENT, SHARE, PRICE, REFUSED, DELAYED, FAILED };

static void describe_client(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct client_row *client = row;
    const struct client_impact *impact = impact_of_client(&scene->judgement->impact, client->name);
    name_client(row, &entries[CLIENT].text);
    entry_set(&entries[SHARE], format_percent(share_of(scene, client)), share_of(scene, client));
    entry_set(&entries[PRICE], format_rate(logs_ru_per_call(&client->spending)),
              logs_ru_per_call(&client->spending));
    entry_set(&entries[REFUSED], format_compact(client->spending.refused),
              client->spending.refused);
    set_range(&entries[DELAYED], impact ? impact->delayed : RANGE_UNKNOWN, ROLE_WARNING);
    set_range(&entries[FAILED], failures_of(scene, client, impact), ROLE_CRITICAL);
}

static void excuse_clients(const struct scene *scene, struct text *reason, struct text *command)
{
    logs_pane_excuse(scene, LIST_CLIENTS, reason, command);
}

static bool open_client(const struct scene *scene, const void *row)
{
    string_set(&scene->view->client, ((const struct client_row *)row)->name);
    return scene->view->client;
}

static bool clients_repeat(const struct scene *scene)
{
    return missing_for_metadata(scene) || logs_pane_repeats(scene, TOPIC_CLIENTS);
}

static const struct table clients = {
    .columns = {[CLIENT] = {"USER AGENT", COLUMN_NAME, 8, 0},
                [SHARE] = {"RU%", COLUMN_NUMBER, 5, 0},
                [PRICE] = {"RU/call", COLUMN_NUMBER, 7, 90},
                [REFUSED] = {"429s", COLUMN_NUMBER, 5, 60},
                [DELAYED] = {"DELAYED", COLUMN_NUMBER, 8, 44},
                [FAILED] = {"FAILED", COLUMN_NUMBER, 8, 30}},
    .opens = SCREEN_CLIENT,
    .open = open_client,
    .noun = "user agent",
    .list = list_clients,
    .name = name_client,
    .describe = describe_client,
    .excuse = excuse_clients,
};

const struct pane clients_pane = {"Clients",     logs_pane_caption, NULL,
                                  TOPIC_CLIENTS, .table = &clients, .is_moot = clients_repeat};

static void add_spending(const struct scene *scene, const struct client_row *client,
                         struct page *page)
{
    if (is_positive(share_of(scene, client)))
        page_add_fact(page, "Spends", "%s of the container's RU, at %s RU a call",
                      format_percent(share_of(scene, client)).text,
                      format_rate(logs_ru_per_call(&client->spending)).text);
    logs_pane_add_refusals(page, &client->spending);
    if (is_positive(client->error_share))
        page_add_fact(page, "Errors", "%s of its requests lately end in 401, 403, 408 or 5xx",
                      format_percent(client->error_share).text)
            ->role = scene_is_of_errors(scene) ? ROLE_CRITICAL : ROLE_TEXT;
}

static void compose_client(const struct scene *scene, struct page *page)
{
    if (missing_compose(scene, page))
        return;
    const char *name = scene->view->client;
    const struct client_impact *impact = impact_of_client(&scene->judgement->impact, name);
    page_add_command(page, "User agent", FACT_INDENT, name, "the user agent");
    if (impact) {
        page_add_fact(page, "Suffers", "%s of its operations fail, %s are delayed",
                      range_percent(impact->failed).text, range_percent(impact->delayed).text)
            ->role = is_positive(impact->failed.high) ? ROLE_CRITICAL : ROLE_TEXT;
        page_add_fact(page, "Asks for", "%s RU/s in %s operations a second, without its retries",
                      range_count(impact->asked).text, range_count(impact->operations).text);
    }
    row_list rows = list_clients(scene);
    FOR_EACH (row, rows)
        if (same_text(((const struct client_row *)*row)->name, name))
            add_spending(scene, *row, page);
    free(rows.items);
}

const struct pane client_pane = {"Client",      logs_pane_caption,         NULL,
                                 TOPIC_CLIENTS, .compose = compose_client, .copyable = true};

static row_list list_metadata_clients(const struct scene *scene)
{
    const struct reading *answer = logs_answer(scene->judgement->worst, TOPIC_METADATA_CLIENTS);
    row_list rows = {0};
    for (size_t i = 0; answer && i < answer->records.count; i++)
        *ARRAY_ADD(rows) = records_at(&answer->records, i);
    return rows;
}

static void name_metadata_client(const void *row, struct text *out)
{
    name_client(&(struct client_row){((const struct stream_row *)row)->client}, out);
}

static void identify_metadata_client(const void *row, struct text *out)
{
    name_metadata_client(row, out);
    text_join(out, " ", or_empty(((const struct stream_row *)row)->operation));
}

enum { CALLER, OPERATION, ATTEMPTS, REFUSED_SHARE };

static void describe_metadata_client(const struct scene *scene, const void *row,
                                     struct entry *entries)
{
    const struct stream_row *calls = row;
    double attempts = calls->served + calls->refused, refused = calls->refused / attempts;
    name_metadata_client(row, &entries[CALLER].text);
    text_add(&entries[OPERATION].text, calls->operation);
    if (refused > scene->judgement->whole->thresholds->healthy_ratio)
        entries[REFUSED_SHARE].role = ROLE_CRITICAL;
    entry_set(&entries[ATTEMPTS], format_compact(attempts), attempts);
    entry_set(&entries[REFUSED_SHARE], format_percent(refused), refused);
}

static void excuse_metadata_clients(const struct scene *scene, struct text *reason,
                                    struct text *command)
{
    (void)command;
    missing_explain(scene, TOPIC_KEYS, reason);
    if (scene->judgement && scene->judgement->severity == SEVERITY_CRITICAL)
        text_add(reason, log_state_of(scene->diagnosis->account) == LOGS_OFF
                             ? " Logs are off, so their clients cannot be named."
                             : " The logs have named no client so far.");
}

static const struct table metadata_clients = {
    .columns = {[CALLER] = {"USER AGENT", COLUMN_NAME, 8, 0},
                [OPERATION] = {"OPERATION", COLUMN_WORD, 9, 44},
                [ATTEMPTS] = {"CALLS", COLUMN_NUMBER, 5, 0},
                [REFUSED_SHARE] = {"429%", COLUMN_NUMBER, 5, 0}},
    .opens = SCREEN_WHY,
    .noun = "user agent",
    .list = list_metadata_clients,
    .name = name_metadata_client,
    .identify = identify_metadata_client,
    .describe = describe_metadata_client,
    .excuse = excuse_metadata_clients,
};

const struct pane metadata_clients_pane = {"Metadata clients", .topic = TOPIC_METADATA_CLIENTS,
                                           .table = &metadata_clients};
