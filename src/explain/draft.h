/* The record being read: takes values in the order of the text, and works out whose each is. */
#ifndef TOP429_EXPLAIN_DRAFT_H
#define TOP429_EXPLAIN_DRAFT_H

#include "explain/evidence.h"
#include "explain/summary.h"

enum { DRAFT_DEPTH = 128 };

/* What the inside of an object or a list is about. */
enum section {
    SECTION_INHERITED,
    SECTION_PLAIN,       /* the operation itself */
    SECTION_DIAGNOSTICS, /* also the operation, but no other begins in it */
    SECTION_IGNORED,     /* the SDK's own look-ups, and users' documents */
    SECTION_ATTEMPTS,
    SECTION_FAILED_ATTEMPTS,
    SECTION_RETRIES,
    SECTION_DIRECT_CALLS,
    SECTION_GATEWAY_CALLS,
};

struct draft {
    struct summary *summary;
    enum zone zone;
    struct evidence evidence;
    uint64_t origin, entry, element, wording;
    time_t stamp; /* the entry's own time, or 0 */
    bool stamp_zone_assumed;

    struct {
        enum section section;
        bool is_list;
    } open[DRAFT_DEPTH + 1];
    size_t depth;
    size_t record_depth; /* of the object that holds the record; 0 if there is none */

    struct answer attempt;
    enum { ATTEMPT_NONE, ATTEMPT_OBJECT, ATTEMPT_FLAT } attempt_form;
    size_t attempt_depth;
    uint64_t first_response; /* a hash of the first flat attempt's time */
    int latest_status;
    bool status_is_borrowed; /* from the message above the exception */
    char database[NAME_SIZE];

    /* Python logs a request and its response apart. What all unanswered requests have in common: */
    char requested[PLACE_COUNT][NAME_SIZE];
    size_t unanswered;
};

void draft_init(struct draft *draft, struct summary *summary, uint64_t origin, enum zone zone);
void draft_begin_entry(struct draft *draft, const char *first_line);
void draft_end_entry(struct draft *draft);
/* True if an exception that came next would be another one. */
bool draft_is_whole(const struct draft *draft);
/* The message above an exception gives its time, but may be about something else. */
void draft_begin_exception(struct draft *draft);

void draft_open(struct draft *draft, enum section section, bool is_list);
void draft_close(struct draft *draft);
enum section draft_section(const struct draft *draft);
/* For what a record has only once: a second begins another record. */
void draft_landmark(struct draft *draft, enum mark mark);
/* An attempt written as "StoreResult: Name: value, ..." up to the end of the line. */
void draft_begin_flat_attempt(struct draft *draft);
void draft_end_flat_attempt(struct draft *draft);
/* Says when the next flat attempt was answered, by which a list that is repeated is known. */
void draft_response_time(struct draft *draft, uint64_t hash);

/* The attempt being read, or else the operation's own answer. */
NEVER_NULL struct answer *draft_answer(struct draft *draft);
void draft_status(struct draft *draft, int status);
void draft_substatus(struct draft *draft, int substatus);
/* From a summary of attempts. */
void draft_count(struct draft *draft, struct code code, uint64_t count);
void draft_place(struct draft *draft, enum place place, const char *name, size_t length);

#endif
