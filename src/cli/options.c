#include "cli/options.h"

#include "azure/azure.h"
#include "model/focus.h"

#include <ctype.h>
#include <string.h>

double options_throughput(const char *value)
{
    if (!matches(or_empty(value),
                 "^([0-9]{1,8}|[0-9]{1,3}(,[0-9]{3}){1,2}|[0-9]{1,5}(\\.[0-9])?k)$"))
        return 0;
    double digits = 0;
    for (const char *c = value; *c; c++)
        digits = isdigit((unsigned char)*c) ? 10 * digits + (*c - '0') : digits;
    return digits * (mentions(value, ".") ? 100 : mentions(value, "k") ? 1000 : 1);
}

static const char *check_throughput(const char *value)
{
    return options_throughput(value) > 0 ? NULL : "must be a number of RU/s, such as 8000 or 12k";
}

static const char *check_window(const char *value)
{
    time_t window;
    return parse_duration(value, &window) && window >= WINDOW_SHORTEST && window <= WINDOW_LONGEST
               ? NULL
               : "must be from 5m to 7d, such as 90m or 2h";
}

static const char *check_duration(const char *value)
{
    time_t duration;
    return parse_duration(value, &duration) && duration > 0
               ? NULL
               : "must be a length of time, such as 90s, 45m or 2h";
}

static const char *check_container(const char *value)
{
    const char *slash = strchr(value, '/');
    return slash && slash > value && slash[1] ? NULL : "must be DATABASE/CONTAINER";
}

static const char *check_guid(const char *value)
{
    return matches(value, "^" GUID_PATTERN "$") ? NULL : "must be a GUID";
}

static const char *check_tenant(const char *value)
{
    return matches(value, "^[a-z0-9][a-z0-9.-]*$") ? NULL : "must be a GUID or a domain name";
}

static const char *check_cloud(const char *value)
{
    return cloud_named(value) ? NULL : "must be public, usgov or china";
}

const struct option_info option_table[OPTION_COUNT] = {
    [OPTION_ONCE] = {"once", NULL, "print a report and exit (the default without a terminal)",
                     false, NULL},
    [OPTION_JSON] = {"json", NULL, "print the report as JSON", false, NULL},
    [OPTION_MARKDOWN] = {"markdown", NULL, "print a summary for the incident channel", false, NULL},
    [OPTION_CHECK] = {"check", NULL, "act as a monitoring plugin: one line, status 0 to 3", false,
                      NULL},
    [OPTION_PROMETHEUS] = {"prometheus", NULL, "print one scrape for Prometheus", false, NULL},
    [OPTION_FOLLOW] = {"follow", NULL, "print a JSON line as each incident begins, changes or ends",
                       false, NULL},
    [OPTION_WALL] = {"wall", NULL, "show the war-room screen, which needs no keyboard", false,
                     NULL},
    [OPTION_DEMO] = {"demo", "SCENARIO", "watch a simulated incident; --demo=list names them",
                     false, NULL},
    [OPTION_CONTAINER] = {"container", "DB/NAME", "go into this container instead of the worst",
                          false, check_container},
    [OPTION_WINDOW] = {"window", "LENGTH", "how far back to look, from 5m to 7d (default 30m)",
                       true, check_window},
    [OPTION_AT] = {"at", "TIME", "look at a past moment: 02:58, 2027-01-02 02:58, 45m ago", false,
                   NULL},
    [OPTION_WHAT_IF] = {"what-if", "RU/s", "in a report, say what this setting would do", false,
                        check_throughput},
    [OPTION_DURATION] = {"duration", "LENGTH", "stop recording after this long", false,
                         check_duration},
    [OPTION_HIDE_KEYS] = {"hide-keys", NULL, "hide key values, and quoted names in queries", true,
                          NULL},
    [OPTION_THEME] = {"theme", "NAME", "use a shipped theme, one of yours, or a file", true, NULL},
    [OPTION_ASCII] = {"ascii", NULL, "draw with ASCII only", true, NULL},
    [OPTION_LOCAL] = {"local", NULL, "show and read times in the local zone, not UTC", true, NULL},
    [OPTION_MOUSE] = {"mouse", NULL, "let the mouse click and scroll", true, NULL},
    [OPTION_BELL] = {"bell", NULL, "ring the bell when an incident begins", true, NULL},
    [OPTION_SUBSCRIPTION] = {"subscription", "ID", "look for accounts in this subscription only",
                             true, check_guid},
    [OPTION_TENANT] = {"tenant", "ID", "sign in to this tenant", true, check_tenant},
    [OPTION_CLOUD] = {"cloud", "NAME", "use this cloud: public, usgov or china", true, check_cloud},
    [OPTION_WORKSPACE] = {"workspace", "ID", "query logs through this workspace (its GUID)", true,
                          check_guid},
    [OPTION_CONFIG] = {"config", "FILE", "read this file instead of ~/.config/top429/config", false,
                       NULL},
    [OPTION_TRACE] = {"trace", "FILE", "append each request, its timing and KQL; no secrets", false,
                      NULL},
    [OPTION_HELP] = {"help", NULL, "show this help", false, NULL},
    [OPTION_VERSION] = {"version", NULL, "show the version", false, NULL},
};

