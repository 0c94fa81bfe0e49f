#include "cli/commands.h"

#include "base/signals.h"
#include "recording/recorder.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { ERROR_CHECK_MS = 1000 };

static void write_down(void *recorder, struct snapshot *snapshot)
{
    recorder_add(recorder, snapshot);
}

/* Runs until stopped. Leaves a reason only if nothing was ever read. */
static void keep_recording(struct session *session, struct recorder *recorder, struct text *reason)
{
    time_t duration = 0;
    if (session->options->values[OPTION_DURATION])
        parse_duration(session->options->values[OPTION_DURATION], &duration);
    int64_t end_ms = duration ? clock_ticks_ms(&session->clock) + 1000 * duration : INT64_MAX;
    for (bool has_worked = false, hopeless = false;
         !hopeless && !signals_ending() && !recorder_error(recorder);) {
        int64_t left = end_ms - clock_ticks_ms(&session->clock);
        if (left <= 0)
            break;
        struct pollfd events[] = {{.fd = session->news.read_fd, .events = POLLIN},
                                  {.fd = signals_wakeup()->read_fd, .events = POLLIN}};
        poll(events, COUNT_OF(events), MIN(clock_sleep_ms(&session->clock, left), ERROR_CHECK_MS));
        wakeup_wait(&session->news, 0);
        if (has_worked)
            continue;
        struct assessment *assessment = fetcher_latest(session->fetcher, NULL);
        text_clear(reason);
        has_worked = !explain_emptiness(assessment, reason);
        hopeless = assessment_is_hopeless(assessment);
        assessment_release(assessment);
    }
}

int run_record(struct session *session)
{
    const char *path = session->options->file;
    struct text reason = {0};
    signals_catch_ending();
    signal(SIGXFSZ,
           SIG_IGN); /* so that a file size limit is an error to report, like a full disk */
    struct recorder *recorder = recorder_create(path);
    if (!recorder) {
        text_printf(&reason, "cannot create %s: %s", path,
                    errno == EEXIST ? "it exists, and a recording is never overwritten"
                                    : strerror(errno));
    } else {
        if (isatty(STDERR_FILENO))
            fputs("top429: recording; press Ctrl-C to stop\n", stderr);
        session->focus.appetite = APPETITE_TROUBLED;
        session_start(session, false, (struct observer){write_down, recorder});
        keep_recording(session, recorder, &reason);
        session_stop(session);
        int error = recorder_close(recorder);
        if (error) {
            text_clear(&reason);
            text_printf(&reason,
                        "cannot write %s: %s; what was written before that can be replayed", path,
                        strerror(error));
        } else if (reason.length) {
            unlink(path); /* it holds nothing, and would stand in the way of the next try */
        }
    }
    int status =
        reason.length ? session_fail(session->options, STATUS_FAILED, reason.bytes) : STATUS_OK;
    text_free(&reason);
    return status;
}
