/* Queries and operations: the refused, the spenders, and those of one key, client or kind. */
#include "measure/drill.h"
#include "model/client.h"
#include "ui/panes/logs.h"
#include "ui/widgets/missing.h"
#include "ui/widgets/table.h"

#include <math.h>
#include <string.h>

static row_list list_throttled(const struct scene *scene)
{
    return logs_rows(scene->judgement->worst, LIST_THROTTLED);
}

static row_list list_spenders(const struct scene *scene)
{
    return logs_rows(scene->judgement->worst, LIST_SPENDERS);
}

static void name_shape(const void *row, struct text *out)
{
    text_add(out, names_shape(row));
}

/* Of a list of user agents. The query's own screen has them in full. */
static void add_short_names(struct text *out, const char *clients)
{
    char *agents = xstrdup(or_empty(clients)), *rest = NULL;
    for (char *agent = strtok_r(agents, ",", &rest); agent; agent = strtok_r(NULL, ",", &rest))
        text_join(out, ", ", client_short_name(agent + strspn(agent, " ")).text);
    free(agents);
}

#define WIDEST_COUNT 1e5 /* that fits its column in full */

enum { SHAPE_REFUSED, SHAPE_RU, SHAPE_SHARE, SHAPE_PRICE, SHAPE_TEXT, SHAPE_CLIENTS };

static void describe_shape(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct shape_row *shape = row;
    const struct reading *all = logs_answer(scene->judgement->worst, TOPIC_SHAPES);
    double share = all ? logs_share(&shape->spending, all->records, false) : NAN;
    double refused = logs_shape_refusals(shape);
    text_add(&entries[SHAPE_REFUSED].text,
             refused > shape->spending.refused || shape->spending.sampled < 1 ? "~" : "");
    entry_set(&entries[SHAPE_REFUSED],
              (refused < WIDEST_COUNT ? format_count : format_compact)(refused), refused);
    entry_set(&entries[SHAPE_RU], format_compact(shape->spending.ru), shape->spending.ru);
    if (shape == scene->judgement->verdict->causes.top_query &&
        scene->judgement->verdict->causes.present[CAUSE_EXPENSIVE_QUERY])
        entries[SHAPE_SHARE].role = ROLE_CRITICAL;
    entry_set(&entries[SHAPE_SHARE], format_percent(share), share);
    entry_set(&entries[SHAPE_PRICE], format_rate(logs_shape_price(shape)), logs_shape_price(shape));
    if (shape->text && logs_shape_fans_out(scene->judgement->worst, shape))
        text_add(&entries[SHAPE_TEXT].text, "[fan-out] ");
    if (shape->by_id)
        text_add(&entries[SHAPE_TEXT].text, "[by id] ");
    name_shape(row, &entries[SHAPE_TEXT].text);
    if (!shape->text && shape->query)
        entries[SHAPE_TEXT].role = ROLE_MUTED;
    add_short_names(&entries[SHAPE_CLIENTS].text, shape->clients);
}

static void excuse_throttled(const struct scene *scene, struct text *reason, struct text *command)
{
    logs_pane_excuse(scene, LIST_THROTTLED, reason, command);
}

static void excuse_spenders(const struct scene *scene, struct text *reason, struct text *command)
{
    logs_pane_excuse(scene, LIST_SPENDERS, reason, command);
}

static void footer_missing_text(const struct scene *scene, struct text *out)
{
    const struct reading *answer = logs_answer(scene->judgement->worst, TOPIC_SHAPES);
    bool anonymised = false, any_text = false, any_query = false;
    if (!answer)
        return;
    FOR_EACH_RECORD (const struct shape_row, shape, answer->records) {
        anonymised = anonymised || shape->anonymised;
        any_text = any_text || shape->text;
        any_query = any_query || shape->query;
    }
    if (anonymised)
        text_add(out, "anonymised: open a query to see how to get its text");
    else if (any_query && !any_text)
        text_add(out, "text needs the QueryRuntimeStatistics and raw DataPlaneRequests logs");
}

static bool open_shape(const struct scene *scene, const void *row)
{
    string_set(&scene->view->query, names_shape(row));
    return true;
}

static bool spenders_repeat(const struct scene *scene)
{
    return logs_pane_repeats(scene, TOPIC_SHAPES);
}

