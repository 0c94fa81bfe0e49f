/* Which logs an account has, and which of them can answer what. */
#ifndef TOP429_MODEL_LOGS_H
#define TOP429_MODEL_LOGS_H

#include "model/snapshot.h"

enum log_state {
    LOGS_UNKNOWN,
    LOGS_ON,
    LOGS_OFF,
    LOGS_FORBIDDEN,
    LOGS_AGGREGATED,
    LOGS_BASIC,
    LOGS_ERROR,
    LOG_STATE_COUNT
};

extern const char *const log_state_names[LOG_STATE_COUNT];

enum log_state log_state_of(const struct account *account);
/* The category that holds one row per request for this API. */
enum log_category log_request_category(enum api api);

/* `tables` is a reading of TOPIC_LOG_TABLES, or NULL. Several diagnostic settings mean several
 * copies of each row, so these choose one place: the fullest of those that are up to date. */
const struct log_table *log_table_for(const struct reading *tables, enum log_category category);
/* The table that a topic's rows come from, or NULL if it is not logged. */
const struct log_table *log_table_answering(const struct reading *tables, enum topic topic);
/* The time that one row sums up; 0 for single requests. */
time_t log_table_grain(const struct log_table *table);
/* Where the logs end; 0 if there are no rows. */
time_t log_end(const struct reading *tables);

#endif
