/* The names of Azure's regions. */
#ifndef TOP429_BASE_REGION_H
#define TOP429_BASE_REGION_H

#include "base/alloc.h"

/* "West Europe" is westeurope. Only letters and digits stay, so it is safe in a host's name. */
NEVER_NULL char *region_short_name(const char *name);

/* Both take a short name. A known region is in a land where Azure is; a possible one has the shape
 * of a region's name, as a new land's would. */
bool region_is_known(const char *name);
bool region_is_possible(const char *name);

#endif
