#include "demo/load.h"

#include "base/alloc.h"
#include "base/when.h"

#include <math.h>

/* Steps of this size around a circle stay far from all the earlier ones. */
#define GOLDEN_STEP 0.618
#define FIRST_TENANT_POSITION 0.13

enum { BURST_STARTS_AT = 20, TENANTS = 2000, STEPS_IN_A_RAMP = 20 };
enum { WAVE_STEP = 15 }; /* minutes in which a daily wave hardly moves */

static int phase_of(long time, int period)
{
    return (int)((time % period + period) % period);
}

static double ramp_level(struct load_ramp ramp, int minute)
{
    if (ramp.from == ramp.to)
        return 1;
    double progress = (double)(minute - ramp.from) / (ramp.to - ramp.from);
    return ramp.start + (ramp.end - ramp.start) * CLAMP(progress, 0, 1);
}

static double cycle_level(struct load_cycle cycle, int minute)
{
    if (!cycle.every)
        return 1;
    int phase = phase_of(minute - cycle.from, cycle.every);
    int from_a_run = MIN(phase - cycle.lasts + 1, cycle.every - phase);
    double fallen = (double)from_a_run / (cycle.fade + 1);
    return 1 - (1 - cycle.floor) * CLAMP(fallen, 0, 1);
}

static double daily_level(struct load_daily daily, int minute)
{
    if (daily.dip == 0)
        return 1;
    return 1 - daily.dip * (1 - cos(2 * M_PI * (minute - daily.peak) / DAY_MINUTES)) / 2;
}

double load_level(const struct load *load, int minute)
{
    if ((load->from && minute < load->from) || (load->to && minute >= load->to))
        return 0;
    return ramp_level(load->ramp, minute) * cycle_level(load->cycle, minute) *
           daily_level(load->daily, minute);
}

static int cycle_steady_for(struct load_cycle cycle, int minute)
{
    int phase = phase_of(minute - cycle.from, cycle.every);
    if (phase < cycle.lasts)
        return cycle.lasts - phase;
    return phase < cycle.lasts + cycle.fade ? 1 : MAX(1, cycle.every - cycle.fade - phase);
}

int load_steady_for(const struct load *load, int minute, int most)
{
    if (load->from && minute < load->from)
        return MIN(most, load->from - minute);
    if (load->to && minute >= load->to)
        return most;
    if (load->to)
        most = MIN(most, load->to - minute);
    if (load->ramp.from != load->ramp.to && minute < load->ramp.to) {
        int step = minute < load->ramp.from ? load->ramp.from - minute
                                            : (load->ramp.to - load->ramp.from) / STEPS_IN_A_RAMP;
        most = CLAMP(step, 1, most);
    }
    if (load->daily.dip != 0)
        most = MIN(most, WAVE_STEP);
    if (load->cycle.every)
        most = MIN(most, cycle_steady_for(load->cycle, minute));
    if (load->moves_every)
        most = MIN(most, load_key_minute(load, minute) + load->moves_every - minute);
    return most;
}

static int burst_period(const struct load *load)
{
    return load->burst_every ? load->burst_every : (int)MINUTE;
}

bool load_is_sending(const struct load *load, long second)
{
    return !load->burst_seconds ||
           phase_of(second - BURST_STARTS_AT, burst_period(load)) < load->burst_seconds;
}

double load_duty(const struct load *load)
{
    return load->burst_seconds ? (double)load->burst_seconds / burst_period(load) : 1;
}

int load_key_minute(const struct load *load, int minute)
{
    return minute - phase_of(minute, load->moves_every);
}

static double step_round(double position, int steps)
{
    position += GOLDEN_STEP * steps;
    return fmod(position - floor(position), 1);
}

double load_position(const struct load *load, int minute)
{
    if (!load->moves_every)
        return load->position;
    return step_round(load->position, load_key_minute(load, minute) / load->moves_every);
}

void load_tenant_shares(const struct load *load, double shares[NAMED_TENANTS])
{
    /* The unnamed tenants are summed as an integral. */
    double first = NAMED_TENANTS + 0.5, last = TENANTS + 0.5, power = 1 - load->skew;
    double total = power == 0 ? log(last / first) : (pow(last, power) - pow(first, power)) / power;
    for (int rank = 0; rank < NAMED_TENANTS; rank++)
        total += shares[rank] = pow(rank + 1, -load->skew);
    for (int rank = 0; rank < NAMED_TENANTS; rank++)
        shares[rank] /= total;
}

double load_tenant_position(int rank)
{
    return step_round(FIRST_TENANT_POSITION, rank);
}
