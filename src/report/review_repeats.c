#include "report/review_repeats.h"

/* Up to this many episodes of one subject are all listed. */
enum { FEW_EPISODES = 5 };

/* An episode that does this many times the harm of a like one is no mere repeat of it. */
#define NOTABLY_WORSE 2.0

static bool stands_for(const struct past_episode *listed, const struct past_episode *past)
{
    return listed->account == past->account && subject_equal(listed->subject, past->subject) &&
           listed->episode.verdict == past->episode.verdict &&
           history_harm(past) < NOTABLY_WORSE * history_harm(listed);
}

static bool is_repeat(const struct review *review, const struct past_episode *past,
                      const episode_list *later)
{
    if (past->events.count || review_pattern_of(review, past)->count <= FEW_EPISODES)
        return false;
    FOR_EACH (listed, *later)
        if (stands_for(*listed, past))
            return true;
    return false;
}

episode_list review_without_repeats(const struct review *review)
{
    episode_list listed = {0};
    FOR_EACH (past, review->episodes)
        if (!is_repeat(review, *past, &listed))
            *ARRAY_ADD(listed) = *past;
    return listed;
}
