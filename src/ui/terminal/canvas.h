/* A grid of characters and roles. Panes draw here, so they can be tested without a terminal.
 * Everything is clipped, and all text is made safe on the way in. */
#ifndef TOP429_UI_TERMINAL_CANVAS_H
#define TOP429_UI_TERMINAL_CANVAS_H

#include "base/safe.h"
#include "ui/terminal/theme.h"

/* What the terminal's font can be trusted with. */
enum repertoire { REPERTOIRE_FULL, REPERTOIRE_CONSOLE, REPERTOIRE_ASCII };

enum { MARKS_PER_CELL = 2 };

struct cell {
    wchar_t character; /* 0 under the right half of a wide one */
    wchar_t marks[MARKS_PER_CELL];
    enum role role;
    enum role ground; /* whose colour is behind the character; ROLE_TEXT for the role's own */
};

struct canvas {
    int width, height;
    enum repertoire repertoire;
    bool shaded; /* blended roles can be told apart, and cells can have a ground */
    struct cell *cells;
};

struct rect {
    int x, y, width, height;
};

struct meter {
    double share; /* of the height */
    double calm;  /* the share above which it has the colours of trouble; INFINITY for none */
    bool striped; /* a gap between rows, so that columns side by side make no slab */
};

/* Sizes it and blanks it. */
void canvas_reset(struct canvas *canvas, int width, int height);
/* The area must lie within it, and cut no wide character in two. */
void canvas_clear(struct canvas *canvas, struct rect area);
enum charset canvas_charset(const struct canvas *canvas);
struct cell *canvas_cell(const struct canvas *canvas, int x, int y);

/* For our own drawing characters, which get a stand-in where the font lacks them. */
void canvas_put(struct canvas *canvas, int x, int y, wchar_t character, enum role role);
void canvas_put_over(struct canvas *canvas, int x, int y, wchar_t character, enum role role,
                     enum role ground);
/* The block that fills so many eighths of a cell from the bottom, from 1 to 8. */
wchar_t canvas_eighths(int eighths);
void canvas_fill(struct canvas *canvas, struct rect area, wchar_t character, enum role role);
/* These two cut the text to `width`, marking the cut, and return the columns used. */
int canvas_text(struct canvas *canvas, int x, int y, int width, const char *text, enum role role);
int canvas_text_right(struct canvas *canvas, int x, int y, int width, const char *text,
                      enum role role);
/* Wraps the text, and returns the lines used. */
int canvas_paragraph(struct canvas *canvas, struct rect area, const char *text, enum role role);
int canvas_count_lines(const char *text, int width, enum charset charset);
void canvas_box(struct canvas *canvas, struct rect area, enum role role);
/* Fills `share` of the height from the bottom, to an eighth of a row. */
void canvas_column(struct canvas *canvas, struct rect area, double share, enum role role);
/* The same, in a colour for each row. */
void canvas_meter(struct canvas *canvas, struct rect area, struct meter meter);
/* A plain column, over one that is at least as tall. */
void canvas_column_in_front(struct canvas *canvas, struct rect area, double share, enum role role);

#endif
