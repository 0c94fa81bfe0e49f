/* What a table is: its columns, and where its rows and their cells come from. */
#ifndef TOP429_UI_WIDGETS_COLUMNS_H
#define TOP429_UI_WIDGETS_COLUMNS_H

#include "ui/view.h"

enum column_kind {
    COLUMN_NUMBER,  /* of a fixed width, on the right */
    COLUMN_WORD,    /* as wide as its words, on the left */
    COLUMN_NAME,    /* as wide as the names, or as what is left */
    COLUMN_PICTURE, /* takes what is left */
};

struct column {
    const char *title;
    enum column_kind kind;
    int width; /* the least, for those that stretch */
    int needs; /* it is dropped from a narrower table */
};

/* One row's value in one column. */
struct entry {
    struct text text;
    enum role role;
    double order; /* to sort by, largest first; NAN sorts by the text */
};

struct table {
    /* It has no heading if the first title is empty. */
    struct column columns[TABLE_COLUMNS]; /* up to the first with a NULL title */
    bool names_first;     /* the least needed columns give way before a name is cut */
    bool leads;           /* other panes follow its selection, so that stays marked */
    bool keeps_rows;      /* their looks follow from the snapshot, width, zone and theme alone */
    enum screen_id opens; /* SCREEN_FLEET for nothing */
    const char *noun;     /* for a row; NULL for "name" */

    /* Notes the row in the view, for the screen that it opens. False if it does not open. */
    bool (*open)(const struct scene *scene, const void *row);

    /* What the rows belong to. NULL means the finding. */
    const void *(*source)(const struct scene *scene);
    row_list (*list)(const struct scene *scene);
    /* What is filtered on and copied. */
    void (*name)(const void *row, struct text *out);
    /* What else the filter looks in. May be NULL. */
    void (*keywords)(const void *row, struct text *out);
    /* What the selection follows. NULL means the name. */
    void (*identify)(const void *row, struct text *out);
    void (*describe)(const struct scene *scene, const void *row, struct entry *entries);
    /* For a picture column. */
    void (*paint)(const struct scene *scene, const void *row, struct canvas *canvas,
                  struct rect area);
    /* Why there are no rows, and perhaps a command that would bring some. */
    void (*excuse)(const struct scene *scene, struct text *reason, struct text *command);
};

#endif
