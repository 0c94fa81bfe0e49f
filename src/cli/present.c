#include "cli/commands.h"

#include "cli/emptiness.h"
#include "tell/names.h"
#include "ui/ui.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool wants_dashboard(const struct session *session)
{
    char *const *values = session->options->values;
    bool reporting = values[OPTION_ONCE] || values[OPTION_JSON] || values[OPTION_MARKDOWN] ||
                     values[OPTION_CHECK] || values[OPTION_PROMETHEUS];
    return !reporting && isatty(STDOUT_FILENO) && !same_text(getenv("TERM"), "dumb") &&
           (isatty(STDIN_FILENO) || values[OPTION_WALL]);
}

int print_output(const struct options *options, const struct text *output)
{
    if (fwrite(text_string(output), 1, output->length, stdout) == output->length &&
        fflush(stdout) == 0)
        return STATUS_OK;
    if (errno != EPIPE)
        fprintf(stderr, "top429: cannot write the output: %s\n", strerror(errno));
    return options->values[OPTION_CHECK] ? (int)CHECK_UNKNOWN : (int)STATUS_FAILED;
}

static bool explain_missing_container(const struct session *session,
                                      const struct assessment *assessment, struct text *reason)
{
    const char *wanted = session->options->values[OPTION_CONTAINER];
    struct text name = {0}, nearest = {0};
    bool missing = wanted;
    FOR_EACH (diagnosis, assessment->accounts) {
        FOR_EACH (judgement, (*diagnosis)->containers) {
            if (!missing)
                break;
            text_clear(&name);
            names_add_subject(&name, judgement->subject);
            missing =
                !subject_is(judgement->subject, session->focus.database, session->focus.container);
            if (nearest.length &&
                edit_distance(wanted, name.bytes) >= edit_distance(wanted, nearest.bytes))
                continue;
            text_clear(&nearest);
            text_add(&nearest, name.bytes);
        }
    }
    if (missing)
        text_printf(reason, "no container %s has requests or throughput in the window", wanted);
    if (missing && nearest.length)
        text_printf(reason, "; the nearest is %s", nearest.bytes);
    text_free(&name);
    text_free(&nearest);
    return missing;
}

static const char *portal_of(const struct session *session)
{
    return session->azure.cloud ? session->azure.cloud->portal : NULL;
}

static bool does_not_exist(const struct diagnosis *diagnosis)
{
    const struct failure *failure = account_failure(diagnosis->account, TOPIC_REQUESTS, NULL, NULL);
    return failure && failure->kind == FAILURE_NOT_FOUND && !diagnosis_requests(diagnosis);
}

int name_missing_accounts(const struct assessment *assessment)
{
    const struct snapshot *snapshot = assessment->snapshot;
    bool any = snapshot->missing.count;
    FOR_EACH (missing, snapshot->missing)
        session_say(missing->message);
    if (snapshot->problem.kind && !any)
        session_say(snapshot->problem.message);
    FOR_EACH (diagnosis, assessment->accounts) {
        if (!does_not_exist(*diagnosis))
            continue;
        char *message = xformat("no account has the id %s", (*diagnosis)->account->id);
        session_say(message);
        free(message);
        any = true;
    }
    /* Whoever replays a recording did not choose its accounts. */
    return any && !snapshot->replayed ? STATUS_FAILED : STATUS_OK;
}

int present_report(const struct session *session, const struct assessment *assessment)
{
    const struct options *options = session->options;
    struct report report = {.assessment = assessment,
                            .database = session->focus.database,
                            .container = session->focus.container,
                            .what_if = options_throughput(options->values[OPTION_WHAT_IF]),
                            .zone = session->zone,
                            .charset = session->charset,
                            .portal = portal_of(session),
                            .simulated = session->simulated};
    struct text output = {0};
    int status = STATUS_OK;
    if (emptiness_explain(assessment, &output) ||
        explain_missing_container(session, assessment, &output)) {
        status = session_fail(options, STATUS_FAILED, output.bytes);
        text_clear(&output);
        /* It must replace the last scrape, which may have shown calm. */
        if (options->values[OPTION_PROMETHEUS])
            report_prometheus(&output, &report);
        print_output(options, &output);
        text_free(&output);
        return status;
    }
    if (options->values[OPTION_CHECK])
        status = (int)report_check(&output, &report);
    else if (options->values[OPTION_PROMETHEUS])
        report_prometheus(&output, &report);
    else if (options->values[OPTION_JSON])
        report_json(&output, &report);
    else if (options->values[OPTION_MARKDOWN])
        report_markdown(&output, &report);
    else
        report_text(&output, &report);
    int printed = print_output(options, &output);
    if (!options->values[OPTION_CHECK])
        status = name_missing_accounts(assessment);
    if (assessment->snapshot->cut_short)
        session_say("the report is cut short: Azure had not answered everything when time ran out");
    text_free(&output);
    return printed ? printed : status;
}

int present_dashboard(struct session *session, const struct backend *backend,
                      const struct span *recorded)
{
    char *const *values = session->options->values;
    struct ui_setup setup = {.backend = backend,
                             .clock = &session->clock,
                             .focus = &session->focus,
                             .recorded = recorded,
                             .theme = values[OPTION_THEME],
                             .portal = portal_of(session),
                             .charset = session->charset,
                             .zone = session->zone,
                             .simulated = session->simulated,
                             .wall = values[OPTION_WALL],
                             .mouse = values[OPTION_MOUSE],
                             .bell = values[OPTION_BELL]};
    struct text error = {0};
    enum ui_ending ending = ui_run(&setup, &error);
    int status =
        ending == UI_CLOSED
            ? STATUS_OK
            : session_fail(session->options, ending == UI_BAD_THEME ? STATUS_USAGE : STATUS_FAILED,
                           text_string(&error));
    text_free(&error);
    return status;
}
