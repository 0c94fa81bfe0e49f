/* An incident in a few short lines: who is hurt, why, what to do, and whether that is working. */
#ifndef TOP429_TELL_GLANCE_H
#define TOP429_TELL_GLANCE_H

#include "tell/story.h"

/* Each is about 70 columns at most, with what matters most first, and holds users' text as it is.
 * `progress` is empty unless the setting has lately changed, and `logs` unless they have stopped.
 */
struct glance {
    struct text hurt, cause, fix, progress, logs;
    struct text brief_fix; /* one step, for where `fix` would be cut; may be empty */
};

struct glance glance_of(const struct judgement *judgement, const struct story *story,
                        enum zone zone);
void glance_free(struct glance *glance);

#endif
