/* Which parts a recording has, and how much of each can be trusted. */
#ifndef TOP429_RECORDING_INDEX_H
#define TOP429_RECORDING_INDEX_H

#include "recording/gzip_lines.h"
#include "recording/part.h"

/* Inflating to this many times the file's size is no recording of ours. */
enum { INDEX_RATIO_LIMIT = 300 };

struct index {
    ARRAY(struct part) parts; /* in order of time */
    char *flaw;               /* what was left out and why, or NULL */
};

typedef void progress_handler(double done);

/* Reads the whole file. Without an error there is at least one part. `progress` may be NULL. */
void index_build(struct index *index, struct gzip_lines *lines, off_t size,
                 progress_handler *progress, struct text *error);
void index_free(struct index *index);

#endif
