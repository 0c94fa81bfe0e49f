/* Operations as the log of requests shows them: told from their retries, where a client allows. */
#ifndef TOP429_MEASURE_STREAMS_H
#define TOP429_MEASURE_STREAMS_H

#include "measure/facts.h"

enum { SDK_TRIES_BY_DEFAULT = 10, SERVER_TRIES = 60 };

struct stream {
    const struct stream_row *row;
    bool traced;  /* its retries keep their id, so its operations are known */
    int tries;    /* that an operation gets, if it is traced */
    double price; /* RU of an operation */
};

/* Of the subject's whole pool, in every region. */
struct streams {
    struct span window;
    struct stream *items; /* to be freed */
    size_t count, capacity;
};

/* The latest whole minutes whose operations have all ended in the logs. False if there are none. */
bool streams_window_wanted(const struct facts *facts, struct span *window);
/* Empty if the logs have not answered, or are behind the minutes being judged. */
struct streams streams_read(const struct facts *facts);
/* The logs have such minutes, or may have, and are yet to answer on them. */
bool streams_are_awaited(const struct facts *facts);
/* The subject is refused far more now than it was in them, so they are of another load. */
bool streams_are_outgrown(struct streams streams, const struct facts *whole);

/* Its retries among them, unless it is traced. */
double stream_operations(const struct stream *stream);
/* Adds the RU of those operations to each of `count` seconds, times `weight`. */
void stream_add_seconds(const struct stream *stream, double weight, double *ru, size_t count);
/* It is known to be on one partition. */
bool stream_is_placed(const struct stream *stream);
/* The key range that a physical partition holds, or NULL. */
const char *streams_range_of(const struct facts *facts, const char *physical);

/* Operations that fail, if each gets so many tries and every attempt has the same chance. */
double streams_failures(double served, double refused, int tries);

#endif
