#include "base/calendar.h"

#include <string.h>

enum { TEXT_LIMIT = 100, SHORTEST_NAME = 3, MONTHS = 12 };

#define TIME_OF_DAY "[0-9]{1,2}:[0-9]{2}"

static const char *const months[MONTHS] = {"january",   "february", "march",    "april",
                                           "may",       "june",     "july",     "august",
                                           "september", "october",  "november", "december"};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};

/* Those that mean one offset the world over; IST, CST and BST do not. */
static const struct {
    const char *name, *offset;
} zones[] = {{"z", "Z"},      {"utc", "Z"},   {"gmt", "Z"},    {"local", "local"}, {"wet", "Z"},
             {"west", "+01"}, {"cet", "+01"}, {"cest", "+02"}, {"eet", "+02"},     {"eest", "+03"},
             {"sgt", "+08"},  {"jst", "+09"}, {"aest", "+10"}, {"aedt", "+11"},    {"est", "-05"},
             {"edt", "-04"},  {"mst", "-07"}, {"mdt", "-06"},  {"pst", "-08"},     {"pdt", "-07"}};

struct written {
    int year, month, day; /* 0 if not given */
    bool today, yesterday, weekday;
    const char *time, *meridiem, *zone;
    const char *problem;
};

static int abbreviated(const char *word, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count && strlen(word) >= SHORTEST_NAME; i++)
        if (has_prefix(names[i], word))
            return (int)i + 1;
    return 0;
}

static const char *zone_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        if (same_name(word, zones[i].name))
            return zones[i].offset;
    tzset();
    if (same_name(word, tzname[0]) || same_name(word, tzname[1]))
        return "local";
    return matches(word, "^(utc|gmt)?[-+][0-9:]+$") ? word + strcspn(word, "-+") : NULL;
}

static int next_number(const char **text)
{
    char *end;
    int number = (int)strtol(*text, &end, 10);
    *text = end + (*end != '\0');
    return number;
}

static void read_figures(struct written *written, const char *word)
{
    int first = next_number(&word), second = next_number(&word), third = next_number(&word);
    if (first >= 1000) {
        written->year = first;
        written->month = second;
        written->day = third;
        return;
    }
    if (first <= MONTHS && second <= MONTHS && first != second)
        written->problem = "is ambiguous (day or month first?); write the date as YYYY-MM-DD";
    else if (third && third < 1000)
        written->problem = "is ambiguous (which is the year?); write the date as YYYY-MM-DD";
    written->year = third;
    written->month = MIN(first, second);
    written->day = MAX(first, second);
}

static bool read_name(struct written *written, const char *word)
{
    if (!written->month && abbreviated(word, months, MONTHS))
        written->month = abbreviated(word, months, MONTHS);
    else if (abbreviated(word, weekdays, COUNT_OF(weekdays)))
        written->weekday = true;
    else if (same_name(word, "today"))
        written->today = true;
    else if (same_name(word, "yesterday"))
        written->yesterday = true;
    else if (!written->meridiem && (same_name(word, "am") || same_name(word, "pm")))
        written->meridiem = word;
    else if (!written->zone && zone_named(word))
        written->zone = zone_named(word);
    else if (written->time && matches(word, "^[a-z]{2,4}t$"))
        written->problem = "names a zone that is unknown or ambiguous; give its offset, as +05:30";
    else
        return same_name(word, "at") || same_name(word, "of");
    return true;
}

static bool read_word(struct written *written, char *word)
{
    if (word[strlen(word) - 1] == '.')
        word[strlen(word) - 1] = '\0';
    if (!written->time && matches(word, "^" TIME_OF_DAY))
        written->time = word;
    else if (!written->day && matches(word, "^([0-9]{4}[-/.])?[0-9]{1,2}[-/.][0-9]{1,2}$|"
                                            "^[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}$"))
        read_figures(written, word);
    else if (!written->day && matches(word, "^[0-9]{1,2}(st|nd|rd|th)?$"))
        written->day = next_number(&(const char *){word});
    else if (!written->year && matches(word, "^[0-9]{4}$"))
        written->year = next_number(&(const char *){word});
    else
        return read_name(written, word);
    return true;
}

/* A date with no year is its latest occurrence; but tomorrow's is not meant for last year's. */
static void fill_in_date(struct written *written, time_t now, enum zone zone)
{
    time_t reference = written->yesterday ? now - DAY : written->today ? now : now + DAY;
    struct tm fields = zone_fields(reference, zone);
    int month = fields.tm_mon + 1;
    if (written->today || written->yesterday) {
        written->month = month;
        written->day = fields.tm_mday;
    }
    bool to_come =
        written->month > month || (written->month == month && written->day > fields.tm_mday);
    if (!written->year)
        written->year = fields.tm_year + 1900 - to_come;
}

const char *calendar_to_iso(struct text *iso, const char *text, time_t now, enum zone zone)
{
    struct written written = {0};
    char *words = xstrdup(text), *rest = NULL;
    bool understood = strlen(text) <= TEXT_LIMIT;
    for (char *word = strtok_r(words, " \t,", &rest); word && understood;
         word = strtok_r(NULL, " \t,", &rest))
        understood = read_word(&written, word);
    bool relative = written.today || written.yesterday,
         dated = relative ? !written.month && !written.day : written.month && written.day,
         undated = !relative && !written.month && !written.day && !written.year && !written.weekday;
    if (understood && dated && !written.time && !written.problem)
        written.problem = "needs a time of day as well";
    if (understood && written.time && !written.problem && (dated || undated)) {
        fill_in_date(&written, now, zone);
        if (dated)
            text_printf(iso, "%04d-%d-%d ", written.year, written.month, written.day);
        text_printf(iso, "%s%s%s", written.time, or_empty(written.meridiem),
                    or_empty(written.zone));
    }
    free(words);
    return written.problem;
}
