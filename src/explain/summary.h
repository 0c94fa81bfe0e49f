/* What a log's records add up to, in bounded memory. */
#ifndef TOP429_EXPLAIN_SUMMARY_H
#define TOP429_EXPLAIN_SUMMARY_H

#include "explain/record.h"

enum {
    SUMMARY_RECENT = 512, /* records among which a second report of one is recognised */
    SUMMARY_NAMES = 500,  /* in each list */
};

struct name {
    char text[NAME_SIZE];
    char range[RANGE_SIZE]; /* of a partition, once any record has given it */
    uint64_t attempts;
};

struct names {
    ARRAY(struct name) list; /* once finished, most attempts first */
    bool overflowed;
};

struct error_tally {
    uint64_t records, attempts, fates[FATE_COUNT];
    double waited_ms, longest_wait_ms;
    time_t first, last; /* 0 if the text has no time */
    struct names places[PLACE_COUNT], partitions;
    char activity[ID_SIZE]; /* the last one seen */
    bool notes[NOTE_COUNT];
    struct names codes; /* as 429/3200, or 503 */
};

struct summary {
    struct error_tally kinds[KIND_COUNT];
    struct error_tally refused; /* FAMILY_REFUSED */
    struct error_tally all;
    bool zone_assumed;

    struct record recent[SUMMARY_RECENT]; /* a ring, not yet tallied; KIND_NONE marks a gap */
    size_t added;
    uint64_t entries; /* that were read, which numbers them */
};

NEVER_NULL struct summary *summary_new(void);
void summary_free(struct summary *summary);
void summary_add(struct summary *summary, const struct record *record);
/* Call it once, before reading the tallies. */
void summary_finish(struct summary *summary);

/* The kinds worth reporting for which `wanted` is true, most attempts first. Returns how many. */
size_t summary_rank(const struct summary *summary, bool (*wanted)(enum kind),
                    enum kind ranked[KIND_COUNT]);
/* Records whose end the text does not give. */
uint64_t tally_unknown(const struct error_tally *tally);

#endif
