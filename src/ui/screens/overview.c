/* An account's first screen. */
#include "tell/gauge.h"
#include "ui/screens/screen.h"
#include "ui/widgets/pane.h"

extern const struct rule rule_bursty;

/* The chart that explains the verdict better than the 429 ratio does, if there is one. */
static enum pane_id telling_chart(const struct scene *scene)
{
    const struct judgement *judgement = scene->judgement;
    if (judgement->verdict->rule == &rule_bursty && !panes[PANE_SECONDS]->is_moot(scene))
        return PANE_SECONDS;
    /* The server's own retries hide refusals, and show as time-outs. */
    if (gauge_of(judgement->verdict).kind == GAUGE_ERRORS)
        return PANE_ERRORS;
    return judgement->worst->neighbours.spender ? PANE_RU : PANE_NONE;
}

static enum pane_id follow_verdict(const struct scene *scene, enum pane_id pane)
{
    static const enum pane_id of_errors[PANE_COUNT] = {[PANE_RATIO] = PANE_ERRORS,
                                                       [PANE_PARTITIONS] = PANE_OPERATIONS,
                                                       [PANE_THROTTLED] = PANE_CLIENTS};
    static const enum pane_id of_metadata[PANE_COUNT] = {
        [PANE_PARTITIONS] = PANE_REQUESTS, [PANE_THROTTLED] = PANE_METADATA_CLIENTS};
    const struct judgement *judgement = scene->judgement;
    if (!judgement)
        return pane;
    if (pane == PANE_HEAT_MAP && judgement_region_count(judgement) > 1)
        return PANE_REGIONS;
    if (judgement->subject.kind == SUBJECT_METADATA)
        return of_metadata[pane] ? of_metadata[pane] : pane;
    if (scene_is_of_errors(scene) && pane == PANE_THROTTLED && panes[PANE_CLIENTS]->is_moot(scene))
        return PANE_PARTITIONS;
    if (scene_is_of_errors(scene))
        return of_errors[pane] ? of_errors[pane] : pane;
    if ((pane != PANE_RATIO && pane != PANE_SPARE) || !telling_chart(scene))
        return pane;
    return pane == PANE_RATIO ? telling_chart(scene) : PANE_RATIO;
}

/* clang-format off */
const struct screen overview_screen = {
    {PANE_CONTAINERS, PANE_PARTITIONS, PANE_RATIO, PANE_THROTTLED, PANE_CLIENTS, PANE_KEYS,
     PANE_RU, PANE_SECONDS, PANE_OPERATIONS, PANE_HEAT_MAP},
    {ACTION_OPEN, ACTION_WHY, ACTION_JUMP, ACTION_FILTER, ACTION_SORT, ACTION_COPY, ACTION_PAUSE,
     ACTION_EARLIER, ACTION_WINDOW, ACTION_WALL, ACTION_THEME, ACTION_COUNT},
    {{150, 36, {{3, {{7, {PANE_CONTAINERS}}, {4, {PANE_CLIENTS}}}},
                {10, {{3, {PANE_REGIONS, PANE_PARTITIONS, PANE_KEYS, PANE_OPERATIONS}},
                      {4, {PANE_RATIO, PANE_SECONDS}},
                      {4, {PANE_SPARE, PANE_RU, PANE_HEAT_MAP}}}},
                {3, {{1, {PANE_THROTTLED}}}}}},
     {110, 25, {{3, {{1, {PANE_CONTAINERS}}}},
                {9, {{2, {PANE_REGIONS, PANE_PARTITIONS, PANE_OPERATIONS}},
                     {3, {PANE_RATIO, PANE_SPARE}}}},
                {3, {{3, {PANE_THROTTLED}}, {2, {PANE_CLIENTS}}}}},
      .needs_spare = true},
     {110, 25, {{3, {{1, {PANE_CONTAINERS}}}},
                {9, {{2, {PANE_REGIONS, PANE_PARTITIONS, PANE_KEYS}},
                     {3, {PANE_RATIO, PANE_RU}}}},
                {3, {{3, {PANE_THROTTLED}}, {2, {PANE_CLIENTS}}}}}},
     {64, 14, {{4, {{1, {PANE_CONTAINERS}}}},
               {13, {{1, {PANE_PARTITIONS, PANE_THROTTLED}}, {1, {PANE_RATIO, PANE_SPARE}}}}},
      .needs_spare = true},
     {64, 14, {{4, {{1, {PANE_CONTAINERS}}}},
               {8, {{1, {PANE_PARTITIONS}}, {1, {PANE_RATIO}}}},
               {5, {{1, {PANE_THROTTLED}}}}}},
     {0, 0, {{1, {{1, {PANE_CONTAINERS}}}},
             {1, {{1, {PANE_PARTITIONS}}}}}}},
    follow_verdict,
    .companions = {PANE_HEAT_MAP, PANE_REQUESTS},
    .glance_from = 15};
/* clang-format on */
