#include "explain/splitter.h"

#include "explain/origin.h"
#include "explain/sieve.h"

#include <string.h>

enum {
    LOOK_BACK = 64 * 1024, /* from the first sign of an error to its entry's beginning */
    LONGEST_LINE = SPLITTER_CAPACITY / 2, /* longer ones are read in pieces */
    LONGEST_PAUSE = 1024 * 1024,          /* of others' lines, within one entry */
    MOST_ORIGINS = 256,
};

_Static_assert(SPLITTER_CAPACITY - LOOK_BACK - LONGEST_LINE >= (int)SPLITTER_LEAST_ROOM,
               "there is room");

struct splitter {
    struct summary *summary;
    enum zone zone;
    ARRAY(struct origin *) origins;
    struct origin *current; /* that read the line before, which owns a line with no label */
    bool in_line;           /* the unread text begins with the rest of a long line */

    /* Offsets into the whole stream. */
    uint64_t start;     /* of `text` */
    uint64_t passed_to; /* lines before here were read or passed over */
    uint64_t read_to;   /* the end of the last line read */
    uint64_t forgot_to; /* an origin that is not listed may have been read up to here */

    char *text; /* within `buffer` */
    size_t length;
    char buffer[SIEVE_MARGIN + SPLITTER_CAPACITY + 2 * SIEVE_MARGIN];
};

struct splitter *splitter_new(struct summary *summary, enum zone zone)
{
    struct splitter *splitter = xcalloc(1, sizeof *splitter);
    splitter->summary = summary;
    splitter->zone = zone;
    splitter->text = splitter->buffer + SIEVE_MARGIN;
    return splitter;
}

void splitter_free(struct splitter *splitter)
{
    FOR_EACH (origin, splitter->origins)
        origin_free(*origin);
    free(splitter->origins.items);
    free(splitter);
}

static uint64_t offset_of(const struct splitter *splitter, const char *at)
{
    return splitter->start + (uint64_t)(at - splitter->text);
}

/* The text's beginning, if the offset is no longer held. */
static const char *text_at(const struct splitter *splitter, uint64_t offset)
{
    return splitter->text + (MAX(offset, splitter->start) - splitter->start);
}

static const char *line_start(const char *floor, const char *at)
{
    while (at > floor && at[-1] != '\n')
        at--;
    return at;
}

static struct line line_at(const char *start, const char *end)
{
    const char *newline = memchr(start, '\n', (size_t)(end - start));
    return (struct line){start, newline ? newline : end};
}

static struct origin *find_origin(const struct splitter *splitter, uint64_t id)
{
    FOR_EACH (origin, splitter->origins)
        if ((*origin)->label.id == id)
            return *origin;
    return NULL;
}

static struct origin **longest_silent(const struct splitter *splitter)
{
    struct origin **oldest = splitter->origins.items;
    FOR_EACH (origin, splitter->origins)
        if ((*origin)->read_to < (*oldest)->read_to)
            oldest = origin;
    return oldest;
}

static struct origin *origin_for(struct splitter *splitter, const struct line_label *label)
{
    struct origin *known = find_origin(splitter, label->id), **place;
    if (known)
        return known;
    if (splitter->origins.count < MOST_ORIGINS) {
        place = ARRAY_ADD(splitter->origins);
    } else {
        place = longest_silent(splitter);
        splitter->forgot_to = (*place)->read_to;
        origin_free(*place);
    }
    return *place = origin_new(label, splitter->summary, splitter->zone);
}

static void note_read(struct splitter *splitter, struct origin *origin, struct line line)
{
    splitter->current = origin;
    splitter->read_to = origin->read_to = offset_of(splitter, line.end) + 1;
}

/* No line with this label may be read again from before here. */
static const char *floor_for(const struct splitter *splitter, const struct line_label *label)
{
    const struct origin *origin = find_origin(splitter, label->id);
    return text_at(splitter, !label->id ? splitter->read_to
                             : origin   ? origin->read_to
                                        : splitter->forgot_to);
}

/* Gives the start of the entry that holds the line. If the line has no label, the entry's first
 * line may have one. */
static const char *entry_start(const struct splitter *splitter, struct line line,
                               struct line_label *label)
{
    const char *floor = floor_for(splitter, label), *last = line.start;
    for (struct line before = line; before.start > floor && last - before.start < LOOK_BACK;) {
        before = (struct line){line_start(floor, before.start - 1), before.start - 1};
        if (label->id && !line_has_label(before, label))
            continue;
        if (line_shape(line, line_last(before)) == LINE_BEGINS)
            break;
        line = before;
        if (!label->id && (*label = line_label(line)).id)
            floor = floor_for(splitter, label);
    }
    return line.start;
}

/* Reads an entry from its beginning, up to and including this line of it. */
static void open_entry(struct splitter *splitter, struct line last, struct line_label label)
{
    const char *at = entry_start(splitter, last, &label);
    struct origin *origin = origin_for(splitter, &label);
    for (uint64_t owner = label.id; at < last.start;) {
        struct line line = line_at(at, last.start);
        uint64_t id = line_label(line).id;
        owner = id ? id : owner;
        if (owner == label.id)
            origin_read(origin, line);
        at = line.end + 1;
    }
    origin_read(origin, last);
    note_read(splitter, origin, last);
}

