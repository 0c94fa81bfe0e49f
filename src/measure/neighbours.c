#include "measure/neighbours.h"

#include "measure/lookup.h"
#include "measure/onset.h"
#include "measure/pool.h"
#include "measure/traffic.h"

#include <stdlib.h>

struct member {
    const char *container;
    struct traffic traffic;
    struct onset onset;
    double blame;
    bool surged; /* at the onset */
};

typedef ARRAY(struct member) member_list;

static bool surged_at(const struct facts *member, const struct timeline *minutes,
                      struct onset onset)
{
    struct timeline day = timeline_of(lookup_day(member, TOPIC_REQUESTS));
    const struct timeline *held = onset.start - RECENT < minutes->start ? &day : minutes;
    struct span span = {onset.start - RECENT, onset.start};
    bool surged = held->points && !onset.earlier && span.start >= held->start &&
                  tally_ended(member->traffic.now).requests >
                      member->thresholds->surge_factor * timeline_sum(held, span).requests;
    timeline_free(&day);
    return surged;
}

/* Of a whole pool, the part that a member is to blame for is its RU. Of one hot partition it is
 * its ratio: traffic that is spread out loses little there, and traffic aimed at it loses much. */
static struct member measure_member(const struct facts *facts, const char *container, bool skewed)
{
    struct facts member = *facts;
    member.subject.container = container;
    struct timeline requests = traffic_timeline(&member);
    member.traffic = traffic_measure(&member, &requests);
    member.traffic = traffic_with_use(&member);
    struct onset onset = onset_find(&member, &requests, HARM_REFUSALS);
    bool surged = !skewed && surged_at(&member, &requests, onset);
    timeline_free(&requests);
    double blame = !skewed                   ? member.traffic.ru_per_second
                   : member.traffic.refusing ? tally_ratio(member.traffic.now)
                                             : 0;
    return (struct member){container, member.traffic, onset, or_zero(blame), surged};
}

static member_list members_of(const struct facts *facts, bool skewed)
{
    member_list members = {0};
    struct slice database =
        slice_of(lookup_slice(facts, TOPIC_REQUESTS).set, facts->subject.database, NULL);
    const char *last = "";
    FOR_EACH (series, database) {
        const char *container = series->labels[LABEL_CONTAINER];
        if (!same_name(container, last) && pool_includes(facts, container))
            *ARRAY_ADD(members) = measure_member(facts, container, skewed);
        last = container;
    }
    return members;
}

/* NULL where many small spenders fill the pool between them. */
static const struct member *spender_among(member_list members, const struct thresholds *limits,
                                          bool skewed, double *all)
{
    const struct member *spender = members.items;
    double of_large = 0;
    FOR_EACH (member, members) {
        *all += member->blame;
        spender = member->blame > spender->blame ? member : spender;
    }
    FOR_EACH (member, members)
        of_large += member->blame >= limits->much * *all ? member->blame : 0;
    return is_positive(*all) && (skewed || of_large >= limits->most * *all) ? spender : NULL;
}

struct neighbourhood neighbours_measure(const struct facts *facts)
{
    const struct thresholds *limits = facts->thresholds;
    const struct heat *heat = &facts->heat;
    struct neighbourhood around = {.neighbours.spender_share = NAN};
    if (!heat->full)
        return around;
    bool skewed = heat->others < limits->room && !known_at_least(heat->mean_use, limits->room);
    member_list members = members_of(facts, skewed);
    double all = 0;
    const struct member *spender = spender_among(members, limits, skewed, &all);
    /* On two partitions the ratios differ by only twice, less noise. */
    double margin = skewed ? sqrt(limits->surge_factor) : limits->surge_factor;
    FOR_EACH (member, members) {
        if (!spender || member == spender || !member->traffic.refusing ||
            member->blame * margin > spender->blame)
            continue;
        /* A large spender whose arrival tipped the pool over is no victim. */
        if (member->surged && !spender->surged && member->blame >= limits->much * all)
            continue;
        if (same_name(member->container, facts->subject.container)) {
            around.neighbours.spender = spender->container;
            around.neighbours.spender_share = skewed ? NAN : spender->blame / all;
        } else if (same_name(spender->container, facts->subject.container) &&
                   tally_ratio(member->traffic.pressure) > tally_ratio(around.victim.pressure)) {
            around.neighbours.drains = true;
            around.victim = member->traffic;
            around.victim_onset = member->onset;
        }
    }
    free(members.items);
    return around;
}
