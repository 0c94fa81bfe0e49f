#include "model/snapshot.h"

#include "base/safe.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

struct snapshot *snapshot_draft(const struct snapshot *previous)
{
    struct snapshot *draft = xcalloc(1, sizeof *draft);
    if (!previous)
        return draft;
    draft->now = previous->now;
    draft->at = previous->at;
    draft->window = previous->window;
    draft->listing = previous->listing;
    draft->listing_failures = previous->listing_failures;
    draft->credential = previous->credential;
    draft->replayed = previous->replayed;
    draft->simulated = previous->simulated;
    draft->ongoing = previous->ongoing;
    draft->cut_short = previous->cut_short;
    failure_copy(&draft->problem, &previous->problem);
    FOR_EACH (missing, previous->missing)
        *ARRAY_ADD(draft->missing) =
            (struct missing_account){xstrdup(missing->name), xstrdup(missing->message)};
    FOR_EACH (account, previous->accounts)
        *ARRAY_ADD(draft->accounts) = account_retain(*account);
    return draft;
}

struct snapshot *snapshot_retain(struct snapshot *snapshot)
{
    refcount_retain(&snapshot->references);
    return snapshot;
}

void snapshot_release(struct snapshot *snapshot)
{
    if (!snapshot || !refcount_release(&snapshot->references))
        return;
    FOR_EACH (account, snapshot->accounts)
        account_release(*account);
    free(snapshot->accounts.items);
    snapshot_clear_problem(snapshot);
    free(snapshot->missing.items);
    free(snapshot);
}

void snapshot_note_missing(struct snapshot *draft, const char *name, const char *message)
{
    struct text shown = {0}, all = {0};
    safe_add(&shown, message, CHARSET_UTF8);
    text_add(&all, draft->problem.message);
    text_join(&all, "; ", text_string(&shown));
    failure_set(&draft->problem, FAILURE_NOT_FOUND, "%s", text_string(&all));
    *ARRAY_ADD(draft->missing) = (struct missing_account){xstrdup(name), text_take(&shown)};
    text_free(&all);
}

void snapshot_clear_problem(struct snapshot *draft)
{
    failure_clear(&draft->problem);
    FOR_EACH (missing, draft->missing) {
        free(missing->name);
        free(missing->message);
    }
    draft->missing.count = 0;
}

static int id_against_account(const void *id, const void *account)
{
    return strcasecmp(id, (*(struct account *const *)account)->id);
}

static struct account **find_account(const struct snapshot *snapshot, const char *id)
{
    if (!snapshot->accounts.items)
        return NULL;
    return bsearch(or_empty(id), snapshot->accounts.items, snapshot->accounts.count,
                   sizeof(struct account *), id_against_account);
}

struct account *snapshot_account(const struct snapshot *snapshot, const char *id)
{
    struct account **found = find_account(snapshot, id);
    return found ? *found : NULL;
}

struct account *snapshot_edit(struct snapshot *draft, const char *id)
{
    struct account **slot = find_account(draft, id);
    if (!slot) {
        (void)ARRAY_ADD(draft->accounts);
        /* Listings come in order, so this seldom has far to go. */
        slot = &draft->accounts.items[draft->accounts.count - 1];
        for (; slot > draft->accounts.items && id_against_account(id, slot - 1) < 0; slot--)
            slot[0] = slot[-1];
        return *slot = account_new(id, NULL);
    }
    struct account *shared = *slot;
    if (shared->references > 0) {
        *slot = account_new(shared->id, shared);
        account_release(shared);
    }
    return *slot;
}

void snapshot_drop_account(struct snapshot *draft, size_t index)
{
    struct account **slot = &draft->accounts.items[index];
    account_release(*slot);
    memmove(slot, slot + 1, (--draft->accounts.count - index) * sizeof(struct account *));
}

struct feed *snapshot_fold(struct snapshot *draft, struct reading *reading)
{
    if (reading->credential)
        draft->credential = reading->credential;
    return account_fold(snapshot_edit(draft, reading->question.account), reading);
}

void snapshot_drop_feeds(struct snapshot *draft,
                         bool (*unwanted)(const struct question *, const void *),
                         const void *context)
{
    FOR_EACH (slot, draft->accounts) {
        for (size_t i = (*slot)->feeds.count; i-- > 0;) {
            if (unwanted(feed_question(&(*slot)->feeds.items[i]), context))
                account_drop_feed(snapshot_edit(draft, (*slot)->id), i);
        }
    }
}

void snapshot_drop_feed(struct snapshot *draft, const struct question *question)
{
    const struct account *account = snapshot_account(draft, question->account);
    const struct feed *feed = account ? account_feed_for(account, question) : NULL;
    if (!feed)
        return;
    size_t index = (size_t)(feed - account->feeds.items);
    account_drop_feed(snapshot_edit(draft, question->account), index);
}

time_t snapshot_moment(const struct snapshot *snapshot)
{
    return snapshot->at ? snapshot->at : snapshot->now;
}
