#include "cli/commands.h"

#include "recording/player.h"
#include "ui/ui.h"

#include <unistd.h>

enum { PATIENCE_MS = 500 };

struct replay {
    struct session *session;
    struct player *player;
    struct assessment *assessment;
};

static void show_progress(double done)
{
    static int64_t began;
    if (!began)
        began = real_ms();
    if (real_ms() - began < PATIENCE_MS)
        return;
    if (done < 1)
        fprintf(stderr, "\rtop429: reading the recording, %2.0f%%", 100 * done);
    else
        fprintf(stderr, "\r%40s\r", "");
}

static struct assessment *assess_at(struct replay *replay, time_t when,
                                    const struct assessment *previous)
{
    const struct session *session = replay->session;
    struct snapshot *recorded = player_seek(replay->player, when),
                    *snapshot = snapshot_draft(recorded);
    /* A shorter window can be cut from what was recorded; a longer one cannot be made up. */
    if (session->options->from_command_line[OPTION_WINDOW] &&
        session->focus.window <= MIN(snapshot->window, WINDOW_FINE_LIMIT) &&
        snapshot->window <= WINDOW_FINE_LIMIT)
        snapshot->window = session->focus.window;
    struct assessment *assessment = assess(snapshot, &session->options->thresholds, previous);
    snapshot_release(snapshot);
    snapshot_release(recorded);
    return assessment;
}

static void look(void *context, const struct focus *focus)
{
    struct replay *replay = context;
    struct assessment *previous = replay->assessment;
    if (previous && previous->snapshot->now == focus->at)
        return;
    replay->assessment = assess_at(replay, focus->at, previous);
    assessment_release(previous);
    wakeup_signal(&replay->session->news);
}

static struct assessment *latest(void *context, struct text *fatal)
{
    (void)fatal;
    return assessment_retain(((struct replay *)context)->assessment);
}

/* Each mark's window holds the time since the one before, so together they cover everything. */
static time_t first_onset(void *context)
{
    struct replay *replay = context;
    struct span span = player_span(replay->player);
    time_t onset = 0;
    for (time_t when = span.start; !onset && when < span.end;) {
        when = player_next_mark(replay->player, when);
        struct assessment *assessment = assess_at(replay, when, NULL);
        FOR_EACH (diagnosis, assessment->accounts)
            FOR_EACH (finding, (*diagnosis)->containers)
                if (!onset)
                    onset = finding_incident_start(finding);
        assessment_release(assessment);
    }
    return onset;
}

static const char *flaw(void *context)
{
    return player_flaw(((struct replay *)context)->player);
}

/* "02:58" and "45m ago" count back from the recording's end. */
static bool choose_moment(struct session *session, struct span span, struct text *error)
{
    const char *typed = session->options->values[OPTION_AT];
    time_t *at = &session->focus.at;
    *at = span.end;
    if (!typed)
        return true;
    const char *problem = parse_when(typed, span.end, session->zone, at);
    if (problem && *at <= span.end)
        text_printf(error, "--at '%.80s' %s", typed, problem);
    else if (*at > span.end || *at < round_down(span.start, MINUTE))
        text_printf(error, "--at '%.80s' is %s, outside the recording, which runs from %s to %s",
                    typed, format_date(*at, session->zone).text,
                    format_date(span.start, session->zone).text,
                    format_date(span.end, session->zone).text);
    /* A whole minute means all that was learnt during it. */
    if (*at % MINUTE == 0)
        *at = MIN(*at + MINUTE - 1, span.end);
    return !error->length;
}

static int show(struct replay *replay, struct span span)
{
    struct session *session = replay->session;
    if (wants_dashboard(session)) {
        struct backend backend = {.context = replay,
                                  .news = &session->news,
                                  .start = look,
                                  .latest = latest,
                                  .look = look,
                                  .first_onset = first_onset,
                                  .flaw = flaw};
        return present_dashboard(session, &backend, &span);
    }
    look(replay, &session->focus);
    if (flaw(replay))
        fprintf(stderr, "top429: %s\n", flaw(replay));
    return present_report(session, replay->assessment);
}

int run_replay(struct session *session)
{
    struct text error = {0};
    struct replay replay = {session,
                            player_open(session->options->file, session->mask,
                                        isatty(STDERR_FILENO) ? show_progress : NULL, &error),
                            NULL};
    if (isatty(STDERR_FILENO))
        show_progress(1);
    bool ready = replay.player && choose_moment(session, player_span(replay.player), &error);
    int status = ready ? show(&replay, player_span(replay.player))
                       : session_fail(session->options,
                                      replay.player ? STATUS_USAGE : STATUS_FAILED, error.bytes);
    assessment_release(replay.assessment);
    if (replay.player)
        player_close(replay.player);
    text_free(&error);
    return status;
}
