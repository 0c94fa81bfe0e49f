#include "report/report.h"

#include "model/focus.h"

finding_list report_subjects(const struct report *report, const struct diagnosis *diagnosis)
{
    finding_list subjects = {0};
    struct focus focus = {.appetite = APPETITE_TROUBLED,
                          .database = report->database,
                          .container = report->container};
    FOR_EACH (finding, diagnosis->containers)
        if (finding_is_in_focus(finding, &focus, (int)subjects.count))
            *ARRAY_ADD(subjects) = finding;
    return subjects;
}
