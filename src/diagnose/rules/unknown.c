/* No other rule could be tested, or none held. */
#include "diagnose/signs.h"
#include "measure/lookup.h"

struct doubt {
    enum topic topic; /* that is wanting */
    const char *reason;
};

static struct doubt doubt_about(const struct facts *facts)
{
    const struct heat *heat = &facts->heat;
    if (facts->when.stale)
        return (struct doubt){lookup_counts(facts), "the data is stale"};
    if (!lookup_slice(facts, lookup_counts(facts)).set)
        return (struct doubt){lookup_counts(facts), "its requests could not be read"};
    if (!signs_of_pressure(facts))
        return account_details(facts->account)
                   ? (struct doubt){TOPIC_REQUESTS,
                                    "Azure has no request counts for the last five minutes"}
                   : (struct doubt){TOPIC_DETAILS, "the account's API is not known"};
    if (facts->subject.kind == SUBJECT_UNNAMED)
        return (struct doubt){TOPIC_REQUESTS, "the refusals name no container"};
    if (!heat->known)
        return (struct doubt){TOPIC_HEAT, "partition heat is missing or late"};
    if (!signs_of_overload(facts))
        return (struct doubt){TOPIC_DETAILS, "the account's API is not known"};
    if (isnan(facts->pool.limit))
        return (struct doubt){TOPIC_LIMITS, "partitions are full, but the limit is missing"};
    return (struct doubt){TOPIC_RU, "partitions are full, but RU spent is missing or late"};
}

static bool pending(const struct facts *facts)
{
    return !lookup_feed(facts, doubt_about(facts).topic);
}

/* Not knowing why does not make it any less of an incident. */
static enum severity weigh(const struct facts *facts)
{
    return signs_of_overload(facts) ? SEVERITY_CRITICAL : SEVERITY_UNKNOWN;
}

static void headline(const struct finding *finding, struct text *out)
{
    text_add(out, finding->pending ? "finding out more..." : doubt_about(finding->facts).reason);
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    if (!finding->pending)
        notes_add(&out->evidence, "No verdict, because %s.", doubt_about(finding->facts).reason);
}

static void counsel(const struct finding *finding, struct notes *out)
{
    if (finding->facts->subject.kind == SUBJECT_UNNAMED && signs_of_overload(finding->facts))
        notes_add(out, "Requests addressed by _rid or self link are counted without a container. "
                       "Look for the container whose PEAK is 100%%.");
    else if (!finding->pending)
        notes_add(out, "Run `top429 doctor %s` to see which link fails.",
                  finding->facts->account->name);
}

const struct rule rule_unknown = {
    "unknown",          "UNKNOWN",          RULE_RANKED,
    SEVERITY_UNKNOWN,   .in_doubt = true,   .headline = headline,
    .weigh = weigh,     .pending = pending, .evidence = evidence,
    .counsel = counsel,
};
