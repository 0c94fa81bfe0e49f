/* The one clock that live runs, the demo, replay and tests all go by. */
#ifndef TOP429_BASE_CLOCK_H
#define TOP429_BASE_CLOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

struct clock {
    bool simulated;
    time_t start;
    double speed; /* simulated seconds per real one; 0 stops the date */
    int64_t started_ms;
    _Atomic time_t correction; /* what it lacks to agree with Azure's */
};

/* Reads the system's date once and then counts, so that setting the date cannot make it jump. */
void clock_init_system(struct clock *clock);
void clock_init_simulated(struct clock *clock, time_t start, double speed);

time_t clock_now(const struct clock *clock);
/* For deadlines: never steps, counts time asleep, and runs fast with a fast clock. */
int64_t clock_ticks_ms(const struct clock *clock);
/* How long to really sleep for this many ticks to pass. */
int clock_sleep_ms(const struct clock *clock, int64_t ticks_ms);
/* Real time, for what concerns the user's fingers or another process. */
int64_t real_ms(void);

#endif
