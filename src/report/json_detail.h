/* The JSON that only a container in trouble gets. */
#ifndef TOP429_REPORT_JSON_DETAIL_H
#define TOP429_REPORT_JSON_DETAIL_H

#include "base/json_values.h"
#include "report/report.h"

void json_put_detail(json_t *object, const struct judgement *judgement);
void json_put_story(json_t *object, const struct report *report, const struct judgement *judgement);
/* Of one finding, or of them all for NULL. */
json_t *json_causes(const struct judgement *judgement, const struct finding *only);
/* The fields of one episode. */
void json_put_episode(json_t *object, const struct episode *episode);
json_t *json_of_events(event_list events);

#endif
