/* The live dashboard, and reports on the present or on Azure's own history. */
#include "cli/commands.h"

#include "recording/recorder.h"
#include "ui/ui.h"

#include <string.h>

struct watch {
    struct session *session;
    struct recorder *recorder;
    bool has_worked;
};

static void remember(void *recorder, struct snapshot *snapshot)
{
    recorder_add(recorder, snapshot);
}

static void start(void *context, const struct focus *focus)
{
    struct watch *watch = context;
    watch->session->focus.appetite = focus->appetite;
    watch->recorder = recorder_in_memory();
    session_start(watch->session, false, (struct observer){remember, watch->recorder});
}

/* Bad input ends the program with one line. Once there has been data, or on a wall that nobody
 * attends, the same failure is an outage to sit through. */
static struct assessment *latest(void *context, struct text *fatal)
{
    struct watch *watch = context;
    struct assessment *assessment = fetcher_latest(watch->session->fetcher, NULL);
    watch->has_worked = watch->has_worked || !explain_emptiness(assessment, fatal);
    if (watch->has_worked || watch->session->options->values[OPTION_WALL] ||
        !assessment_is_hopeless(assessment))
        text_clear(fatal);
    return assessment;
}

static void look(void *context, const struct focus *focus)
{
    fetcher_focus(((struct watch *)context)->session->fetcher, focus);
}

static void refresh(void *context)
{
    fetcher_refresh(((struct watch *)context)->session->fetcher);
}

static void save(void *context, struct text *outcome)
{
    struct watch *watch = context;
    char path[64];
    time_t now = time(NULL);
    strftime(path, sizeof path, "top429-%Y%m%d-%H%M%S.jsonl.gz", gmtime_r(&now, &(struct tm){0}));
    int error = recorder_save(watch->recorder, path);
    if (error)
        text_printf(outcome, "Could not save %s: %s", path, strerror(error));
    else
        text_printf(outcome, "Saved; open it with: top429 replay %s", path);
}

int run_watch(struct session *session)
{
    if (!wants_dashboard(session)) {
        session->focus.appetite =
            session->options->values[OPTION_CHECK] ? APPETITE_VERDICTS : APPETITE_TROUBLED;
        struct assessment *assessment = session_read_once(session);
        int status = present_report(session, assessment);
        assessment_release(assessment);
        return status;
    }
    struct watch watch = {.session = session};
    struct backend backend = {.context = &watch,
                              .news = &session->news,
                              .start = start,
                              .latest = latest,
                              .look = look,
                              .refresh = refresh,
                              .save = save};
    int status = present_dashboard(session, &backend, NULL);
    session_stop(session);
    if (watch.recorder)
        recorder_close(watch.recorder);
    return status;
}
