/* Arithmetic on xterm's 256 colours: 16 named ones, a 6x6x6 cube, and then 24 greys. */
#ifndef TOP429_UI_TERMINAL_PALETTE_H
#define TOP429_UI_TERMINAL_PALETTE_H

#include <stdbool.h>

/* False for a named colour or the terminal's own, whose look is the user's choice. */
bool palette_is_fixed(int colour);
short palette_nearest_basic(int colour);
/* The colour `share` of the way between two fixed ones. */
short palette_blend(int from, int to, double share);

#endif
