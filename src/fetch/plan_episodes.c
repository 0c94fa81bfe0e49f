#include "fetch/plan_episodes.h"

#include "diagnose/history.h"
#include "measure/lookup.h"

enum { EPISODES_READ = 12 }; /* of an account, at three calls each */

#define LONGEST_READ (6 * HOUR)

struct candidate {
    const struct judgement *judgement;
    const struct run *run;
};

static int by_harm(const void *left, const void *right)
{
    const struct run *a = ((const struct candidate *)left)->run,
                     *b = ((const struct candidate *)right)->run;
    return a->refused != b->refused ? COMPARE(b->refused, a->refused)
                                    : COMPARE(b->span.start, a->span.start);
}

static void ask_minutes(const struct part *part, struct candidate candidate)
{
    const struct facts *facts = candidate.judgement->whole;
    struct span span = history_minutes_of(candidate.run);
    span.end = MIN(span.end, part->finished);
    asking_fixed(part, TOPIC_REQUESTS, facts, span, MINUTE);
    asking_fixed(part, TOPIC_RU, facts, span, MINUTE);
    /* A shared pool's heat could be asked for twice from one start, with two ends. */
    if (facts->pool.kind == POOL_SHARED)
        span.end = MIN(span.start + LONGEST_READ, part->finished);
    if (facts->pool.kind != POOL_SERVERLESS)
        asking_fixed(part, TOPIC_HEAT, facts, span, MINUTE);
}

void plan_episodes(const struct part *part)
{
    ARRAY(struct candidate) candidates = {0};
    struct span window = part->diagnosis->when.window;
    if (window_grain(window.end - window.start) == MINUTE)
        return;
    judgement_list detailed = diagnosis_detailed(part->diagnosis, part->plan->focus);
    FOR_EACH (judgement, detailed) {
        FOR_EACH (episode, (*judgement)->episodes) {
            const struct run *run = &episode->run;
            if ((*judgement)->subject.kind == SUBJECT_CONTAINER && !run->lasts &&
                run_is_coarse(run) && run->span.end > window.start &&
                run->span.end - run->span.start <= LONGEST_READ)
                *ARRAY_ADD(candidates) = (struct candidate){*judgement, run};
        }
    }
    ARRAY_SORT(candidates, by_harm);
    for (size_t i = 0; i < MIN(candidates.count, EPISODES_READ); i++)
        ask_minutes(part, candidates.items[i]);
    free(candidates.items);
    free(detailed.items);
}
