/* Records to and from JSON objects whose members are named as their fields. */
#ifndef TOP429_MODEL_RECORDS_JSON_H
#define TOP429_MODEL_RECORDS_JSON_H

#include "model/records.h"

#include <jansson.h>

/* What is not known is left out. */
json_t *record_to_json(const struct record_type *type, const void *record);
/* Appends a record. False if a member has the wrong type or passes a limit. */
bool records_add_json(struct records *records, const json_t *object);

/* A tree of tiny values takes a hundred times the memory of its text, so they are counted first.
 * NULL unless the text is one whole object with at most `value_limit` values. */
json_t *json_load_bounded(const char *text, size_t length, size_t value_limit, size_t flags);

#endif
