/* What the logs can say about a container, and why not when they cannot. */
#ifndef TOP429_DIAGNOSE_LOG_VIEW_H
#define TOP429_DIAGNOSE_LOG_VIEW_H

#include "base/text.h"
#include "diagnose/finding.h"

/* The span that log questions should cover. False if the logs have nothing in it. */
bool log_span_wanted(const struct finding *finding, struct span *span);
/* The answer to show for a log topic; NULL if there is none, or it predates the incident. */
const struct reading *log_answer(const struct finding *finding, enum topic topic);
/* Whichever answer there is, for the span that they all cover. */
const struct reading *log_any_answer(const struct finding *finding);
/* Its rows, if they cover the incident and little else; none otherwise. */
struct records log_evidence(const struct finding *finding, enum topic topic);
/* A row's part of the container's RU: over the whole span, or lately. */
double spending_share(const struct spending *spending, struct records all, bool lately);

/* An answer's rows, largest first, in the order and selection of each list that is shown. */
enum log_list { LIST_KEYS, LIST_PARTITION_KEYS, LIST_THROTTLED, LIST_SPENDERS, LIST_CLIENTS };
typedef ARRAY(const void *) row_list;
enum topic log_list_topic(enum log_list list);
/* The caller frees `items`. */
row_list log_rows(const struct finding *finding, enum log_list list);
/* Says why the list is empty. May add a command that would fill it. */
void log_excuse(const struct finding *finding, enum log_list list, enum zone zone,
                struct text *reason, struct text *command);

/* It spends most of a partition that is full. */
bool key_is_hot(const struct finding *finding, const struct key_row *key);
bool shape_fans_out(const struct finding *finding, const struct shape_row *shape);
/* Its text, or what stands in for it. */
const char *key_label(const struct key_row *key);
const char *client_label(const struct client_row *client);
const char *shape_label(const struct shape_row *shape);

/* RU for each call that was served: a refusal is no part of what a call costs. */
double spending_per_call(const struct spending *spending);

#endif
