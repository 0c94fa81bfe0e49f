#include "model/records_json.h"

#include "base/json_values.h"
#include "base/text.h"
#include "base/when.h"

#include <math.h>

json_t *json_load_bounded(const char *text, size_t length, size_t value_limit, size_t flags)
{
    size_t values = 0;
    for (size_t i = 0; i < length; i++)
        values += text[i] == '{' || text[i] == '[' ? 2 : text[i] == ',';
    json_t *object = values <= value_limit ? json_loadb(text, length, flags, NULL) : NULL;
    if (json_is_object(object))
        return object;
    json_decref(object);
    return NULL;
}

static json_t *field_to_json(const struct field *field, const void *member)
{
    switch (field->type) {
    case FIELD_TEXT: return json_string(*(char *const *)member);
    case FIELD_NUMBER:
        return isnan(*(const double *)member) ? NULL : json_figure(*(const double *)member);
    case FIELD_FLAG: return *(const bool *)member ? json_true() : NULL;
    case FIELD_TIME:
        return *(const time_t *)member ? json_string(format_iso(*(const time_t *)member).text)
                                       : NULL;
    case FIELD_CHOICE: return json_string(field->choices[*(const unsigned *)member]);
    }
    return NULL;
}

json_t *record_to_json(const struct record_type *type, const void *record)
{
    json_t *object = json_object();
    for (const struct field *field = type->fields; field->name; field++) {
        json_t *value = field_to_json(field, (const char *)record + field->offset);
        if (value)
            json_object_set_new(object, field->name, value);
    }
    return object;
}

static bool field_from_json(const struct field *field, void *member, const json_t *value)
{
    const char *text = json_string_value(value);
    switch (field->type) {
    case FIELD_TEXT:
        if (!text || json_string_length(value) > RECORD_TEXT_LIMIT)
            return false;
        *(char **)member = *text ? xstrdup(text) : NULL;
        return true;
    case FIELD_NUMBER:
        if (json_is_number(value))
            *(double *)member = json_number_value(value);
        /* Log Analytics writes what is not a number as a string. */
        return json_is_number(value) || same_name(text, "NaN") || mentions(text, "Infinity");
    case FIELD_FLAG:
        *(bool *)member = json_is_true(value) || json_number_value(value) != 0;
        return json_is_boolean(value) || json_is_integer(value);
    case FIELD_TIME: return parse_iso(text, ZONE_UTC, member);
    case FIELD_CHOICE: {
        int choice = name_index(text, field->choices, field->choice_count);
        *(unsigned *)member = (unsigned)MAX(choice, 0);
        return choice >= 0;
    }
    }
    return false;
}

bool records_add_json(struct records *records, const json_t *object)
{
    if (!json_is_object(object) || records->count >= RECORD_LIMIT)
        return false;
    char *record = records_add(records);
    for (const struct field *field = records->type->fields; field->name; field++) {
        const json_t *value = json_object_get(object, field->name);
        if (value && !json_is_null(value) && !field_from_json(field, record + field->offset, value))
            return false;
    }
    return true;
}
