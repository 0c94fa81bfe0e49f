#include "explain/draft.h"

#include "explain/value.h"

#include <ctype.h>
#include <string.h>

/* Enough of an entry to tell one log statement from another. */
enum { WORDING_LETTERS = 80 };

void draft_init(struct draft *draft, struct summary *summary, uint64_t origin, enum zone zone)
{
    *draft = (struct draft){
        .summary = summary, .origin = origin, .zone = zone, .open[0].section = SECTION_PLAIN};
}

enum section draft_section(const struct draft *draft)
{
    return draft->open[MIN(draft->depth, DRAFT_DEPTH)].section;
}

static void end_attempt(struct draft *draft)
{
    if (draft->attempt_form == ATTEMPT_NONE)
        return;
    bool repeats = draft->open[draft->attempt_depth].section == SECTION_FAILED_ATTEMPTS;
    evidence_add_attempt(&draft->evidence, repeats ? SOURCE_FAILED_ATTEMPTS : SOURCE_ATTEMPTS,
                         &draft->attempt);
    draft->attempt_form = ATTEMPT_NONE;
}

static void pair_with_request(struct draft *draft)
{
    struct evidence *evidence = &draft->evidence;
    bool is_request = evidence->marks & MARK_REQUEST && !evidence->answer.code.status;
    if (!is_request && !(evidence->marks & MARK_RESPONSE && draft->unanswered))
        return;
    for (enum place place = 0; place < PLACE_COUNT; place++) {
        char *own = evidence->answer.places[place], *shared = draft->requested[place];
        if (is_request && !draft->unanswered)
            memcpy(shared, own, NAME_SIZE);
        else if (is_request && !same_text(shared, own))
            *shared = '\0';
        else if (!*own)
            memcpy(own, shared, NAME_SIZE);
    }
    draft->unanswered = is_request ? draft->unanswered + 1 : draft->unanswered - 1;
}

static void end_record(struct draft *draft)
{
    struct evidence *evidence = &draft->evidence;
    struct record *record = &evidence->record;
    evidence->cut_short = draft_section(draft) != SECTION_PLAIN;
    end_attempt(draft);
    pair_with_request(draft);
    if (evidence_conclude(evidence)) {
        record->origin = draft->origin;
        record->entry = draft->entry;
        record->element = draft->element;
        record->wordings[record->wording_count++] = draft->wording;
        if (!record->last) {
            record_add_time(record, draft->stamp);
            record->zone_assumed = draft->stamp_zone_assumed;
        }
        summary_add(draft->summary, record);
    }
    *evidence = (struct evidence){0};
    draft->record_depth = 0;
    draft->first_response = 0;
    draft->latest_status = 0;
    draft->status_is_borrowed = false;
}

void draft_begin_entry(struct draft *draft, const char *first_line)
{
    char letters[WORDING_LETTERS];
    size_t count = 0;
    for (const char *at = first_line; *at && count < sizeof letters; at++)
        if (isalpha((unsigned char)*at))
            letters[count++] = *at;
    draft->wording = value_hash(letters, count);
    draft->entry = ++draft->summary->entries;
    draft->depth = 0;
    draft->stamp = 0;
    *draft->database = '\0';
}

void draft_end_entry(struct draft *draft)
{
    end_record(draft);
}

bool draft_is_whole(const struct draft *draft)
{
    const struct evidence *evidence = &draft->evidence;
    return evidence->marks & (MARK_DIAGNOSTICS | MARK_HEADLINE | MARK_RESPONSE | MARK_OVERLOADED) ||
           evidence->answer.said ||
           (evidence->marks & MARK_THROWN && evidence->answer.code.status &&
            !(evidence->marks & MARK_RETRYING));
}

void draft_begin_exception(struct draft *draft)
{
    struct code *code = &draft->evidence.answer.code;
    draft->status_is_borrowed = code->status == HTTP_REFUSED && !code->substatus;
    if (code->status != HTTP_REFUSED)
        *code = (struct code){0};
}

static void begin_attempt(struct draft *draft)
{
    end_attempt(draft);
    draft->attempt = (struct answer){0};
    draft->attempt_depth = MIN(draft->depth, DRAFT_DEPTH);
    draft->evidence.marks |= MARK_DIAGNOSTICS | MARK_COSMOS;
}

