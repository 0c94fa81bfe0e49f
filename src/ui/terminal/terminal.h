/* The terminal itself: the only user of curses. */
#ifndef TOP429_UI_TERMINAL_TERMINAL_H
#define TOP429_UI_TERMINAL_TERMINAL_H

#include "ui/keys.h"
#include "ui/terminal/canvas.h"

bool terminal_open(bool mouse, struct text *error);
/* Puts the terminal back as it was. Harmless if it is not open. */
void terminal_close(void);
/* Hands the terminal back and stops, as Ctrl-Z asks. Refit it afterwards. */
void terminal_suspend(void);

/* Of the terminal that TERM names, without opening it; -1 if this host has no description of it. */
int terminal_count_colours(void);
bool terminal_has_colour(void);
enum repertoire terminal_repertoire(enum charset charset);
/* True if its shades can be shown. */
bool terminal_use_theme(const struct theme *theme);
/* Takes up the window's present size, and has the next frame drawn from scratch. */
void terminal_refit(void);
/* Sizes the canvas for the next frame. */
void terminal_prepare(struct canvas *canvas);
/* Sends what differs from the last frame. Blank cells may get another role that looks the same. */
void terminal_show(struct canvas *canvas);

enum input { INPUT_NONE, INPUT_KEY, INPUT_PASTED };

/* Never waits. The key is 0 if it means nothing; of a paste, only printable characters do. */
enum input terminal_read(struct press *press);
void terminal_bell(void);

#endif
