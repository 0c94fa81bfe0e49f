/* One of the pods, containers or processes whose lines a log mixes, and the entry it is writing. */
#ifndef TOP429_EXPLAIN_ORIGIN_H
#define TOP429_EXPLAIN_ORIGIN_H

#include "explain/draft.h"
#include "explain/line.h"

struct origin {
    struct line_label label;
    struct draft draft;
    struct text decoded;
    bool in_entry;
    bool has_message; /* the entry has had a LINE_MESSAGE */
    char previous;    /* the last character of the last line read */

    /* The router's bookmarks, as offsets into the whole stream. */
    uint64_t read_to;   /* its lines before here are done with */
    uint64_t next_seen; /* it has no line between the last one read and here */
};

NEVER_NULL struct origin *origin_new(const struct line_label *label, struct summary *summary,
                                     enum zone zone);
/* Ends its entry first. */
void origin_free(struct origin *origin);

/* Reads the line if it belongs to the open entry. Otherwise ends that, and returns false. */
bool origin_continue(struct origin *origin, struct line line);
/* Reads the line, as the first of an entry if need be. */
void origin_read(struct origin *origin, struct line line);
/* Reads more of the last line, which was too long to hold. */
void origin_read_rest(struct origin *origin, struct line rest);
void origin_end_entry(struct origin *origin);

#endif
