#include "model/question.h"

#include <strings.h>

#define BY(label) (1U << LABEL_##label)
#define BY_OWNER (BY(DATABASE) | BY(CONTAINER))
/* Azure reports throughput settings every five minutes. */
#define SETTING_GRAIN (5 * MINUTE)

/* A kind of row that only one topic has is described in place. */
#define ROWS(...) &(const struct record_type)RECORD(__VA_ARGS__)
#define TOPIC_ROW(topic, ...) [topic] = {__VA_ARGS__},

const struct topic_info topics[TOPIC_COUNT] = {TOPICS(TOPIC_ROW)};

time_t finished_by(time_t now, time_t at)
{
    time_t finished = round_down(now, MINUTE) + MINUTE - FILLING;
    return at ? MIN(finished, round_down(at, MINUTE)) : finished;
}

bool question_narrows_alike(const struct question *a, const struct question *b)
{
    return same_text(a->partition, b->partition) && same_text(a->key, b->key) &&
           same_text(a->client, b->client);
}

int question_compare(const struct question *a, const struct question *b)
{
    int order = COMPARE(a->topic, b->topic);
    if (!order)
        order = strcasecmp(or_empty(a->database), or_empty(b->database));
    if (!order)
        order = strcasecmp(or_empty(a->container), or_empty(b->container));
    if (!order)
        order = COMPARE(a->anchor, b->anchor);
    return order ? order : COMPARE(a->grain, b->grain);
}
