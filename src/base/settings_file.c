#include "base/settings_file.h"

#include <errno.h>
#include <ini.h>
#include <string.h>

struct parser {
    const char *rest;
    char *value; /* of the line that inih has in hand */
    int line, problem_line;
    setting_handler *handler;
    void *context;
    struct text problem;
};

/* Text pasted from a web page brings no-break spaces. Indentation goes too, which inih would take
 * for the continuation of the value above. */
static char *without_comment(const char *start, size_t length)
{
    char *line = xstrndup(start, length);
    for (char *c = line; *c; c++) {
        if (has_prefix(c, NO_BREAK_SPACE))
            c[0] = c[1] = ' ';
        if (strchr("#;", *c) && (c == line || c[-1] == ' ' || c[-1] == '\t')) {
            *c = '\0';
            break;
        }
    }
    char *bare = trimmed(line);
    free(line);
    return bare;
}

/* inih's buffer is shorter than a resource id, so it is given each line without its value. */
static char *next_line(char *buffer, int size, void *stream)
{
    struct parser *parser = stream;
    if (!*parser->rest || parser->problem_line)
        return NULL;
    parser->line++;
    const char *start = parser->rest;
    size_t length = strcspn(start, "\r\n");
    parser->rest =
        start + length + (has_prefix(start + length, "\r\n") ? 2 : start[length] != '\0');
    char *line = without_comment(start, length);
    length = *line == '[' ? strlen(line) : strcspn(line, "=:");
    length += line[length] != '\0';
    free(parser->value);
    parser->value = trimmed(line + length);
    if (length > SETTINGS_KEY_LIMIT || length + 2 > (size_t)size) {
        text_printf(&parser->problem,
                    "expected [section] or key = value, with a key of at most %d bytes",
                    SETTINGS_KEY_LIMIT);
        parser->problem_line = parser->line;
    } else {
        memcpy(buffer, line, length);
        memcpy(buffer + length, "\n", 2);
    }
    free(line);
    return parser->problem_line ? NULL : buffer;
}

static int on_setting(void *user, const char *section, const char *key, const char *withheld)
{
    (void)withheld;
    struct parser *parser = user;
    const char *value = parser->value;
    size_t length = strlen(value);
    bool quoted = length >= 2 && strchr("\"'", *value) && value[length - 1] == *value;
    char *bare_value = quoted ? xstrndup(value + 1, length - 2) : xstrdup(value);
    char *bare_section = trimmed(section);
    if (!parser->handler(parser->context, bare_section, key, bare_value, &parser->problem))
        parser->problem_line = parser->line;
    free(bare_section);
    free(bare_value);
    return 1;
}

bool settings_parse(const char *name, const char *text, setting_handler *handler, void *context,
                    struct text *error)
{
    struct parser parser = {
        .rest = text + (has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0),
        .handler = handler,
        .context = context};
    int malformed = ini_parse_stream(next_line, &parser, on_setting, &parser);
    if (malformed)
        text_printf(error, "%s:%d: expected [section] or key = value", name, malformed);
    else if (parser.problem_line)
        text_printf(error, "%s:%d: %s", name, parser.problem_line, text_string(&parser.problem));
    free(parser.value);
    text_free(&parser.problem);
    return !malformed && !parser.problem_line;
}

bool settings_load(const char *path, setting_handler *handler, void *context, struct text *error)
{
    struct text text = {0};
    bool loaded = false;
    if (!text_read_file(&text, path, SETTINGS_FILE_LIMIT))
        text_printf(error, "%s: %s", path,
                    errno == EFBIG ? "larger than the limit of 64 KiB" : strerror(errno));
    else if (strlen(text_string(&text)) != text.length)
        text_printf(error, "%s: not UTF-8 text (UTF-16, perhaps); save it as UTF-8", path);
    else
        loaded = settings_parse(path, text_string(&text), handler, context, error);
    text_free(&text);
    return loaded;
}

char *settings_path(const char *name)
{
    const char *folder = getenv("XDG_CONFIG_HOME");
    if (!is_empty(folder))
        return xformat("%s/top429/%s", folder, name);
    return xformat("%s/.config/top429/%s", or_empty(getenv("HOME")), name);
}
