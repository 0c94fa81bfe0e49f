/* Holds a stream of any length a part at a time, and has its lines read. */
#ifndef TOP429_EXPLAIN_SPLITTER_H
#define TOP429_EXPLAIN_SPLITTER_H

#include "explain/summary.h"

enum {
    SPLITTER_CAPACITY = 256 * 1024, /* small enough to stay in the processor's cache */
    SPLITTER_LEAST_ROOM = 64 * 1024,
};

/* Records go to the summary. `zone` is that of times that name none. */
NEVER_NULL struct splitter *splitter_new(struct summary *summary, enum zone zone);
void splitter_free(struct splitter *splitter);

/* Where to write more text, so that it need not be copied; then say how much was written. */
NEVER_NULL char *splitter_room(struct splitter *splitter, size_t *room);
void splitter_filled(struct splitter *splitter, size_t length);
void splitter_add(struct splitter *splitter, const char *bytes, size_t length);
/* Ends a file. Another may follow. */
void splitter_end(struct splitter *splitter);

#endif
