/* Moving through time: in Azure's history, or in a recording. */
#ifndef TOP429_UI_TRAVEL_H
#define TOP429_UI_TRAVEL_H

#include "ui/keys.h"
#include "ui/view.h"

/* Does nothing for an action that is not about time. */
void travel(const struct scene *scene, enum action action);
/* Moves a replay that is playing on by this much real time. */
void travel_play(struct view *view, int64_t elapsed_ms);

#endif