void draft_open(struct draft *draft, enum section section, bool is_list)
{
    enum section outer = draft_section(draft);
    if (!section || outer == SECTION_IGNORED || draft->attempt_form == ATTEMPT_OBJECT)
        section = outer;
    if (++draft->depth > DRAFT_DEPTH)
        return;
    draft->open[draft->depth].section = section;
    draft->open[draft->depth].is_list = is_list;
    if (!is_list && draft->attempt_form != ATTEMPT_OBJECT &&
        (section == SECTION_ATTEMPTS || section == SECTION_FAILED_ATTEMPTS)) {
        begin_attempt(draft);
        draft->attempt_form = ATTEMPT_OBJECT;
    }
}

void draft_close(struct draft *draft)
{
    if (!draft->depth || draft->depth-- > DRAFT_DEPTH)
        return;
    if (draft->depth < draft->attempt_depth)
        end_attempt(draft);
    if (draft->depth >= draft->record_depth)
        return;
    draft->record_depth = draft->depth;
    /* Each result of a bulk call, and each row of an export, is an operation of its own. */
    if (draft->open[draft->depth].is_list && !draft->open[draft->depth + 1].is_list &&
        draft_section(draft) == SECTION_PLAIN) {
        end_record(draft);
        draft->element++;
        draft->stamp = 0;
    }
}

void draft_landmark(struct draft *draft, enum mark mark)
{
    if (draft_section(draft) != SECTION_PLAIN)
        return;
    if (draft->evidence.marks & mark)
        end_record(draft);
    if (!(draft->evidence.marks & ~(unsigned)MARK_ERROR))
        draft->record_depth = draft->depth;
    draft->evidence.marks |= mark;
}

void draft_begin_flat_attempt(struct draft *draft)
{
    if (draft->attempt_form == ATTEMPT_OBJECT || draft_section(draft) == SECTION_IGNORED)
        return;
    begin_attempt(draft);
    draft->attempt_form = ATTEMPT_FLAT;
}

void draft_end_flat_attempt(struct draft *draft)
{
    if (draft->attempt_form == ATTEMPT_FLAT)
        end_attempt(draft);
}

void draft_response_time(struct draft *draft, uint64_t hash)
{
    draft_end_flat_attempt(draft);
    if (hash == draft->first_response)
        evidence_forget_attempts(&draft->evidence);
    else if (!draft->first_response)
        draft->first_response = hash;
}

struct answer *draft_answer(struct draft *draft)
{
    if (draft->attempt_form != ATTEMPT_NONE)
        return &draft->attempt;
    /* With no attempt open, what is written there is thrown away. */
    return draft_section(draft) == SECTION_IGNORED ? &draft->attempt : &draft->evidence.answer;
}

/* An application logs its own status around Cosmos DB's, so the one that says most stands. */
static int how_telling(int status)
{
    enum kind kind = kind_of_status(status);
    return status == HTTP_REFUSED ? 3 : kind == KIND_SUCCESS ? 0 : kind == KIND_OTHER_ERROR ? 1 : 2;
}

void draft_status(struct draft *draft, int status)
{
    struct answer *answer = draft_answer(draft);
    bool is_own = answer == &draft->evidence.answer;
    if (is_own && draft->status_is_borrowed) {
        answer->code.status = 0;
        draft->status_is_borrowed = false;
    }
    if (is_own && (!answer->code.status || answer->code.status == HTTP_MULTI_STATUS) &&
        !(draft->evidence.marks & MARK_DIAGNOSTICS))
        draft->record_depth = draft->depth;
    if (!answer->code.status)
        answer->code.status = status;
    else if (is_own && !answer->code.substatus &&
             how_telling(status) > how_telling(answer->code.status))
        answer->code = (struct code){status, 0};
    draft->latest_status = status;
}

void draft_substatus(struct draft *draft, int substatus)
{
    struct code *code = &draft_answer(draft)->code;
    draft->evidence.marks |= MARK_COSMOS;
    if (!code->substatus && (!code->status || code->status == draft->latest_status))
        code->substatus = substatus;
}

void draft_count(struct draft *draft, struct code code, uint64_t count)
{
    enum section section = draft_section(draft);
    evidence_add_count(&draft->evidence,
                       section == SECTION_RETRIES         ? SOURCE_RETRIES
                       : section == SECTION_GATEWAY_CALLS ? SOURCE_GATEWAY_CALLS
                                                          : SOURCE_DIRECT_CALLS,
                       code, count);
}

void draft_place(struct draft *draft, enum place place, const char *name, size_t length)
{
    /* The SDK's look-ups go to the operation's account, but not always to its region. */
    struct answer *answer = place == PLACE_ACCOUNT ? &draft->evidence.answer : draft_answer(draft);
    if (!*answer->places[place])
        value_copy(answer->places[place], NAME_SIZE, name, length);
}
