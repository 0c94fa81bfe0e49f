#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static char *reserve(struct text *text, size_t more)
{
    size_t needed = text->length + more + 1;
    if (!text->bytes || needed > text->capacity) {
        text->capacity = MAX(needed + 64, text->capacity + text->capacity / 2);
        text->bytes = xrealloc(text->bytes, text->capacity);
    }
    return text->bytes + text->length;
}

void text_add_bytes(struct text *text, const void *bytes, size_t length)
{
    char *end = reserve(text, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, or_empty(string), strlen(or_empty(string)));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    char *part;
    int length = vasprintf(&part, format, arguments);
    text_add(text, alloc_check(length < 0 ? NULL : part));
    free(part);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_join(struct text *text, const char *separator, const char *string)
{
    if (text->length)
        text_add(text, separator);
    text_add(text, string);
}

const char *text_string(const struct text *text)
{
    return or_empty(text->bytes);
}

char *text_take(struct text *text)
{
    char *string = text->bytes ? text->bytes : xcalloc(1, 1);
    *text = (struct text){0};
    return string;
}

void text_clear(struct text *text)
{
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

bool text_read_file(struct text *text, const char *path, size_t limit)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char block[16384];
    size_t length;
    while (text->length <= limit && (length = fread(block, 1, sizeof block, file)) > 0)
        text_add_bytes(text, block, length);
    int error = ferror(file) ? errno : text->length > limit ? EFBIG : 0;
    fclose(file);
    errno = error;
    return !error;
}

bool same_text(const char *a, const char *b)
{
    return strcmp(or_empty(a), or_empty(b)) == 0;
}

bool same_name(const char *a, const char *b)
{
    return strcasecmp(or_empty(a), or_empty(b)) == 0;
}

bool has_prefix(const char *string, const char *prefix)
{
    return strncasecmp(or_empty(string), prefix, strlen(prefix)) == 0;
}

size_t prefix_among(const char *string, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (tolower((unsigned char)*string) == tolower((unsigned char)*prefixes[i]) &&
            has_prefix(string, prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

bool mentions(const char *string, const char *part)
{
    return strcasestr(or_empty(string), part) != NULL;
}

int compare_naturally(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    while (*a && *b) {
        size_t run_a = strspn(a, digits), run_b = strspn(b, digits);
        bool numbers = run_a && run_b;
        if (numbers && run_a != run_b)
            return COMPARE(run_a, run_b);
        size_t length = numbers ? run_a : 1;
        int order = memcmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return strcmp(a, b);
}

int name_index(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && same_name(name, names[i]))
            return (int)i;
    return -1;
}

char *trimmed(const char *string)
{
    string = or_empty(string);
    while (isspace((unsigned char)*string))
        string++;
    size_t length = strlen(string);
    while (length && isspace((unsigned char)string[length - 1]))
        length--;
    return xstrndup(string, length);
}

static bool search(const char *string, const char *pattern, regmatch_t *groups, size_t count)
{
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE | (count ? 0 : REG_NOSUB)) != 0)
        abort(); /* patterns are our own constants */
    bool found = regexec(&regex, or_empty(string), count, groups, 0) == 0;
    regfree(&regex);
    return found;
}

bool matches(const char *string, const char *pattern)
{
    return search(string, pattern, NULL, 0);
}

char *capture(const char *string, const char *pattern)
{
    regmatch_t groups[2];
    if (!search(string, pattern, groups, 2) || groups[1].rm_so < 0)
        return NULL;
    return xstrndup(or_empty(string) + groups[1].rm_so,
                    (size_t)(groups[1].rm_eo - groups[1].rm_so));
}

size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    size_t *row = xcalloc(length + 1, sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t swap =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(swap, MIN(row[j], row[j - 1]) + 1);
        }
    }
    size_t distance = row[length];
    free(row);
    return distance;
}
