#include "model/key_mask.h"

#include <jansson.h>

struct key_mask {
    json_t *numbers; /* by key value */
};

struct key_mask *key_mask_new(void)
{
    struct key_mask *mask = xcalloc(1, sizeof *mask);
    mask->numbers = alloc_check(json_object());
    return mask;
}

void key_mask_free(struct key_mask *mask)
{
    if (mask)
        json_decref(mask->numbers);
    free(mask);
}

void key_mask_apply(struct key_mask *mask, struct reading *reading)
{
    if (!mask || reading->records.type != &key_row_type)
        return;
    FOR_EACH_RECORD (struct key_row, row, reading->records) {
        if (!row->key)
            continue;
        if (!json_object_get(mask->numbers, row->key))
            json_object_set_new_nocheck(
                mask->numbers, row->key,
                json_integer((json_int_t)json_object_size(mask->numbers) + 1));
        json_int_t number = json_integer_value(json_object_get(mask->numbers, row->key));
        free(row->key);
        row->key = xformat("key %" JSON_INTEGER_FORMAT, number);
    }
}