const char *const command_names[COMMAND_COUNT] = {[COMMAND_RECORD] = "record",
                                                  [COMMAND_REPLAY] = "replay",
                                                  [COMMAND_DOCTOR] = "doctor",
                                                  [COMMAND_EXPLAIN] = "explain",
                                                  [COMMAND_REVIEW] = "review"};

void options_print_help(FILE *out)
{
    fputs("Usage: top429 [ACCOUNT...]          watch Azure Cosmos DB throttling\n"
          "       top429 review [ACCOUNT...]   a month's incidents, risks and wasted money\n"
          "       top429 record ACCOUNT FILE   record it; with --at, a past span\n"
          "       top429 replay FILE           watch or report on a recording\n"
          "       top429 doctor [ACCOUNT]      check sign-in, metrics and logs\n"
          "       top429 explain [FILE...]     sum up the 429s in an application's log\n\n"
          "ACCOUNT is a name, resource id, portal link or endpoint. With none, top429\n"
          "shows every account that you can read. It only ever reads.\n\nOptions:\n",
          out);
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_info *info = &option_table[id];
        char *usage = id == OPTION_DEMO ? xformat("%s[=%s]", info->name, info->argument)
                                        : xformat("%s %s", info->name, or_empty(info->argument));
        fprintf(out, "  --%-18s %s\n", usage, info->help);
        free(usage);
    }
    fputs("\nPress ? in the dashboard for its keys. See also: man top429\n", out);
}

bool options_set(struct options *options, enum option_id id, const char *given,
                 struct text *problem)
{
    static const char *const answers[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    const struct option_info *info = &option_table[id];
    char *value = info->check && id != OPTION_CONTAINER ? trimmed(given) : xstrdup(or_empty(given));
    int answer = info->argument || !given ? 1 : name_index(value, answers, COUNT_OF(answers));
    const char *complaint = answer < 0                                       ? "must be yes or no"
                            : info->argument && !*value && id != OPTION_DEMO ? "needs a value"
                            : info->check                                    ? info->check(value)
                                                                             : NULL;
    if (complaint)
        text_printf(problem, "%s %s, not '%.80s'", info->name, complaint, value);
    else if (!options->from_command_line[id])
        string_set(&options->values[id], answer % 2 ? value : NULL);
    free(value);
    return !complaint;
}

const char *options_account_meant(const struct options *options, const char *name)
{
    const char *meant = name;
    FOR_EACH (alias, options->aliases)
        if (same_name(alias->name, name))
            meant = alias->account;
    return meant;
}

void options_free(struct options *options)
{
    for (int id = 0; id < OPTION_COUNT; id++)
        free(options->values[id]);
    FOR_EACH (account, options->accounts)
        free(*account);
    FOR_EACH (account, options->default_accounts)
        free(*account);
    FOR_EACH (alias, options->aliases) {
        free(alias->name);
        free(alias->account);
    }
    free(options->accounts.items);
    free(options->logs.items);
    free(options->default_accounts.items);
    free(options->aliases.items);
}
