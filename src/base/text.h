/* A growing string, and small questions about strings. */
#ifndef TOP429_BASE_TEXT_H
#define TOP429_BASE_TEXT_H

#include "base/alloc.h"

#include <stdarg.h>

/* What editors and web pages put in text unseen, in UTF-8. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

/* Zeroed is empty. Always NUL-terminated once something has been added. */
struct text {
    char *bytes;
    size_t length, capacity;
};

void text_add_bytes(struct text *text, const void *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(struct text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Adds `separator` first, unless the text is empty. */
void text_join(struct text *text, const char *separator, const char *string);
NEVER_NULL const char *text_string(const struct text *text);
/* Hands the string to the caller and leaves the text empty. */
NEVER_NULL char *text_take(struct text *text);
void text_clear(struct text *text);
void text_free(struct text *text);
/* Reads a whole file. Sets errno on failure: EFBIG past `limit`. */
bool text_read_file(struct text *text, const char *path, size_t limit);

/* NULL counts as "" in all of these. */
static inline const char *or_empty(const char *string)
{
    return string ? string : "";
}
static inline bool is_empty(const char *string)
{
    return !string || !*string;
}
bool same_text(const char *a, const char *b);
/* These ignore ASCII case, as Azure does in names. */
bool same_name(const char *a, const char *b);
bool has_prefix(const char *string, const char *prefix);
bool mentions(const char *string, const char *part);
/* The length of the first of `prefixes` that the string has, or 0. */
size_t prefix_among(const char *string, const char *const *prefixes, size_t count);
/* Like strcmp(), but a run of digits counts as its number: "2" comes before "10". */
int compare_naturally(const char *a, const char *b);
/* The position of `name` among `names`, or -1. */
int name_index(const char *name, const char *const *names, size_t count);

/* A copy without white space at either end. */
NEVER_NULL char *trimmed(const char *string);
#define GUID_PATTERN "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
/* Matches a POSIX extended expression, ignoring case. */
bool matches(const char *string, const char *pattern);
/* A copy of what the expression's first group matched, or NULL. */
char *capture(const char *string, const char *pattern);
/* Insertions, deletions and substitutions that turn one name into the other, ignoring case. */
size_t edit_distance(const char *a, const char *b);

#endif
