/* Reads the lines of a gzip file, and says where its members start. zlib's own gzgets() hides
 * those boundaries, and they are what a recording is sought by. */
#ifndef TOP429_RECORDING_GZIP_LINES_H
#define TOP429_RECORDING_GZIP_LINES_H

#include "base/text.h"

#include <sys/types.h>
#include <zlib.h>

/* zlib's largest window, and the 16 that asks it for gzip's wrapping. */
enum { GZIP_WINDOW = MAX_WBITS + 16 };

enum lines_status { LINES_OK, LINES_END, LINES_CUT_OFF, LINES_DAMAGED, LINES_TOO_LONG };

struct gzip_lines {
    int fd;
    z_stream stream;
    off_t read_until, member_start;
    bool between_members;
    size_t inflated; /* in all */
    unsigned char input[16384];
    char output[65536];
    size_t output_at, output_end;

    struct text line;  /* without its line end */
    off_t line_member; /* the offset of the member that it opens, or -1 */
};

void gzip_lines_init(struct gzip_lines *lines, int fd);
void gzip_lines_free(struct gzip_lines *lines);
/* `offset` must be where a member starts. */
void gzip_lines_seek(struct gzip_lines *lines, off_t offset);
/* Goes on at what looks like the next member after the one being read. False if there is none. */
bool gzip_lines_resume(struct gzip_lines *lines);
enum lines_status gzip_lines_next(struct gzip_lines *lines, size_t limit);
/* Damage that is found there may be a wrong checksum, which does not say where the damage is. */
bool gzip_lines_in_last_block(const struct gzip_lines *lines);

#endif
