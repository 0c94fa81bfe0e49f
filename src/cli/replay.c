#include "cli/commands.h"

#include "cli/progress.h"
#include "cli/seeker.h"
#include "ui/ui.h"

struct replay {
    struct session *session;
    struct player *player;
    struct seeker *seeker; /* behind the dashboard */
    bool onset_not_ready;  /* when it was last asked for */
};

static void show_progress(double done)
{
    progress_show(done, "reading the recording");
}

static void look(void *context, const struct focus *focus)
{
    seeker_go_to(((struct replay *)context)->seeker, focus->at);
}

static struct assessment *latest(void *context, struct text *fatal)
{
    (void)fatal;
    return seeker_latest(((struct replay *)context)->seeker);
}

static time_t first_onset(void *context)
{
    struct replay *replay = context;
    time_t onset;
    replay->onset_not_ready = !seeker_first_onset(replay->seeker, &onset);
    return onset;
}

static void attend(void *context, struct snapshot *shown, struct text *message)
{
    (void)shown;
    struct replay *replay = context;
    if (!replay->onset_not_ready)
        return;
    replay->onset_not_ready = false;
    text_clear(message);
    text_add(message, "Still searching the recording for an onset; try again in a moment.");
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
    struct assessment *first = replay_assess(session, replay->player, session->focus.at, NULL);
    session->simulated = first->snapshot->simulated;
    if (!wants_dashboard(session)) {
        if (flaw(replay))
            session_say(flaw(replay));
        int status = present_report(session, first);
        assessment_release(first);
        return status;
    }
    replay->seeker = seeker_start(session, replay->player, first);
    struct backend backend = {.context = replay,
                              .news = &session->news,
                              .start = look,
                              .latest = latest,
                              .look = look,
                              .attend = attend,
                              .first_onset = first_onset,
                              .flaw = flaw};
    int status = present_dashboard(session, &backend, &span);
    seeker_stop(replay->seeker);
    return status;
}

int run_replay(struct session *session)
{
    struct text error = {0};
    struct replay replay = {
        .session = session,
        .player = player_open(session->options->file, session->mask, show_progress, &error)};
    progress_end();
    bool ready = replay.player && choose_moment(session, player_span(replay.player), &error);
    int status = ready ? show(&replay, player_span(replay.player))
                       : session_fail(session->options,
                                      replay.player ? STATUS_USAGE : STATUS_FAILED, error.bytes);
    if (replay.player)
        player_close(replay.player);
    text_free(&error);
    return status;
}
