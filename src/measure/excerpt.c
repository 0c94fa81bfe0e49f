#include "measure/excerpt.h"

struct account *excerpt_of(const struct account *account, struct span span)
{
    struct snapshot *draft = snapshot_draft(NULL);
    FOR_EACH (feed, account->feeds) {
        if (!feed->good)
            continue;
        const struct question *question = &feed->good->question;
        struct reading *reading = question->anchor && question->grain == MINUTE
                                      ? reading_cut(feed->good, span)
                                      : reading_retain(feed->good);
        if (reading)
            snapshot_fold(draft, reading);
    }
    struct account *excerpt = account_retain(snapshot_edit(draft, account->id));
    snapshot_release(draft);
    return excerpt;
}
