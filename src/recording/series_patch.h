/* A set of series as its differences from an earlier one. */
#ifndef TOP429_RECORDING_SERIES_PATCH_H
#define TOP429_RECORDING_SERIES_PATCH_H

#include "model/series.h"

#include <jansson.h>

/* Adds "changed" and "added" to a line. `older` may be NULL. */
void patch_write(json_t *line, const struct series_set *older, const struct series_set *newer);
/* Fills `newer`, whose span is already set. False if the patch does not fit `older`. */
bool patch_read(const json_t *line, const struct series_set *older, struct series_set *newer);

#endif
