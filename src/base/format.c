#include "base/format.h"

#include "base/alloc.h"
#include "base/span.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static struct phrase PRINTF_LIKE(1) phrase(const char *format, ...)
{
    struct phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

struct phrase format_count(double value)
{
    if (!isfinite(value))
        return phrase("-");
    if (value < 0 || value >= 1e18)
        return phrase("%.3g", value);
    struct phrase digits = phrase("%.0f", value), result = {0};
    size_t length = strlen(digits.text), out = 0;
    for (size_t i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            result.text[out++] = ',';
        result.text[out++] = digits.text[i];
    }
    return result;
}

struct phrase format_rate(double value)
{
    if (value > 0 && value < 0.05)
        return phrase("<0.1");
    return value > 0 && value < 99.95 ? phrase("%.1f", value) : format_count(value);
}

struct phrase format_compact(double value)
{
    if (isnan(value) || value < 999.5)
        return value < 10 ? format_rate(value) : format_count(value);
    const char *unit = "kMGT";
    for (value /= 1000; value >= 999.5 && unit[1]; unit++)
        value /= 1000;
    return phrase("%.*f%c", value < 9.95, value, *unit);
}

struct phrase format_percent(double share)
{
    if (!isfinite(share))
        return phrase("-");
    if (share > 0 && share < 0.0005)
        return phrase("<0.1%%");
    return phrase("%.*f%%", share > 0 && share < 0.0995, 100 * share);
}

struct phrase format_change_of_cost(double dollars)
{
    char sign = dollars < 0 ? '-' : '+';
    return fabs(dollars) < 10 ? phrase("%c$%.2f", sign, fabs(dollars))
                              : phrase("%c$%s", sign, format_count(fabs(dollars)).text);
}

struct phrase format_duration(time_t seconds)
{
    static const struct {
        time_t size;
        char letter;
    } units[] = {{DAY, 'd'}, {HOUR, 'h'}, {MINUTE, 'm'}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (seconds == units[i].size || seconds >= 2 * units[i].size)
            return phrase("%lld%c", (long long)(seconds / units[i].size), units[i].letter);
    return phrase("%llds", (long long)MAX(seconds, 0));
}

struct tm zone_fields(time_t when, enum zone zone)
{
    struct tm fields = {0};
    if (zone == ZONE_LOCAL)
        localtime_r(&when, &fields);
    else
        gmtime_r(&when, &fields);
    return fields;
}

struct phrase format_iso(time_t when)
{
    struct phrase result = {0};
    struct tm fields = zone_fields(when, ZONE_UTC);
    strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", &fields);
    return result;
}

struct phrase format_clock(time_t when, enum zone zone)
{
    struct phrase result = {0};
    struct tm fields = zone_fields(when, zone);
    strftime(result.text, sizeof result.text, zone == ZONE_UTC ? "%H:%MZ" : "%H:%M %Z", &fields);
    return result;
}

struct phrase format_date(time_t when, enum zone zone)
{
    struct tm fields = zone_fields(when, zone);
    return phrase("%04d-%02d-%02d %s", fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday,
                  format_clock(when, zone).text);
}

struct phrase format_day(time_t when, enum zone zone)
{
    struct phrase result = {0};
    struct tm fields = zone_fields(when, zone);
    strftime(result.text, sizeof result.text, "%b %d", &fields);
    return result;
}
