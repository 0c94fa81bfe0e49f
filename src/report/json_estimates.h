/* Who is hurt, what is asked for, and what another setting would do. */
#ifndef TOP429_REPORT_JSON_ESTIMATES_H
#define TOP429_REPORT_JSON_ESTIMATES_H

#include "base/json_values.h"
#include "report/report.h"

void json_put_estimates(json_t *object, const struct report *report,
                        const struct judgement *judgement);

#endif
