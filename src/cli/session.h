/* What the options come to: a clock, a source, the accounts, and what to look at. */
#ifndef TOP429_CLI_SESSION_H
#define TOP429_CLI_SESSION_H

#include "azure/azure.h"
#include "cli/options.h"
#include "fetch/fetcher.h"
#include "report/report.h"

enum status { STATUS_OK, STATUS_FAILED, STATUS_USAGE };

struct session {
    const struct options *options;
    enum charset charset;
    enum zone zone;
    struct clock clock;
    struct roster roster;
    struct focus focus;
    char *container_name; /* that the focus borrows */
    struct key_mask *mask;
    const struct scenario *scenario; /* under --demo */
    bool simulated;                  /* that, or a recording of it */
    struct azure_options azure;
    time_t widen_by; /* how much further back than needed series are read */
    struct planner planner;

    struct source *source; /* once started */
    struct fetcher *fetcher;
    struct wakeup news;
};

/* Touches no network. Free the session either way. */
bool session_init(struct session *session, const struct options *options, enum charset charset,
                  struct text *error);
void session_free(struct session *session);

void session_start(struct session *session, bool one_shot, struct observer observer);
/* Stops fetching until the next start. The source stays, and with it the sign-in. */
void session_pause(struct session *session);
/* After this the observer hears no more. */
void session_stop(struct session *session);
/* Sleeps until there is news, a signal has been caught, or time is up. */
void session_wait(struct session *session, int timeout_ms);
/* Waits until everything about the focus has been asked once or time is up. Release the result. */
NEVER_NULL struct assessment *session_await(struct session *session);
/* Starts, and does that. */
NEVER_NULL struct assessment *session_read_once(struct session *session);

/* Prints one safe line to standard error. */
void session_say(const char *message);
/* The same; or, under --check, prints it as the plugin's own line. */
int session_fail(const struct options *options, enum status status, const char *message);

#endif
