#include "azure/logs/tallies.h"

#include "base/number.h"
#include "base/text.h"
#include "model/query_text.h"

#include <string.h>

enum { LISTED = 20, LISTED_LATELY = 10 };

enum role {
    ROLE_LISTED,
    ROLE_UNLISTED,    /* many small rows together, which count only towards the totals */
    ROLE_UNSAMPLED,   /* all of a client's requests of one operation that the sample left out */
    ROLE_MAYBE_QUERY, /* refusals that may be of creates, or of queries that are logged as such */
};

static const char *const role_names[] = {"listed", "unlisted", "unsampled", "maybe-query"};

/* The baseline, the span up to its last five minutes, and those. Azure counts the second with the
 * third in it, until tallies_prepare() parts them. */
enum period { BEFORE, EARLIER, LATELY, PERIOD_COUNT };
enum figure { REFUSED, SERVED, RU, FIGURE_COUNT };

struct tally {
    char *operation, *text, *name, *activity; /* `name` is the client's */
    bool query;
    enum role role;
    double figures[PERIOD_COUNT][FIGURE_COUNT];
    double ru_per_call, partitions_per_call, sampled;
    double estimated;
    double errors_lately; /* among those served; of clients alone */
};

/* clang-format off */
#define FIGURE(name, period, figure) \
    {name, FIELD_NUMBER, offsetof(struct tally, figures[period][figure]), NULL, 0}

const struct record_type tally_type = RECORD(tally,
    FIELD(tally, operation, TEXT),
    FIELD(tally, text, TEXT),
    FIELD(tally, name, TEXT),
    FIELD(tally, activity, TEXT),
    FIELD(tally, query, FLAG),
    CHOICE(tally, role, role_names),
    FIGURE("served_before", BEFORE, SERVED), FIGURE("ru_before", BEFORE, RU),
    FIGURE("refused", EARLIER, REFUSED), FIGURE("refused_lately", LATELY, REFUSED),
    FIGURE("served", EARLIER, SERVED), FIGURE("served_lately", LATELY, SERVED),
    FIGURE("ru", EARLIER, RU), FIGURE("ru_lately", LATELY, RU),
    FIELD(tally, errors_lately, NUMBER),
    FIELD(tally, ru_per_call, NUMBER),
    FIELD(tally, partitions_per_call, NUMBER));
/* clang-format on */

static double in_span(const struct tally *tally, enum figure figure)
{
    return tally->figures[EARLIER][figure] + tally->figures[LATELY][figure];
}

static bool same_client(const struct tally *a, const struct tally *b)
{
    return same_text(a->name, b->name);
}

/* Scaling a sample up. */

static bool stands_for(const struct tally *sample, const struct tally *unsampled)
{
    return sample->role != ROLE_UNSAMPLED && same_client(sample, unsampled) &&
           same_text(sample->operation, unsampled->operation);
}

/* A figure that the sample has none of stays where it is, as requests with no text. */
static void scale_up(struct records *piece, struct tally *unsampled, long one_in)
{
    double sample[PERIOD_COUNT][FIGURE_COUNT] = {{0}};
    FOR_EACH_RECORD (struct tally, tally, *piece) {
        if (!stands_for(tally, unsampled))
            continue;
        tally->sampled = 1 / (double)one_in;
        for (enum period period = 0; period < PERIOD_COUNT; period++)
            for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
                sample[period][figure] += tally->figures[period][figure];
    }
    for (enum period period = 0; period < PERIOD_COUNT; period++) {
        for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
            if (!is_positive(sample[period][figure]))
                continue;
            double factor = 1 + unsampled->figures[period][figure] / sample[period][figure];
            unsampled->figures[period][figure] = 0;
            FOR_EACH_RECORD (struct tally, tally, *piece)
                if (stands_for(tally, unsampled))
                    tally->figures[period][figure] *= factor;
        }
    }
    unsampled->sampled = 1 / (double)one_in;
}

static void part_periods(struct tally *tally)
{
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        for (enum period period = 0; period < PERIOD_COUNT; period++)
            tally->figures[period][figure] = fmax(tally->figures[period][figure], 0);
        tally->figures[EARLIER][figure] =
            fmax(tally->figures[EARLIER][figure] - tally->figures[LATELY][figure], 0);
    }
}