/* Offers a line to the entry that it might continue. False if none takes it. */
static bool continue_entry(struct splitter *splitter, struct line line, struct line_label *label)
{
    struct origin *origin = splitter->current;
    if (splitter->in_line) {
        origin_read_rest(origin, line);
        splitter->in_line = false;
    } else {
        *label = line_label(line);
        if (label->id && origin && !origin->label.id)
            origin_end_entry(origin);
        origin = label->id ? find_origin(splitter, label->id) : origin;
        splitter->current = NULL;
        if (!origin || !origin_continue(origin, line))
            return false;
    }
    note_read(splitter, origin, line);
    return true;
}

/* The first place, up to `limit`, where an origin with an open entry may have a line. */
static const char *next_awaited(const struct splitter *splitter, const char *at, const char *limit,
                                const char *end)
{
    FOR_EACH (each, splitter->origins) {
        struct origin *origin = *each;
        if (!origin->in_entry)
            continue;
        if (origin->next_seen <= offset_of(splitter, at)) {
            const char *word = origin->label.word;
            const char *found = memmem(at, (size_t)(end - at), word, strlen(word));
            origin->next_seen = offset_of(splitter, found ? found : end);
        }
        limit = MIN(limit, text_at(splitter, origin->next_seen));
    }
    return limit;
}

/* Takes whole lines. Most are passed over: all but those that the sieve finds, those before them
 * in their entries, and those that may continue an entry. */
static void read_lines(struct splitter *splitter, const char *end)
{
    const char *at = text_at(splitter, splitter->passed_to), *sieved = NULL;
    while (at < end) {
        if (!splitter->current) {
            sieved = sieved && sieved >= at ? sieved : sieve_find(at, end);
            const char *wanted = next_awaited(splitter, at, sieved, end);
            if (wanted == end)
                break;
            at = line_start(at, wanted);
        }
        struct line line = line_at(at, end);
        struct line_label label;
        if (!continue_entry(splitter, line, &label)) {
            sieved = sieved && sieved >= at ? sieved : sieve_find(at, end);
            if (sieved <= line.end && sieved < end)
                open_entry(splitter, line, label);
        }
        at = line.end + (line.end < end);
    }
    splitter->passed_to = offset_of(splitter, end);
}

/* Reads most of a line that is too long to hold, cutting it between two fields if it can. */
static const char *read_piece(struct splitter *splitter, const char *start, const char *end)
{
    struct line piece = {start, end};
    while (piece.end > end - LOOK_BACK &&
           !(piece.end[-1] == ',' && (*piece.end == '"' || *piece.end == '\\')))
        piece.end--;
    struct line_label label;
    if (!continue_entry(splitter, piece, &label))
        open_entry(splitter, piece, label);
    splitter->in_line = true;
    splitter->passed_to = offset_of(splitter, piece.end);
    return piece.end;
}

static void end_entries_before(struct splitter *splitter, uint64_t offset)
{
    FOR_EACH (origin, splitter->origins)
        if ((*origin)->read_to < offset)
            origin_end_entry(*origin);
}

static void make_room(struct splitter *splitter)
{
    const char *text = splitter->text, *end = text + splitter->length;
    const char *unfinished = line_start(text, end), *kept = text;
    read_lines(splitter, unfinished);
    if (end - unfinished > LONGEST_LINE)
        kept = read_piece(splitter, unfinished, end - 1);
    else if (unfinished - text > LOOK_BACK)
        kept = line_at(unfinished - LOOK_BACK, unfinished).end + 1;
    splitter->start = offset_of(splitter, kept);
    splitter->length = (size_t)(end - kept);
    memmove(splitter->text, kept, splitter->length);
    end_entries_before(splitter, splitter->start - MIN(splitter->start, LONGEST_PAUSE));
}

char *splitter_room(struct splitter *splitter, size_t *room)
{
    if (SPLITTER_CAPACITY - splitter->length < SPLITTER_LEAST_ROOM)
        make_room(splitter);
    *room = SPLITTER_CAPACITY - splitter->length;
    return splitter->text + splitter->length;
}

/* Carriage returns end lines too, unless a line feed follows them. */
static void mend_line_ends(char *at, const char *end)
{
    while ((at = memchr(at, '\r', (size_t)(end - at)))) {
        char *first = at;
        while (*at == '\r')
            at++;
        if (at < end && *at != '\n')
            memset(first, '\n', (size_t)(at - first));
    }
}

void splitter_filled(struct splitter *splitter, size_t length)
{
    char *fresh = splitter->text + splitter->length;
    while (fresh > splitter->text && fresh[-1] == '\r')
        fresh--;
    splitter->length += length;
    splitter->text[splitter->length] = '\0';
    mend_line_ends(fresh, splitter->text + splitter->length);
}

void splitter_add(struct splitter *splitter, const char *bytes, size_t length)
{
    for (size_t part; length; bytes += part, length -= part) {
        char *into = splitter_room(splitter, &part);
        part = MIN(part, length);
        memcpy(into, bytes, part);
        splitter_filled(splitter, part);
    }
}

void splitter_end(struct splitter *splitter)
{
    splitter_filled(splitter, 0);
    read_lines(splitter, splitter->text + splitter->length);
    end_entries_before(splitter, UINT64_MAX);
    splitter->current = NULL;
    splitter->in_line = false;
    splitter->start += splitter->length + 1;
    splitter->length = 0;
}
