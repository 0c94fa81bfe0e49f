/* Recent requests by operation and status. */
#include "ui/widgets/missing.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/table.h"

#include <math.h>

/* A row is the first series of its operation and status; regions and priorities are added to it. */
static bool same_kind(const struct series *a, const struct series *b)
{
    return same_name(a->labels[LABEL_OPERATION], b->labels[LABEL_OPERATION]) &&
           same_text(a->labels[LABEL_STATUS], b->labels[LABEL_STATUS]);
}

static double rate_of(const struct judgement *judgement, enum topic topic,
                      const struct series *kind)
{
    struct slice slice = lookup_slice(judgement->whole, topic);
    struct span span = lookup_arrived(judgement->whole, slice);
    double sum = NAN;
    FOR_EACH (series, slice)
        if (same_kind(series, kind))
            sum = fmax(sum, 0) +
                  fmax(slice_sum(slice_one(slice, series), (struct match){0}, span), 0);
    return sum / (double)(span.end - span.start);
}

static enum outcome outcome_of_row(const struct judgement *judgement, const struct series *series)
{
    return outcome_of(lookup_slice(judgement->whole, TOPIC_OPERATIONS).set->api,
                      series->labels[LABEL_STATUS]);
}

struct ranked {
    const struct series *series;
    bool harmed;
    double rate;
};

static int harmed_then_busiest(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    int order = a->harmed != b->harmed ? COMPARE(b->harmed, a->harmed) : COMPARE(b->rate, a->rate);
    return order ? order : COMPARE(a->series, b->series);
}

static row_list list_operations(const struct scene *scene)
{
    const struct judgement *judgement = scene->judgement;
    ARRAY(struct ranked) kinds = {0};
    struct slice operations = lookup_slice(judgement->whole, TOPIC_OPERATIONS);
    unsigned harm = scene_is_of_errors(scene) ? OUTCOME_ANY & ~OUTCOME_SERVED : OUTCOME_REFUSED;
    FOR_EACH (series, operations) {
        bool listed = false;
        FOR_EACH (kind, kinds)
            listed = listed || same_kind(kind->series, series);
        double rate = listed ? 0 : rate_of(judgement, TOPIC_OPERATIONS, series);
        if (is_positive(rate))
            *ARRAY_ADD(kinds) = (struct ranked){series,
                                                !severity_is_calm(judgement->severity) &&
                                                    outcome_of_row(judgement, series) & harm,
                                                rate};
    }
    ARRAY_SORT(kinds, harmed_then_busiest);
    row_list rows = {0};
    FOR_EACH (kind, kinds)
        *ARRAY_ADD(rows) = kind->series;
    free(kinds.items);
    return rows;
}

static void name_operation(const void *row, struct text *out)
{
    const struct series *series = row;
    text_printf(out, "%s %s", series->labels[LABEL_OPERATION], series->labels[LABEL_STATUS]);
}

enum { OPERATION, STATUS, RATE, RU };

static void describe_operation(const struct scene *scene, const void *row, struct entry *entries)
{
    const struct series *series = row;
    enum outcome outcome = outcome_of_row(scene->judgement, series);
    double rate = rate_of(scene->judgement, TOPIC_OPERATIONS, series),
           ru = rate_of(scene->judgement, TOPIC_SPEND, series);
    text_add(&entries[OPERATION].text,
             *series->labels[LABEL_OPERATION] ? series->labels[LABEL_OPERATION] : "(all)");
    text_add(&entries[STATUS].text, series->labels[LABEL_STATUS]);
    entries[STATUS].role = outcome == OUTCOME_SERVED                         ? ROLE_MUTED
                           : outcome & (OUTCOME_REFUSED | OUTCOME_ANY_ERROR) ? ROLE_CRITICAL
                                                                             : ROLE_WARNING;
    entry_set(&entries[RATE], format_compact(rate), rate);
    entry_set(&entries[RU], format_compact(ru), ru);
}

static void excuse_operations(const struct scene *scene, struct text *reason, struct text *command)
{
    (void)command;
    missing_explain(scene, TOPIC_OPERATIONS, reason);
}

static bool open_operation(const struct scene *scene, const void *row)
{
    string_set(&scene->view->operation, ((const struct series *)row)->labels[LABEL_OPERATION]);
    return *scene->view->operation;
}

static void caption_operations(const struct scene *scene, struct text *out)
{
    (void)scene;
    text_add(out, "last 5 min");
}

static const struct table operations = {
    .columns = {[OPERATION] = {"OPERATION", COLUMN_NAME, 9, 0},
                [STATUS] = {"STATUS", COLUMN_NUMBER, 6, 0},
                [RATE] = {"REQ/s", COLUMN_NUMBER, 6, 0},
                [RU] = {"RU/s", COLUMN_NUMBER, 6, 34}},
    .opens = SCREEN_OPERATION,
    .open = open_operation,
    .list = list_operations,
    .name = name_operation,
    .describe = describe_operation,
    .excuse = excuse_operations,
};

const struct pane operations_pane = {
    "Operations",     caption_operations,   NULL,
    TOPIC_OPERATIONS, .table = &operations, .is_moot = missing_for_metadata};
