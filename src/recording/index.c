#include "recording/index.h"

#include "recording/header.h"
#include "recording/salvage.h"

enum {
    RATIO_ALLOWANCE = 64 << 20,
    FALSE_STARTS = 1000, /* compressed bytes look like a member's start once in 4 GiB */
    GAPS_NAMED = 3,
};

/* Damage inflates to plausible text long before it is noticed. So a part counts only as far as a
 * checksum vouches for it; or, where the file is simply cut off, as far as its times make sense. */
struct scan {
    struct index *index;
    struct part read, vouched; /* the part being read; no lines if there is none */
    size_t opening_lines;      /* it shows nothing until all of these are there */
    time_t opened;
    bool has_checks;
    uLong checksum;
    bool suspect; /* a checksum or a time was wrong, which only gzip's own checksum can excuse */
    bool any_header;
    ARRAY(size_t) gaps; /* for each, how many parts came before it */
};

static void close_part(struct scan *scan, struct part kept)
{
    if (kept.lines && kept.lines >= scan->opening_lines)
        *ARRAY_ADD(scan->index->parts) = kept;
    scan->read = scan->vouched = (struct part){0};
}

static void open_part(struct scan *scan, const struct header *header, off_t offset)
{
    close_part(scan, scan->vouched);
    scan->read = (struct part){.start = header->at ? header->from : header->when,
                               .end = header->at ? header->at : header->when,
                               .past = header->at != 0,
                               .offset = offset};
    scan->opening_lines = header->state_lines + 1;
    scan->opened = header->when;
    scan->has_checks = header->version > 1;
    scan->checksum = 0;
    scan->suspect = false;
    scan->any_header = true;
}

static void count_line(struct scan *scan, const struct text *line)
{
    time_t when = line_time(line);
    uLong expected;
    bool checks = line_is_check(line, &expected);
    scan->suspect = scan->suspect || (checks && expected != scan->checksum) ||
                    when < scan->opened || when > scan->opened + 2 * RECORDING_PART_LENGTH;
    scan->checksum = line_add_to_checksum(scan->checksum, line->bytes, line->length);
    scan->read.lines++;
    if (!scan->read.past)
        scan->read.end = MAX(scan->read.end, when);
    if (checks && !scan->suspect)
        scan->vouched = scan->read;
}

static enum lines_status scan_line(struct scan *scan, struct gzip_lines *lines, struct text *error)
{
    enum lines_status status =
        gzip_lines_next(lines, scan->read.lines ? RECORDING_LINE_LIMIT : HEADER_LIMIT);
    if (lines->line_member >= 0 || status == LINES_END)
        scan->vouched = scan->read;
    if (status == LINES_TOO_LONG && scan->read.lines)
        text_printf(error, "has a line longer than the limit of %d MiB",
                    RECORDING_LINE_LIMIT >> 20);
    if (lines->inflated > RATIO_ALLOWANCE + (size_t)lines->read_until * INDEX_RATIO_LIMIT)
        text_printf(error, "inflates to more than %d times its size, which no recording does",
                    INDEX_RATIO_LIMIT);
    if (status != LINES_OK)
        return status;

    struct header header;
    if (lines->line_member >= 0 && header_read(&lines->line, &header, NULL)) {
        if (header.version > RECORDING_VERSION)
            text_printf(error,
                        "is a version %d recording, and this top429 reads up to version %d; "
                        "upgrade top429",
                        header.version, RECORDING_VERSION);
        open_part(scan, &header, lines->line_member);
    } else if (!scan->read.lines) {
        return LINES_DAMAGED;
    }
    count_line(scan, &lines->line);
    return LINES_OK;
}

static void note_gap(struct scan *scan)
{
    size_t before = scan->index->parts.count;
    if (!scan->gaps.count || scan->gaps.items[scan->gaps.count - 1] != before)
        *ARRAY_ADD(scan->gaps) = before;
}

static struct part trusted(const struct scan *scan, int fd)
{
    bool in_doubt = scan->vouched.lines < scan->read.lines;
    return in_doubt && !scan->has_checks ? salvage_part(fd, scan->read) : scan->vouched;
}

/* True if the file ends in the middle of a member that is otherwise in order. */
static bool scan_file(struct scan *scan, struct gzip_lines *lines, off_t size,
                      progress_handler *progress, struct text *error)
{
    for (int restarts = 0; !error->length;) {
        enum lines_status status = scan_line(scan, lines, error);
        if (progress && lines->line_member >= 0)
            progress((double)lines->read_until / (double)size);
        if (status == LINES_OK)
            continue;
        bool resumed = status != LINES_END && restarts++ < FALSE_STARTS && gzip_lines_resume(lines);
        bool cut_off = status == LINES_CUT_OFF && !resumed && !scan->suspect;
        close_part(scan, cut_off ? scan->read : trusted(scan, lines->fd));
        if (status != LINES_END && !cut_off)
            note_gap(scan);
        if (!resumed)
            return cut_off;
    }
    return false;
}

static void describe_gap(struct text *out, const struct index *index, size_t parts_before)
{
    const struct part *next = index->parts.items + parts_before;
    if (!parts_before) {
        text_printf(out, "what came %s %s", next->past ? "after" : "before",
                    format_date(next->past ? next->end : next->start, ZONE_UTC).text);
        return;
    }
    /* Views of the past are written newest first. */
    const struct part *last = next - 1;
    if (parts_before == index->parts.count)
        text_printf(out, "what came %s %s", last->past ? "before" : "after",
                    format_date(last->past ? last->start : last->end, ZONE_UTC).text);
    else
        text_printf(out, "%s to %s", format_date(MIN(last->end, next->end), ZONE_UTC).text,
                    format_date(MAX(last->start, next->start), ZONE_UTC).text);
}

static char *describe_flaws(const struct scan *scan, bool cut_off)
{
    struct text out = {0};
    for (size_t i = 0; i < MIN(scan->gaps.count, GAPS_NAMED); i++) {
        text_add(&out, i ? ", " : "the recording is damaged; skipped ");
        describe_gap(&out, scan->index, scan->gaps.items[i]);
    }
    if (scan->gaps.count > GAPS_NAMED)
        text_printf(&out, " and %zu more", scan->gaps.count - GAPS_NAMED);
    if (cut_off)
        text_join(
            &out, "; ",
            "the recording is cut off, or still being written; it is shown as far as it goes");
    return out.bytes;
}

static int earliest_first(const void *left, const void *right)
{
    const struct part *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->offset, b->offset);
}

void index_build(struct index *index, struct gzip_lines *lines, off_t size,
                 progress_handler *progress, struct text *error)
{
    struct scan scan = {.index = index};
    bool cut_off = scan_file(&scan, lines, size, progress, error);
    if (index->parts.count)
        index->flaw = describe_flaws(&scan, cut_off);
    else if (!error->length)
        text_add(error, !scan.gaps.count  ? "ends before its first reading"
                        : scan.any_header ? "is damaged, and none of it can be trusted"
                                          : "is not a top429 recording (those are gzip-compressed "
                                            "JSON lines)");
    ARRAY_SORT(index->parts, earliest_first);
    free(scan.gaps.items);
}

void index_free(struct index *index)
{
    free(index->parts.items);
    free(index->flaw);
}
