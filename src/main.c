#include "base/system.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "demo/demo.h"

#include <signal.h>

static int run(const struct options *options, enum charset charset, struct text *error)
{
    static int (*const commands[COMMAND_COUNT])(struct session *) = {
        [COMMAND_WATCH] = run_watch,     [COMMAND_RECORD] = run_record,
        [COMMAND_REPLAY] = run_replay,   [COMMAND_DOCTOR] = run_doctor,
        [COMMAND_EXPLAIN] = run_explain, [COMMAND_REVIEW] = run_review};
    if (options->values[OPTION_HELP]) {
        options_print_help(stdout);
    } else if (options->values[OPTION_VERSION]) {
        puts(PACKAGE_NAME " " PACKAGE_VERSION);
    } else if (same_name(options->values[OPTION_DEMO], "list")) {
        for (size_t i = 0; i < scenario_count; i++)
            printf("%-24s %s\n", scenarios[i].name, scenarios[i].summary);
    } else {
        struct session session;
        int status = session_init(&session, options, charset, error)
                         ? commands[options->command](&session)
                         : session_fail(options, STATUS_USAGE, text_string(error));
        session_free(&session);
        return status;
    }
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    system_forbid_core_dumps(); /* tokens live in memory */
    signal(SIGPIPE, SIG_IGN);
    enum charset charset = safe_init();
    struct options options;
    struct text error = {0};
    int status = arguments_read(&options, argc, argv, &error)
                     ? run(&options, charset, &error)
                     : session_fail(&options, STATUS_USAGE, text_string(&error));
    options_free(&options);
    text_free(&error);
    return status;
}
