#include "ui/terminal/theme.h"

#include "base/embedded.h"
#include "base/settings_file.h"
#include "ui/terminal/palette.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX ".ini"

const char *const role_names[ROLE_NAMED] = {
    "text",        "muted",          "title",          "border",
    "focus",       "header",         "selection",      "key",
    "brand",       "badge",          "command",        "good",
    "note",        "warning",        "critical",       "banner-good",
    "banner-note", "banner-unknown", "banner-warning", "banner-critical",
    "heat-cool",   "heat-mild",      "heat-warm",      "heat-full",
    "chart",       "threshold",      "filling",        "series-1",
    "series-2",    "series-3",       "series-4",
};

enum role severity_role(enum severity severity)
{
    static const enum role roles[SEVERITY_COUNT] = {ROLE_MUTED,   ROLE_GOOD,    ROLE_NOTE,
                                                    ROLE_WARNING, ROLE_WARNING, ROLE_CRITICAL};
    return roles[severity];
}

enum role banner_role(enum severity severity)
{
    static const enum role roles[SEVERITY_COUNT] = {ROLE_BANNER_UNKNOWN, ROLE_BANNER_GOOD,
                                                    ROLE_BANNER_NOTE,    ROLE_BANNER_UNKNOWN,
                                                    ROLE_BANNER_WARNING, ROLE_BANNER_CRITICAL};
    return roles[severity];
}

static bool parse_one_colour(const char *word, short *colour)
{
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    bool bright = has_prefix(word, "bright-");
    int named = name_index(word + (bright ? strlen("bright-") : 0), names, COUNT_OF(names));
    char *end;
    long number = strtol(word, &end, 10);
    bool numeric = isdigit((unsigned char)*word) && !*end && number < 256;
    *colour = (short)(named >= 0 ? named + 8 * bright : numeric ? number : COLOUR_DEFAULT);
    return named >= 0 || numeric || same_name(word, "default");
}

/* "203", "red", or "203/red" to choose the stand-in on a terminal with few colours. */
static bool parse_colour(char *word, struct colour *colour)
{
    char *slash = strchr(word, '/');
    if (slash)
        *slash = '\0';
    bool valid = parse_one_colour(word, &colour->rich);
    colour->basic = palette_nearest_basic(colour->rich);
    if (!slash)
        return valid;
    *slash = '/';
    return valid && parse_one_colour(slash + 1, &colour->basic) && colour->basic < 16;
}

static bool parse_style(const char *value, struct style *style, struct text *problem)
{
    static const char *const attributes[] = {"bold", "dim", "underline", "reverse"};
    char *words = xstrdup(value), *rest = NULL;
    *style =
        (struct style){{COLOUR_OF_TEXT, COLOUR_OF_TEXT}, {COLOUR_OF_TEXT, COLOUR_OF_TEXT}, 0, true};
    struct colour *next = &style->foreground;
    for (char *word = strtok_r(words, " \t,", &rest); word && !problem->length;
         word = strtok_r(NULL, " \t,", &rest)) {
        int attribute = name_index(word, attributes, COUNT_OF(attributes));
        if (attribute >= 0)
            style->attributes |= 1U << attribute;
        else if (same_name(word, "on"))
            next = &style->background;
        else if (next && parse_colour(word, next))
            next = NULL;
        else
            text_printf(problem,
                        "'%s' is out of place; write a style like 'bold 203/red on default', with "
                        "colours by name or from 0 to 255",
                        word);
    }
    if (!problem->length && next == &style->background)
        text_add(problem, "'on' needs a colour after it");
    free(words);
    return !problem->length;
}

static bool on_setting(void *context, const char *section, const char *key, const char *value,
                       struct text *problem)
{
    struct theme *theme = context;
    int role = name_index(key, role_names, ROLE_NAMED);
    if (*section && !same_name(section, "roles")) {
        text_printf(problem, "unknown section [%s]; a theme has only [roles]", section);
    } else if (role < 0) {
        text_printf(problem, "unknown role '%s'; the roles are", key);
        for (int i = 0; i < ROLE_NAMED; i++)
            text_printf(problem, "%s %s", i ? "," : "", role_names[i]);
    }
    return !problem->length && parse_style(value, &theme->styles[role], problem);
}

bool theme_parse(struct theme *theme, const char *name, const char *text, struct text *error)
{
    return settings_parse(name, text, on_setting, theme, error);
}

typedef ARRAY(char *) name_list;

