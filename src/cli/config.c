#include "cli/config.h"

#include "fetch/roster.h"
#include "model/cosmos.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

/* hide-keys, hide_keys and "Hide keys" are all the same key. */
static bool same_key(const char *typed, const char *name)
{
    for (; *typed && *name; typed++, name++)
        if (!(strchr("-_ ", *typed) && strchr("-_", *name)) &&
            tolower((unsigned char)*typed) != *name)
            return false;
    return !*typed && !*name;
}

static bool add_accounts(struct options *options, const char *list)
{
    for (list += strspn(list, ", \t"); *list; list += strspn(list, ", \t")) {
        size_t length = strcspn(list, ", \t");
        *ARRAY_ADD(options->default_accounts) = xstrndup(list, length);
        list += length;
    }
    return true;
}

static bool set_general(struct options *options, const char *key, const char *value,
                        struct text *problem)
{
    if (same_key(key, "accounts") || same_key(key, "account"))
        return add_accounts(options, value);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (option_table[id].configurable && same_key(key, option_table[id].name))
            return options_set(options, id, value, problem);
    text_printf(problem, "unknown key '%s'; the keys are accounts", key);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (option_table[id].configurable)
            text_printf(problem, ", %s", option_table[id].name);
    return false;
}

static bool set_threshold(struct options *options, const char *key, const char *value,
                          struct text *problem)
{
    for (size_t i = 0; i < threshold_count; i++) {
        const struct threshold_info *info = &threshold_table[i];
        if (!same_key(key, info->name))
            continue;
        char *unit;
        double number = strtod(value, &unit);
        unit += strspn(unit, " ");
        bool valid =
            number > 0 && number <= info->highest && (!*unit || same_name(unit, info->unit));
        if (valid && number < 1 && !*unit && same_text(info->unit, "%")) {
            text_printf(problem, "%s = %s is ambiguous; write %g%% or %g%%", info->name, value,
                        100 * number, number);
            return false;
        }
        if (valid)
            threshold_set(&options->thresholds, info, number);
        else
            text_printf(
                problem,
                "%s must be a number above 0 and at most %g%s, with a point for decimals, not '%s'",
                info->name, info->highest, info->unit, value);
        return valid;
    }
    text_printf(problem, "unknown threshold '%s'; they are", key);
    for (size_t i = 0; i < threshold_count; i++)
        text_printf(problem, "%s %s", i ? "," : "", threshold_table[i].name);
    return false;
}

static bool set_price(const char *key, const char *value, struct text *problem)
{
    enum { DEAREST = 1000 };
    for (enum price price = 0; price < PRICE_COUNT; price++) {
        if (!same_key(key, cosmos_price_names[price]))
            continue;
        char *rest;
        double dollars = strtod(value + (*value == '$'), &rest);
        bool valid = dollars > 0 && dollars <= DEAREST && !*rest;
        if (valid)
            cosmos_set_price(price, dollars);
        else
            text_printf(
                problem,
                "%s must be a price above 0 and at most %d, with a point for decimals, not '%s'",
                cosmos_price_names[price], DEAREST, value);
        return valid;
    }
    text_printf(problem, "unknown price '%s'; they are", key);
    for (enum price price = 0; price < PRICE_COUNT; price++)
        text_printf(problem, "%s %s", price ? "," : "", cosmos_price_names[price]);
    return false;
}

bool config_setting(void *context, const char *section, const char *key, const char *value,
                    struct text *problem)
{
    struct options *options = context;
    char *line = xformat("%s=%s", key, value);
    bool secret = roster_is_secret(line) || roster_is_secret(value);
    free(line);
    if (secret)
        return roster_refuse_secret(problem);
    if (!*section || same_name(section, "top429"))
        return set_general(options, key, value, problem);
    if (same_name(section, "thresholds"))
        return set_threshold(options, key, value, problem);
    if (same_name(section, "prices"))
        return set_price(key, value, problem);
    if (!same_name(section, "aliases")) {
        text_printf(
            problem,
            "unknown section [%s]; the sections are [top429], [aliases], [thresholds] and [prices]",
            section);
        return false;
    }
    if (!roster_accepts(value, problem))
        return false;
    *ARRAY_ADD(options->aliases) = (struct alias){xstrdup(key), xstrdup(value)};
    return true;
}

static bool read_environment(struct options *options, struct text *error)
{
    for (enum option_id id = 0; id < OPTION_COUNT && !error->length; id++) {
        char *variable = xformat("TOP429_%s", option_table[id].name);
        for (char *c = variable; *c; c++)
            *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
        struct text problem = {0};
        if (option_table[id].configurable && !is_empty(getenv(variable)) &&
            !options_set(options, id, getenv(variable), &problem))
            text_printf(error, "%s: %s", variable, problem.bytes);
        text_free(&problem);
        free(variable);
    }
    return !error->length;
}

bool config_read(struct options *options, struct text *error)
{
    const char *named =
        options->values[OPTION_CONFIG] ? options->values[OPTION_CONFIG] : getenv("TOP429_CONFIG");
    char *path = is_empty(named) ? settings_path("config") : xstrdup(named);
    bool absent = is_empty(named) && access(path, F_OK) != 0;
    bool read = absent || settings_load(path, config_setting, options, error);
    free(path);
    return read && read_environment(options, error);
}
