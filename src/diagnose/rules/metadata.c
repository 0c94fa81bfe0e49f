/* An account's metadata requests have a small budget of their own. */
#include "diagnose/finding.h"
#include "measure/drill.h"
#include "model/client.h"

static bool test(const struct facts *facts)
{
    return facts->traffic.refusing;
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct stream_row *spender = drill_metadata_spender(finding->facts);
    if (spender)
        text_printf(out, "%s from %s", or_empty(spender->operation),
                    client_short_name(spender->client).text);
    else
        text_add(out, "too many metadata calls");
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    const struct stream_row *spender = drill_metadata_spender(finding->facts);
    if (spender)
        notes_add(&out->evidence, "The logs have %s of \"%s\" from %s, of which %s were refused.",
                  format_count(spender->served + spender->refused).text,
                  or_empty(spender->operation), or_empty(spender->client),
                  format_count(spender->refused).text);
    notes_add(&out->evidence, "Listing and reading databases, containers and throughput share a "
                              "fixed 240 RU/s for the account.");
}

static void counsel(const struct finding *finding, struct notes *out)
{
    const struct stream_row *spender = drill_metadata_spender(finding->facts);
    notes_add(out,
              "Use one long-lived client per process%s%s. Cache database and container names. "
              "Look for health probes that open a client each time, and for "
              "create-if-not-exists calls on a hot path.",
              spender ? " in " : "", spender ? client_short_name(spender->client).text : "");
    notes_add(out, "More RU/s cannot help: the metadata budget is fixed.");
}

const struct rule rule_metadata = {
    "throttled",       "THROTTLED",  RULE_RANKED,          SEVERITY_CRITICAL,    RULE_OF(METADATA),
    .beyond_ru = true, .test = test, .headline = headline, .evidence = evidence, .counsel = counsel,
};
