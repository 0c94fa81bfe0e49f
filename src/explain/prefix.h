/* What collectors put in front of a line: a time, and the label of whoever wrote it. */
#ifndef TOP429_EXPLAIN_PREFIX_H
#define TOP429_EXPLAIN_PREFIX_H

#include <stdbool.h>
#include <stddef.h>

struct prefix {
    const char *body;  /* what the application wrote */
    const char *label; /* the outermost pod, container, process or stream that is named */
    size_t label_length;
    bool present;
};

/* Takes the decoded beginning of a line. */
struct prefix prefix_read(const char *line);

#endif
