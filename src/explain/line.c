#include "explain/line.h"

#include "explain/prefix.h"
#include "explain/value.h"

#include <ctype.h>
#include <string.h>

/* How much of a line's beginning its shape depends on. */
enum { HEAD_SIZE = 320 };

#define DOCKER_OPENING "{\"log\":\""
#define DOCKER_CLOSING "\",\"stream\":\""
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-$"

const char *line_start(const char *floor, const char *at)
{
    while (at > floor && at[-1] != '\n')
        at--;
    return at;
}

struct line line_at(const char *start, const char *end)
{
    const char *newline = memchr(start, '\n', (size_t)(end - start));
    return (struct line){start, newline ? newline : end};
}

static bool starts_any(const char *text, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (value_starts(text, prefixes[i]))
            return true;
    return false;
}

static const char *skip_colour(const char *at, const char *end)
{
    if (at < end && *at == '[')
        for (at++; at < end && !isalpha((unsigned char)*at++);)
            continue;
    return at;
}

/* `*at` is a backslash. Gives the character meant, however many times it was escaped. */
static char unescape(const char **at, const char *end)
{
    for (;;) {
        while (*at < end && **at == '\\')
            ++*at;
        if (*at == end)
            return ' ';
        char letter = *(*at)++;
        if (letter != 'u' || end - *at < 4 || !value_fits(*at, "009?"))
            return (char)(letter == 'n' ? '\n' : letter == 'r' || letter == 't' ? '\t' : letter);
        char meant = (char)strtol((char[]){(*at)[2], (*at)[3], '\0'}, NULL, 16);
        *at += 4;
        if (meant != '\\')
            return meant;
    }
}

/* Never writes more than it reads. */
static size_t decode(char *out, const char *at, const char *end)
{
    static const char entity[] = "&quot;";
    char *into = out;
    while (at < end) {
        char next = *at;
        if (next == '\\') {
            next = unescape(&at, end);
        } else if (next == '&' && end - at >= (int)strlen(entity) && value_starts(at, entity)) {
            next = '"';
            at += strlen(entity);
        } else if (next == *NO_BREAK_SPACE && end - at > 1 && value_starts(at, NO_BREAK_SPACE)) {
            next = ' '; /* as chat and mail paste it */
            at += strlen(NO_BREAK_SPACE);
        } else {
            at++;
        }
        if (next == '\033')
            at = skip_colour(at, end);
        else
            *into++ = (char)(next && next != '\r' ? next : ' ');
    }
    *into = '\0';
    return (size_t)(into - out);
}

/* Docker's log files wrap each line of an application's output in an object. NULL for any other. */
static const char *docker_closing(struct line line)
{
    size_t length = (size_t)(line.end - line.start), opening = strlen(DOCKER_OPENING);
    if (length < opening || !value_starts(line.start, DOCKER_OPENING))
        return NULL;
    return memmem(line.start + opening, length - opening, DOCKER_CLOSING, strlen(DOCKER_CLOSING));
}

static struct line unwrap(struct line line)
{
    const char *closing = docker_closing(line);
    if (!closing)
        return line;
    const char *inside = line.start + strlen(DOCKER_OPENING);
    bool has_newline = closing - inside >= 2 && value_starts(closing - 2, "\\n");
    return (struct line){inside, has_newline ? closing - 2 : closing};
}

void line_decode(struct text *out, struct line line)
{
    /* Docker's time stays, but its braces would be taken for the application's. */
    const char *inside = unwrap(line).start;
    if (inside > line.start) {
        line.start = inside;
        while (line.end > inside && !isalnum((unsigned char)line.end[-1]))
            line.end--;
    }
    text_clear(out);
    text_add_bytes(out, line.start, (size_t)(line.end - line.start));
    out->length = decode(out->bytes, line.start, line.end);
}

char line_last(struct line line)
{
    line = unwrap(line);
    while (line.end > line.start && isspace((unsigned char)line.end[-1]))
        line.end--;
    return (char)(line.end > line.start ? line.end[-1] : ' ');
}

static bool is_thrown(const char *body)
{
    static const char *const openings[] = {"Response status code does not", "Unhandled exception",
                                           "Exception in thread", "Traceback (most"};
    static const char *const endings[] = {"Exception", "Error"};
    size_t length = strspn(body, NAME_CHARACTERS);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i]);
        if (length > ending && value_starts(body + length - ending, endings[i]) &&
            body[length] != '{')
            return true;
    }
    return starts_any(body, openings, COUNT_OF(openings));
}

