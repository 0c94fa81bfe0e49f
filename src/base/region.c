#include "base/region.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* Shorter words before a point of the compass are English more often than not, as in midwest. */
enum { SHORTEST_NEW_LAND = 5 };

static const char *const points[] = {"north", "south", "east", "west", "central"};

/* Where one begins another, the longer is first. */
static const char *const lands[] = {
    "africa", "asia",    "australia", "austria", "belgium",     "brazil", "canada",     "chile",
    "china",  "denmark", "europe",    "france",  "germany",     "india",  "indonesia",  "israel",
    "italy",  "japan",   "jioindia",  "korea",   "malaysia",    "mexico", "newzealand", "norway",
    "poland", "qatar",   "spain",     "sweden",  "switzerland", "taiwan", "uae",        "uk",
    "usdod",  "usnat",   "ussec",     "us"};

/* Early-access and staging regions. */
static const char *const endings[] = {"", "euap", "stg", "stage"};

char *region_short_name(const char *name)
{
    char *shortened = xstrdup(name), *end = shortened;
    for (; *name; name++)
        if (isascii(*name) && isalnum((unsigned char)*name))
            *end++ = (char)tolower((unsigned char)*name);
    *end = '\0';
    return shortened;
}

static const char *after_points(const char *at)
{
    for (size_t length; (length = prefix_among(at, points, COUNT_OF(points)));)
        at += length;
    return at;
}

static bool is_ending(const char *at)
{
    return name_index(at + (isdigit((unsigned char)*at) != 0), endings, COUNT_OF(endings)) >= 0;
}

/* Azure names a region by a land and points of the compass: eastus2, germanywestcentral. */
bool region_is_known(const char *name)
{
    if (has_prefix(name, "usgov") || same_name(name, "brazilus"))
        return true;
    const char *land = after_points(name);
    size_t length = prefix_among(land, lands, COUNT_OF(lands));
    const char *end = after_points(land + length);
    return length && (size_t)(end - name) > length && is_ending(end);
}

bool region_is_possible(const char *name)
{
    for (size_t land = SHORTEST_NEW_LAND; land < strlen(name); land++) {
        const char *end = after_points(name + land);
        if (end > name + land && is_ending(end))
            return true;
    }
    return region_is_known(name);
}
