#include "azure/logs/keys.h"

#include "base/number.h"
#include "base/text.h"

enum { LISTED_KEYS = 20, LISTED_LATELY = 10 };

static struct key_row *find_key(const struct records *records, const char *key)
{
    FOR_EACH_RECORD (struct key_row, row, *records)
        if (same_text(row->key, key))
            return row;
    return NULL;
}

void keys_carry(struct records *piece, const struct records *earlier)
{
    /* Only the first piece reads the baseline, and only for the keys that it picks. */
    if (earlier->count)
        FOR_EACH_RECORD (struct key_row, row, *piece)
            row->ru_before = NAN;
    FOR_EACH_RECORD (const struct key_row, old, *earlier) {
        struct key_row *row = find_key(piece, old->key);
        if (!row) {
            records_add_copy(piece, old);
            row = records_at(piece, piece->count - 1);
            row->ru = row->ru_lately = row->share = 0;
        }
        row->ru += old->ru - or_zero(old->ru_lately);
        row->ru_before = old->ru_before;
        row->sampled = fmin(row->sampled, old->sampled);
    }
}

static double ru_of(const void *key)
{
    const struct key_row *row = key;
    return row->key ? row->ru : 0;
}

static double ru_lately_of(const void *key)
{
    const struct key_row *row = key;
    return row->key ? row->ru_lately : 0;
}

static int dearest_first(const void *left, const void *right)
{
    const struct key_row *a = left, *b = right;
    return COMPARE(or_zero(b->ru), or_zero(a->ru));
}

void keys_finish(const struct records *sums, struct records *answer)
{
    FOR_EACH_RECORD (const struct key_row, row, *sums)
        if (!row->key || log_row_ranks_within(sums, row, ru_of, LISTED_KEYS) ||
            log_row_ranks_within(sums, row, ru_lately_of, LISTED_LATELY))
            records_add_copy(answer, row);
    if (answer->count)
        qsort(answer->items, answer->count, sizeof(struct key_row), dearest_first);
}

void keys_carry_peaks(struct records *piece, const struct records *earlier)
{
    FOR_EACH_RECORD (const struct key_row, old, *earlier) {
        struct key_row *row = find_key(piece, old->key);
        if (row)
            row->peak = fmax(row->peak, old->peak);
        else
            records_add_copy(piece, old);
    }
}

static double peak_of(const void *key)
{
    return ((const struct key_row *)key)->peak;
}

void keys_finish_peaks(const struct records *sums, struct records *answer)
{
    FOR_EACH_RECORD (const struct key_row, row, *sums)
        if (log_row_ranks_within(sums, row, peak_of, LISTED_KEYS + LISTED_LATELY))
            records_add_copy(answer, row);
}
