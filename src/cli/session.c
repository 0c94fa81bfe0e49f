#include "cli/session.h"

#include "base/signals.h"
#include "demo/demo.h"
#include "fetch/widened.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>

enum { DEMO_SPEED = 10, DEMO_SEED = 429, REPORT_DEADLINE_MS = 55000 };

#define FASTEST_CLOCK 1e6

void session_say(const char *message)
{
    struct text line = {0};
    safe_add(&line, message, CHARSET_UTF8);
    fprintf(stderr, "top429: %s\n", text_string(&line));
    text_free(&line);
}

int session_fail(const struct options *options, enum status status, const char *message)
{
    if (!options->values[OPTION_CHECK]) {
        session_say(message);
        return (int)status;
    }
    struct text line = {0};
    report_add_plugin_line(&line, CHECK_UNKNOWN, message, CHARSET_UTF8);
    puts(line.bytes);
    text_free(&line);
    return CHECK_UNKNOWN;
}

/* TOP429_CLOCK is "TIME" for a stopped clock or "TIME*SPEED", for tests and pictures. */
static bool init_clock(struct session *session, struct text *error)
{
    const char *setting = getenv("TOP429_CLOCK");
    time_t start = time(NULL);
    if (is_empty(setting)) {
        if (session->scenario)
            clock_init_simulated(&session->clock, start, DEMO_SPEED);
        else
            clock_init_system(&session->clock);
        return true;
    }
    char *moment = xstrndup(setting, strcspn(setting, "*"));
    const char *speed = setting + strlen(moment);
    if (!parse_iso(moment, ZONE_UTC, &start))
        text_add(error,
                 "TOP429_CLOCK must be an ISO 8601 time, with *SPEED after it if it is to run");
    clock_init_simulated(&session->clock, start,
                         *speed ? CLAMP(strtod(speed + 1, NULL), 0, FASTEST_CLOCK) : 0);
    free(moment);
    return !error->length;
}

static bool init_scenario(struct session *session, struct text *error)
{
    const char *name = session->options->values[OPTION_DEMO];
    if (name && !*name && session->options->command == COMMAND_REVIEW)
        name = "month";
    session->scenario = name ? scenario_named(name) : NULL;
    session->simulated = session->scenario;
    if (!name || session->scenario)
        return true;
    text_printf(error, "there is no scenario '%.40s'; choose from", name);
    for (size_t i = 0; i < scenario_count; i++)
        text_printf(error, "%s %s", i ? "," : "", scenarios[i].name);
    return false;
}

static bool init_focus(struct session *session, struct text *error)
{
    char *const *values = session->options->values;
    struct focus *focus = &session->focus;
    if (!values[OPTION_WINDOW] || !parse_duration(values[OPTION_WINDOW], &focus->window))
        focus->window = WINDOW_DEFAULT;
    time_t grain = window_grain(focus->window);
    focus->window = round_up(focus->window, grain);
    if (values[OPTION_CONTAINER]) {
        char *name = session->container_name = xstrdup(values[OPTION_CONTAINER]);
        size_t slash = strcspn(name, "/");
        name[slash] = '\0';
        focus->database = name;
        focus->container = name + slash + 1;
        focus->opened = true;
    }
    if (!values[OPTION_AT] || session->options->command == COMMAND_REPLAY)
        return true;
    time_t now = clock_now(&session->clock);
    const char *problem = parse_when(values[OPTION_AT], now, session->zone, &focus->at);
    if (!problem && now - focus->at + focus->window > METRIC_RETENTION)
        problem = "is past the 93 days for which Azure keeps metrics";
    if (problem)
        text_printf(error, "--at '%.80s' %s", values[OPTION_AT], problem);
    if (focus->at == now)
        focus->at = 0;
    return !problem;
}

static bool init_accounts(struct session *session, struct text *hints, struct text *error)
{
    const struct options *options = session->options;
    const __typeof__(options->accounts) *accounts =
        options->accounts.count ? &options->accounts : &options->default_accounts;
    FOR_EACH (account, *accounts) {
        const char *meant = options_account_meant(options, *account);
        if (!roster_add(&session->roster, meant, error))
            return false;
        text_join(hints, " ", meant);
    }
    return true;
}

