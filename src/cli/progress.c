#include "cli/progress.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

enum { QUIET_MS = 500, WORDS_WIDTH = 56, LINE_WIDTH = 70 };

/* There is one standard error. */
static int64_t began_ms;
static bool shown;

void progress_show(double share, const char *doing)
{
    if (!began_ms)
        began_ms = real_ms();
    if (real_ms() - began_ms < QUIET_MS || !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "top429: %2.0f%%, %-*s\r", 100 * share, WORDS_WIDTH, doing);
    shown = true;
}

void progress_end(void)
{
    if (shown)
        fprintf(stderr, "%*s\r", LINE_WIDTH, "");
    began_ms = 0;
    shown = false;
}
