#include "explain/splitter.h"

#include "explain/router.h"
#include "explain/sieve.h"

#include <string.h>

enum {
    LONGEST_LINE = SPLITTER_CAPACITY / 2, /* longer ones are read in pieces */
    LONGEST_FIELD = 32 * 1024,            /* that a piece is not cut within */
};

_Static_assert(SPLITTER_CAPACITY - ROUTER_LOOK_BACK - LONGEST_LINE >= (int)SPLITTER_LEAST_ROOM,
               "there is room");

struct splitter {
    struct router router;
    char *text; /* within `buffer` */
    size_t length;
    char buffer[SIEVE_MARGIN + SPLITTER_CAPACITY + 2 * SIEVE_MARGIN];
};

struct splitter *splitter_new(struct summary *summary, enum zone zone)
{
    struct splitter *splitter = xcalloc(1, sizeof *splitter);
    splitter->text = splitter->buffer + SIEVE_MARGIN;
    splitter->router = (struct router){.summary = summary, .zone = zone, .text = splitter->text};
    return splitter;
}

void splitter_free(struct splitter *splitter)
{
    router_free(&splitter->router);
    free(splitter);
}

static bool parts_fields(const char *at)
{
    return at[-1] == ',' && (*at == '"' || *at == '\\' || *at == '{');
}

static bool parts_clauses(const char *at)
{
    return *at == ' ' && (at[-1] == ';' || at[-1] == '.');
}

/* Shortly before `end`, and where it parts no key from its value, if there is such a place. */
static const char *place_to_cut(const char *end)
{
    static bool (*const suits[])(const char *) = {parts_fields, parts_clauses};
    for (size_t i = 0; i < COUNT_OF(suits); i++)
        for (const char *cut = end - 1; cut > end - LONGEST_FIELD; cut--)
            if (suits[i](cut))
                return cut;
    return end - 1;
}

/* Keeps an unfinished line, and the lines before it that may yet prove to begin an entry. */
static void make_room(struct splitter *splitter)
{
    const char *text = splitter->text, *end = text + splitter->length;
    const char *unfinished = line_start(text, end), *kept = text;
    router_read_lines(&splitter->router, unfinished);
    if (end - unfinished > LONGEST_LINE) {
        kept = place_to_cut(end);
        router_read_piece(&splitter->router, (struct line){unfinished, kept});
    } else if (unfinished - text > ROUTER_LOOK_BACK) {
        kept = line_at(unfinished - ROUTER_LOOK_BACK, unfinished).end + 1;
    }
    splitter->length = (size_t)(end - kept);
    memmove(splitter->text, kept, splitter->length);
    router_move_on(&splitter->router, (size_t)(kept - text));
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
    router_read_lines(&splitter->router, splitter->text + splitter->length);
    router_end(&splitter->router);
    /* A last line that has no line end is counted as if it had. */
    router_move_on(&splitter->router, splitter->length + 1);
    splitter->length = 0;
}
