#include "explain/evidence.h"

#include "explain/value.h"

#include <string.h>

/* Two operations may begin in one millisecond. Times with this many digits below the second,
 * between them, belong to one. */
enum { TELLING_DIGITS = 6 };

/* The service did the work, though it may not have found what the caller hoped for. */
static bool is_served(int status)
{
    return status && (status < 400 || status == 404 || status == 409 || status == 412);
}

static enum kind kind_of_answer(struct code code, enum kind said)
{
    enum kind coded = kind_of_substatus(code.substatus);
    if (code.status && code.status != HTTP_REFUSED)
        return kind_of_status(code.status);
    /* "Request rate is large" comes with any 429; the other messages say more than a substatus. */
    if (said && (said != KIND_RATE || !coded))
        return said;
    return coded ? coded : code.status ? KIND_UNSPECIFIED : KIND_NONE;
}

static void count(struct evidence *evidence, enum source source, enum kind kind, struct code code,
                  uint64_t times)
{
    evidence->marks |= MARK_DIAGNOSTICS | MARK_COSMOS;
    attempts_add(&evidence->sources[source], kind, code, times);
    if (kind_is_refusal(kind) && (kind != KIND_UNSPECIFIED || !evidence->last_refusal))
        evidence->last_refusal = kind;
}

void evidence_add_count(struct evidence *evidence, enum source source, struct code code,
                        uint64_t times)
{
    count(evidence, source, kind_of_answer(code, KIND_NONE), code, times);
}

static void take_places(struct record *record, const struct answer *answer, bool replace)
{
    for (enum place place = 0; place < PLACE_COUNT; place++)
        if (*answer->places[place] && (replace || !*record->places[place]))
            memcpy(record->places[place], answer->places[place], NAME_SIZE);
}

void evidence_add_attempt(struct evidence *evidence, enum source source,
                          const struct answer *attempt)
{
    struct record *record = &evidence->record;
    enum kind kind = kind_of_answer(attempt->code, attempt->said);
    if (!kind)
        return;
    count(evidence, source, kind, attempt->code, 1);
    if (source != SOURCE_ATTEMPTS)
        return;
    evidence->last_attempt = attempt->code;
    record->waited_ms += record->asked_ms;
    record->asked_ms = kind_is_refusal(kind) ? attempt->retry_after_ms : 0;
    struct named_partition partition = attempt->partition;
    partition.attempts = kind_is_refusal(kind);
    record_add_partition(record, &partition);
    take_places(record, attempt,
                kind_is_refusal(kind) ||
                    (!is_served(attempt->code.status) && !evidence->last_refusal));
    if (!is_served(attempt->code.status))
        evidence->last_partition = attempt->partition;
}

void evidence_add_time(struct evidence *evidence, const char *text)
{
    struct record *record = &evidence->record;
    bool zone_assumed;
    time_t when = value_time(text, ZONE_UTC, &zone_assumed);
    record_add_time(record, when);
    if (!when || record->moments)
        return;
    evidence->moments = 31 * evidence->moments + value_hash(text, strspn(text, TIME_CHARACTERS));
    evidence->moment_digits += value_time_precision(text);
    if (evidence->moment_digits >= TELLING_DIGITS)
        record->moments = evidence->moments;
}

void evidence_forget_attempts(struct evidence *evidence)
{
    evidence->sources[SOURCE_ATTEMPTS] = (struct attempts){0};
    evidence->record.waited_ms = evidence->record.asked_ms = 0;
    evidence->record.partition_count = 0;
}

/* The source that saw most refusals; among equals, the one that knows their kind. */
static struct attempts fullest_source(const struct evidence *evidence)
{
    struct attempts calls = evidence->sources[SOURCE_DIRECT_CALLS];
    const struct attempts *gateway = &evidence->sources[SOURCE_GATEWAY_CALLS];
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        attempts_add(&calls, kind, gateway->code[kind], gateway->count[kind]);
    const struct attempts *best = &evidence->sources[SOURCE_ATTEMPTS];
    const struct attempts *others[] = {&calls, &evidence->sources[SOURCE_FAILED_ATTEMPTS]};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        uint64_t most = attempts_in(best, FAMILY_REFUSED);
        uint64_t these = attempts_in(others[i], FAMILY_REFUSED);
        if (these > most ||
            (these == most && others[i]->count[KIND_UNSPECIFIED] < best->count[KIND_UNSPECIFIED]) ||
            (!most && attempts_in(others[i], FAMILY_NOT_429) > attempts_in(best, FAMILY_NOT_429)))
            best = others[i];
    }
    /* Java's list of retries can repeat itself, so it is the last resort. */
    const struct attempts *retries = &evidence->sources[SOURCE_RETRIES];
    return !attempts_in(best, FAMILY_REFUSED) && attempts_in(retries, FAMILY_REFUSED) ? *retries
                                                                                      : *best;
}

/* Of the operation's own answer, where the text gives one. */
static enum kind final_kind(const struct evidence *evidence)
{
    const struct answer *answer = &evidence->answer;
    enum kind kind = kind_of_answer(answer->code, answer->said);
    bool is_cosmos = evidence->marks & MARK_COSMOS;
    if (evidence->marks & MARK_OVERLOADED && !kind)
        return is_cosmos || answer->retry_after_ms > 0 ? KIND_RATE : KIND_NOT_COSMOS;
    if (kind != KIND_UNSPECIFIED)
        return is_cosmos || kind_is_refusal(kind) ? kind : KIND_NONE;
    if (evidence->last_refusal)
        return evidence->last_refusal;
    if (evidence->marks & MARK_RESOURCE_MANAGER)
        return KIND_RESOURCE_MANAGER;
    return evidence->marks & MARK_OTHER_SERVICE && !is_cosmos ? KIND_NOT_COSMOS : kind;
}

