/* What the copying keys put on the clipboard. A command is built on a setting that was read after
 * the key was pressed, so that a change made a moment ago is not undone by pasting it. */
#ifndef TOP429_UI_COPY_H
#define TOP429_UI_COPY_H

#include "ui/widgets/pane.h"

#define COPY_CHECKING "Checking the present setting..."
#define COPY_UNCHECKED "The present setting could not be read, so nothing was copied."

/* Makes the text safe to paste, and says what it is. */
void copy_text(struct view *view, const struct selection *selection, struct text *clipboard);
/* Says what the clipboard has been filled with, or that it is empty. */
void copy_announce(struct view *view, const struct text *clipboard, const char *what);

/* Fills the clipboard's text at once, or leaves the view waiting for that reading. */
void copy_begin(const struct scene *scene, enum action action, struct text *clipboard);
/* Fills it if a copy was waiting, and the reading has come or will not. */
void copy_resume(struct view *view, struct text *clipboard);

#endif
