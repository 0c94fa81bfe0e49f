/* Drawing code names roles, and a theme says how each looks. */
#ifndef TOP429_UI_TERMINAL_THEME_H
#define TOP429_UI_TERMINAL_THEME_H

#include "base/text.h"
#include "diagnose/rule.h"

enum { HEAT_SHADES = 9, RAMP_SHADES = 5 };

enum role {
    ROLE_TEXT,
    ROLE_MUTED,
    ROLE_TITLE,
    ROLE_BORDER,
    ROLE_FOCUS,
    ROLE_HEADER,
    ROLE_SELECTION,
    ROLE_KEY,
    ROLE_BRAND,
    ROLE_BADGE,
    ROLE_COMMAND,
    ROLE_GOOD,
    ROLE_NOTE,
    ROLE_WARNING,
    ROLE_CRITICAL,
    ROLE_BANNER_GOOD,
    ROLE_BANNER_NOTE,
    ROLE_BANNER_UNKNOWN,
    ROLE_BANNER_WARNING,
    ROLE_BANNER_CRITICAL,
    ROLE_HEAT_COOL,
    ROLE_HEAT_MILD,
    ROLE_HEAT_WARM,
    ROLE_HEAT_FULL,
    ROLE_CHART,
    ROLE_THRESHOLD,
    ROLE_FILLING,
    ROLE_SERIES, /* the first of four */
    ROLE_NAMED = ROLE_SERIES + 4,
    /* The rest are blended from those. */
    ROLE_HEAT_SHADE = ROLE_NAMED, /* from nearly nothing to full */
    ROLE_CALM_RAMP =
        ROLE_HEAT_SHADE + HEAT_SHADES, /* up a chart's column, from heat-cool to chart */
    ROLE_ALARM_RAMP = ROLE_CALM_RAMP + RAMP_SHADES, /* the same, from heat-warm to heat-full */
    ROLE_COUNT = ROLE_ALARM_RAMP + RAMP_SHADES
};

extern const char *const role_names[ROLE_NAMED];

enum role severity_role(enum severity severity);
enum role banner_role(enum severity severity);

enum { COLOUR_DEFAULT = -1, COLOUR_OF_TEXT = -2 };

struct colour {
    short rich;  /* on 256 colours */
    short basic; /* on 16 or 8 */
};

enum attribute {
    ATTRIBUTE_BOLD = 1,
    ATTRIBUTE_DIM = 2,
    ATTRIBUTE_UNDERLINE = 4,
    ATTRIBUTE_REVERSE = 8
};

struct style {
    struct colour foreground, background;
    unsigned attributes;
    bool given; /* by the theme that was named, and not by the default one */
};

struct theme {
    struct style styles[ROLE_COUNT];
};

/* `name` is a path, a theme in the user's folder, or a shipped one. Roles that it leaves out are
 * the default theme's. */
bool theme_load(struct theme *theme, const char *name, struct text *error);
/* Its heat has colours that can be blended, given a terminal with 256. */
bool theme_has_shades(const struct theme *theme);
/* Lays a theme file's text over `theme`. */
bool theme_parse(struct theme *theme, const char *name, const char *text, struct text *error);
/* The theme after `name` among the shipped and the user's, for the caller to free. */
NEVER_NULL char *theme_after(const char *name);

#endif
