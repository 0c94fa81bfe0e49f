/* Reading names and values out of text that may be JSON, JavaScript, headers or prose. */
#ifndef TOP429_EXPLAIN_VALUE_H
#define TOP429_EXPLAIN_VALUE_H

#include "base/text.h"
#include "base/when.h"

#include <stdint.h>
#include <string.h>

/* Unlike has_prefix(), this minds case. */
static inline bool value_starts(const char *text, const char *prefix)
{
    return *text == *prefix && !strncmp(text, prefix, strlen(prefix));
}
/* Whether the text begins like the picture, where 9 is any digit and ? any character. */
bool value_fits(const char *text, const char *picture);

/* If the text begins with these whole words, what follows them. `words` is in lower case, and
 * "sub status" also matches SubStatus, sub_status and sub-status. */
const char *value_after_words(const char *text, const char *words);
/* Past spaces and quotes. */
NEVER_NULL const char *value_skip_quotes(const char *text);
/* Given the end of a key, where its value begins; NULL if no colon or equals sign follows. */
const char *value_of_key(const char *after);

/* A whole number that is not part of a word, and what follows it; or NULL. */
const char *value_integer(const char *text, int *number);
/* From 12, 12.5 or 00:00:00.0125; 0 if it is none of them. */
double value_milliseconds(const char *text);
/* ISO 8601, an HTTP date, or seconds or milliseconds since 1970; 0 if it is none of them. */
time_t value_time(const char *text, enum zone zone, bool *zone_assumed);
/* How many digits such a time has below the second, less the zeros that pad it. */
size_t value_time_precision(const char *text);
#define TIME_CHARACTERS "0123456789-:.TZ"

enum { GUID_LENGTH = 36 };
bool value_is_guid(const char *text);
/* Of a name that ends at white space or punctuation. */
size_t value_name_length(const char *text);
/* Cuts what does not fit. */
void value_copy(char *into, size_t size, const char *text, size_t length);
uint64_t value_hash(const char *text, size_t length);

#endif
