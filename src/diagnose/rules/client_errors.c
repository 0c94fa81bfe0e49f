/* Requests end in a 4xx of the caller's making, far more than is usual or without exception. */
#include "diagnose/signs.h"

/* Denials that have risen within the day are `failing`, which says more. */
static bool test(const struct facts *facts)
{
    struct tally now = tally_ended(facts->traffic.now);
    return facts->usual.blamed_outcomes &&
           !(signs_of_denial(facts) &&
             tally_share(now, now.forbidden) > facts->thresholds->most * facts->usual.rejected.now);
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct usual *usual = &finding->facts->usual;
    text_printf(out, "%s of requests end in status ", format_percent(usual->rejected.now).text);
    signs_add_statuses(out, finding->facts, usual->blamed_outcomes);
    if (usual->rejected.usual < usual->rejected.now)
        text_printf(out, " (usually %s)", format_percent(usual->rejected.usual).text);
}

static void counsel(const struct finding *finding, struct notes *out)
{
    (void)finding;
    notes_add(out,
              "Find what changed in the callers: a release, a setting, a credential, or "
              "data that has gone. More RU/s will not cure requests that the service rejects.");
}

const struct rule rule_client_errors = {
    "client-errors",
    "CLIENT ERRORS",
    RULE_FLAG,
    SEVERITY_WARNING,
    RULE_OF(CONTAINER),
    .harm = HARM_ERRORS,
    .yardstick = YARDSTICK_REJECTIONS,
    .test = test,
    .headline = headline,
    .counsel = counsel,
};
