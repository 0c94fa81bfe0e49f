/* What a figure usually is: at this time on earlier days, or else over a young container's life. */
#ifndef TOP429_MEASURE_BASELINE_H
#define TOP429_MEASURE_BASELINE_H

#include "measure/facts.h"

/* Jobs and closing times move by about this much from day to day. */
#define BASELINE_DRIFT (30 * MINUTE)

enum figure_kind {
    FIGURE_RATE,    /* requests a second */
    FIGURE_SHARE,   /* of the requests that were not refused */
    FIGURE_LATENCY, /* of one series */
};

/* Which way is trouble. Every doubt is settled toward it, so only the unheard-of stands out. */
enum direction { DIRECTION_DOWN, DIRECTION_UP };

struct figure {
    struct slice slice;
    enum figure_kind kind;
    enum direction direction;
    unsigned outcomes; /* that a rate or a share counts; 0 for all */
};

/* Of the point that holds `when`; NAN unless that has finished. */
double baseline_level(struct figure figure, time_t when);
/* The worse of two values of the figure, or the one that is known. */
double baseline_worse(struct figure figure, double a, double b);
/* Zeros before this are from before the container existed. */
time_t baseline_first_point(struct slice slice);
/* The median day's worst point within `drift` of this time, or the same weekday's if that was
 * worse. NAN for a container under a day old. */
double baseline_on_earlier_days(struct figure figure, struct span recent, time_t drift);
/* The end of the last point that was far better than `now`; or else the first point. */
time_t baseline_last_change(const struct facts *facts, struct figure figure, double now);
/* On earlier days; or else what three quarters of the points before that change were like. */
double baseline_usual(const struct facts *facts, struct figure figure, double now);

#endif
