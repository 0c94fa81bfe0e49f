#include "base/signals.h"

#include "base/alloc.h"

#include <signal.h>

static const int ending[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t arrived[NSIG];
static struct wakeup wakeup;

static void on_signal(int signal)
{
    arrived[signal] = 1;
    wakeup_signal(&wakeup);
}

const struct wakeup *signals_wakeup(void)
{
    if (!wakeup.write_fd)
        wakeup_open(&wakeup);
    return &wakeup;
}

void signals_catch(int signal)
{
    signals_wakeup();
    sigaction(signal, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
}

bool signals_take(int signal)
{
    if (!arrived[signal])
        return false;
    arrived[signal] = 0;
    return true;
}

void signals_catch_ending(void)
{
    for (size_t i = 0; i < COUNT_OF(ending); i++) {
        struct sigaction current;
        /* Under nohup, a hang-up is meant to be outlived. */
        if (ending[i] != SIGHUP || sigaction(SIGHUP, NULL, &current) != 0 ||
            current.sa_handler != SIG_IGN)
            signals_catch(ending[i]);
    }
}

int signals_ending(void)
{
    for (size_t i = 0; i < COUNT_OF(ending); i++)
        if (arrived[ending[i]])
            return ending[i];
    return 0;
}
