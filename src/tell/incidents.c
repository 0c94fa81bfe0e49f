#include "tell/incidents.h"

#include "tell/headline.h"
#include "tell/names.h"

#include <strings.h>

struct incident incident_of(const struct diagnosis *diagnosis, const struct judgement *judgement)
{
    const struct finding *finding = judgement_lead(judgement);
    return (struct incident){diagnosis, judgement, finding, .gauge = gauge_of(finding)};
}

/* A shared database runs out of RU as one, and an outage takes the containers down together. */
static bool is_part_of(const struct incident *part, const struct incident *whole)
{
    const struct finding *a = part->finding, *b = whole->finding;
    if (a->rule->lacks_ru && b->rule->lacks_ru)
        return a->facts->pool.kind == POOL_SHARED && b->facts->pool.kind == POOL_SHARED &&
               same_name(a->facts->subject.database, b->facts->subject.database);
    return a->rule == b->rule && part->gauge.kind == whole->gauge.kind &&
           part->gauge.kind != GAUGE_REFUSED &&
           same_text(part->gauge.statuses.items->code, whole->gauge.statuses.items->code);
}

/* The account's own incidents begin at `first`. */
static void add_subject(incident_list *list, size_t first, const struct diagnosis *diagnosis,
                        const struct judgement *judgement)
{
    if (judgement->severity < SEVERITY_WARNING)
        return;
    struct incident incident = incident_of(diagnosis, judgement);
    for (size_t i = first; i < list->count; i++) {
        if (is_part_of(&incident, &list->items[i])) {
            list->items[i].others++;
            return;
        }
    }
    *ARRAY_ADD(*list) = incident;
}

static void add_account(incident_list *list, const struct diagnosis *diagnosis,
                        const char *database, const char *container)
{
    size_t first = list->count;
    if (diagnosis->severity < SEVERITY_WARNING || !diagnosis_requests(diagnosis))
        return;
    FOR_EACH (judgement, diagnosis->containers)
        if (!container || subject_is(judgement->subject, database, container))
            add_subject(list, first, diagnosis, judgement);
    if (!container)
        add_subject(list, first, diagnosis, &diagnosis->metadata);
}

static int worst_first(const void *left, const void *right)
{
    const struct incident *a = left, *b = right;
    const struct judgement *one = a->judgement, *other = b->judgement;
    int order = diagnosis_compare_harm(one->severity, judgement_harm(one), other->severity,
                                       judgement_harm(other));
    if (!order)
        order = strcasecmp(a->diagnosis->account->id, b->diagnosis->account->id);
    return order ? order : subject_compare(one->subject, other->subject);
}

incident_list incidents_of_account(const struct diagnosis *diagnosis, const char *database,
                                   const char *container)
{
    incident_list list = {0};
    add_account(&list, diagnosis, database, container);
    ARRAY_SORT(list, worst_first);
    return list;
}

incident_list incidents_of_fleet(const struct assessment *assessment, const char *database,
                                 const char *container)
{
    incident_list list = {0};
    FOR_EACH (diagnosis, assessment->accounts)
        add_account(&list, *diagnosis, database, container);
    ARRAY_SORT(list, worst_first);
    return list;
}

void incident_add_where(struct text *out, const struct incident *incident)
{
    names_add_subject(out, incident->judgement->subject);
    if (incident->others)
        text_printf(out, " +%zu", incident->others);
}

const char *incident_region(const struct incident *incident)
{
    return headline_region(incident->judgement, incident->finding);
}

const struct onset *incident_onset(const struct incident *incident)
{
    const struct finding *finding = incident->finding;
    bool dated = !severity_is_calm(finding->severity) && !finding->rule->of_whole;
    return dated && onset_lasts(&finding->onset) ? &finding->onset : NULL;
}

void incident_add_since(struct text *out, const struct incident *incident, enum zone zone)
{
    const struct onset *onset = incident_onset(incident);
    if (!onset)
        return;
    bool recent = incident->diagnosis->when.moment - onset->start < DAY;
    text_add(out, onset->earlier ? "<" : onset->coarse ? "~" : "");
    text_add(out, (recent ? format_clock : format_day)(onset->start, zone).text);
}

struct range incident_failed(const struct incident *incident)
{
    struct range failed = incident->judgement->impact.failed;
    enum gauge_kind kind = incident->gauge.kind;
    return kind == GAUGE_REFUSED || (kind != GAUGE_UNKNOWN && is_positive(failed.high))
               ? failed
               : RANGE_UNKNOWN;
}

void incident_add_cause(struct text *out, const struct incident *incident)
{
    headline_add_cause(out, incident->finding);
}
