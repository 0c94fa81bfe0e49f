/* The source behind --demo. */
#ifndef TOP429_DEMO_DEMO_H
#define TOP429_DEMO_DEMO_H

#include "demo/world.h"
#include "model/source.h"

struct scenario {
    const char *name, *summary;
    void (*build)(struct world *world);
};

extern const struct scenario scenarios[];
extern const size_t scenario_count;

/* The first for NULL; NULL if there is no such scenario. */
const struct scenario *scenario_named(const char *name);
/* Takes over the world. */
NEVER_NULL struct source *demo_open(struct world world);

#endif
