#include "cli/options.h"

#include "azure/azure.h"
#include "cli/config.h"
#include "fetch/roster.h"
#include "model/focus.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>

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
    return matches(value, "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$") ? NULL : "must be a GUID";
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
    [OPTION_DURATION] = {"duration", "LENGTH", "stop recording after this long", false,
                         check_duration},
    [OPTION_HIDE_KEYS] = {"hide-keys", NULL, "show and record key values as key 1, key 2...", true,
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

const char *const command_names[COMMAND_COUNT] = {NULL, "record", "replay", "doctor", "explain"};

void options_print_help(FILE *out)
{
    fputs("Usage: top429 [ACCOUNT...]          watch Azure Cosmos DB throttling\n"
          "       top429 record ACCOUNT FILE   record it, without a terminal\n"
          "       top429 replay FILE           watch or report on a recording\n"
          "       top429 doctor [ACCOUNT]      check sign-in, metrics and logs\n"
          "       top429 explain [FILE]        say which kind of 429 a client's error is\n\n"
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

static void refuse_flag(const char *argument, bool lacks_value, struct text *error)
{
    char *flag = xstrndup(argument, strcspn(argument, "="));
    const char *name = flag + strspn(flag, "-");
    const struct option_info *nearest = option_table;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (edit_distance(name, option_table[id].name) < edit_distance(name, nearest->name))
            nearest = &option_table[id];
    if (lacks_value)
        text_printf(error, "%s needs a value", flag);
    else if (same_text(name, nearest->name) && name == flag + 2)
        text_printf(error, "%s takes no value", flag);
    else if (edit_distance(name, nearest->name) <= 2 && strlen(name) > 2)
        text_printf(error, "unknown option %s; did you mean --%s?", flag, nearest->name);
    else
        text_printf(error, "unknown option %.80s; see top429 --help", flag);
    free(flag);
}

static bool read_flags(struct options *options, int argc, char **argv, struct text *error)
{
    enum { FIRST_ID = 256 };
    struct option known[OPTION_COUNT + 1] = {0};
    for (int id = 0; id < OPTION_COUNT; id++)
        known[id] = (struct option){option_table[id].name,
                                    id == OPTION_DEMO           ? optional_argument
                                    : option_table[id].argument ? required_argument
                                                                : no_argument,
                                    NULL, FIRST_ID + id};
    optind = opterr = 0;
    for (int code; !error->length && (code = getopt_long(argc, argv, ":hV", known, NULL)) != -1;) {
        struct text problem = {0};
        enum option_id id = code == 'h'   ? OPTION_HELP
                            : code == 'V' ? OPTION_VERSION
                                          : (enum option_id)MAX(code - FIRST_ID, 0);
        if (code == '?' || code == ':') {
            refuse_flag(optopt > 0 && optopt < FIRST_ID ? (char[]){'-', (char)optopt, '\0'}
                                                        : argv[optind - 1],
                        code == ':', error);
            break;
        }
        options->from_command_line[id] = false;
        if (!options_set(options, id, optarg, &problem))
            text_printf(error, "--%s", problem.bytes);
        options->from_command_line[id] = true;
        text_free(&problem);
    }
    return !error->length;
}

static bool read_operands(struct options *options, int count, char **words, struct text *error)
{
    int command = count ? name_index(words[0], command_names, COMMAND_COUNT) : -1;
    options->command = command < 0 ? COMMAND_WATCH : (enum command)command;
    words += command >= 0;
    count -= command >= 0;
    bool takes_file = options->command == COMMAND_RECORD || options->command == COMMAND_REPLAY ||
                      options->command == COMMAND_EXPLAIN;
    if (takes_file && count)
        options->file = words[--count];
    for (int i = 0; i < count; i++)
        *ARRAY_ADD(options->accounts) = xstrdup(words[i]);

    if (options->command == COMMAND_RECORD &&
        (!options->file || (!count && !options->values[OPTION_DEMO])))
        text_add(error, "usage: top429 record ACCOUNT FILE");
    else if (options->command == COMMAND_REPLAY && (!options->file || count))
        text_add(error, "usage: top429 replay FILE");
    else if (options->command == COMMAND_EXPLAIN && count)
        text_add(error, "usage: top429 explain [FILE]");
    else if (options->command == COMMAND_DOCTOR && count > 1)
        text_add(error, "usage: top429 doctor [ACCOUNT]");
    else if (options->values[OPTION_DEMO] && count)
        text_printf(error, "--demo takes no account; for a scenario, write --demo=%.40s", words[0]);
    return !error->length;
}

static bool check_combination(const struct options *options, struct text *error)
{
    const char *mode = NULL;
    bool shows = options->command == COMMAND_WATCH || options->command == COMMAND_REPLAY;
    for (enum option_id id = OPTION_ONCE; id <= OPTION_WALL && !error->length; id++) {
        /* --once is implied by the other reports, and harmless beside them. */
        if (!options->values[id])
            continue;
        if (!shows)
            text_printf(error, "--%s does not go with %s", option_table[id].name,
                        command_names[options->command]);
        else if (mode && (id == OPTION_WALL || !same_text(mode, "once")))
            text_printf(error, "--%s and --%s do not go together", mode, option_table[id].name);
        mode = option_table[id].name;
    }
    if (error->length)
        return false;
    if (options->values[OPTION_AT] && !shows)
        text_printf(error, "--at does not go with %s", command_names[options->command]);
    else if (options->values[OPTION_DURATION] && options->command != COMMAND_RECORD)
        text_add(error, "--duration goes only with record");
    else if (options->values[OPTION_DEMO] && options->command != COMMAND_WATCH &&
             options->command != COMMAND_RECORD)
        text_printf(error, "--demo does not go with %s", command_names[options->command]);
    return !error->length;
}

static bool read_environment(struct options *options, struct text *error)
{
    for (enum option_id id = 0; id < OPTION_COUNT && !error->length; id++) {
        char *variable = xformat("TOP429_%s", option_table[id].name);
        for (char *c = variable; *c; c++)
            *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
        struct text problem = {0};
        if (option_table[id].configurable && !is_empty(getenv(variable)) &&
            !options_set(options, id, getenv(variable), &problem))
            text_printf(error, "%s: %s", variable, problem.bytes);
        text_free(&problem);
        free(variable);
    }
    return !error->length;
}

bool options_read(struct options *options, int argc, char **argv, struct text *error)
{
    *options = (struct options){.thresholds = thresholds_default()};
    /* Before anything else, or an error message would repeat it. */
    for (int i = 1; i < argc; i++)
        if (looks_like_secret(argv[i]))
            return roster_add(&(struct roster){0}, argv[i], error);
    if (!read_flags(options, argc, argv, error))
        return false;
    if (options->values[OPTION_HELP] || options->values[OPTION_VERSION])
        return true;
    return read_operands(options, argc - optind, argv + optind, error) &&
           check_combination(options, error) && config_read(options, error) &&
           read_environment(options, error);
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
    free(options->default_accounts.items);
    free(options->aliases.items);
}