static bool init_azure(struct session *session, struct text *error)
{
    char *const *values = session->options->values;
    struct text hints = {0};
    bool listed = init_accounts(session, &hints, error);
    session->azure =
        (struct azure_options){.cloud = values[OPTION_CLOUD] ? cloud_named(values[OPTION_CLOUD])
                                                             : cloud_in_use(text_string(&hints)),
                               .subscription = values[OPTION_SUBSCRIPTION],
                               .tenant = values[OPTION_TENANT],
                               .workspace = values[OPTION_WORKSPACE],
                               .expect_logs = !values[OPTION_CHECK] && session->roster.count == 1};
    text_free(&hints);
    if (!listed || !azure_check_environment(&session->azure, error))
        return false;
    if (!values[OPTION_TRACE])
        return true;
    int fd = open(values[OPTION_TRACE], O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    session->azure.trace = fd < 0 ? NULL : fdopen(fd, "a");
    if (!session->azure.trace)
        text_printf(error, "cannot write %s: %s", values[OPTION_TRACE], strerror(errno));
    return session->azure.trace;
}

bool session_init(struct session *session, const struct options *options, enum charset charset,
                  struct text *error)
{
    *session = (struct session){.options = options,
                                .charset = options->values[OPTION_ASCII] ? CHARSET_ASCII : charset,
                                .zone = options->values[OPTION_LOCAL] ? ZONE_LOCAL : ZONE_UTC,
                                .mask = options->values[OPTION_HIDE_KEYS] ? key_mask_new() : NULL};
    wakeup_open(&session->news);
    if (!init_scenario(session, error) || !init_clock(session, error) ||
        !init_focus(session, error))
        return false;
    if (options->command == COMMAND_REPLAY)
        session->azure.cloud = cloud_named(options->values[OPTION_CLOUD]);
    return session->scenario || options->command == COMMAND_REPLAY || init_azure(session, error);
}

static void open_source(struct session *session)
{
    if (session->scenario) {
        struct world world = {.seed = DEMO_SEED,
                              .origin = round_down(session->clock.start, MINUTE)};
        session->scenario->build(&world);
        session->source = demo_open(world);
    } else {
        session->source = azure_open(&session->azure);
    }
    if (session->widen_by)
        session->source = widened_source(session->source, session->widen_by);
}

void session_start(struct session *session, bool one_shot, struct observer observer)
{
    if (!session->source)
        open_source(session);
    struct fetch_setup setup = {.source = session->source,
                                .clock = &session->clock,
                                .roster = &session->roster,
                                .thresholds = &session->options->thresholds,
                                .mask = session->mask,
                                .one_shot = one_shot,
                                .simulated = session->scenario,
                                .planner = session->planner};
    session->fetcher = fetcher_start(&setup, &session->focus, &session->news, observer);
}

void session_pause(struct session *session)
{
    if (session->fetcher)
        fetcher_stop(session->fetcher);
    session->fetcher = NULL;
}

void session_stop(struct session *session)
{
    session_pause(session);
    if (session->source)
        session->source->destroy(session->source);
    session->source = NULL;
}

void session_free(struct session *session)
{
    session_stop(session);
    if (session->azure.trace)
        fclose(session->azure.trace);
    wakeup_close(&session->news);
    key_mask_free(session->mask);
    roster_free(&session->roster);
    free(session->container_name);
}

void session_wait(struct session *session, int timeout_ms)
{
    struct pollfd events[] = {{.fd = session->news.read_fd, .events = POLLIN},
                              {.fd = signals_wakeup()->read_fd, .events = POLLIN}};
    poll(events, COUNT_OF(events), timeout_ms);
    wakeup_wait(&session->news, 0);
}

struct assessment *session_await(struct session *session)
{
    for (int64_t deadline = real_ms() + REPORT_DEADLINE_MS;;) {
        bool done;
        int64_t left = deadline - real_ms();
        if (left > 0)
            session_wait(session, (int)left);
        else
            fetcher_give_up(session->fetcher);
        struct assessment *assessment = fetcher_latest(session->fetcher, &done);
        if ((done && assessment->snapshot->at == session->focus.at) || left <= 0 ||
            signals_ending())
            return assessment;
        assessment_release(assessment);
    }
}

struct assessment *session_read_once(struct session *session)
{
    session_start(session, true, (struct observer){0});
    return session_await(session);
}
