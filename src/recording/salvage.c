#include "recording/salvage.h"

#include "model/records_json.h"
#include "recording/gzip_lines.h"
#include "recording/header.h"

/* Damage nearly always shows in the line that it hits. Otherwise it shows where that text is next
 * copied, which is at the next refresh. */
#define MARGIN (2 * MINUTE)

static bool is_sound(const struct text *line, time_t previous, time_t opened)
{
    json_t *object = json_load_bounded(text_string(line), line->length, RECORDING_VALUE_LIMIT, 0);
    time_t when = json_integer_value(json_object_get(object, "t"));
    json_decref(object);
    return when >= previous && when <= opened + 2 * RECORDING_PART_LENGTH;
}

/* The time of the last sound line before the damage shows, or 0 if it never does. */
static time_t damage_shows(struct gzip_lines *lines, struct part part)
{
    time_t latest = part.start;
    enum lines_status status;
    gzip_lines_seek(lines, part.offset);
    for (size_t count = 0;
         (status = gzip_lines_next(lines, RECORDING_LINE_LIMIT)) == LINES_OK && count < part.lines;
         count++) {
        if (!is_sound(&lines->line, latest, part.start))
            return latest;
        latest = line_time(&lines->line);
    }
    return status == LINES_DAMAGED && !gzip_lines_in_last_block(lines) ? latest : 0;
}

struct part salvage_part(int fd, struct part part)
{
    struct gzip_lines *lines = xcalloc(1, sizeof *lines);
    gzip_lines_init(lines, fd);
    time_t limit = damage_shows(lines, part) - MARGIN;
    gzip_lines_seek(lines, part.offset);
    struct part kept = {.start = part.start, .offset = part.offset};
    while (gzip_lines_next(lines, RECORDING_LINE_LIMIT) == LINES_OK &&
           line_time(&lines->line) < limit && kept.lines < part.lines) {
        kept.end = line_time(&lines->line);
        kept.lines++;
    }
    gzip_lines_free(lines);
    free(lines);
    return kept;
}
