/* A finding in one line. */
#ifndef TOP429_DIAGNOSE_HEADLINE_H
#define TOP429_DIAGNOSE_HEADLINE_H

#include "base/text.h"
#include "diagnose/assessment.h"

struct headline {
    enum severity severity;
    const char *title;   /* HOT PARTITION */
    struct text subject; /* shop/orders */
    struct text detail;  /* 48% refused since 02:58Z; key "contoso" on range 2 */
};

struct headline headline_of_finding(const struct finding *finding, enum zone zone);
struct headline headline_of_account(const struct diagnosis *diagnosis, enum zone zone);
struct headline headline_of_fleet(const struct assessment *assessment, enum zone zone);
void headline_free(struct headline *headline);

void add_headline(struct text *out, const struct headline *headline);
/* "shop/orders", or "(metadata)". */
void add_finding_name(struct text *out, const struct finding *finding);
/* The verdict's name with the flags beside it. `brief` suits a narrow column. */
void add_verdict(struct text *out, const struct finding *finding, bool brief);
/* "since 02:58Z", or "since before 02:58Z". */
void add_onset(struct text *out, const struct finding *finding, enum zone zone);
/* "range 2", "ranges 2, 5" or "ranges 2, 5, 7 and 9 more". */
void add_full_ranges(struct text *out, const struct finding *finding);
/* The numbers behind a flag. */
void add_flag_detail(struct text *out, const struct finding *finding, enum flag flag);

#endif
