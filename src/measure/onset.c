#include "measure/onset.h"

#include "measure/lookup.h"
#include "measure/traffic.h"

enum { BEATS_FOR_A_RHYTHM = 4 };

struct search {
    const struct facts *facts;
    enum harm harm;
    double least_share;
    bool rare; /* so few requests that any bad one counts, and long gaps are no pause */
};

double onset_harmed(const struct facts *facts, struct tally tally, enum harm harm)
{
    if (harm == HARM_ERRORS)
        return tally.errors + tally.forbidden;
    /* Server-side retry turns a refusal into a wait, and at last into a time-out. */
    return tally.refused + (account_retries_on_server(facts->account) ? tally.timeouts : 0);
}

bool onset_is_bad(const struct facts *facts, struct tally point, time_t grain, enum harm harm,
                  double least_share)
{
    double harmed = onset_harmed(facts, point, harm);
    return harmed >= facts->thresholds->too_few * (double)grain / RECENT &&
           tally_share(point, harmed) > least_share;
}

static bool is_bad(const struct search *search, const struct timeline *timeline, int index)
{
    struct tally point = timeline->points[index];
    if (search->rare)
        return tally_share(point, onset_harmed(search->facts, point, search->harm)) >
               search->least_share;
    return onset_is_bad(search->facts, point, timeline->grain, search->harm, search->least_share);
}

/* Walks back from a bad point to the first of its run. `open` says that it may go on before. */
static int run_start(const struct search *search, const struct timeline *timeline, int index,
                     bool *open)
{
    time_t pause = 0;
    for (int i = index - 1; i >= 0 && pause < ONSET_PAUSE; i--) {
        if (is_bad(search, timeline, i)) {
            index = i;
            pause = 0;
        } else if (!search->rare || is_positive(timeline->points[i].requests)) {
            pause += timeline->grain;
        }
    }
    *open = !pause;
    return index;
}

static time_t rhythm(const struct search *search, const struct timeline *timeline, int last)
{
    int beats = 0, previous = 0, interval = 0;
    for (int i = last; i > 0 && !search->rare; i--) {
        if (!is_bad(search, timeline, i) || is_bad(search, timeline, i - 1))
            continue;
        if (beats > 1 && previous - i != interval)
            break;
        interval = previous - i;
        previous = i;
        beats++;
    }
    return beats >= BEATS_FOR_A_RHYTHM ? interval * timeline->grain : 0;
}

/* The trouble reaches the start of the minutes, or is within a pause of it: go on in the day's
 * coarser ones. */
static void look_back(const struct search *search, struct onset *onset)
{
    struct timeline day = timeline_of(lookup_day(search->facts, lookup_counts(search->facts)));
    int from = timeline_index(&day, onset->start);
    bool open = false;
    int first = from >= 1 && from < day.count ? run_start(search, &day, from, &open) : -1;
    if (first >= 0 && (onset->earlier || first < from)) {
        onset->earlier = open;
        onset->coarse = true;
        if (first < from)
            onset->start = timeline_time(&day, first);
    }
    timeline_free(&day);
}

struct onset onset_find(const struct facts *facts, const struct timeline *requests, enum harm harm)
{
    const struct thresholds *limits = facts->thresholds;
    struct tally now = harm == HARM_REFUSALS ? facts->traffic.pressure : facts->traffic.faults;
    double harmed = onset_harmed(facts, now, harm),
           lately = onset_harmed(facts, facts->traffic.now, harm);
    bool lasts = (harm == HARM_REFUSALS && facts->traffic.refusing) || lately >= limits->too_few ||
                 (harm == HARM_ERRORS && traffic_is_notable(facts, now, harmed, 0));
    /* One failing partition among many keeps the ratio low, so its run is found by its level. */
    struct search search = {facts, harm,
                            lasts ? fmin(limits->healthy_ratio, tally_share(now, harmed) / 2)
                                  : limits->healthy_ratio,
                            lasts && lately < limits->too_few};
    if (harm == HARM_ERRORS && is_positive(facts->usual.forbidden.usual))
        search.least_share = (facts->usual.forbidden.usual + tally_share(now, harmed)) / 2;
    struct onset onset = {.least_share = search.least_share};
    int last = timeline_index(requests, facts->when.recent.end) - 1;
    while (last >= 0 && !is_bad(&search, requests, last))
        last--;
    if (last < 0)
        return onset;
    int first = run_start(&search, requests, last, &onset.earlier);
    struct span run = {timeline_time(requests, first), timeline_time(requests, last + 1)};
    if (!lasts && onset_harmed(facts, timeline_sum(requests, run), harm) < limits->too_few)
        return (struct onset){.least_share = search.least_share};
    onset.start = run.start;
    onset.end = lasts ? 0 : run.end;
    onset.period = rhythm(&search, requests, last);
    onset.earlier = onset.earlier || run.start - requests->start < onset.period;
    if ((onset.earlier || run.start - requests->start < ONSET_PAUSE) &&
        requests->grain < HISTORY_GRAIN)
        look_back(&search, &onset);
    return onset;
}
