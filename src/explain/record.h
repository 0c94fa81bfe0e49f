/* One error or operation, and how several reports of the same one come together. */
#ifndef TOP429_EXPLAIN_RECORD_H
#define TOP429_EXPLAIN_RECORD_H

#include "base/alloc.h"
#include "base/when.h"
#include "explain/kind.h"

#include <stdint.h>

enum {
    NAME_SIZE = 128,
    ID_SIZE = 37,
    RANGE_SIZE = 12,
    RECORD_IDS = 16,
    RECORD_WORDINGS = 4,
    RECORD_PARTITIONS = 8
};

enum fate {
    FATE_UNKNOWN,
    FATE_RETRYING,  /* unknown too, but a later report of it is to be expected */
    FATE_SUCCEEDED, /* with nothing to recover from */
    FATE_RECOVERED,
    FATE_FAILED,
    FATE_COUNT
};

enum place { PLACE_ACCOUNT, PLACE_CONTAINER, PLACE_REGION, PLACE_OPERATION, PLACE_COUNT };

struct code {
    int status, substatus;
};

struct attempts {
    uint64_t count[KIND_COUNT];
    struct code code[KIND_COUNT]; /* the last of each kind */
};

/* Refusals tend to name a partition by its id alone, and successes by its range too. */
struct named_partition {
    char id[ID_SIZE], range[RANGE_SIZE];
    uint64_t attempts; /* refused, or else of the record's kind */
};

struct record {
    enum kind kind; /* that its fate is put down to */
    enum fate fate;
    struct attempts attempts;
    uint64_t unlisted;  /* attempts that it counts, but gives no id for */
    double waited_ms;   /* between its attempts */
    double asked_ms;    /* by its last refusal, which a failed operation never waited for */
    time_t first, last; /* 0 if the text has no time */
    bool zone_assumed;
    bool notes[NOTE_COUNT];
    char activity[ID_SIZE]; /* its first activity id, for a support ticket */
    char places[PLACE_COUNT][NAME_SIZE];
    struct named_partition partitions[RECORD_PARTITIONS];
    size_t partition_count;

    /* What tells it from other records. */
    uint64_t origin;         /* the id of its label */
    uint64_t entry, element; /* its entry of the log, and its member of any list there */
    uint64_t ids[RECORD_IDS], wordings[RECORD_WORDINGS]; /* hashes */
    size_t id_count, wording_count;
    uint64_t moments; /* a hash of the SDK's first times, if they are fine enough to be its own */
};

void attempts_add(struct attempts *attempts, enum kind kind, struct code code, uint64_t count);
uint64_t attempts_in(const struct attempts *attempts, enum family family);

void record_add_id(struct record *record, uint64_t id);
void record_add_time(struct record *record, time_t when);
void record_add_partition(struct record *record, const struct named_partition *partition);

enum relation {
    RELATION_NONE,
    RELATION_SAME,    /* two reports of one operation */
    RELATION_SIBLING, /* two operations of a batch, which share an activity id */
};

enum relation record_relation(const struct record *earlier, const struct record *later);
/* Adds up reports of separate attempts. `sum` may be zeroed. */
void record_add_up(struct record *sum, const struct record *part);
/* Makes `later` hold what either of two overlapping reports knows. */
void record_merge(struct record *later, const struct record *earlier);

#endif
