#include "cli/arguments.h"

#include "cli/config.h"
#include "fetch/roster.h"
#include "measure/month.h"
#include "model/focus.h"

#include <getopt.h>
#include <string.h>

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
        if (id == OPTION_WINDOW) {
            options->window = optarg;
            continue;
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
    for (; options->command == COMMAND_EXPLAIN && count; count--)
        *ARRAY_ADD(options->logs) = *words++;
    bool takes_file = options->command == COMMAND_RECORD || options->command == COMMAND_REPLAY;
    if (takes_file && count)
        options->file = words[--count];
    for (int i = 0; i < count; i++)
        *ARRAY_ADD(options->accounts) = xstrdup(words[i]);

    if (options->command == COMMAND_RECORD &&
        (!options->file || (!count && !options->values[OPTION_DEMO])))
        text_add(error, "usage: top429 record ACCOUNT FILE");
    else if (options->command == COMMAND_REPLAY && (!options->file || count))
        text_add(error, "usage: top429 replay FILE");
    else if (options->command == COMMAND_DOCTOR && count > 1)
        text_add(error, "usage: top429 doctor [ACCOUNT]");
    else if (options->values[OPTION_DEMO] && count)
        text_printf(error, "--demo takes no account; for a scenario, write --demo=%.40s", words[0]);
    return !error->length;
}

static bool read_window(struct options *options, struct text *error)
{
    struct text problem = {0};
    options->review_window = MONTH;
    if (!options->window)
        return true;
    if (options->command == COMMAND_REVIEW) {
        char *value = trimmed(options->window);
        if (!parse_duration(value, &options->review_window) || options->review_window < HOUR ||
            options->review_window > METRIC_RETENTION)
            text_printf(error, "--window must be from 1h to 93d for a review, not '%.80s'", value);
        free(value);
    } else if (options_set(options, OPTION_WINDOW, options->window, &problem)) {
        options->from_command_line[OPTION_WINDOW] = true;
    } else {
        text_printf(error, "--%s", problem.bytes);
    }
    text_free(&problem);
    return !error->length;
}

static bool takes_report(enum command command, enum option_id id)
{
    if (command == COMMAND_REVIEW)
        return id == OPTION_ONCE || id == OPTION_JSON || id == OPTION_MARKDOWN;
    return command == COMMAND_EXPLAIN && id == OPTION_JSON;
}

static bool tries_settings(const struct options *options)
{
    return options->values[OPTION_JSON] || options->values[OPTION_MARKDOWN] ||
           (options->values[OPTION_ONCE] && !options->values[OPTION_CHECK] &&
            !options->values[OPTION_PROMETHEUS]);
}

static bool shows_accounts(const struct options *options)
{
    return options->command == COMMAND_WATCH || options->command == COMMAND_REPLAY;
}

/* --once is implied by the other reports, and harmless beside them. */
static bool go_together(enum option_id first, enum option_id second)
{
    return first == OPTION_ONCE && second != OPTION_FOLLOW && second != OPTION_WALL;
}

static bool check_modes(const struct options *options, struct text *error)
{
    static const enum option_id modes[] = {OPTION_ONCE,  OPTION_JSON,       OPTION_MARKDOWN,
                                           OPTION_CHECK, OPTION_PROMETHEUS, OPTION_FOLLOW,
                                           OPTION_WALL};
    const enum option_id *previous = NULL;
    for (size_t i = 0; i < COUNT_OF(modes) && !error->length; i++) {
        const char *name = option_table[modes[i]].name;
        if (!options->values[modes[i]])
            continue;
        if (!shows_accounts(options) && !takes_report(options->command, modes[i]))
            text_printf(error, "--%s does not go with %s", name, command_names[options->command]);
        else if (previous && !go_together(*previous, modes[i]))
            text_printf(error, "--%s and --%s do not go together", option_table[*previous].name,
                        name);
        previous = &modes[i];
    }
    return !error->length;
}

static bool check_combination(const struct options *options, struct text *error)
{
    bool shows = shows_accounts(options);
    if (options->values[OPTION_AT] && !shows && options->command != COMMAND_RECORD)
        text_printf(error, "--at does not go with %s", command_names[options->command]);
    else if (options->values[OPTION_AT] && options->values[OPTION_DURATION])
        text_add(error, "--duration does not go with --at; --window says how much of the past");
    else if (options->values[OPTION_WHAT_IF] && (!shows || !tries_settings(options)))
        text_add(error, "--what-if goes with --once, --json or --markdown; in the dashboard, press "
                        "+ and - on the Why screen");
    else if (options->values[OPTION_DURATION] && options->command != COMMAND_RECORD)
        text_add(error, "--duration goes only with record");
    else if (options->values[OPTION_DEMO] && options->command != COMMAND_WATCH &&
             options->command != COMMAND_RECORD && options->command != COMMAND_REVIEW)
        text_printf(error, "--demo does not go with %s", command_names[options->command]);
    return !error->length;
}

/* A feed covers whole accounts, and one that goes on follows only the present. */
static bool check_feed(const struct options *options, struct text *error)
{
    char *const *values = options->values;
    const char *feed = values[OPTION_FOLLOW]       ? "follow"
                       : values[OPTION_PROMETHEUS] ? "prometheus"
                                                   : NULL;
    if (feed && values[OPTION_CONTAINER])
        text_printf(error, "--container does not go with --%s, which names each container", feed);
    else if (values[OPTION_FOLLOW] && (values[OPTION_AT] || options->command == COMMAND_REPLAY))
        text_printf(error, "--follow does not go with %s", values[OPTION_AT] ? "--at" : "replay");
    return !error->length;
}

static bool read_command_line(struct options *options, int argc, char **argv, struct text *error)
{
    /* Before anything else, or an error message would repeat it. */
    for (int i = 1; i < argc; i++)
        if (roster_is_secret(argv[i]))
            return roster_refuse_secret(error);
    return read_flags(options, argc, argv, error);
}

/* With the file forgotten, the last account would be taken for it. */
static bool check_record_file(const struct options *options, struct text *error)
{
    if (options->command != COMMAND_RECORD || !options->accounts.count)
        return true;
    struct text unused = {0};
    bool is_account = roster_accepts(options_account_meant(options, options->file), &unused);
    if (is_account)
        text_printf(error,
                    "'%.200s' looks like an account, and the last word must be the file to write; "
                    "add one such as incident.jsonl.gz, or start its name with ./",
                    options->file);
    text_free(&unused);
    return !is_account;
}

bool arguments_read(struct options *options, int argc, char **argv, struct text *error)
{
    *options = (struct options){.thresholds = thresholds_default()};
    bool read = read_command_line(options, argc, argv, error);
    if (read && (options->values[OPTION_HELP] || options->values[OPTION_VERSION]))
        return true;
    if (!read || !read_operands(options, argc - optind, argv + optind, error) ||
        !read_window(options, error)) {
        /* A monitor reads any other status as a verdict, however far along the line it asks. */
        for (int i = 1; i < argc; i++)
            if (matches(argv[i], "^--?ch(e|ec|eck)?(=|$)"))
                string_set(&options->values[OPTION_CHECK], "");
        return false;
    }
    return check_modes(options, error) && check_combination(options, error) &&
           check_feed(options, error) && config_read(options, error) &&
           check_record_file(options, error);
}
