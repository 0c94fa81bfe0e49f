/* One line of a log: what collectors put around it, and how it relates to the line before. */
#ifndef TOP429_EXPLAIN_LINE_H
#define TOP429_EXPLAIN_LINE_H

#include "base/text.h"

#include <stdint.h>

/* Not NUL-terminated, and without its newline. */
struct line {
    const char *start, *end;
};

/* Of the line that holds `at`, looking no further back than `floor`. */
const char *line_start(const char *floor, const char *at);
struct line line_at(const char *start, const char *end);

enum line_shape {
    LINE_BEGINS,    /* a new entry of the log */
    LINE_CONTINUES, /* a stack frame, a header, the inside of an object */
    LINE_THROWN,    /* an exception, which may belong to the message above it */
    LINE_MESSAGE,   /* "Message:" or "Status:", which an error has once */
    LINE_BODY,      /* the body of a response, which may belong to the status above it */
    LINE_WRAPPED,   /* the rest of a line that a terminal broke, if an object is open */
};

/* Says who wrote a line, in a log that mixes the lines of several pods or processes. */
struct line_label {
    uint64_t id;   /* 0 if the line does not say */
    char word[96]; /* that each of their lines holds, as it is written */
};

struct line_label line_label(struct line line);
bool line_has_label(struct line line, const struct line_label *label);

/* `previous` is the last character of the line before, as line_last gives it. */
enum line_shape line_shape(struct line line, char previous);
char line_last(struct line line);
/* Replaces `out` with the line, less its colours, odd spaces and every layer of escaping. */
void line_decode(struct text *out, struct line line);

#endif
