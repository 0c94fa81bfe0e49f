#include "demo/answers.h"

#include "base/number.h"
#include "base/text.h"
#include "demo/flow.h"

#include <stdio.h>
#include <string.h>

/* Of a span, this much at the end is simulated second by second. */
#define EXACT_TIME HOUR
#define KB_PER_GB (1024.0 * 1024)

static const char *const tenants[NAMED_TENANTS] = {
    "fabrikam",  "northwind", "tailspin",  "wingtip", "adatum", "litware",
    "proseware", "woodgrove", "relecloud", "lamna",   "margie", "trey"};

/* What one key spent on one partition in one region. */
struct key_use {
    char key[48]; /* empty for none */
    int cell;
    double gb;
    time_t minute;            /* the last that it was used in */
    double in_a_second, peak; /* RU: in that minute, and the most in any */
    double budget;
    const struct load *dearest;
    double dearest_ru;
    struct spending spending;
};

/* What a container did, during the question's span and in the baseline before it. */
struct usage {
    struct spending loads[POOL_LOADS], all;
    double served_lately[POOL_LOADS];
    ARRAY(struct key_use) keys;
    double *by_cell; /* RU, lately */
};

/* A simulated minute, and how many minutes of each period it stands for. */
struct stretch {
    const struct minute *minute;
    struct world_layout layout;
    double before, during, lately;
    bool exact;
};

time_t inquiry_logged_until(const struct inquiry *inquiry)
{
    const struct question *question = &inquiry->reading->question;
    const struct world_account *account = inquiry->account;
    time_t end = MIN(question->span.end, question->asked - LOG_DELAY - account->logs_late * MINUTE);
    if (account->logs_stop_at)
        end = MIN(end, inquiry->world->origin + account->logs_stop_at * MINUTE);
    return round_down(end, MINUTE);
}

static void add_spending(struct spending *sum, struct spending part)
{
    sum->served += part.served;
    sum->refused += part.refused;
    sum->ru += part.ru;
    sum->ru_before += part.ru_before;
    sum->ru_lately += part.ru_lately;
}

static struct spending spending_in(const struct stretch *stretch, double ru)
{
    return (struct spending){.ru = ru * stretch->during,
                             .ru_before = ru * stretch->before,
                             .ru_lately = ru * stretch->lately};
}

static struct key_use *use_of(struct usage *usage, const char *key, int cell)
{
    FOR_EACH (use, usage->keys)
        if (use->cell == cell && !strcmp(use->key, key))
            return use;
    struct key_use *use = ARRAY_ADD(usage->keys);
    snprintf(use->key, sizeof use->key, "%s", key);
    use->cell = cell;
    return use;
}

/* A minute's seconds are not kept, so its busiest is taken from how much they can vary. */
static void count_use(struct key_use *use, const struct stretch *stretch, const struct load *load,
                      double ru)
{
    add_spending(&use->spending, spending_in(stretch, ru));
    use->gb = fmax(use->gb, load->key_gb);
    if (!is_positive(stretch->during))
        return;
    if (use->minute != stretch->minute->start)
        use->in_a_second = 0;
    use->minute = stretch->minute->start;
    use->in_a_second += ru / MINUTE / load_duty(load) * (1 + SECOND_JITTER);
    use->peak = fmax(use->peak, fmin(use->in_a_second, use->budget));
    if (ru > use->dearest_ru) {
        use->dearest = load;
        use->dearest_ru = ru;
    }
}

struct key_name {
    char text[24];
};

static struct key_name aimed_key(const struct inquiry *inquiry, const struct load *load, int minute)
{
    struct key_name name;
    snprintf(name.text, sizeof name.text, "%s", or_empty(load->key));
    if (load->moves_every) {
        time_t when = inquiry->world->origin + load_key_minute(load, minute) * MINUTE;
        strftime(name.text, sizeof name.text, "%Y-%m-%dT%H:%M", gmtime_r(&when, &(struct tm){0}));
    }
    return name;
}

static void tenant_shares(struct world_layout layout, const struct load *load,
                          double shares[NAMED_TENANTS])
{
    /* Without skew, the largest tenants each have a few percent of a partition. */
    for (int rank = 0; rank < NAMED_TENANTS; rank++)
        shares[rank] = 0.18 / (rank + 3) / layout.pool->partitions;
    if (is_positive(load->skew))
        load_tenant_shares(load, shares);
}

struct key_part inquiry_key_part(const struct inquiry *inquiry, struct world_layout layout,
                                 const struct load *load, time_t minute)
{
    const char *key = inquiry->reading->question.key;
    int counted = world_minute_of(inquiry->world, minute),
        rank = name_index(key, tenants, NAMED_TENANTS);
    if (load->aimed)
        return (struct key_part){same_text(aimed_key(inquiry, load, counted).text, key),
                                 world_partition_at(layout, load_position(load, counted))};
    if (rank < 0)
        return (struct key_part){0};
    double shares[NAMED_TENANTS];
    tenant_shares(layout, load, shares);
    return (struct key_part){shares[rank], world_partition_at(layout, load_tenant_position(rank))};
}