double tallies_prepare(struct records *piece, enum api api, long one_in)
{
    double open_to_sampling = 0;
    FOR_EACH_RECORD (struct tally, tally, *piece) {
        part_periods(tally);
        tally->sampled = 1;
        if (tally->query || tally->text || tally->role != ROLE_LISTED)
            open_to_sampling +=
                in_span(tally, REFUSED) + in_span(tally, SERVED) + tally->figures[BEFORE][SERVED];
        query_text_mask(&tally->text, api, QUOTED_NAMES_SHOWN);
    }
    FOR_EACH_RECORD (struct tally, tally, *piece)
        if (tally->role == ROLE_UNSAMPLED)
            scale_up(piece, tally, one_in);
    FOR_EACH_RECORD (struct tally, tally, *piece) {
        if (tally->role == ROLE_UNSAMPLED)
            tally->role = ROLE_LISTED;
        if (tally->query && api == API_NOSQL && !same_text(tally->operation, "JSQuery"))
            string_set(&tally->operation, "Query");
    }
    return open_to_sampling;
}

/* Adding pieces up. */

/* Adds one with no figures if there is none like it. `like` may be among the tallies. */
static struct tally *tally_like(struct records *tallies, struct tally like)
{
    FOR_EACH_RECORD (struct tally, tally, *tallies)
        if (tally->role == like.role && tally->query == like.query && same_client(tally, &like) &&
            same_text(tally->operation, like.operation) && same_text(tally->text, like.text))
            return tally;
    memset(like.figures, 0, sizeof like.figures);
    like.errors_lately = NAN;
    records_add_copy(tallies, &like);
    return records_at(tallies, tallies->count - 1);
}

void tallies_carry(struct records *piece, const struct records *earlier)
{
    FOR_EACH_RECORD (const struct tally, old, *earlier) {
        struct tally *tally = tally_like(piece, *old);
        tally->ru_per_call = shape_blend_per_call(in_span(tally, RU), tally->ru_per_call,
                                                  old->figures[EARLIER][RU], old->ru_per_call);
        if (isnan(tally->partitions_per_call))
            tally->partitions_per_call = old->partitions_per_call;
        tally->sampled = fmin(tally->sampled, old->sampled);
        for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
            tally->figures[BEFORE][figure] += old->figures[BEFORE][figure];
            tally->figures[EARLIER][figure] += old->figures[EARLIER][figure];
        }
    }
}

/* Refusals that left no text. */

struct evidence {
    double refused, served;
};

static struct evidence evidence_of(const struct records *tallies, const struct tally *client,
                                   bool (*counts)(const struct tally *tally))
{
    struct evidence sum = {0};
    FOR_EACH_RECORD (const struct tally, tally, *tallies) {
        if (!same_client(tally, client) || !counts(tally))
            continue;
        sum.refused += in_span(tally, REFUSED);
        sum.served += in_span(tally, SERVED);
    }
    return sum;
}

/* A part's likely share of the refusals that cannot be traced. They resemble those that can; and
 * where none can, because each retry has a new id, the requests that were served. */
static double likely_share(struct evidence part, struct evidence whole)
{
    return is_positive(whole.served)
               ? (part.refused + part.served / whole.served) / (whole.refused + 1)
               : 0;
}

static bool is_query(const struct tally *tally)
{
    return tally->query;
}

static bool is_named_query(const struct tally *tally)
{
    return tally->query && (tally->text || tally->role == ROLE_UNLISTED);
}

static bool is_query_or_create(const struct tally *tally)
{
    return tally->query || (tally->role == ROLE_LISTED && same_text(tally->operation, "Create"));
}

static void part_queries_from_creates(struct records *tallies, size_t index)
{
    struct tally *doubtful = records_at(tallies, index);
    double share = likely_share(evidence_of(tallies, doubtful, is_query),
                                evidence_of(tallies, doubtful, is_query_or_create));
    double refused = round(share * in_span(doubtful, REFUSED));
    doubtful->figures[EARLIER][REFUSED] = in_span(doubtful, REFUSED) - refused;
    doubtful->figures[LATELY][REFUSED] = 0;
    char operation[] = "Query";
    struct tally textless = *doubtful;
    textless.operation = operation;
    textless.query = true;
    textless.role = ROLE_LISTED;
    tally_like(tallies, textless)->figures[EARLIER][REFUSED] += refused;
}

/* Queries that ran without leaving text either keep their part. */
static void share_out(struct records *tallies, struct tally *textless)
{
    struct evidence named = evidence_of(tallies, textless, is_named_query);
    if (!is_positive(named.served))
        return;
    double shared =
        textless->estimated * named.served / evidence_of(tallies, textless, is_query).served;
    textless->estimated -= shared;
    FOR_EACH_RECORD (struct tally, tally, *tallies) {
        struct evidence own = {in_span(tally, REFUSED), in_span(tally, SERVED)};
        if (same_client(tally, textless) && is_named_query(tally))
            tally->estimated += shared * likely_share(own, named);
    }
}

