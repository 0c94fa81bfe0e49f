/* A line on a terminal's standard error that says how far a long wait has got. */
#ifndef TOP429_CLI_PROGRESS_H
#define TOP429_CLI_PROGRESS_H

/* Shows nothing for the first half second, or if standard error is no terminal. */
void progress_show(double share, const char *doing);
/* Erases the line, and starts the half second anew. */
void progress_end(void);

#endif