static void count_keys(const struct inquiry *inquiry, const struct stretch *stretch, int index,
                       struct usage *usage)
{
    const struct load *load = &stretch->layout.pool->loads[index];
    struct world_fate fate = stretch->minute->loads[index];
    int minute = world_minute_of(inquiry->world, stretch->minute->start);
    int region = world_load_region(inquiry->account, load, minute);
    int regions = inquiry->account->regions;
    if (load->aimed) {
        if (load->moves_every && !stretch->exact)
            return; /* each of these is long gone, and too small to be listed */
        int partition = world_partition_at(stretch->layout, load_position(load, minute));
        struct key_use *use =
            use_of(usage, aimed_key(inquiry, load, minute).text, partition * regions + region);
        use->budget = world_budget(stretch->layout, partition);
        count_use(use, stretch, load, world_fate_served(fate) * load->ru);
        return;
    }
    double shares[NAMED_TENANTS];
    tenant_shares(stretch->layout, load, shares);
    for (int rank = 0; rank < NAMED_TENANTS; rank++) {
        int partition = world_partition_at(stretch->layout, load_tenant_position(rank));
        struct world_cell there = stretch->minute->cells[partition * regions + region];
        struct key_use *use = use_of(usage, tenants[rank], partition * regions + region);
        use->budget = world_budget(stretch->layout, partition);
        count_use(use, stretch, load,
                  fate.first * shares[rank] * fmin(1, there.spent / fmaxf(there.asked, 1)) *
                      load->ru);
    }
}

/* Of a load's operations, those that the question keeps to. */
static double share_asked_about(const struct inquiry *inquiry, const struct stretch *stretch,
                                const struct load *load)
{
    const struct question *question = &inquiry->reading->question;
    if (!same_name(load_container(stretch->layout.pool, load), question->container))
        return 0;
    if (!is_empty(question->key))
        return inquiry_key_part(inquiry, stretch->layout, load, stretch->minute->start).share;
    return is_empty(question->client) || same_text(question->client, load->client);
}

static void count_stretch(const struct inquiry *inquiry, const struct stretch *stretch,
                          struct usage *usage)
{
    const struct world_pool *pool = stretch->layout.pool;
    for (int i = 0; i < pool->load_count; i++) {
        struct world_fate fate = stretch->minute->loads[i];
        double share = share_asked_about(inquiry, stretch, &pool->loads[i]),
               served = share * world_fate_served(fate);
        if (!is_positive(share))
            continue;
        struct spending part = spending_in(stretch, served * pool->loads[i].ru);
        part.refused = round(share * fate.refused * stretch->during);
        part.served = round(served * stretch->during);
        usage->served_lately[i] += served * stretch->lately;
        add_spending(&usage->loads[i], part);
        add_spending(&usage->all, part);
        if (inquiry->reading->records.type == &key_row_type && is_positive(fate.first))
            count_keys(inquiry, stretch, i, usage);
    }
    int cells = world_partition_ids(pool) * inquiry->account->regions;
    for (int cell = 0; is_positive(stretch->lately) && cell < cells; cell++)
        usage->by_cell[cell] += (double)stretch->minute->cells[cell].spent * stretch->lately;
}

static struct usage measure(const struct inquiry *inquiry, struct world_pool *pool)
{
    const struct question *question = &inquiry->reading->question;
    struct usage usage = {
        .by_cell = xcalloc((size_t)world_partition_ids(pool) * WORLD_REGIONS, sizeof(double))};
    time_t start = round_down(question->span.start, MINUTE), end = inquiry_logged_until(inquiry);
    struct span part = {.start =
                            question->baseline ? round_down(question->baseline, MINUTE) : start};
    for (; part.start < end; part.start = part.end) {
        part.end = part.start < start ? start : end;
        struct stretch stretch = {inquiry_minute(inquiry, pool, &part, end - EXACT_TIME),
                                  world_layout(inquiry->world, pool, part.start),
                                  .exact = part.start >= end - EXACT_TIME};
        *(part.start < start ? &stretch.before : &stretch.during) =
            (double)(part.end - part.start) / MINUTE;
        stretch.lately = part.start >= question->span.end - RECENT ? stretch.during : 0;
        count_stretch(inquiry, &stretch, &usage);
    }
    return usage;
}

static int by_lately(const void *a, const void *b)
{
    const struct key_use *left = a, *right = b;
    int order = COMPARE(right->spending.ru_lately, left->spending.ru_lately);
    if (!order)
        order = COMPARE(right->spending.ru, left->spending.ru);
    return order ? order : strcmp(left->key, right->key);
}

