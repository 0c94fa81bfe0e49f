#include "explain/value.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

enum { LONGEST_INTEGER = 9, EPOCH_SECONDS_DIGITS = 10, EPOCH_MILLISECONDS_DIGITS = 13 };

bool value_fits(const char *text, const char *picture)
{
    for (; *picture && *text; text++, picture++)
        if (*picture == '9' ? !isdigit((unsigned char)*text) : *picture != '?' && *picture != *text)
            return false;
    return !*picture;
}

const char *value_after_words(const char *text, const char *words)
{
    for (; *words; words++) {
        if (*words == ' ')
            text += *text == ' ' || *text == '-' || *text == '_';
        else if (tolower((unsigned char)*text++) != *words)
            return NULL;
    }
    return isalnum((unsigned char)*text) && isalnum((unsigned char)text[-1]) ? NULL : text;
}

const char *value_skip_quotes(const char *text)
{
    while (*text == ' ' || *text == '\t' || *text == '"' || *text == '\'')
        text++;
    return text;
}

const char *value_of_key(const char *after)
{
    after = value_skip_quotes(after);
    if (*after != ':' && *after != '=')
        return NULL;
    return value_skip_quotes(after + 1 + (after[1] == '>'));
}

const char *value_integer(const char *text, int *number)
{
    size_t digits = strspn(text, DIGITS);
    if (!digits || digits > LONGEST_INTEGER || isalpha((unsigned char)text[digits]))
        return NULL;
    *number = (int)strtol(text, NULL, 10);
    return text + digits;
}

double value_milliseconds(const char *text)
{
    double total = 0, unit = 1;
    for (int parts = 0; parts < 3; parts++) {
        size_t digits = strspn(text, DIGITS);
        if (!digits || digits > LONGEST_INTEGER)
            return 0;
        total = 60 * total + (double)strtol(text, NULL, 10);
        text += digits;
        if (*text != ':' || !isdigit((unsigned char)text[1]))
            break;
        text++;
        unit = 1000;
    }
    total *= unit;
    if (*text == '.')
        while (isdigit((unsigned char)*++text))
            total += (*text - '0') * (unit /= 10);
    return total;
}

static time_t iso_time(const char *text, enum zone zone, bool *zone_assumed)
{
    char copy[48];
    size_t length = strspn(text, DIGITS "-/");
    if (length != strlen("2027-01-02") || !text[length])
        return 0;
    length += 1 + strspn(text + length + 1, DIGITS ":");
    if (text[length] && strchr(".,", text[length]) && isdigit((unsigned char)text[length + 1]))
        length += 1 + strspn(text + length + 1, DIGITS);
    const char *suffix = text + length + (text[length] == ' ');
    size_t offset = *suffix == '+' || *suffix == '-' ? strspn(suffix + 1, DIGITS ":") : 0;
    bool is_utc = text[length] == 'Z' || value_after_words(suffix, "utc");
    *zone_assumed = !is_utc && offset < strlen("0100");
    if (offset >= strlen("0100"))
        length = (size_t)(suffix - text) + 1 + MIN(offset, strlen("01:00"));
    value_copy(copy, sizeof copy, text, length);
    char *space = strpbrk(copy + MIN(strlen(copy), strlen("2027-01-02T")), " ");
    if (space)
        memmove(space, space + 1, strlen(space));
    time_t when;
    return parse_iso(copy, is_utc ? ZONE_UTC : zone, &when) ? when : 0;
}

/* Sat, 02 Jan 2027 11:56:51 GMT */
static time_t http_time(const char *text)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    char date[sizeof "Sat, 02 Jan 2027 11:56:51 GMT"], iso[48];
    if (strnlen(text, sizeof date) < sizeof date - 1 || text[3] != ',')
        return 0;
    value_copy(date, sizeof date, text, sizeof date - 1);
    date[11] = '\0';
    snprintf(iso, sizeof iso, "%.4s-%d-%.2s %s", date + 12,
             name_index(date + 8, months, COUNT_OF(months)) + 1, date + 5, date + 17);
    time_t when;
    return parse_iso(iso, ZONE_UTC, &when) ? when : 0;
}

time_t value_time(const char *text, enum zone zone, bool *zone_assumed)
{
    size_t digits = strspn(text, DIGITS);
    *zone_assumed = false;
    if (digits == EPOCH_SECONDS_DIGITS || digits == EPOCH_MILLISECONDS_DIGITS)
        return (time_t)(strtoll(text, NULL, 10) / (digits == EPOCH_SECONDS_DIGITS ? 1 : 1000));
    return digits ? iso_time(text, zone, zone_assumed) : http_time(text);
}

size_t value_time_precision(const char *text)
{
    size_t whole = strspn(text, DIGITS "-:T");
    bool is_epoch = strspn(text, DIGITS) == EPOCH_MILLISECONDS_DIGITS;
    if (!is_epoch && text[whole] != '.')
        return 0;
    const char *fraction = text + (is_epoch ? EPOCH_SECONDS_DIGITS : whole + 1);
    size_t digits = strspn(fraction, DIGITS), zeros = 0;
    while (zeros < digits && fraction[digits - 1 - zeros] == '0')
        zeros++;
    /* Zeros come by chance too, so only whole threes of them are padding. */
    return digits - zeros / 3 * 3;
}

bool value_is_guid(const char *text)
{
    for (const char *picture = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"; *picture; picture++, text++)
        if (*picture == '-' ? *text != '-' : !isxdigit((unsigned char)*text))
            return false;
    return true;
}

size_t value_name_length(const char *text)
{
    size_t length = strcspn(text, " \t\n\"'/?#,;:()[]{}<>");
    while (length && text[length - 1] == '.')
        length--;
    return length;
}

void value_copy(char *into, size_t size, const char *text, size_t length)
{
    length = MIN(length, size - 1);
    memcpy(into, text, length);
    into[length] = '\0';
}

/* FNV-1a, ignoring case. */
uint64_t value_hash(const char *text, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint64_t)tolower((unsigned char)text[i])) * 0x100000001b3U;
    return hash;
}
