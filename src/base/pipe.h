/* Pipes for a poll() loop. */
#ifndef TOP429_BASE_PIPE_H
#define TOP429_BASE_PIPE_H

#include <stdbool.h>

/* No child inherits its ends, and reading never waits. Sets errno on failure. */
bool pipe_open(int ends[2]);
/* Makes reads or writes fail instead of waiting. */
void pipe_never_wait(int end);

#endif