/* A key's row is placed where its first use was. NULL for a key of the baseline alone. */
static struct key_row *key_for(const struct inquiry *inquiry, const struct usage *usage,
                               const struct key_use *use)
{
    struct records *records = &inquiry->reading->records;
    const char *key = *use->key ? use->key : NULL;
    int regions = inquiry->account->regions;
    FOR_EACH_RECORD (struct key_row, row, *records)
        if (same_text(row->key, key))
            return row;
    if (!is_positive(use->spending.ru))
        return NULL;
    struct key_row *row = records_add(records);
    *row = (struct key_row){
        .key = xstrdup(key),
        .partition = xformat("%d", use->cell / regions),
        .region = xstrdup(world_regions[use->cell % regions]),
        .share = fmin(1, use->spending.ru_lately / fmax(usage->by_cell[use->cell], 1)),
        .size_kb = is_positive(use->gb) ? use->gb * KB_PER_GB : NAN,
        .sampled = 1,
        .peak = NAN,
        .dated = key_looks_dated(key)};
    return row;
}

static void answer_keys(const struct inquiry *inquiry, struct usage *usage)
{
    const char *only = inquiry->reading->question.partition;
    ARRAY_SORT(usage->keys, by_lately);
    FOR_EACH (use, usage->keys) {
        if (!is_empty(only) && strtol(only, NULL, 10) != use->cell / inquiry->account->regions)
            continue;
        struct key_row *row = key_for(inquiry, usage, use);
        if (!row)
            continue;
        row->ru += round(use->spending.ru);
        row->ru_before += round(use->spending.ru_before);
        row->ru_lately += round(use->spending.ru_lately);
        if (inquiry->reading->question.topic != TOPIC_KEY_PEAKS || !use->dearest)
            continue;
        row->peak = fmax(row->peak, round(use->peak));
        if (!row->operation)
            row->operation = xstrdup(use->dearest->operation);
    }
}

static struct spending *shape_for(struct records *records, const struct world_pool *pool,
                                  const struct load *load)
{
    FOR_EACH_RECORD (struct shape_row, row, *records) {
        if (same_text(row->text, load->query) && same_text(row->operation, load->operation)) {
            shape_add_clients(row, load->client);
            return &row->spending;
        }
    }
    struct shape_row *row = records_add(records);
    bool keyed = load->aimed || mentions(load->query, "tenantId");
    *row = (struct shape_row){
        .operation = xstrdup(load->operation),
        .text = xstrdup(load->query),
        .query = load->query,
        .clients = xstrdup(load->client),
        .activity = xformat("0429%04zx-51b0-4c6e-9d3a-7f1e22c0de00", records->count * 4099),
        .spending.sampled = 1,
        .estimated = NAN,
        .ru_per_call = NAN,
        .partitions_per_call = !load->query ? NAN
                               : keyed      ? 1.0
                                            : pool->partitions};
    return &row->spending;
}

static double error_share_of(const char *client, const struct world_pool *pool,
                             const struct usage *usage)
{
    double errors = 0, all = 0;
    for (int i = 0; i < pool->load_count; i++) {
        if (!same_text(pool->loads[i].client, client))
            continue;
        all += usage->served_lately[i];
        char status[12];
        snprintf(status, sizeof status, "%d", pool->loads[i].status);
        if (outcome_of(API_NOSQL, status) & (OUTCOME_ANY_ERROR | OUTCOME_FORBIDDEN))
            errors += usage->served_lately[i];
    }
    return errors / all;
}

static struct spending *client_for(struct records *records, const struct load *load)
{
    FOR_EACH_RECORD (struct client_row, row, *records)
        if (same_text(row->name, load->client))
            return &row->spending;
    struct client_row *row = records_add(records);
    *row = (struct client_row){.name = xstrdup(load->client), .spending.sampled = 1};
    return &row->spending;
}

void answer_logs(const struct inquiry *inquiry, struct world_pool *pool)
{
    struct records *records = &inquiry->reading->records;
    struct usage usage = measure(inquiry, pool);
    if (records->type == &key_row_type)
        answer_keys(inquiry, &usage);
    for (int i = 0; i < pool->load_count && records->type != &key_row_type; i++) {
        if (!is_positive(usage.loads[i].served + usage.loads[i].refused))
            continue;
        struct spending *row = records->type == &shape_row_type
                                   ? shape_for(records, pool, &pool->loads[i])
                                   : client_for(records, &pool->loads[i]);
        add_spending(row, usage.loads[i]);
        row->total_ru = usage.all.ru;
        row->total_lately = usage.all.ru_lately;
    }
    if (records->type == &client_row_type)
        FOR_EACH_RECORD (struct client_row, row, *records)
            row->error_share = error_share_of(row->name, pool, &usage);
    free(usage.keys.items);
    free(usage.by_cell);
}
