#include "demo/answers.h"

#include "base/text.h"

#include <math.h>

static const char *const tenants[] = {"fabrikam",  "northwind", "tailspin",  "wingtip",
                                      "adatum",    "litware",   "proseware", "woodgrove",
                                      "relecloud", "lamna",     "margie",    "trey"};

/* What each of a pool's loads did, during the question's span and in the baseline before it. */
struct usage {
    double served[POOL_LOADS], refused[POOL_LOADS], ru[POOL_LOADS], ru_before[POOL_LOADS];
    double total, spread, spread_before;
    double *by_partition;
};

static struct usage measure(const struct inquiry *inquiry, struct world_pool *pool)
{
    const struct question *question = &inquiry->reading->question;
    struct usage usage = {.by_partition =
                              xcalloc((size_t)world_partition_ids(pool), sizeof(double))};
    for (time_t when = round_down(question->baseline, MINUTE), step; when < question->span.end;
         when += step) {
        step = sampling_step(question, when);
        const struct minute *minute = world_minute(inquiry->world, inquiry->account, pool, when);
        double weight = (double)step / MINUTE, during = when >= question->span.start ? weight : 0;
        for (int i = 0; i < pool->load_count; i++) {
            if (!same_name(load_container(pool, &pool->loads[i]), question->container))
                continue;
            usage.served[i] += minute->served[i] * during;
            usage.refused[i] += minute->refused[i] * during;
            usage.ru[i] += minute->served[i] * pool->loads[i].ru * during;
            usage.ru_before[i] += minute->served[i] * pool->loads[i].ru * (weight - during);
        }
        for (int partition = 0; partition < world_partition_ids(pool); partition++)
            usage.by_partition[partition] += (double)minute->spent[partition] * during;
    }
    for (int i = 0; i < pool->load_count; i++) {
        usage.total += usage.ru[i];
        usage.spread += pool->loads[i].aimed ? 0 : usage.ru[i];
        usage.spread_before += pool->loads[i].aimed ? 0 : usage.ru_before[i];
    }
    return usage;
}

static void add_key(const struct inquiry *inquiry, const struct usage *usage, const char *key,
                    int partition, struct key_row spending)
{
    struct records *records = &inquiry->reading->records;
    const char *only = inquiry->reading->question.partition;
    if (*only && strtol(only, NULL, 10) != partition)
        return;
    struct key_row *row = NULL;
    FOR_EACH_RECORD (struct key_row, other, *records)
        if (same_text(other->key, key))
            row = other;
    if (!row)
        *(row = records_add(records)) = (struct key_row){.key = xstrdup(key),
                                                         .partition = xformat("%d", partition),
                                                         .size_kb = NAN,
                                                         .dated = key_looks_dated(key)};
    row->ru += round(spending.ru);
    row->ru_before += round(spending.ru_before);
    row->share = fmin(row->ru / usage->by_partition[partition], 1);
}

static void answer_keys(const struct inquiry *inquiry, const struct world_pool *pool,
                        const struct usage *usage)
{
    time_t end = inquiry->reading->question.span.end;
    for (int i = 0; i < pool->load_count; i++)
        if (pool->loads[i].aimed && usage->ru[i] > 0)
            add_key(inquiry, usage, pool->loads[i].key,
                    world_partition_at(inquiry->world, pool, pool->loads[i].position, end),
                    (struct key_row){.ru = usage->ru[i], .ru_before = usage->ru_before[i]});
    /* The largest of the ordinary tenants, each with a few percent of its partition. */
    for (size_t rank = 0; rank < COUNT_OF(tenants); rank++) {
        double share = 0.18 / (double)(rank + 3) / pool->partitions,
               position = fmod(0.13 + 0.618 * (double)rank, 1);
        add_key(inquiry, usage, tenants[rank],
                world_partition_at(inquiry->world, pool, position, end),
                (struct key_row){.ru = usage->spread * share,
                                 .ru_before = usage->spread_before * share});
    }
}

static void add_shape(struct records *records, const struct world_pool *pool,
                      const struct usage *usage, int index)
{
    const struct load *load = &pool->loads[index];
    struct shape_row *row = NULL;
    FOR_EACH_RECORD (struct shape_row, other, *records)
        if (same_text(other->text, load->query) && same_text(other->operation, load->operation))
            row = other;
    if (!row)
        *(row = records_add(records)) = (struct shape_row){
            .operation = xstrdup(load->operation),
            .text = xstrdup(load->query),
            .query = load->query,
            .clients = xstrdup(load->client),
            .activity = xformat("0429%04x-51b0-4c6e-9d3a-7f1e22c0de00", (unsigned)index * 4099),
            .total_ru = usage->total,
            .partitions_per_call = !load->query ? NAN
                                   : load->aimed || mentions(load->query, "tenantId")
                                       ? 1.0
                                       : pool->partitions};
    row->served += usage->served[index];
    row->refused += usage->refused[index];
    row->ru += usage->ru[index];
    row->ru_before += usage->ru_before[index];
}

static void add_client(struct records *records, const struct world_pool *pool,
                       const struct usage *usage, int index)
{
    struct client_row *row = NULL;
    FOR_EACH_RECORD (struct client_row, other, *records)
        if (same_text(other->name, pool->loads[index].client))
            row = other;
    if (!row)
        *(row = records_add(records)) = (struct client_row){
            .name = xstrdup(pool->loads[index].client), .total_ru = usage->total};
    row->served += usage->served[index];
    row->refused += usage->refused[index];
    row->ru += usage->ru[index];
    row->ru_before += usage->ru_before[index];
}

void answer_logs(const struct inquiry *inquiry, struct world_pool *pool)
{
    struct records *records = &inquiry->reading->records;
    struct usage usage = measure(inquiry, pool);
    if (records->type == &key_row_type)
        answer_keys(inquiry, pool, &usage);
    for (int i = 0; i < pool->load_count && records->type != &key_row_type; i++)
        if (usage.served[i] + usage.refused[i] > 0)
            (records->type == &shape_row_type ? add_shape : add_client)(records, pool, &usage, i);
    free(usage.by_partition);
}
