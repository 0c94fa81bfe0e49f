#include "base/when.h"

#include "base/calendar.h"

#include <ctype.h>
#include <string.h>

/* A time of day this little ahead is a slip, a fast watch or the next zone, and not yesterday. */
#define NEARLY_NOW HOUR

/* Reads `least` to `most` digits. */
static bool take_number(const char **text, int least, int most, int *value)
{
    int digits = 0;
    for (*value = 0; digits < most && isdigit((unsigned char)**text); digits++)
        *value = 10 * *value + *(*text)++ - '0';
    return digits >= least;
}

static bool take_any(const char **text, const char *characters)
{
    if (!**text || !strchr(characters, **text))
        return false;
    (*text)++;
    return true;
}

static bool take_word(const char **text, const char *word)
{
    *text += strspn(*text, " \t");
    if (!has_prefix(*text, word))
        return false;
    *text += strlen(word);
    return true;
}

static bool take_date(const char **text, struct tm *fields)
{
    static const int days[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int year, month, day;
    if (!take_number(text, 4, 4, &year) || !take_any(text, "-/.") ||
        !take_number(text, 1, 2, &month) || !take_any(text, "-/.") ||
        !take_number(text, 1, 2, &day))
        return false;
    *fields = (struct tm){.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return year >= 1970 && month >= 1 && month <= 12 && day >= 1 &&
           day <= days[month - 1] - (month == 2 && !leap);
}

static bool take_time_of_day(const char **text, struct tm *fields)
{
    fields->tm_sec = 0;
    if (!take_number(text, 1, 2, &fields->tm_hour) || !take_any(text, ":") ||
        !take_number(text, 2, 2, &fields->tm_min))
        return false;
    if (take_any(text, ":") && !take_number(text, 2, 2, &fields->tm_sec))
        return false;
    if (take_any(text, ".,"))
        *text += strspn(*text, "0123456789");
    bool afternoon = take_word(text, "pm");
    if (afternoon || take_word(text, "am")) {
        if (fields->tm_hour > 12)
            return false;
        fields->tm_hour = fields->tm_hour % 12 + (afternoon ? 12 : 0);
    }
    return fields->tm_hour < 24 && fields->tm_min < 60 && fields->tm_sec <= 60;
}

/* The rest of the text must be a zone, or nothing. */
static bool finish(const char *text, struct tm fields, enum zone zone, time_t *when)
{
    int hours = 0, minutes = 0;
    if (take_word(&text, "z") || take_word(&text, "utc") || take_word(&text, "gmt"))
        zone = ZONE_UTC;
    else if (take_word(&text, "local"))
        zone = ZONE_LOCAL;
    int sign = *text == '-' ? -1 : 1;
    if (take_any(&text, "+-")) {
        zone = ZONE_UTC;
        if (!take_number(&text, 1, 2, &hours) || hours > 14)
            return false;
        take_any(&text, ":");
        if (*text && (!take_number(&text, 2, 2, &minutes) || minutes > 59))
            return false;
    }
    fields.tm_isdst = -1;
    *when = (zone == ZONE_UTC ? timegm(&fields) : mktime(&fields)) -
            sign * (hours * HOUR + minutes * MINUTE);
    return !*text;
}

bool parse_iso(const char *text, enum zone zone, time_t *when)
{
    struct tm fields;
    text = or_empty(text);
    if (!take_date(&text, &fields) || !take_any(&text, "Tt "))
        return false;
    text += strspn(text, " ");
    return take_time_of_day(&text, &fields) && finish(text, fields, zone, when);
}

static bool take_duration(const char **text, time_t *seconds)
{
    static const struct {
        const char *names[5];
        time_t size;
    } units[] = {
        {{"s", "sec", "secs", "second", "seconds"}, 1},
        {{"m", "min", "mins", "minute", "minutes"}, MINUTE},
        {{"h", "hr", "hrs", "hour", "hours"}, HOUR},
        {{"d", "day", "days"}, DAY},
        {{"w", "wk", "week", "weeks"}, WEEK},
    };
    *seconds = 0;
    for (int parts = 0;; parts++) {
        int amount;
        *text += strspn(*text, " \t");
        if (!take_number(text, 1, 7, &amount))
            return parts > 0;
        *text += strspn(*text, " \t");
        char word[10] = "";
        for (size_t i = 0; i + 1 < sizeof word && isalpha((unsigned char)**text); i++)
            word[i] = *(*text)++;
        size_t unit = 0;
        while (unit < COUNT_OF(units) &&
               name_index(word, units[unit].names, COUNT_OF(units->names)) < 0)
            unit++;
        if (unit == COUNT_OF(units) || parts == COUNT_OF(units))
            return false;
        *seconds += amount * units[unit].size;
    }
}

bool parse_duration(const char *text, time_t *seconds)
{
    return take_duration(&text, seconds) && !*text;
}

static bool parse_ago(const char *text, time_t now, time_t *when)
{
    time_t seconds;
    bool negative = take_any(&text, "-");
    if (!take_duration(&text, &seconds) || !(negative || take_word(&text, "ago")))
        return false;
    *when = now - seconds;
    return !*text;
}

static bool parse_time_of_day(const char *text, time_t now, enum zone zone, time_t *when)
{
    struct tm fields = zone_fields(now, ZONE_UTC);
    if (!take_time_of_day(&text, &fields))
        return false;
    /* The zone's date may be a day ahead of UTC's. */
    for (fields.tm_mday++; finish(text, fields, zone, when); fields.tm_mday--)
        if (*when <= now + NEARLY_NOW)
            return true;
    return false;
}

/* Seconds, or the milliseconds that logs and dashboards use. */
static bool parse_epoch(const char *text, time_t *when)
{
    enum { DIGITS = 10 };
    if (!matches(text, "^@?[0-9]{10}([0-9]{3}|\\.[0-9]+)?$"))
        return false;
    take_any(&text, "@");
    *when = 0;
    for (int i = 0; i < DIGITS; i++)
        *when = 10 * *when + text[i] - '0';
    return true;
}

static const char *parse_written(const char *text, time_t now, enum zone zone, time_t *when)
{
    struct text iso = {0};
    const char *problem = calendar_to_iso(&iso, text, now, zone);
    if (parse_time_of_day(text, now, zone, when) ||
        parse_time_of_day(text_string(&iso), now, zone, when))
        problem =
            *when > now ? "is in the future; if you mean yesterday, put that word first" : NULL;
    else if (parse_iso(iso.bytes, zone, when))
        problem = NULL;
    else if (!problem)
        problem = "is not a time; try 02:58, '2027-01-02 02:58' or '45m ago'";
    text_free(&iso);
    return problem;
}

const char *parse_when(const char *text, time_t now, enum zone zone, time_t *when)
{
    char *clean = trimmed(text);
    const char *problem = NULL;
    if (same_name(clean, "now"))
        *when = now;
    else if (!parse_iso(clean, zone, when) && !parse_ago(clean, now, when) &&
             !parse_epoch(clean, when))
        problem = parse_written(clean, now, zone, when);
    free(clean);
    return !problem && *when > now ? "is in the future" : problem;
}