static const struct table throttled = {
    .columns = {[SHAPE_REFUSED] = {"429s", COLUMN_NUMBER, 7, 0},
                [SHAPE_RU] = {"RU", COLUMN_NUMBER, 5, 120},
                [SHAPE_SHARE] = {"RU%", COLUMN_NUMBER, 5, 90},
                [SHAPE_PRICE] = {"RU/call", COLUMN_NUMBER, 7, 44},
                [SHAPE_TEXT] = {"QUERY", COLUMN_NAME, 8, 0},
                [SHAPE_CLIENTS] = {"CLIENTS", COLUMN_WORD, 7, 110}},
    .opens = SCREEN_QUERY,
    .open = open_shape,
    .noun = "query",
    .list = list_throttled,
    .name = name_shape,
    .describe = describe_shape,
    .excuse = excuse_throttled,
};

static const struct table spenders = {
    .columns = {[SHAPE_REFUSED] = {"429s", COLUMN_NUMBER, 7, 100},
                [SHAPE_RU] = {"RU", COLUMN_NUMBER, 5, 50},
                [SHAPE_SHARE] = {"RU%", COLUMN_NUMBER, 5, 0},
                [SHAPE_PRICE] = {"RU/call", COLUMN_NUMBER, 7, 44},
                [SHAPE_TEXT] = {"QUERY OR OPERATION", COLUMN_NAME, 8, 0}},
    .opens = SCREEN_QUERY,
    .open = open_shape,
    .noun = "query",
    .list = list_spenders,
    .name = name_shape,
    .describe = describe_shape,
    .excuse = excuse_spenders,
};

const struct pane throttled_pane = {"Top throttled queries",
                                    logs_pane_caption,
                                    footer_missing_text,
                                    TOPIC_SHAPES,
                                    .table = &throttled,
                                    .tab = "Queries",
                                    .is_moot = missing_for_metadata};
const struct pane spenders_pane = {"Spenders",   logs_pane_caption,  NULL,
                                   TOPIC_SHAPES, .table = &spenders, .is_moot = spenders_repeat};

static struct drill drill_in_view(const struct scene *scene)
{
    const struct facts *facts = scene->judgement->worst;
    return view_screen(scene->view) == SCREEN_KEY ? drill_into_key(facts, scene->view->key)
                                                  : drill_into_client(facts, scene->view->client);
}

static row_list list_drilled(const struct scene *scene)
{
    return drill_in_view(scene).shapes;
}

static void excuse_drilled(const struct scene *scene, struct text *reason, struct text *command)
{
    struct drill drill =
        scene->judgement ? drill_in_view(scene) : (struct drill){.topic = TOPIC_SHAPES};
    free(drill.shapes.items);
    logs_pane_explain(scene, drill.topic, reason, command);
}

static row_list list_of_operation(const struct scene *scene)
{
    row_list rows = list_spenders(scene);
    size_t kept = 0;
    FOR_EACH (row, rows)
        if (same_name(((const struct shape_row *)*row)->operation, scene->view->operation))
            rows.items[kept++] = *row;
    rows.count = kept;
    return rows;
}

static void excuse_of_operation(const struct scene *scene, struct text *reason,
                                struct text *command)
{
    logs_pane_explain(scene, TOPIC_SHAPES, reason, command);
}

/* clang-format off */
#define DRILLED_TABLE(clients_from)                                          \
    {[SHAPE_REFUSED] = {"429s", COLUMN_NUMBER, 7, 0},                        \
     [SHAPE_RU] = {"RU", COLUMN_NUMBER, 5, 0},                               \
     [SHAPE_SHARE] = {"RU%", COLUMN_NUMBER, 5, ANY_SIZE},                  \
     [SHAPE_PRICE] = {"RU/call", COLUMN_NUMBER, 7, 70},                      \
     [SHAPE_TEXT] = {"QUERY OR OPERATION", COLUMN_NAME, 8, 0},               \
     [SHAPE_CLIENTS] = {"CLIENTS", COLUMN_WORD, 7, clients_from}},           \
    .opens = SCREEN_QUERY, .open = open_shape, .noun = "query", .name = name_shape, \
    .describe = describe_shape
/* clang-format on */

static const struct table of_key = {DRILLED_TABLE(60), .list = list_drilled,
                                    .excuse = excuse_drilled};
static const struct table of_client = {DRILLED_TABLE(ANY_SIZE), .list = list_drilled,
                                       .excuse = excuse_drilled};
static const struct table of_operation = {DRILLED_TABLE(60), .list = list_of_operation,
                                          .excuse = excuse_of_operation};

const struct pane key_shapes_pane = {"What runs on it", .topic = TOPIC_KEY_SHAPES,
                                     .table = &of_key};
const struct pane client_shapes_pane = {"What it runs", .topic = TOPIC_CLIENT_SHAPES,
                                        .table = &of_client};
const struct pane operation_shapes_pane = {"Who runs it", logs_pane_caption, NULL, TOPIC_SHAPES,
                                           .table = &of_operation};
