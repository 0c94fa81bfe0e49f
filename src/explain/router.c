#include "explain/router.h"

#include "explain/sieve.h"

#include <string.h>

enum {
    LONGEST_PAUSE = 1024 * 1024, /* of others' lines, within one entry */
    MOST_ORIGINS = 256,
};

void router_free(struct router *router)
{
    FOR_EACH (origin, router->origins)
        origin_free(*origin);
    free(router->origins.items);
}

static uint64_t offset_of(const struct router *router, const char *at)
{
    return router->start + (uint64_t)(at - router->text);
}

/* The text's beginning, if the offset is no longer held. */
static const char *text_at(const struct router *router, uint64_t offset)
{
    return router->text + (MAX(offset, router->start) - router->start);
}

static struct origin *find_origin(const struct router *router, uint64_t id)
{
    FOR_EACH (origin, router->origins)
        if ((*origin)->label.id == id)
            return *origin;
    return NULL;
}

static struct origin **longest_silent(const struct router *router)
{
    struct origin **oldest = router->origins.items;
    FOR_EACH (origin, router->origins)
        if ((*origin)->read_to < (*oldest)->read_to)
            oldest = origin;
    return oldest;
}

static struct origin *origin_for(struct router *router, const struct line_label *label)
{
    struct origin *known = find_origin(router, label->id), **place;
    if (known)
        return known;
    if (router->origins.count < MOST_ORIGINS) {
        place = ARRAY_ADD(router->origins);
    } else {
        place = longest_silent(router);
        router->forgot_to = (*place)->read_to;
        origin_free(*place);
    }
    return *place = origin_new(label, router->summary, router->zone);
}

static void note_read(struct router *router, struct origin *origin, struct line line)
{
    router->current = origin;
    router->read_to = origin->read_to = offset_of(router, line.end) + 1;
}

/* No line with this label may be read again from before here. */
static const char *floor_for(const struct router *router, const struct line_label *label)
{
    const struct origin *origin = find_origin(router, label->id);
    return text_at(router, !label->id ? router->read_to
                           : origin   ? origin->read_to
                                      : router->forgot_to);
}

/* Gives the start of the entry that holds the line. If the line has no label, the entry's first
 * line may have one. */
static const char *entry_start(const struct router *router, struct line line,
                               struct line_label *label)
{
    const char *floor = floor_for(router, label), *last = line.start;
    for (struct line before = line;
         before.start > floor && last - before.start < ROUTER_LOOK_BACK;) {
        before = (struct line){line_start(floor, before.start - 1), before.start - 1};
        if (label->id && !line_has_label(before, label))
            continue;
        if (line_shape(line, line_last(before)) == LINE_BEGINS)
            break;
        line = before;
        if (!label->id && (*label = line_label(line)).id)
            floor = floor_for(router, label);
    }
    return line.start;
}

/* Reads an entry from its beginning, up to and including this line of it. */
static void open_entry(struct router *router, struct line last, struct line_label label)
{
    const char *at = entry_start(router, last, &label);
    struct origin *origin = origin_for(router, &label);
    for (uint64_t owner = label.id; at < last.start;) {
        struct line line = line_at(at, last.start);
        uint64_t id = line_label(line).id;
        owner = id ? id : owner;
        if (owner == label.id)
            origin_read(origin, line);
        at = line.end + 1;
    }
    origin_read(origin, last);
    note_read(router, origin, last);
}

/* Offers a line to the entry that it might continue. False if none takes it. */
static bool continue_entry(struct router *router, struct line line, struct line_label *label)
{
    struct origin *origin = router->current;
    if (origin && router->in_line) {
        origin_read_rest(origin, line);
        router->in_line = false;
    } else {
        *label = line_label(line);
        if (label->id && origin && !origin->label.id)
            origin_end_entry(origin);
        origin = label->id ? find_origin(router, label->id) : origin;
        router->current = NULL;
        if (!origin || !origin->in_entry)
            return false;
        /* An open entry is offered all of its origin's lines, so none is left to look back for. */
        origin->read_to = offset_of(router, line.start);
        if (!origin_continue(origin, line))
            return false;
    }
    note_read(router, origin, line);
    return true;
}

/* The first place, up to `limit`, where an origin with an open entry may have a line. */
static const char *next_awaited(const struct router *router, const char *at, const char *limit,
                                const char *end)
{
    FOR_EACH (each, router->origins) {
        struct origin *origin = *each;
        if (!origin->in_entry)
            continue;
        if (origin->next_seen <= offset_of(router, at)) {
            const char *word = origin->label.word;
            const char *found = memmem(at, (size_t)(end - at), word, strlen(word));
            origin->next_seen = offset_of(router, found ? found : end);
        }
        limit = MIN(limit, text_at(router, origin->next_seen));
    }
    return limit;
}

/* Most lines are passed over: all but those that the sieve finds, those before them
 * in their entries, and those that may continue an entry. */
void router_read_lines(struct router *router, const char *end)
{
    const char *at = text_at(router, router->passed_to), *sieved = NULL;
    while (at < end) {
        if (!router->current) {
            sieved = sieved && sieved >= at ? sieved : sieve_find(at, end);
            const char *wanted = next_awaited(router, at, sieved, end);
            if (wanted == end)
                break;
            at = line_start(at, wanted);
        }
        struct line line = line_at(at, end);
        struct line_label label;
        if (!continue_entry(router, line, &label)) {
            sieved = sieved && sieved >= at ? sieved : sieve_find(at, end);
            if (sieved <= line.end && sieved < end)
                open_entry(router, line, label);
        }
        at = line.end + (line.end < end);
    }
    router->passed_to = offset_of(router, end);
}

void router_read_piece(struct router *router, struct line piece)
{
    struct line_label label;
    if (!continue_entry(router, piece, &label))
        open_entry(router, piece, label);
    router->in_line = true;
    router->passed_to = offset_of(router, piece.end);
}

static void end_entries_before(struct router *router, uint64_t offset)
{
    FOR_EACH (origin, router->origins)
        if ((*origin)->read_to < offset)
            origin_end_entry(*origin);
}

void router_move_on(struct router *router, size_t length)
{
    router->start += length;
    end_entries_before(router, router->start - MIN(router->start, LONGEST_PAUSE));
}

void router_end(struct router *router)
{
    end_entries_before(router, UINT64_MAX);
    router->current = NULL;
    router->in_line = false;
}
