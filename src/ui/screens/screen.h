/* What a screen is made of. Adding one takes a definition, and a row in screens.c. */
#ifndef TOP429_UI_SCREENS_SCREEN_H
#define TOP429_UI_SCREENS_SCREEN_H

#include "ui/screens/layout.h"

enum { SCREEN_PANES = 10, LAYOUTS = 6, HINTS = 14 }; /* a pane for each digit */

struct screen {
    /* For Tab and the digits. One that the layout has no room for is shown as a tab. */
    enum pane_id order[SCREEN_PANES];
    enum action hints[HINTS]; /* most useful first, up to ACTION_COUNT */
    /* The first that the body is large enough for is used. */
    struct layout layouts[LAYOUTS];
    /* What goes in a layout's place, where that depends on the verdict. May be NULL. A pane that
     * is not in `order` takes the number of the one that it stands in for. */
    enum pane_id (*stand_in)(const struct scene *scene, enum pane_id pane);
    enum pane_id start; /* that is active at first, if not the first in order */
    /* The least height at which who is hurt, the cause and the fix are told; 0 for never. */
    int glance_from;
    bool tries_throughput; /* + and - move the RU/s, even in a replay */
    /* In place of `layouts`, where the layout depends on what there is to show. */
    struct layout (*compose)(const struct scene *scene, struct rect body);
    /* Charts to put under one that would stand alone in a tall column; ends with PANE_NONE. */
    enum pane_id companions[3];
};

#endif
