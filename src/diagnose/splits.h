/* Partition splits, seen in heat: one range falls silent as two with higher ids begin. */
#ifndef TOP429_DIAGNOSE_SPLITS_H
#define TOP429_DIAGNOSE_SPLITS_H

#include "model/series.h"

struct lifetime {
    time_t born, retired; /* 0 unless by a split */
};

/* One for each series of the slice, for the caller to free. */
NEVER_NULL struct lifetime *find_splits(struct slice heat);

#endif
