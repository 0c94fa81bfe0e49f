#include "recording/series_patch.h"

#include "base/json_values.h"

#include <math.h>

/* What a point is taken to be unless the patch says otherwise. New minutes start as zeros. */
static double inherited(const struct series_set *older, const struct series *old, time_t when)
{
    return when >= series_end(older) ? 0 : series_at(older, old, when);
}

static void append_values(json_t *array, const double *values, int first, int end)
{
    for (int i = first; i < end; i++)
        json_array_append_new(array, json_figure(values[i]));
}

/* [series skipped, first point, values...]; or NULL if nothing differs. */
static json_t *difference(const struct series_set *older, const struct series *old,
                          const struct series_set *newer, const struct series *fresh,
                          json_int_t skipped)
{
    int first = -1, last = -1;
    for (int i = 0; i < newer->points; i++) {
        double before = inherited(older, old, newer->start + i * newer->grain);
        if (before == fresh->values[i] || (isnan(before) && isnan(fresh->values[i])))
            continue;
        first = first < 0 ? i : first;
        last = i;
    }
    if (first < 0)
        return NULL;
    json_t *change = json_pack("[I,i]", skipped, first);
    append_values(change, fresh->values, first, last + 1);
    return change;
}

static json_t *addition(const struct series_set *set, const struct series *series)
{
    json_t *added = json_object(), *values = json_array();
    for (int label = 0; label < LABEL_COUNT; label++)
        if (*series->labels[label])
            json_object_set_new(added, label_names[label], json_string(series->labels[label]));
    append_values(values, series->values, 0, set->points);
    json_object_set_new(added, "values", values);
    return added;
}

static void set_unless_empty(json_t *line, const char *name, json_t *array)
{
    if (json_array_size(array))
        json_object_set(line, name, array);
    json_decref(array);
}

void patch_write(json_t *line, const struct series_set *older, const struct series_set *newer)
{
    json_t *changed = json_array(), *added = json_array();
    size_t old_count = older ? older->all.count : 0;
    json_int_t skipped = 0;
    for (size_t i = 0, j = 0; i < old_count || j < newer->all.count;) {
        int order = i == old_count ? 1
                    : j == newer->all.count
                        ? -1
                        : series_compare(&older->all.items[i], &newer->all.items[j]);
        if (order > 0) {
            json_array_append_new(added, addition(newer, &newer->all.items[j++]));
            continue;
        }
        /* A change with no point in it removes the series. */
        json_t *change = order < 0 ? json_pack("[I]", skipped)
                                   : difference(older, &older->all.items[i], newer,
                                                &newer->all.items[j++], skipped);
        i++;
        skipped = change ? 0 : skipped + 1;
        if (change)
            json_array_append_new(changed, change);
    }
    set_unless_empty(line, "changed", changed);
    set_unless_empty(line, "added", added);
}

static bool read_values(const json_t *array, size_t skip, double *values, json_int_t first,
                        int points)
{
    if (!values || first < 0 || first > points ||
        json_array_size(array) - skip > (size_t)(points - first))
        return false;
    for (size_t i = skip; i < json_array_size(array); i++) {
        const json_t *value = json_array_get(array, i);
        if (!json_is_null(value) && !(json_is_number(value) && json_number_value(value) >= 0))
            return false;
        values[(size_t)first + i - skip] = json_is_null(value) ? NAN : json_number_value(value);
    }
    return true;
}

static double *carry_over(const struct series_set *older, size_t index, struct series_set *newer)
{
    const struct series *old = &older->all.items[index];
    double *values = series_add(newer, old->labels);
    for (int i = 0; values && i < newer->points; i++)
        values[i] = inherited(older, old, newer->start + i * newer->grain);
    return values;
}

static bool read_changes(const json_t *changed, const struct series_set *older,
                         struct series_set *newer)
{
    size_t next = 0, old_count = older ? older->all.count : 0;
    for (size_t i = 0; i < json_array_size(changed); i++) {
        const json_t *change = json_array_get(changed, i);
        json_int_t skipped = json_integer_value(json_array_get(change, 0));
        if (!older || skipped < 0 || (size_t)skipped >= old_count - next)
            return false;
        while (skipped--)
            if (!carry_over(older, next++, newer))
                return false;
        if (json_array_size(change) > 1 &&
            !read_values(change, 2, carry_over(older, next, newer),
                         json_integer_value(json_array_get(change, 1)), newer->points))
            return false;
        next++;
    }
    while (next < old_count)
        if (!carry_over(older, next++, newer))
            return false;
    return true;
}

bool patch_read(const json_t *line, const struct series_set *older, struct series_set *newer)
{
    const json_t *added = json_object_get(line, "added");
    if (!read_changes(json_object_get(line, "changed"), older, newer))
        return false;
    for (size_t i = 0; i < json_array_size(added); i++) {
        const json_t *series = json_array_get(added, i);
        const char *labels[LABEL_COUNT];
        for (int label = 0; label < LABEL_COUNT; label++)
            labels[label] = json_string_value(json_object_get(series, label_names[label]));
        if (!read_values(json_object_get(series, "values"), 0, series_add(newer, labels), 0,
                         newer->points))
            return false;
    }
    if (json_array_size(added))
        series_sort(newer);
    return true;
}