static struct records with_estimates(const struct records *sums)
{
    struct records tallies = {.type = &tally_type};
    FOR_EACH_RECORD (const struct tally, tally, *sums)
        records_add_copy(&tallies, tally);
    for (size_t i = 0; i < sums->count; i++)
        if (((struct tally *)records_at(&tallies, i))->role == ROLE_MAYBE_QUERY)
            part_queries_from_creates(&tallies, i);
    FOR_EACH_RECORD (struct tally, tally, tallies)
        tally->estimated = in_span(tally, REFUSED);
    FOR_EACH_RECORD (struct tally, tally, tallies)
        if (tally->query && !is_named_query(tally))
            share_out(&tallies, tally);
    return tallies;
}

/* The lists. */

static struct spending totals_of(const struct records *tallies)
{
    struct spending totals = {0};
    FOR_EACH_RECORD (const struct tally, tally, *tallies) {
        totals.total_ru += in_span(tally, RU);
        totals.total_lately += tally->figures[LATELY][RU];
    }
    return totals;
}

static struct spending spending_of(const struct tally *tally, struct spending totals)
{
    struct spending spending = totals;
    spending.refused = round(in_span(tally, REFUSED));
    spending.served = round(in_span(tally, SERVED));
    spending.ru = in_span(tally, RU);
    spending.ru_before = tally->figures[BEFORE][RU];
    spending.ru_lately = tally->figures[LATELY][RU];
    spending.sampled = tally->sampled;
    return spending;
}

static bool is_active(const struct spending *spending)
{
    return is_positive(spending->refused + spending->served);
}

static double ru_of(const void *shape)
{
    return ((const struct shape_row *)shape)->spending.ru;
}

static double ru_lately_of(const void *shape)
{
    return ((const struct shape_row *)shape)->spending.ru_lately;
}

static double refusals_of(const void *row)
{
    const struct shape_row *shape = row;
    return shape->query ? shape->estimated : 0;
}

void tallies_finish_shapes(const struct records *sums, struct records *answer)
{
    struct records tallies = with_estimates(sums), shapes = {.type = &shape_row_type};
    struct spending totals = totals_of(&tallies);
    FOR_EACH_RECORD (const struct tally, tally, tallies) {
        struct shape_row shape = {.operation = tally->operation,
                                  .text = tally->text,
                                  .activity = tally->activity,
                                  .query = tally->query,
                                  .spending = spending_of(tally, totals),
                                  .estimated = round(tally->estimated),
                                  .ru_per_call = tally->ru_per_call,
                                  .partitions_per_call = tally->partitions_per_call};
        shape.clients = is_active(&shape.spending) ? tally->name : NULL;
        if (tally->role != ROLE_UNLISTED)
            shapes_add(&shapes, &shape);
    }
    FOR_EACH_RECORD (struct shape_row, shape, shapes) {
        bool listed = !shape->text || log_row_ranks_within(&shapes, shape, ru_of, LISTED) ||
                      log_row_ranks_within(&shapes, shape, refusals_of, LISTED) ||
                      log_row_ranks_within(&shapes, shape, ru_lately_of, LISTED_LATELY);
        if (!listed || !is_active(&shape->spending))
            continue;
        shape_classify(shape);
        records_add_copy(answer, shape);
    }
    records_free(&shapes);
    records_free(&tallies);
}

static double client_ru(const void *tally)
{
    return in_span(tally, RU);
}

static double client_refusals(const void *tally)
{
    return in_span(tally, REFUSED);
}

static double client_errors(const void *tally)
{
    return or_zero(((const struct tally *)tally)->errors_lately);
}

void tallies_finish_clients(const struct records *sums, struct records *answer)
{
    struct spending totals = totals_of(sums);
    FOR_EACH_RECORD (const struct tally, tally, *sums)
        if (tally->role == ROLE_LISTED &&
            (log_row_ranks_within(sums, tally, client_ru, LISTED) ||
             log_row_ranks_within(sums, tally, client_refusals, LISTED) ||
             (is_positive(tally->errors_lately) &&
              log_row_ranks_within(sums, tally, client_errors, LISTED))))
            records_add_copy(answer, &(struct client_row){tally->name, spending_of(tally, totals),
                                                          tally->errors_lately /
                                                              tally->figures[LATELY][SERVED]});
}
