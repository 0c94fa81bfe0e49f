/* Building JSON. What is not known is null. */
#ifndef TOP429_BASE_JSON_VALUES_H
#define TOP429_BASE_JSON_VALUES_H

#include "base/range.h"
#include "base/when.h"

#include <jansson.h>

/* A whole number is written without a fraction, and NAN as null. */
json_t *json_figure(double value);

/* Takes over the value; NULL is null. */
void json_put(json_t *object, const char *name, json_t *value);
void json_put_text(json_t *object, const char *name, const char *text);
/* An empty text is null too. */
void json_put_words(json_t *object, const char *name, const char *text);
/* To four decimal places. */
void json_put_number(json_t *object, const char *name, double value);
/* 0 is null. */
void json_put_time(json_t *object, const char *name, time_t when);
void json_put_span(json_t *object, const char *name, struct span span);
void json_put_range(json_t *object, const char *name, struct range range);
/* Appends an empty object to an array, and gives it. */
json_t *json_add_object(json_t *array);

struct text;
/* Both take over the document. */
void json_write_document(struct text *out, json_t *document);
void json_write_line(struct text *out, json_t *document);

#endif
