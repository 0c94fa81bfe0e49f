/* A stretch of a recording that begins with the whole state, and so can be read alone. */
#ifndef TOP429_RECORDING_PART_H
#define TOP429_RECORDING_PART_H

#include "base/when.h"

#include <sys/types.h>

struct part {
    time_t start, end; /* the first and last moments that it shows */
    bool past;         /* it is one view of Azure's history, as of `end` */
    off_t offset;
    size_t lines;
};

#endif
