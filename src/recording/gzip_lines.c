#include "recording/gzip_lines.h"

#include <string.h>
#include <unistd.h>

void gzip_lines_init(struct gzip_lines *lines, int fd)
{
    memset(lines, 0, sizeof *lines);
    lines->fd = fd;
    lines->between_members = true;
    if (inflateInit2(&lines->stream, GZIP_WINDOW) != Z_OK)
        alloc_check(NULL);
}

void gzip_lines_free(struct gzip_lines *lines)
{
    inflateEnd(&lines->stream);
    text_free(&lines->line);
}

void gzip_lines_seek(struct gzip_lines *lines, off_t offset)
{
    lines->read_until = lines->member_start = offset;
    lines->stream.avail_in = 0;
    lines->output_at = lines->output_end = 0;
    lines->between_members = true;
}

/* The search starts over, as a damaged member can swallow those after it before it fails. */
bool gzip_lines_resume(struct gzip_lines *lines)
{
    static const unsigned char magic[] = {0x1f, 0x8b, Z_DEFLATED, 0};
    for (off_t offset = lines->member_start + 1;;) {
        ssize_t count = pread(lines->fd, lines->input, sizeof lines->input, offset);
        if (count < (ssize_t)sizeof magic)
            return false;
        const unsigned char *found = memmem(lines->input, (size_t)count, magic, sizeof magic);
        if (found) {
            gzip_lines_seek(lines, offset + (found - lines->input));
            return true;
        }
        offset += count - (ssize_t)sizeof magic + 1;
    }
}

static enum lines_status refill(struct gzip_lines *lines)
{
    z_stream *stream = &lines->stream;
    if (!stream->avail_in) {
        ssize_t count = pread(lines->fd, lines->input, sizeof lines->input, lines->read_until);
        if (count < 0)
            return LINES_DAMAGED;
        if (!count && lines->between_members)
            return LINES_END;
        lines->read_until += count;
        stream->next_in = lines->input;
        stream->avail_in = (uInt)count;
    }
    if (lines->between_members) {
        inflateReset(stream);
        lines->member_start = lines->read_until - stream->avail_in;
        if (!lines->line.length)
            lines->line_member = lines->member_start;
    }
    stream->next_out = (Bytef *)lines->output;
    stream->avail_out = sizeof lines->output;
    int result = inflate(stream, Z_SYNC_FLUSH);
    lines->between_members = result == Z_STREAM_END;
    lines->output_at = 0;
    lines->output_end = sizeof lines->output - stream->avail_out;
    lines->inflated += lines->output_end;
    if (lines->output_end || result == Z_OK || result == Z_STREAM_END)
        return LINES_OK;
    return result == Z_BUF_ERROR ? LINES_CUT_OFF : LINES_DAMAGED;
}

enum lines_status gzip_lines_next(struct gzip_lines *lines, size_t limit)
{
    text_clear(&lines->line);
    lines->line_member = -1;
    for (;;) {
        const char *start = lines->output + lines->output_at,
                   *end = memchr(start, '\n', lines->output_end - lines->output_at);
        size_t length = end ? (size_t)(end - start) : lines->output_end - lines->output_at;
        if (lines->line.length + length > limit)
            return LINES_TOO_LONG;
        text_add_bytes(&lines->line, start, length);
        lines->output_at += length + (end != NULL);
        if (end)
            return LINES_OK;
        enum lines_status status = refill(lines);
        /* A whole file whose last line lacks its line end has lost nothing. */
        if (status != LINES_OK)
            return status == LINES_END && lines->line.length ? LINES_OK : status;
    }
}

bool gzip_lines_in_last_block(const struct gzip_lines *lines)
{
    enum { LAST_BLOCK = 64 }; /* inflate() documents it, but gives it no name */
    return lines->stream.data_type & LAST_BLOCK;
}
