#include "explain/prefix.h"

#include "explain/value.h"

#include <ctype.h>
#include <string.h>

#define POD_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-"
/* Kubernetes ends the name of a deployment's pod with five of these. */
#define RANDOM_CHARACTERS "bcdfghjklmnpqrstvwxz2456789"

enum { POD_SUFFIX = 5 };

/* Each of these takes one prefix off the front of `at`. `body` is NULL if it is not there. */
typedef struct prefix prefix_reader(const char *at);

static const struct prefix absent;

static struct prefix labelled(const char *label, const char *end, const char *body)
{
    return (struct prefix){body, label, (size_t)(end - label)};
}

static struct prefix read_time(const char *at)
{
    static const char picture[] = "9999-99-99?99:99:99";
    at += strspn(at, " ");
    if (!value_fits(at + (*at == '['), picture))
        return absent;
    at += strlen(picture);
    return (struct prefix){at + strcspn(at, " \t")};
}

/* containerd's and CRI-O's. */
static struct prefix read_stream(const char *at)
{
    if (!value_fits(at, "std??? ?") || !strchr(" ", at[strlen("stdout F")]))
        return absent;
    return labelled(at, at + strlen("stdout"), at + strlen("stdout F"));
}

static struct prefix read_kubectl(const char *at)
{
    const char *end = value_starts(at, "[pod/") ? strchr(at, ']') : NULL;
    return end ? labelled(at + 1, end, end + 1) : absent;
}

static struct prefix read_syslog(const char *at)
{
    static const char picture[] = "??? ?9 99:99:99 ";
    const char *end = value_fits(at, picture) ? strstr(at + strlen(picture), ": ") : NULL;
    return end ? labelled(at + strlen(picture), end, end + 1) : absent;
}

/* Compose's "shop-1  |", and a swarm's "shop.1.x2k4j@node |". */
static struct prefix read_compose(const char *at)
{
    const char *end = at;
    while (isalnum((unsigned char)*end) || (*end && strchr("._-$@", *end)))
        end++;
    const char *bar = end + strspn(end, " ");
    return end > at && bar > end && *bar == '|' ? labelled(at, end, bar + 1) : absent;
}

/* A pod's name, ending in a number or five random characters, and a container's. */
static struct prefix read_stern(const char *at)
{
    const char *end = at + strspn(at, POD_CHARACTERS), *suffix = end;
    while (suffix > at && suffix[-1] != '-')
        suffix--;
    if (suffix == at || *end != ' ' ||
        (end - suffix != POD_SUFFIX && !isdigit((unsigned char)*suffix)))
        return absent;
    size_t container = strspn(++end, POD_CHARACTERS);
    end += container;
    return container && strchr(" ", *end) ? labelled(at, end, end) : absent;
}

/* After a namespace, which is any word, only a random suffix tells a pod from prose. */
static struct prefix read_stern_namespace(const char *at)
{
    const char *pod = at + strspn(at, POD_CHARACTERS);
    if (pod == at || *pod++ != ' ')
        return absent;
    struct prefix prefix = read_stern(pod);
    const char *suffix = prefix.body ? strchr(pod, ' ') - POD_SUFFIX : NULL;
    return suffix && suffix > pod && strspn(suffix, RANDOM_CHARACTERS) == POD_SUFFIX ? prefix
                                                                                     : absent;
}

static struct prefix read_curl(const char *at)
{
    return value_starts(at, "< ") ? (struct prefix){at + 1} : absent;
}

/* "WARN | ..." and "worker-1 error ..." are an application's own, and name no other writer. */
static bool ends_in_level(struct prefix prefix)
{
    static const char *const levels[] = {"trace",   "debug", "info",  "notice",  "warn",
                                         "warning", "error", "fatal", "critical"};
    const char *end = prefix.label + prefix.label_length, *word = end;
    while (word > prefix.label && word[-1] != ' ')
        word--;
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (value_after_words(word, levels[i]) == end)
            return true;
    return false;
}

static struct prefix read_one(const char *at)
{
    static prefix_reader *const readers[] = {
        read_time,    read_stream, read_kubectl,         read_syslog,
        read_compose, read_curl,   read_stern_namespace, read_stern};
    struct prefix prefix = absent;
    for (size_t i = 0; i < COUNT_OF(readers) && !prefix.body; i++)
        prefix = readers[i](at);
    return prefix;
}

struct prefix prefix_read(const char *line)
{
    struct prefix all = {line +
                         (value_starts(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0)};
    for (struct prefix one; (one = read_one(all.body)).body;) {
        if (!all.label && one.label && !ends_in_level(one))
            all = one;
        all.body = one.body + (*one.body == ' ' || *one.body == '\t');
        all.present = true;
    }
    return all;
}
