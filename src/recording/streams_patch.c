#include "recording/streams_patch.h"

#include "base/text.h"
#include "model/log_records.h"

#include <string.h>

#define ANY_STEP ((size_t)(400 * DAY))

typedef ARRAY(struct log_point) point_list;

static int earliest_first(const void *left, const void *right)
{
    const struct log_point *a = left, *b = right;
    return COMPARE(a->step, b->step);
}

/* In order, and counted from `shift` seconds later than the row counts them. */
static point_list points_of(const struct stream_row *row, time_t shift)
{
    point_list points = {0};
    const char *text = row->seconds;
    for (struct log_point point; log_points_next(&text, ANY_STEP, &point);)
        if ((time_t)point.step >= shift)
            *ARRAY_ADD(points) =
                (struct log_point){(size_t)((time_t)point.step - shift), point.ru, point.count};
    ARRAY_SORT(points, earliest_first);
    return points;
}

static point_list inherited(const struct reading *older, size_t index, const struct reading *newer)
{
    return points_of(records_at(&older->records, index),
                     newer->question.span.start - older->question.span.start);
}

static bool same_stream(const struct stream_row *a, const struct stream_row *b)
{
    return same_text(a->partition, b->partition) && same_text(a->client, b->client) &&
           same_text(a->operation, b->operation) && same_text(a->region, b->region) &&
           same_text(a->container, b->container);
}

/* No row is inherited from twice, so a short line cannot unfold into a huge reading. */
static bool *none_taken(const struct reading *older)
{
    return xcalloc(older ? older->records.count + 1 : 1, sizeof(bool));
}

/* Notes how many points at its beginning the row shares with its counterpart, and gives that. */
static size_t write_shared(json_t *object, const struct stream_row *row, point_list points,
                           const struct reading *older, const struct reading *newer, bool *taken)
{
    size_t like = 0, count = older ? older->records.count : 0, shared = 0;
    while (like < count && (taken[like] || !same_stream(row, records_at(&older->records, like))))
        like++;
    if (like == count)
        return 0;
    point_list old = inherited(older, like, newer);
    while (shared < MIN(old.count, points.count) &&
           old.items[shared].step == points.items[shared].step &&
           old.items[shared].ru == points.items[shared].ru &&
           old.items[shared].count == points.items[shared].count)
        shared++;
    free(old.items);
    taken[like] = true;
    if (shared)
        json_object_set_new(object, "like",
                            json_pack("[I,I]", (json_int_t)like, (json_int_t)shared));
    return shared;
}

static void write_rest(json_t *object, point_list points, size_t first)
{
    struct text rest = {0};
    for (size_t i = first; i < points.count; i++) {
        const struct log_point *point = &points.items[i];
        size_t expected = i ? point[-1].step + 1 : 0;
        text_add(&rest, i > first ? " " : "");
        if (point->step != expected)
            text_printf(&rest, "%+lld ", (long long)point->step - (long long)expected);
        text_printf(&rest, "%.0f", point->ru);
        if (point->count > 0)
            text_printf(&rest, ":%.0f", point->count);
    }
    json_object_set_new(object, "then", json_string(text_string(&rest)));
    text_free(&rest);
}

void streams_patch_write(json_t *rows, const struct reading *older, const struct reading *newer)
{
    bool *taken = none_taken(older);
    for (size_t i = 0; i < newer->records.count; i++) {
        const struct stream_row *row = records_at(&newer->records, i);
        json_t *object = json_array_get(rows, i);
        point_list points = points_of(row, 0);
        json_object_del(object, "seconds");
        write_rest(object, points, write_shared(object, row, points, older, newer, taken));
        free(points.items);
    }
    free(taken);
}

static bool read_shared(const json_t *like, const struct reading *older,
                        const struct reading *newer, bool *taken, point_list *points)
{
    size_t index = (size_t)json_integer_value(json_array_get(like, 0)),
           shared = (size_t)json_integer_value(json_array_get(like, 1));
    if (!older || index >= older->records.count || taken[index])
        return false;
    taken[index] = true;
    *points = inherited(older, index, newer);
    if (shared > points->count)
        return false;
    points->count = shared;
    return true;
}

static bool read_rest(const char *text, point_list *points)
{
    size_t step = points->count ? points->items[points->count - 1].step + 1 : 0;
    for (char *end; *text; text = end + (*end == ' ')) {
        long long number = strtoll(text, &end, 10);
        if (end == text || points->count >= RECORD_TEXT_LIMIT)
            return false;
        if (*text == '+' || *text == '-') {
            step += (size_t)number;
            continue;
        }
        double count = *end == ':' ? (double)strtoul(end + 1, &end, 10) : 0;
        *ARRAY_ADD(*points) = (struct log_point){step++, (double)number, count};
    }
    return true;
}

static char *points_text(point_list points)
{
    struct text text = {0};
    FOR_EACH (point, points)
        text_printf(&text, "%s%zu:%.0f:%.0f", text.length ? " " : "", point->step, point->ru,
                    point->count);
    return text.bytes;
}

bool streams_patch_read(const json_t *rows, const struct reading *older, struct reading *newer)
{
    bool *taken = none_taken(older), fits = true;
    for (size_t i = 0; fits && i < newer->records.count; i++) {
        const json_t *object = json_array_get(rows, i), *like = json_object_get(object, "like");
        const char *rest = json_string_value(json_object_get(object, "then"));
        struct stream_row *row = records_at(&newer->records, i);
        point_list points = {0};
        fits = rest && (!like || read_shared(like, older, newer, taken, &points)) &&
               read_rest(rest, &points);
        free(row->seconds);
        row->seconds = points_text(points);
        free(points.items);
    }
    free(taken);
    return fits;
}