static void add_if_theme(name_list *names, const char *file)
{
    size_t length = strlen(file), suffix = strlen(SUFFIX);
    if (length > suffix && same_text(file + length - suffix, SUFFIX))
        *ARRAY_ADD(*names) = xstrndup(file, length - suffix);
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static name_list theme_names(void)
{
    name_list names = {0};
    for (const struct embedded_file *file = embedded_files; file->name; file++)
        add_if_theme(&names, file->name);
    char *path = settings_path("themes");
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        add_if_theme(&names, entry->d_name);
    if (folder)
        closedir(folder);
    free(path);
    ARRAY_SORT(names, alphabetically);
    return names;
}

static void names_free(name_list *names)
{
    FOR_EACH (name, *names)
        free(*name);
    free(names->items);
}

char *theme_after(const char *name)
{
    name_list names = theme_names();
    size_t next = 0;
    while (next < names.count && strcmp(names.items[next], name) <= 0)
        next++;
    char *found = xformat("%s", names.count ? names.items[next % names.count] : name);
    names_free(&names);
    return found;
}

/* Where either colour is not a fixed one, the style is taken as it is. */
static struct style blend(struct style style, short toward, double share)
{
    if (palette_is_fixed(style.foreground.rich) && palette_is_fixed(toward) && share > 0)
        style.foreground.rich = palette_blend(style.foreground.rich, toward, share);
    return style;
}

/* A theme that colours its charts, but not their layers, lends them colours of its own. */
static void derive_series(struct theme *theme)
{
    static const enum role lenders[] = {ROLE_CHART, ROLE_HEAT_WARM, ROLE_TEXT, ROLE_GOOD};
    for (size_t i = 0; i < COUNT_OF(lenders); i++)
        if (theme->styles[ROLE_CHART].given && !theme->styles[ROLE_SERIES + i].given)
            theme->styles[ROLE_SERIES + i] = theme->styles[lenders[i]];
}

static void derive_shades(struct theme *theme)
{
    struct style *styles = theme->styles, cool = styles[ROLE_HEAT_COOL],
                 mild = styles[ROLE_HEAT_MILD], warm = styles[ROLE_HEAT_WARM],
                 full = styles[ROLE_HEAT_FULL], faint = cool;
    short paper = styles[ROLE_TEXT].background.rich;
    /* On a background of the terminal's own, only dimming is sure to be faint. */
    faint.attributes |= palette_is_fixed(paper) ? 0 : ATTRIBUTE_DIM;
    const struct style shades[HEAT_SHADES] = {blend(faint, paper, 0.55),
                                              blend(faint, paper, 0.3),
                                              cool,
                                              mild,
                                              blend(mild, warm.foreground.rich, 0.3),
                                              blend(mild, warm.foreground.rich, 0.6),
                                              warm,
                                              blend(warm, full.foreground.rich, 0.55),
                                              full};
    memcpy(&styles[ROLE_HEAT_SHADE], shades, sizeof shades);
    for (int i = 0; i < RAMP_SHADES; i++) {
        double below_top = 1 - (double)i / (RAMP_SHADES - 1);
        styles[ROLE_CALM_RAMP + i] = blend(styles[ROLE_CHART], cool.foreground.rich, below_top);
        styles[ROLE_ALARM_RAMP + i] = blend(full, warm.foreground.rich, below_top);
    }
}

bool theme_has_shades(const struct theme *theme)
{
    short cool = theme->styles[ROLE_HEAT_COOL].foreground.rich,
          full = theme->styles[ROLE_HEAT_FULL].foreground.rich;
    return palette_is_fixed(cool) && palette_is_fixed(full) && cool != full;
}

bool theme_load(struct theme *theme, const char *name, struct text *error)
{
    char *file = xformat("%s" SUFFIX, name), *relative = xformat("themes/%s", file),
         *own = settings_path(relative);
    bool loaded = theme_parse(theme, "default", or_empty(embedded_text("default" SUFFIX)), error);
    for (int role = 0; role < ROLE_NAMED; role++)
        theme->styles[role].given = false;
    if (strchr(name, '/') || mentions(name, SUFFIX)) {
        loaded = settings_load(name, on_setting, theme, error);
    } else if (access(own, F_OK) == 0) {
        loaded = settings_load(own, on_setting, theme, error);
    } else if (embedded_text(file)) {
        loaded = loaded && theme_parse(theme, file, embedded_text(file), error);
    } else {
        name_list names = theme_names();
        text_printf(error, "there is no theme '%s'; choose from", name);
        FOR_EACH (known, names)
            text_printf(error, "%s %s", known == names.items ? "" : ",", *known);
        names_free(&names);
        loaded = false;
    }
    derive_series(theme);
    derive_shades(theme);
    free(own);
    free(relative);
    free(file);
    return loaded;
}
