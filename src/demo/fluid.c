/* A partition's minute, estimated by treating its requests as a fluid. */
#include "demo/flow.h"

#include "base/number.h"

#include <string.h>

enum { HALVINGS = 14 };

/* Rates that hold for part of a minute, and the share of each one's attempts that is refused. */
struct balance {
    const struct flow *flow;
    double rates[POOL_LOADS], refused[POOL_LOADS];
};

/* For each operation, when this share of attempts is refused. */
static double attempts_each(double refused, int tries)
{
    double attempts = 1;
    while (is_positive(refused) && --tries)
        attempts = 1 + refused * attempts;
    return attempts;
}

static double refused_with(const struct balance *balance, int index, double pressure)
{
    return 1 - (1 - balance->refused[index]) * (1 - pressure);
}

/* The RU/s that the chosen streams spend if a further share, `pressure`, is refused. */
static double spending(const struct balance *balance, unsigned chosen, double pressure)
{
    double ru = 0;
    for (int i = 0; i < balance->flow->count; i++) {
        const struct stream *stream = &balance->flow->streams[i];
        double refused = refused_with(balance, i, pressure);
        if (chosen & 1U << i)
            ru += balance->rates[i] * stream->load->ru * attempts_each(refused, stream->tries) *
                  (1 - refused);
    }
    return ru;
}

/* Refuses the chosen streams just enough to keep within `budget`. Returns the RU/s spent. */
static double squeeze(struct balance *balance, unsigned chosen, double budget)
{
    double wanted = chosen ? spending(balance, chosen, 0) : 0, low = 0, high = 1;
    if (wanted <= budget)
        return wanted;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(spending(balance, chosen, middle) > budget ? &low : &high) = middle;
    }
    for (int i = 0; i < balance->flow->count; i++)
        if (chosen & 1U << i)
            balance->refused[i] = refused_with(balance, i, high);
    return budget;
}

/* A burst's requests are spread over `busy`, a share of the time; with 0 they are left out. */
static void settle(struct balance *balance, const struct flow *flow, double busy)
{
    unsigned bucket = 0, low = 0;
    balance->flow = flow;
    for (int i = 0; i < flow->count; i++) {
        const struct load *load = flow->streams[i].load;
        balance->rates[i] = flow->streams[i].rate;
        if (load->burst_seconds)
            balance->rates[i] *= is_positive(busy) ? load_duty(load) / busy : 0;
        balance->refused[i] = load->transient;
        bucket |= (unsigned)load->in_bucket << i;
        low |= (unsigned)load->low_priority << i;
    }
    squeeze(balance, bucket, flow->bucket_budget);
    squeeze(balance, low, flow->budget - squeeze(balance, ~low, flow->budget));
}

void flow_settled_refusals(const struct flow *flow, double shares[POOL_LOADS])
{
    struct balance balance = {0};
    settle(&balance, flow, 0);
    memcpy(shares, balance.refused, (size_t)flow->count * sizeof *shares);
}

static void add_phase(struct flow *flow, double busy, double seconds)
{
    struct balance balance = {0};
    settle(&balance, flow, busy);
    for (int i = 0; i < flow->count; i++) {
        double first = balance.rates[i] * seconds, refused = balance.refused[i];
        double attempts = first * attempts_each(refused, flow->streams[i].tries);
        double served = attempts * (1 - refused), prompt = first * (1 - refused);
        world_fate_add(
            &flow->streams[i].fate,
            (struct world_fate){first, prompt, served - prompt, first - served, attempts - served});
    }
}

/* RU asked for in a second with every burst on: a triangle, `reach` to either side of the mean. */
struct busy_second {
    double mean, reach;
    bool yields; /* some of it has low priority, and is refused first */
};

static struct busy_second busy_second_of(const struct flow *flow)
{
    struct busy_second demand = {0};
    double variance = 0, in_bucket = 0;
    for (int i = 0; i < flow->count; i++) {
        const struct stream *stream = &flow->streams[i];
        double each = stream->load->ru, ru = stream->rate * each;
        if (stream->load->in_bucket) {
            ru = MIN(ru, flow->bucket_budget - in_bucket);
            in_bucket += ru;
        }
        double jitter = ru * SECOND_JITTER, noise = ru * stream->load->noise;
        /* The last term is for rounding to whole requests. */
        variance += (jitter * jitter + noise * noise) / 3 + each * MIN(ru, each / 6);
        demand.mean += ru;
        demand.yields = demand.yields || stream->load->low_priority;
    }
    double sway = demand.mean * flow->sway;
    demand.reach = sqrt(6 * (variance + sway * sway));
    return demand;
}

/* The share of first attempts that falls above the budget. */
static double overflow(struct busy_second demand, double budget)
{
    double tip = demand.reach - fabs(budget - demand.mean), over = MAX(0, demand.mean - budget);
    if (is_positive(tip))
        over += tip * tip * tip / (6 * demand.reach * demand.reach);
    return is_positive(over) ? over / demand.mean : 0;
}

void flow_estimate(struct flow *flow)
{
    double duty = 0, busy = 0, asked = 0, spent = 0;
    for (int i = 0; i < flow->count; i++) {
        const struct stream *stream = &flow->streams[i];
        const struct load *load = stream->load;
        if (!load->burst_seconds)
            continue;
        /* Its retries draw a burst out. */
        double drawn_out = 1 + (stream->tries - 1.0) / load->burst_seconds;
        duty = MAX(duty, load_duty(load));
        busy = fmin(1, fmax(busy, load_duty(load) * drawn_out));
    }
    add_phase(flow, 0, MINUTE * (1 - busy));
    if (is_positive(busy))
        add_phase(flow, busy, MINUTE * busy);
    /* Even where the balance refuses nothing, the busiest seconds do. */
    struct busy_second demand = busy_second_of(flow);
    double spilt = overflow(demand, flow->budget);
    for (int i = 0; i < flow->count; i++) {
        const struct load *load = flow->streams[i].load;
        struct world_fate *fate = &flow->streams[i].fate;
        double exposed = is_positive(duty) && !load->burst_seconds ? duty : 1;
        double more = fate->first * exposed * spilt - fate->refused;
        if (is_positive(more) && demand.yields == load->low_priority) {
            fate->refused += more;
            fate->prompt -= more;
            *(flow->streams[i].tries > 1 ? &fate->delayed : &fate->failed) += more;
        }
        asked += fate->first * load->ru;
        spent += world_fate_served(*fate) * load->ru;
    }
    double peak = MIN(1, (demand.mean + demand.reach) / flow->budget);
    flow->cell = (struct world_cell){(float)round(100 * peak), (float)asked, (float)spent};
}
