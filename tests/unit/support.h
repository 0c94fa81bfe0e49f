/* What the suites share: a schedule driven by hand, on a clock that moves only when told. */
#ifndef TOP429_TESTS_UNIT_SUPPORT_H
#define TOP429_TESTS_UNIT_SUPPORT_H

#include "demo/demo.h"
#include "fetch/schedule.h"

#include <check.h>

#define NOW ((time_t)1798859640) /* 2027-01-02T03:14:00Z */

#define assert_mentions(text, part) \
    ck_assert_msg(mentions(text, part), "no '%s' in: %.900s", part, or_empty(text))
#define assert_lacks(text, part) \
    ck_assert_msg(!mentions(text, part), "'%s' in: %.900s", part, or_empty(text))

#define assert_verdict(judgement, expected) \
    ck_assert_str_eq((judgement)->verdict->rule->name, expected)

struct rig {
    struct source source; /* passes questions on to the simulator, and notes them */
    struct source *simulator;
    struct clock clock;
    int64_t run_ms;
    struct roster roster;
    struct thresholds thresholds;
    struct schedule *schedule;
    ARRAY(struct reading *) asked;
    void (*tamper)(struct reading *reading); /* may be NULL */
    void (*observe)(void *context, struct snapshot *snapshot);
    void *observer;
    size_t out[LANE_COUNT], most_out[LANE_COUNT];
};

struct world world_of(const char *scenario);
/* Takes over the world. A window of 0 is the default. */
struct rig *rig_new(struct world world, struct focus focus, bool one_shot);
void rig_free(struct rig *rig);
/* Answers everything that is due, and gives what is then known (borrowed). */
struct assessment *rig_settle(struct rig *rig);
/* Moves the clock on in small steps, answering what falls due. */
struct assessment *rig_run(struct rig *rig, time_t seconds);
size_t rig_count(const struct rig *rig, enum topic topic);
void rig_forget_asked(struct rig *rig);
const struct judgement *rig_judgement(struct rig *rig, const char *database, const char *container);

/* Of the source tree, for the caller to free. */
char *source_path(const char *relative);

Suite *base_suite(void);
Suite *quoting_suite(void);
Suite *model_suite(void);
Suite *decode_suite(void);
Suite *schedule_suite(void);
Suite *diagnose_suite(void);
Suite *recording_suite(void);
Suite *layout_suite(void);
Suite *explain_suite(void);
Suite *logs_suite(void);
Suite *query_text_suite(void);
Suite *demo_suite(void);
Suite *review_suite(void);
Suite *estimates_suite(void);
Suite *transitions_suite(void);
Suite *messy_suite(void);
Suite *usual_suite(void);
/* A suite of one case, with room for slow builds. */
Suite *suite_of(const char *name, TCase **tests);
/* These are left out under emulation and sanitizers. Call it once for a suite. */
TCase *slow_tests_of(Suite *suite);

#endif
