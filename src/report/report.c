#include "report/report.h"

const char *const report_pool_names[POOL_KIND_COUNT] = {
    [POOL_DEDICATED] = "dedicated", [POOL_SHARED] = "shared", [POOL_SERVERLESS] = "serverless"};

judgement_list report_subjects(const struct report *report, const struct diagnosis *diagnosis)
{
    return diagnosis_detailed(diagnosis, &(struct focus){.appetite = APPETITE_TROUBLED,
                                                         .database = report->database,
                                                         .container = report->container});
}

time_t report_now(const struct report *report)
{
    return MAX(report->now, report->assessment->snapshot->now);
}

struct story report_story(const struct report *report, const struct judgement *judgement)
{
    return story_of(judgement, report->zone, report_now(report));
}

bool report_is_partial(const struct assessment *assessment)
{
    bool partial = assessment->snapshot->problem.kind;
    FOR_EACH (diagnosis, assessment->accounts)
        partial = partial || !diagnosis_requests(*diagnosis);
    return partial;
}
