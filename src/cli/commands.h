/* What top429 can be asked to do. Each returns the exit status. */
#ifndef TOP429_CLI_COMMANDS_H
#define TOP429_CLI_COMMANDS_H

#include "cli/session.h"

int run_watch(struct session *session);   /* watch.c */
int run_follow(struct session *session);  /* follow.c */
int run_record(struct session *session);  /* record.c */
int run_replay(struct session *session);  /* replay.c */
int run_doctor(struct session *session);  /* doctor.c */
int run_explain(struct session *session); /* explain_command.c */
int run_review(struct session *session);  /* review.c */

/* present.c: the two ways of showing findings, which watching and replaying share. */
struct backend;

bool wants_dashboard(const struct session *session);
int present_report(const struct session *session, const struct assessment *assessment);
/* `recorded` is NULL unless this is a replay. */
int present_dashboard(struct session *session, const struct backend *backend,
                      const struct span *recorded);
/* On standard error. Fails if an account that was asked for does not exist. */
int name_missing_accounts(const struct assessment *assessment);
/* Fails if it could not all be written. */
int print_output(const struct options *options, const struct text *output);

#endif