static enum fate fate_of_answer(const struct evidence *evidence, enum kind kind)
{
    int status = evidence->answer.code.status;
    if (kind == KIND_SUCCESS || (is_served(status) && evidence->last_refusal))
        return FATE_SUCCEEDED;
    if (evidence->marks & MARK_RETRYING)
        return FATE_RETRYING;
    if (evidence->marks & (MARK_THROWN | MARK_HEADLINE))
        return FATE_FAILED;
    return evidence->marks & MARK_RESPONSE || (kind == KIND_UNSPECIFIED && !evidence->last_refusal)
               ? FATE_UNKNOWN
               : FATE_FAILED;
}

static enum fate fate_of_attempts(const struct evidence *evidence)
{
    if (evidence->last_attempt.status && !evidence->cut_short)
        return is_served(evidence->last_attempt.status) ? FATE_SUCCEEDED : FATE_FAILED;
    /* Beside direct calls, those to the gateway are only look-ups. */
    const struct attempts *calls = &evidence->sources[SOURCE_DIRECT_CALLS];
    if (!attempts_in(calls, FAMILY_REFUSED) && !attempts_in(calls, FAMILY_NOT_429))
        calls = &evidence->sources[SOURCE_GATEWAY_CALLS];
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (is_served(calls->code[kind].status))
            return FATE_SUCCEEDED;
    return attempts_in(calls, FAMILY_REFUSED) || attempts_in(calls, FAMILY_NOT_429) ? FATE_FAILED
                                                                                    : FATE_UNKNOWN;
}

/* What an operation with no answer of its own is put down to. */
static enum kind kind_of_attempts(const struct evidence *evidence, const struct attempts *seen,
                                  enum fate fate)
{
    int last = evidence->last_attempt.status;
    if (fate == FATE_FAILED && last && last != HTTP_REFUSED && !evidence->cut_short)
        return kind_of_status(last);
    if (evidence->last_refusal)
        return evidence->last_refusal;
    enum kind worst = seen->count[KIND_SUCCESS] ? KIND_SUCCESS : KIND_NONE;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (seen->count[kind] && kind != KIND_SUCCESS &&
            (!worst || worst == KIND_SUCCESS || seen->count[kind] > seen->count[worst]))
            worst = kind;
    return worst;
}

/* Keeps the refusals, and the attempts of the record's own kind. */
static void take_attempts(struct evidence *evidence, const struct attempts *seen)
{
    struct record *record = &evidence->record;
    struct code own = evidence->answer.code;
    bool refused = kind_is_refusal(record->kind);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        /* The exception's message may say more about these attempts than they do. */
        bool same =
            refused && (kind == KIND_UNSPECIFIED || kind == kind_of_substatus(own.substatus));
        if (kind_is_refusal(kind) || (kind == record->kind && kind != KIND_SUCCESS))
            attempts_add(&record->attempts, same ? record->kind : kind, seen->code[kind],
                         seen->count[kind]);
    }
    uint64_t listed = attempts_in(&record->attempts, FAMILY_REFUSED);
    uint64_t counted = refused ? evidence->retries + (record->fate != FATE_RECOVERED) : 0;
    uint64_t missing = MAX(counted > listed ? counted - listed : 0,
                           (uint64_t)!record->attempts.count[record->kind]);
    if (refused && is_served(own.status))
        own = (struct code){HTTP_REFUSED, 0};
    attempts_add(&record->attempts, record->kind, own, missing);
    record->unlisted = listed ? 0 : evidence->retries;
}

static void take_circumstances(struct evidence *evidence)
{
    struct record *record = &evidence->record;
    struct named_partition partition = evidence->answer.partition;
    partition.attempts = record->partition_count ? 0 : record->attempts.count[record->kind];
    record_add_partition(record, &partition);
    if (!evidence->last_refusal) {
        evidence->last_partition.attempts = record->attempts.count[record->kind];
        record_add_partition(record, &evidence->last_partition);
    }
    take_places(record, &evidence->answer, false);
    if (!evidence->last_attempt.status)
        record->asked_ms = evidence->answer.retry_after_ms;
    record->waited_ms = MAX(record->waited_ms, evidence->retried_ms);
}

bool evidence_conclude(struct evidence *evidence)
{
    struct record *record = &evidence->record;
    record->kind = final_kind(evidence);
    if (!record->kind && !(evidence->marks & MARK_DIAGNOSTICS))
        return false;
    struct attempts seen = fullest_source(evidence);
    if (evidence->retries && record->kind == KIND_SUCCESS && !evidence->last_refusal)
        evidence->last_refusal = KIND_UNSPECIFIED;
    record->fate =
        record->kind ? fate_of_answer(evidence, record->kind) : fate_of_attempts(evidence);
    if (!record->kind || record->fate == FATE_SUCCEEDED) {
        enum kind kind = kind_of_attempts(evidence, &seen, record->fate);
        record->kind = kind ? kind : record->kind;
    }
    if (!record->kind)
        return false;
    if (record->fate == FATE_SUCCEEDED && record->kind != KIND_SUCCESS &&
        !is_served(seen.code[record->kind].status))
        record->fate = FATE_RECOVERED;
    take_attempts(evidence, &seen);
    take_circumstances(evidence);
    return true;
}
