/* Finds the lines of a log that matter, and hands each to whoever wrote it. */
#ifndef TOP429_EXPLAIN_ROUTER_H
#define TOP429_EXPLAIN_ROUTER_H

#include "explain/origin.h"

/* From the first sign of an error to its entry's beginning. */
enum { ROUTER_LOOK_BACK = 64 * 1024 };

struct router {
    struct summary *summary;
    enum zone zone;
    ARRAY(struct origin *) origins;
    struct origin *current; /* that read the line before, which owns a line with no label */
    bool in_line;           /* the unread text begins with the rest of a long line */

    const char *text; /* the part of the stream that is held, with the sieve's margins */

    /* Offsets into the whole stream. */
    uint64_t start;     /* of `text` */
    uint64_t passed_to; /* lines before here were read or passed over */
    uint64_t read_to;   /* the end of the last line read */
    uint64_t forgot_to; /* an origin that is not listed may have been read up to here */
};

void router_free(struct router *router);

/* Takes the whole lines that are new, up to `end`. */
void router_read_lines(struct router *router, const char *end);
/* Reads a part of a line that is too long to hold. The rest is to follow. */
void router_read_piece(struct router *router, struct line piece);
/* The text has lost this many bytes from its beginning. */
void router_move_on(struct router *router, size_t length);
/* Ends every entry, as a file ends. */
void router_end(struct router *router);

#endif
