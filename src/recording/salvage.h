/* What can be kept of a damaged part that has no checks, as in version 1. */
#ifndef TOP429_RECORDING_SALVAGE_H
#define TOP429_RECORDING_SALVAGE_H

#include "recording/part.h"

/* Cuts the part off well before the damage first shows. It has no lines if the damage shows only in
 * gzip's checksum, since it may then lie anywhere. */
struct part salvage_part(int fd, struct part part);

#endif
