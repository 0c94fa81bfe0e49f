/* Options, from the configuration file, the environment and the command line, in rising order. */
#ifndef TOP429_CLI_OPTIONS_H
#define TOP429_CLI_OPTIONS_H

#include "base/text.h"
#include "measure/thresholds.h"

#include <stdio.h>
#include <time.h>

enum command {
    COMMAND_WATCH,
    COMMAND_RECORD,
    COMMAND_REPLAY,
    COMMAND_DOCTOR,
    COMMAND_EXPLAIN,
    COMMAND_REVIEW,
    COMMAND_COUNT
};

enum option_id {
    OPTION_ONCE,
    OPTION_JSON,
    OPTION_MARKDOWN,
    OPTION_CHECK,
    OPTION_PROMETHEUS,
    OPTION_FOLLOW,
    OPTION_WALL,
    OPTION_DEMO,
    OPTION_CONTAINER,
    OPTION_WINDOW,
    OPTION_AT,
    OPTION_WHAT_IF,
    OPTION_DURATION,
    OPTION_HIDE_KEYS,
    OPTION_THEME,
    OPTION_ASCII,
    OPTION_LOCAL,
    OPTION_MOUSE,
    OPTION_BELL,
    OPTION_SUBSCRIPTION,
    OPTION_TENANT,
    OPTION_CLOUD,
    OPTION_WORKSPACE,
    OPTION_CONFIG,
    OPTION_TRACE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
};

struct option_info {
    const char *name;
    const char *argument; /* NULL for a switch */
    const char *help;
    bool configurable; /* in the file by its name, and in the environment as TOP429_NAME */
    const char *(*check)(const char *value); /* gives what is wrong with it, or NULL */
};

extern const struct option_info option_table[OPTION_COUNT];
extern const char *const command_names[COMMAND_COUNT];

struct alias {
    char *name, *account;
};

struct options {
    enum command command;
    char *values[OPTION_COUNT]; /* NULL if not given; a switch that is on is "" */
    bool from_command_line[OPTION_COUNT];
    ARRAY(char *) accounts, default_accounts;
    const char *file;
    const char *window;       /* as typed, since its limits depend on the command */
    time_t review_window;     /* a configured window is the dashboard's alone */
    ARRAY(const char *) logs; /* for explain */
    ARRAY(struct alias) aliases;
    struct thresholds thresholds;
};

void options_free(struct options *options);
/* Checks a value and sets it, unless the command line has given one. */
bool options_set(struct options *options, enum option_id id, const char *given,
                 struct text *problem);
/* What an alias stands for; any other name as it is. */
const char *options_account_meant(const struct options *options, const char *name);
/* "8000", "8,000" or "8k"; 0 if it is none of those, or NULL. */
double options_throughput(const char *value);
void options_print_help(FILE *out);

#endif