/* The lines that SDKs and drivers print under an error without indenting them. */
static bool is_detail(const char *body)
{
    static const char *const labels[] = {
        /* Stack traces */
        "Caused by", "Suppressed:", "at ", "---", "...",
        /* .NET, Python and JavaScript */
        "Errors", "ActivityId", "ActivityID", "Code:", "Sub Status", "Substatus",
        "Reason:", "Request URI", "RequestUri", "RequestStart", "{\"systemHistory\"",
        "ResponseTime", "CosmosDiagnostics", "Diagnostics", "Cancellation Token",
        /* Go and Table */
        "RESPONSE ", "ERROR CODE", "ErrorCode:", "RequestID", "RequestId", "Content:", "Headers:",
        /* Gremlin */
        "ExceptionType", "ExceptionMessage", "Source :", "GremlinRequestId",
        "Context :", "Scope :", "GraphInterOp", "HResult",
        /* HTTP */
        "Request method", "Request headers", "Response headers",
        "Date:", "Server:", "Pragma:", "Connection:", "date:", "server:", "content-", "x-ms-"};
    size_t name = strspn(body, NAME_CHARACTERS);
    bool is_header = isupper((unsigned char)*body) && memchr(body, '-', name) && body[name] == ':';
    return !*body || strchr("}]),", *body) || is_header ||
           starts_any(body, labels, COUNT_OF(labels));
}

static bool looks_wrapped(const char *body)
{
    const char *bracket = strpbrk(body, "{}[]"), *key = strstr(body, "\":");
    return (bracket && strchr("}]", *bracket)) || (key && key < body + strcspn(body, " {"));
}

static enum line_shape shape_of_body(const char *line, bool prefixed, char previous)
{
    static const char *const levels[] = {"INFO", "WARN", "ERROR", "DEBUG", "TRACE", "FATAL"};
    const char *body = line + strspn(line, " \t");
    if (value_starts(body, "Message:") || value_starts(body, "Status:"))
        return LINE_MESSAGE;
    if (is_detail(body))
        return LINE_CONTINUES;
    if (is_thrown(body))
        return LINE_THROWN;
    if (starts_any(body, levels, COUNT_OF(levels)))
        return LINE_BEGINS;
    if (body > line || previous == '(' || previous == '[')
        return LINE_CONTINUES;
    if (previous != ':' &&
        (value_starts(body, "{\"Errors\"") || value_starts(body, "{\"code\":\"")))
        return LINE_BODY;
    if (*body == '{' || value_starts(body, "[{")) {
        bool alone = !body[1 + strspn(body + 1, " \t")];
        return strchr(alone ? ":-," : ":-", previous) ? LINE_CONTINUES : LINE_BEGINS;
    }
    /* A quoted key, unlike the first cell of a row of CSV, has a colon after it. */
    const char *closing = strchr("\"'", *body) ? strchr(body + 1, *body) : NULL;
    if (closing && (closing[1] != ',' || !closing[2]))
        return LINE_CONTINUES;
    return !prefixed && looks_wrapped(body) ? LINE_WRAPPED : LINE_BEGINS;
}

static struct prefix read_head(char head[HEAD_SIZE], struct line line)
{
    decode(head, line.start, line.start + MIN(line.end - line.start, HEAD_SIZE - 1));
    return prefix_read(head);
}

enum line_shape line_shape(struct line line, char previous)
{
    char head[HEAD_SIZE] = "";
    struct prefix prefix = read_head(head, unwrap(line));
    return shape_of_body(prefix.body, prefix.present, (char)(previous ? previous : ' '));
}

static struct line_label label_from(const char *text, size_t length)
{
    struct line_label label = {length ? value_hash(text, length) : 0};
    /* Colours may come between a label's words. */
    const char *space = memchr(text, ' ', length);
    value_copy(label.word, sizeof label.word, text, space ? (size_t)(space - text) : length);
    return label;
}

struct line_label line_label(struct line line)
{
    const char *closing = docker_closing(line);
    if (closing) {
        const char *stream = closing + strlen(DOCKER_CLOSING);
        return label_from(stream, MIN((size_t)(line.end - stream), strlen("stdout")));
    }
    char head[HEAD_SIZE] = "";
    struct prefix prefix = read_head(head, line);
    return label_from(or_empty(prefix.label), prefix.label_length);
}

bool line_has_label(struct line line, const struct line_label *label)
{
    return memmem(line.start, (size_t)(line.end - line.start), label->word, strlen(label->word)) &&
           line_label(line).id == label->id;
}
