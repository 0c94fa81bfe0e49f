#include "azure/metrics/filter.h"

#include <ctype.h>
#include <string.h>

bool filter_can_name(const char *value)
{
    for (const char *c = or_empty(value); *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("-_. ", *c))
            return false;
    return !is_empty(value) && *value != ' ' && value[strlen(value) - 1] != ' ';
}

void filter_write(struct text *out, const struct metric *metric, const struct filter *filter)
{
    for (enum label label = 0; label < LABEL_COUNT; label++) {
        const char *dimension = metric->dimensions[label];
        if (!dimension)
            continue;
        size_t before = out->length;
        for (int i = 0; i < filter->except_count && !filter->only[label]; i++)
            if (filter->except[i].label == label)
                text_printf(out, "%s%s ne '%s'", out->length ? " and " : "", dimension,
                            filter->except[i].value);
        if (out->length == before)
            text_printf(out, "%s%s eq '%s'", out->length ? " and " : "", dimension,
                        filter->only[label] ? filter->only[label] : "*");
    }
}

/* A variant is a metric and no dimension, and an older account may lack physical partitions. */
static bool can_split_by(const struct filter *filter, enum label label)
{
    return label != LABEL_VARIANT && label != LABEL_PHYSICAL && !filter->only[label];
}

bool filter_split(const struct filter *whole, struct slice seen, struct filter halves[2])
{
    /* A few samples are enough to find a value that takes a fair part of the series with it. */
    enum { SAMPLES = 16 };
    size_t best = 0;
    for (enum label label = 0; label < LABEL_COUNT && whole->except_count < FILTER_EXCLUSIONS;
         label++) {
        for (size_t sample = 0; sample < SAMPLES && seen.count && can_split_by(whole, label);
             sample++) {
            const char *value = seen.items[sample * seen.count / SAMPLES].labels[label];
            size_t with = 0;
            FOR_EACH (series, seen)
                with += same_name(series->labels[label], value);
            /* A value that all of them have still helps, if series with another were cut. */
            size_t smaller_half = with == seen.count ? 2 : MIN(with, seen.count - with);
            if (smaller_half <= best || !filter_can_name(value))
                continue;
            best = smaller_half;
            halves[0] = halves[1] = *whole;
            halves[0].only[label] = value;
            halves[1].except[whole->except_count].label = label;
            halves[1].except[halves[1].except_count++].value = value;
        }
    }
    return best;
}
