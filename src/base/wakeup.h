/* A descriptor that one thread, or a signal handler, makes readable to rouse another's poll(). */
#ifndef TOP429_BASE_WAKEUP_H
#define TOP429_BASE_WAKEUP_H

#include <stdbool.h>

struct wakeup {
    int read_fd, write_fd;
};

void wakeup_open(struct wakeup *wakeup);
void wakeup_close(struct wakeup *wakeup);
/* Safe in a signal handler. */
void wakeup_signal(const struct wakeup *wakeup);
/* Sleeps until signalled or out of time, and clears the signal. */
bool wakeup_wait(const struct wakeup *wakeup, int timeout_ms);

#endif
