/* Numbers and times as people read them. Results are returned by value, for use as
 * `format_count(n).text` within one expression. A missing number (NAN) is "-". */
#ifndef TOP429_BASE_FORMAT_H
#define TOP429_BASE_FORMAT_H

#include <stdbool.h>
#include <time.h>

struct phrase {
    char text[40];
};

struct phrase format_count(double value);            /* 12,345 */
struct phrase format_rate(double value);             /* 0.25, 30.8, 2,620 */
struct phrase format_compact(double value);          /* 950, 12k, 1.4M */
struct phrase format_percent(double share);          /* 0.482 is 48%; 0.031 is 3.1% */
struct phrase format_change_of_cost(double dollars); /* +$0.40, -$1,250 */
struct phrase format_duration(time_t seconds);       /* 45s, 30m, 2h, 7d */
struct phrase format_iso(time_t when);               /* 2027-01-02T02:58:00Z */

enum zone { ZONE_UTC, ZONE_LOCAL };

struct tm zone_fields(time_t when, enum zone zone);

struct phrase format_clock(time_t when, enum zone zone); /* 02:58Z, or 03:58 CET */
struct phrase format_date(time_t when, enum zone zone);  /* 2027-01-02 02:58Z */
struct phrase format_day(time_t when, enum zone zone);   /* Jan 02 */

#endif
