/* Sharing an area among panes. Each gets the height that it needs, if its weight allows that much,
 * and the rest goes to those that can use it. */
#ifndef TOP429_UI_SCREENS_LAYOUT_H
#define TOP429_UI_SCREENS_LAYOUT_H

#include "ui/view.h"

enum { BANDS = 5, SLOTS = 4, STACKED = 4 };

/* Panes one above another. */
struct slot {
    int weight; /* in the band's width */
    enum pane_id panes[STACKED];
};

/* Slots side by side. */
struct band {
    int weight; /* in the height */
    struct slot slots[SLOTS];
};

struct layout {
    int width, height; /* the least that it is used for */
    struct band bands[BANDS];
    bool needs_spare; /* it is passed over unless the verdict fills PANE_SPARE */
};

#define FOR_EACH_PLACE(place, layout)                                                  \
    for (struct band *band_ = (layout).bands; band_ < (layout).bands + BANDS; band_++) \
        for (struct slot *slot_ = band_->slots; slot_ < band_->slots + SLOTS; slot_++) \
            for (enum pane_id * (place) = slot_->panes; (place) < slot_->panes + STACKED; (place)++)

struct placement {
    enum pane_id pane;
    struct rect area;
};

struct placements {
    struct placement items[PANE_COUNT];
    size_t count;
};

bool layout_has(struct layout layout, enum pane_id pane);
struct band *layout_heaviest(struct layout *layout);
/* Puts the pane where the last band or two are, or the last slot if there is only one band. */
void layout_make_room(struct layout *layout, enum pane_id pane);
/* Places that hold PANE_NONE take no room. */
struct placements layout_place(const struct scene *scene, const struct layout *layout,
                               struct rect area);

#endif
