#include "explain/explanation.h"

#include "base/json_values.h"

enum { JSON_VERSION = 1 };

/* A log's bytes need not be UTF-8, as JSON's must. */
static json_t *name_json(const char *name)
{
    struct text safe = {0};
    safe_add(&safe, name, CHARSET_UTF8);
    json_t *string = json_string(text_string(&safe));
    text_free(&safe);
    return string;
}

static json_t *names_json(const struct names *names, const char *key)
{
    json_t *list = json_array();
    FOR_EACH (name, names->list) {
        json_t *item = json_add_object(list);
        json_put(item, key, name_json(name->text));
        if (*name->range)
            json_put_text(item, "range", name->range);
        json_put_number(item, "attempts", (double)name->attempts);
    }
    return list;
}

static void put_tally(json_t *object, const struct error_tally *tally)
{
    static const char *const keys[PLACE_COUNT] = {[PLACE_ACCOUNT] = "accounts",
                                                  [PLACE_CONTAINER] = "containers",
                                                  [PLACE_REGION] = "regions",
                                                  [PLACE_OPERATION] = "operations"};
    json_put_number(object, "records", (double)tally->records);
    json_put_number(object, "failed", (double)tally->fates[FATE_FAILED]);
    json_put_number(object, "recovered", (double)tally->fates[FATE_RECOVERED]);
    json_put_number(object, "unknown", (double)tally_unknown(tally));
    json_put_number(object, "waited_seconds",
                    tally->waited_ms > 0 ? round(tally->waited_ms) / 1000 : NAN);
    json_put_time(object, "start", tally->first);
    json_put_time(object, "end", tally->last);
    for (enum place place = 0; place < PLACE_COUNT; place++)
        json_put(object, keys[place], names_json(&tally->places[place], "name"));
    json_put(object, "partitions", names_json(&tally->partitions, "name"));
}

static json_t *notes_json(const struct error_tally *tally)
{
    json_t *list = json_array();
    for (enum note note = 0; note < NOTE_COUNT; note++)
        if (tally->notes[note])
            json_array_append_new(list, json_string(note_texts[note]));
    return list;
}

static bool is_a_status(enum kind kind)
{
    return kind_table[kind].family == FAMILY_NOT_429;
}

static bool is_at_the_top(enum kind kind)
{
    return !is_a_status(kind);
}

static json_t *kinds_json(const struct summary *summary, bool (*wanted)(enum kind))
{
    enum kind ranked[KIND_COUNT];
    json_t *list = json_array();
    for (size_t i = 0, count = summary_rank(summary, wanted, ranked); i < count; i++) {
        const struct kind_info *info = &kind_table[ranked[i]];
        const struct error_tally *tally = &summary->kinds[ranked[i]];
        json_t *item = json_add_object(list);
        json_put_text(item, "kind", info->id);
        json_put_number(item, "attempts", (double)tally->attempts);
        put_tally(item, tally);
        json_put_words(item, "activity_id", tally->activity);
        json_put_text(item, "meaning", info->meaning);
        json_put_text(item, "more_ru", info->more_ru);
        json_put_text(item, "next_step", info->next_step);
        json_put(item, "notes", notes_json(tally));
        if (ranked[i] == KIND_NOT_429)
            json_put(item, "statuses", kinds_json(summary, is_a_status));
        else
            json_put(item, "codes", names_json(&tally->codes, "code"));
    }
    return list;
}

void explanation_json(struct text *out, const struct explanation *explanation)
{
    const struct summary *summary = explanation->summary;
    json_t *root = json_object(), *commands = json_array();
    json_put_number(root, "version", JSON_VERSION);
    put_tally(root, &summary->all);
    json_put(root, "zone_assumed", json_boolean(summary->zone_assumed));
    command_list lines = explanation_commands(explanation);
    FOR_EACH (line, lines) {
        json_array_append_new(commands, json_string(*line));
        free(*line);
    }
    free(lines.items);
    json_put(root, "commands", commands);
    json_put(root, "kinds", kinds_json(summary, is_at_the_top));
    json_write_document(out, root);
}
