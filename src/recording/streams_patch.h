/* The seconds of a container's streams, as their differences from the reading before. Each reading
 * covers some minutes and repeats all but the newest, which would otherwise fill a recording. */
#ifndef TOP429_RECORDING_STREAMS_PATCH_H
#define TOP429_RECORDING_STREAMS_PATCH_H

#include "model/snapshot.h"

#include <jansson.h>

/* `rows` has an object for each of the reading's records. `older` may be NULL. */

/* Replaces each object's "seconds" with a patch. */
void streams_patch_write(json_t *rows, const struct reading *older, const struct reading *newer);
/* Sets each record's seconds. False if a patch does not fit `older`. */
bool streams_patch_read(const json_t *rows, const struct reading *older, struct reading *newer);

#endif
