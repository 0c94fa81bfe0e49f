#include "measure/spend.h"

#include "measure/lookup.h"

static double rate_of(struct slice spend, struct match match, struct span span)
{
    return span.end > span.start ? slice_sum(spend, match, span) / (double)(span.end - span.start)
                                 : NAN;
}

static double write_rate(struct slice spend, struct span span)
{
    double sum = span.end > span.start ? 0 : NAN;
    FOR_EACH (series, spend)
        if (api_operation_writes(series->labels[LABEL_OPERATION]))
            sum += or_zero(rate_of(slice_one(spend, series),
                                   (struct match){.outcomes = OUTCOME_SERVED}, span));
    return sum;
}

static struct span before_onset(const struct facts *facts, struct slice earlier)
{
    bool held = earlier.set && !facts->onset.earlier && facts->onset.start > earlier.set->start;
    return held ? (struct span){earlier.set->start, facts->onset.start} : (struct span){0};
}

struct spend spend_measure(const struct facts *facts)
{
    struct slice now = lookup_slice(facts, TOPIC_SPEND),
                 earlier = lookup_at_onset(facts, TOPIC_SPEND);
    struct span span = lookup_troubled(facts, now);
    double total = rate_of(now, (struct match){.outcomes = OUTCOME_ENDED}, span),
           writes = write_rate(now, span);
    if (!is_positive(total))
        return (struct spend){NAN, NAN, NAN, true};
    return (struct spend){
        .write_share = writes / total,
        .failed_share = rate_of(now, (struct match){.outcomes = OUTCOME_FAILED}, span) / total,
        .write_growth = writes / write_rate(earlier, before_onset(facts, earlier)),
        .late = lookup_is_late(facts, span)};
}

struct growth spend_growth(const struct facts *facts, struct match match)
{
    struct slice now = lookup_slice(facts, TOPIC_SPEND),
                 earlier = lookup_at_onset(facts, TOPIC_SPEND);
    return (struct growth){rate_of(earlier, match, before_onset(facts, earlier)),
                           rate_of(now, match, lookup_troubled(facts, now))};
}

double spend_price_of_refusal(const struct facts *facts)
{
    struct slice attempts = lookup_slice(facts, TOPIC_OPERATIONS),
                 spend = lookup_slice(facts, TOPIC_SPEND);
    struct span span = lookup_arrived(facts, attempts), spent = lookup_arrived(facts, spend);
    struct match served = {.outcomes = OUTCOME_SERVED};
    double mean = rate_of(spend, served, spent) / rate_of(attempts, served, span), count = 0,
           ru = 0;
    served.label = LABEL_OPERATION;
    FOR_EACH (series, attempts) {
        double refused =
            rate_of(slice_one(attempts, series), (struct match){.outcomes = OUTCOME_REFUSED}, span);
        if (!is_positive(refused))
            continue;
        served.value = series->labels[LABEL_OPERATION];
        double price = rate_of(spend, served, spent) / rate_of(attempts, served, span);
        count += refused;
        ru += refused * (isfinite(price) ? price : mean);
    }
    double price = count > 0 ? ru / count : mean;
    return isfinite(price) ? price : NAN;
}

struct statuses spend_statuses(const struct facts *facts, enum topic topic, unsigned outcomes)
{
    struct statuses found = {0};
    struct slice slice = lookup_slice(facts, topic);
    struct span span = lookup_arrived(facts, slice);
    for (; found.count < STATUSES_NAMED; found.count++) {
        struct status_amount *next = &found.items[found.count];
        FOR_EACH (series, slice) {
            const char *code = series->labels[LABEL_STATUS];
            bool taken = false;
            FOR_EACH (earlier, found)
                taken = taken || same_text(earlier->code, code);
            double amount =
                taken ? 0 : slice_sum(slice, (struct match){outcomes, LABEL_STATUS, code}, span);
            if (amount > next->amount) {
                next->code = code;
                next->amount = amount;
            }
        }
        if (!next->code)
            break;
    }
    return found;
}

struct operation_share spend_worst_operation(const struct facts *facts, unsigned outcomes)
{
    struct operation_share worst = {0};
    struct slice slice = lookup_slice(facts, TOPIC_OPERATIONS);
    struct span span = lookup_arrived(facts, slice);
    double most = 0;
    FOR_EACH (series, slice) {
        const char *name = series->labels[LABEL_OPERATION];
        double count = slice_sum(slice, (struct match){outcomes, LABEL_OPERATION, name}, span);
        if (!is_empty(name) && count > most) {
            most = count;
            worst = (struct operation_share){
                name, count / slice_sum(slice, (struct match){0, LABEL_OPERATION, name}, span)};
        }
    }
    return worst;
}
