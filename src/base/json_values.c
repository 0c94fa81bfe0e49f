#include "base/json_values.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

#define FOUR_PLACES 1e4

json_t *json_figure(double value)
{
    if (!isfinite(value))
        return json_null();
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

void json_put(json_t *object, const char *name, json_t *value)
{
    json_object_set_new(object, name, value ? value : json_null());
}

void json_put_text(json_t *object, const char *name, const char *text)
{
    json_put(object, name, json_string(text));
}

void json_put_words(json_t *object, const char *name, const char *text)
{
    json_put_text(object, name, is_empty(text) ? NULL : text);
}

void json_put_number(json_t *object, const char *name, double value)
{
    json_put(object, name, json_figure(round(value * FOUR_PLACES) / FOUR_PLACES));
}

void json_put_time(json_t *object, const char *name, time_t when)
{
    json_put_text(object, name, when ? format_iso(when).text : NULL);
}

void json_put_span(json_t *object, const char *name, struct span span)
{
    json_t *value = json_object();
    json_put_time(value, "start", span.start);
    json_put_time(value, "end", span.end);
    json_put(object, name, value);
}

void json_put_range(json_t *object, const char *name, struct range range)
{
    json_t *value = isfinite(range.low + range.high) ? json_object() : NULL;
    if (value) {
        json_put_number(value, "low", range.low);
        json_put_number(value, "high", range.high);
    }
    json_put(object, name, value);
}

json_t *json_add_object(json_t *array)
{
    json_t *object = json_object();
    json_array_append_new(array, object);
    return object;
}

static void write_and_free(struct text *out, json_t *document, size_t layout)
{
    /* In ASCII, users' text cannot reach a terminal as control characters. */
    char *text =
        alloc_check(json_dumps(document, layout | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15)));
    text_add(out, text);
    text_add(out, "\n");
    free(text);
    json_decref(document);
}

void json_write_document(struct text *out, json_t *document)
{
    write_and_free(out, document, JSON_INDENT(2));
}

void json_write_line(struct text *out, json_t *document)
{
    write_and_free(out, document, JSON_COMPACT);
}
