/* Files built into the binary: KQL, themes and a terminal description. */
#ifndef TOP429_BASE_EMBEDDED_H
#define TOP429_BASE_EMBEDDED_H

struct embedded_file {
    const char *name; /* without its folder */
    const char *text;
};

/* Written by build-aux/embed. The last entry has no name. */
extern const struct embedded_file embedded_files[];

/* NULL if there is no such file. */
const char *embedded_text(const char *name);

#endif
