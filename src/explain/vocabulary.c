#include "explain/vocabulary.h"

#include "explain/address.h"
#include "explain/terms.h"
#include "explain/value.h"

#include <ctype.h>
#include <string.h>

enum { MONGO_REFUSED = 16500, CASSANDRA_OVERLOADED = 4097 };
enum { LEAST_STATUS = 200, GREATEST_STATUS = 599, LEAST_SUBSTATUS = 1000 };

/* A term as it stands in a line. */
struct found {
    int meaning;
    char before;       /* the character in front of it */
    const char *after; /* its end */
    const char *value; /* if it is a key, its value; otherwise "" */
};

/* Each of these reads one term, and gives the place to go on from. */
typedef const char *reader(struct draft *draft, const struct found *found);

static void mark(struct draft *draft, int marks)
{
    draft->evidence.marks |= (unsigned)marks;
}

/* Libraries also use the names of errors for flags and counters. */
static bool is_denied(const struct found *found)
{
    return value_after_words(found->value, "false") || value_after_words(found->value, "0") ||
           value_after_words(found->value, "null");
}

/* The value of a key that prose writes without a colon too. */
static const char *loose_value(const struct found *found)
{
    const char *value = *found->value ? found->value : value_skip_quotes(found->after);
    return value + (*value == '(' || (*value == '[' && strchr(":=", value[-1])));
}

static const char *read_nothing(struct draft *draft, const struct found *found)
{
    (void)draft;
    return found->after;
}

static const char *read_mark(struct draft *draft, const struct found *found)
{
    if (!is_denied(found) || found->meaning == MARK_COSMOS)
        mark(draft, found->meaning);
    return found->after;
}

static const char *read_landmark(struct draft *draft, const struct found *found)
{
    draft_landmark(draft, (enum mark)found->meaning);
    int status;
    if (value_integer(found->value, &status))
        draft_status(draft, status);
    return found->after;
}

static const char *open_section(struct draft *draft, const struct found *found,
                                enum section section)
{
    if (*found->value != '{' && *found->value != '[')
        return found->after;
    draft_open(draft, section, *found->value == '[');
    return found->value + 1;
}

static const char *read_trace(struct draft *draft, const struct found *found)
{
    if (*found->value != '{')
        return found->after;
    bool is_second = draft->evidence.marks & MARK_TRACE;
    draft_landmark(draft, MARK_TRACE);
    draft->element += is_second && found->meaning;
    return open_section(draft, found, SECTION_DIAGNOSTICS);
}

static const char *read_section(struct draft *draft, const struct found *found)
{
    return open_section(draft, found, (enum section)found->meaning);
}

static const char *read_store_result(struct draft *draft, const struct found *found)
{
    if (isalpha((unsigned char)*found->value))
        draft_begin_flat_attempt(draft);
    return open_section(draft, found, SECTION_ATTEMPTS);
}

static void say(struct draft *draft, enum kind kind)
{
    struct answer *answer = draft_answer(draft);
    if (!answer->said || answer->said == KIND_RATE)
        answer->said = kind;
    draft_status(draft, HTTP_REFUSED);
    mark(draft, MARK_COSMOS);
}

static void say_mongo(struct draft *draft, enum note note)
{
    say(draft, KIND_RATE);
    draft->evidence.record.notes[note] = true;
}

static const char *read_message(struct draft *draft, const struct found *found)
{
    say(draft, (enum kind)found->meaning);
    return found->after;
}

/* MongoDB's API retried on the server until its time ran out. */
static const char *read_server_retries(struct draft *draft, const struct found *found)
{
    if (value_after_words(found->value, "true")) {
        say_mongo(draft, NOTE_SERVER_RETRY);
    } else if (is_denied(found)) {
        draft_status(draft, HTTP_TIMED_OUT);
        mark(draft, MARK_COSMOS);
    }
    return found->after;
}

/* Names such as Gone are plain words too, so they count as "(Gone)", "Gone (410)" or a class. */
static const char *read_status_name(struct draft *draft, const struct found *found)
{
    int number = 0;
    const char *next = value_skip_quotes(found->after);
    bool is_class = has_prefix(found->after - 2, "on") || has_prefix(found->after - 2, "or");
    if (*next == '(')
        value_integer(next + 1, &number);
    if (number == found->meaning || (found->before == '(' && *next == ')') ||
        (is_class && found->before != ' '))
        draft_status(draft, found->meaning);
    return found->after;
}

static const char *read_refusal(struct draft *draft, const struct found *found)
{
    if (!is_denied(found)) {
        draft_status(draft, HTTP_REFUSED);
        mark(draft, found->meaning);
    }
    return found->after;
}

static const char *read_substatus_name(struct draft *draft, const struct found *found)
{
    if (!is_denied(found))
        draft_substatus(draft, found->meaning);
    return found->after;
}

/* After a status: the 3200 of 429/3200, 429:3200 or 429, 3200. */
static const char *paired_substatus(const char *after, int *substatus)
{
    if (!*after || !strchr("/:,", *after))
        return NULL;
    return value_integer(after + 1 + (after[1] == ' '), substatus);
}

static const char *read_status(struct draft *draft, const struct found *found)
{
    const char *value = loose_value(found), *end;
    int status, substatus;
    const struct term *name = *found->value ? term_at(value, &end) : NULL;
    if (name && name->role == TERM_STATUS_NAME) {
        draft_status(draft, name->meaning);
        return end;
    }
    if (!(end = value_integer(value, &status)))
        return found->after;
    if (status == MONGO_REFUSED)
        say_mongo(draft, NOTE_MONGO_DRIVER);
    if (status == CASSANDRA_OVERLOADED)
        mark(draft, MARK_OVERLOADED);
    if (status < LEAST_STATUS || status > GREATEST_STATUS)
        return end;
    draft_status(draft, status);
    mark(draft, found->meaning);
    if (paired_substatus(end, &substatus) && substatus >= LEAST_SUBSTATUS)
        draft_substatus(draft, substatus);
    return end;
}

/* "Received 429 from the server" is a status; "received 429 messages" is not. */
static bool is_quantity(const char *after)
{
    static const char *const words[] = {"too",  "from",     "for",    "on",    "in",   "at",
                                        "when", "while",    "after",  "error", "http", "status",
                                        "and",  "response", "client", "code"};
    const char *next = after + (*after == ' ');
    if (*after == '.' || *after == ',')
        return isdigit((unsigned char)after[1]);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (value_after_words(next, words[i]))
            return false;
    return islower((unsigned char)*next);
}

static const char *read_before_429(struct draft *draft, const struct found *found)
{
    int status;
    const char *end = value_integer(loose_value(found), &status);
    bool is_http = isupper((unsigned char)found->after[-1]);
    if (!end || (!*found->value && is_quantity(end)) ||
        (status != HTTP_REFUSED && status != MONGO_REFUSED && !is_http))
        return found->after;
    return read_status(draft, found);
}

static const char *read_substatus(struct draft *draft, const struct found *found)
{
    int substatus;
    const char *end = value_integer(loose_value(found), &substatus);
    if (end)
        draft_substatus(draft, substatus);
    return end ? end : found->after;
}

static const char *read_retry_after(struct draft *draft, const struct found *found)
{
    double wait = value_milliseconds(loose_value(found));
    if (wait > 0)
        draft_answer(draft)->retry_after_ms = wait;
    if (found->meaning)
        read_refusal(draft, found);
    return found->after;
}

static const char *read_retry_count(struct draft *draft, const struct found *found)
{
    int count;
    if (value_integer(found->value, &count))
        draft->evidence.retries = (uint64_t)count;
    return found->after;
}

static const char *read_retry_time(struct draft *draft, const struct found *found)
{
    draft->evidence.retried_ms = value_milliseconds(found->value);
    return found->after;
}

static const char *read_activity(struct draft *draft, const struct found *found)
{
    const char *id = loose_value(found);
    if (!value_is_guid(id))
        return found->after;
    struct record *record = &draft->evidence.record;
    if (strspn(id, "0-") < GUID_LENGTH && draft_section(draft) != SECTION_IGNORED) {
        if (!record->id_count)
            value_copy(record->activity, ID_SIZE, id, GUID_LENGTH);
        record_add_id(record, value_hash(id, GUID_LENGTH));
    }
    return id + GUID_LENGTH;
}

static const char *read_time(struct draft *draft, const struct found *found)
{
    if (draft_section(draft) != SECTION_IGNORED)
        evidence_add_time(&draft->evidence, found->value);
    return found->after;
}

static const char *read_response_time(struct draft *draft, const struct found *found)
{
    size_t length = strspn(found->value, TIME_CHARACTERS);
    if (length > strlen("2027-01-02T"))
        draft_response_time(draft, value_hash(found->value, length));
    return read_time(draft, found);
}

/* The entry's first time stands, unless a later one names its zone and it did not. */
static void take_stamp(struct draft *draft, const char *text)
{
    bool zone_assumed;
    if (draft->stamp && !draft->stamp_zone_assumed)
        return;
    time_t when = value_time(text, draft->zone, &zone_assumed);
    if (when && (!draft->stamp || (!zone_assumed && isalpha((unsigned char)*text)))) {
        draft->stamp = when;
        draft->stamp_zone_assumed = zone_assumed;
    }
}

static const char *read_stamp(struct draft *draft, const struct found *found)
{
    if (draft_section(draft) == SECTION_PLAIN)
        take_stamp(draft, found->value);
    return found->after;
}

/* Applications have accounts and containers of their own, so these count only beside a database. */
static const char *read_account(struct draft *draft, const struct found *found)
{
    size_t length = strspn(found->value, "abcdefghijklmnopqrstuvwxyz0123456789-");
    const char *next = found->value + length;
    if (*found->value != '-' && value_after_words(next + strspn(next, "\"', ->"), "db"))
        draft_place(draft, PLACE_ACCOUNT, found->value, length);
    return found->after;
}

static const char *read_database(struct draft *draft, const struct found *found)
{
    if (*found->value)
        value_copy(draft->database, NAME_SIZE, found->value, value_name_length(found->value));
    return found->after;
}

static const char *read_container(struct draft *draft, const struct found *found)
{
    address_set_container(draft, draft->database, strlen(draft->database), found->value);
    return found->after;
}

static const char *read_path(struct draft *draft, const struct found *found)
{
    address_read_path(draft, found->after);
    return found->after + value_name_length(found->after);
}

static const char *read_partition(struct draft *draft, const struct found *found)
{
    struct named_partition *partition = &draft_answer(draft)->partition;
    if (value_is_guid(found->after))
        value_copy(partition->id, sizeof partition->id, found->after, GUID_LENGTH);
    return found->after;
}

static const char *read_range(struct draft *draft, const struct found *found)
{
    struct named_partition *partition = &draft_answer(draft)->partition;
    int range;
    const char *end = value_integer(found->value, &range);
    if (end)
        value_copy(partition->range, sizeof partition->range, found->value,
                   (size_t)(end - found->value));
    return found->after;
}

static const char *read_region(struct draft *draft, const struct found *found)
{
    address_read_region(draft, value_skip_quotes(found->value + (*found->value == '[')));
    return found->after;
}

static const char *read_operation(struct draft *draft, const struct found *found)
{
    char name[NAME_SIZE];
    size_t length = 0;
    for (; isalpha((unsigned char)found->value[length]) && length < sizeof name; length++)
        name[length] = (char)tolower((unsigned char)found->value[length]);
    if (!is_denied(found))
        draft_place(draft, PLACE_OPERATION, name, length);
    draft_end_flat_attempt(draft);
    return found->after;
}

static reader *const readers[TERM_ROLES] = {
    [TERM_NOTHING] = read_nothing,
    [TERM_MARK] = read_mark,
    [TERM_LANDMARK] = read_landmark,
    [TERM_TRACE] = read_trace,
    [TERM_SECTION] = read_section,
    [TERM_STORE_RESULT] = read_store_result,
    [TERM_MESSAGE] = read_message,
    [TERM_STATUS_NAME] = read_status_name,
    [TERM_REFUSAL] = read_refusal,
    [TERM_SUBSTATUS_NAME] = read_substatus_name,
    [TERM_STATUS] = read_status,
    [TERM_BEFORE_429] = read_before_429,
    [TERM_SUBSTATUS] = read_substatus,
    [TERM_SERVER_RETRIES] = read_server_retries,
    [TERM_RETRY_AFTER] = read_retry_after,
    [TERM_RETRY_COUNT] = read_retry_count,
    [TERM_RETRY_TIME] = read_retry_time,
    [TERM_ACTIVITY] = read_activity,
    [TERM_TIME] = read_time,
    [TERM_RESPONSE_TIME] = read_response_time,
    [TERM_STAMP] = read_stamp,
    [TERM_ACCOUNT] = read_account,
    [TERM_DATABASE] = read_database,
    [TERM_CONTAINER] = read_container,
    [TERM_PATH] = read_path,
    [TERM_PARTITION] = read_partition,
    [TERM_RANGE] = read_range,
    [TERM_REGION] = read_region,
    [TERM_OPERATION] = read_operation,
};

static const char *end_of_word(const char *at)
{
    while (isalnum((unsigned char)*at))
        at++;
    return at;
}

static bool ends_with(const char *start, const char *end, const char *ending)
{
    size_t length = strlen(ending);
    return (size_t)(end - start) > length && !memcmp(end - length, ending, length);
}

static const char *read_word(struct draft *draft, const char *at, char before)
{
    const char *after, *end = end_of_word(at);
    if (ends_with(at, end, "Exception") || ends_with(at, end, "Error"))
        mark(draft, MARK_THROWN | (has_prefix(at, "Cosmos") ? MARK_COSMOS : 0));
    if (tolower((unsigned char)*at) == 'e' && has_prefix(at, "error"))
        mark(draft, MARK_ERROR);
    const struct term *term = term_at(at, &after);
    if (!term)
        return end;
    struct found found = {term->meaning, before, after, or_empty(value_of_key(after))};
    return readers[term->role](draft, &found);
}

/* A status and a substatus side by side, as summaries and people write them. */
static void read_pair(struct draft *draft, struct code code, char before, const char *after)
{
    int count;
    const char *value = before == '(' && *after == ')' ? value_of_key(after + 1) : NULL;
    if (value && value_integer(value, &count)) {
        draft_count(draft, code, (uint64_t)count);
    } else if (draft_section(draft) == SECTION_RETRIES) {
        draft_count(draft, code, 1);
    } else if (kind_of_substatus(code.substatus) &&
               (code.status == HTTP_REFUSED || kind_of_status(code.status) == KIND_CONFLICT)) {
        draft_status(draft, code.status);
        draft_substatus(draft, code.substatus);
    }
}

static const char *read_number(struct draft *draft, const char *line, const char *at, char before)
{
    struct code code;
    const char *end = value_integer(at, &code.status), *after;
    if (!end || before == '.')
        return end_of_word(at);
    if ((*end == '-' || *end == '/') && draft_section(draft) == SECTION_PLAIN)
        take_stamp(draft, at);
    if (code.status == MONGO_REFUSED && before == '(' && *end == ')' &&
        draft->evidence.marks & (MARK_THROWN | MARK_ERROR))
        say_mongo(draft, NOTE_MONGO_DRIVER);
    if (code.status < LEAST_STATUS || code.status > GREATEST_STATUS)
        return end;
    const struct term *name = term_at(end + strspn(end, " :(-"), &after);
    bool is_named = name && name->role == TERM_STATUS_NAME && name->meaning == code.status;
    bool is_alone = at == line && code.status == HTTP_REFUSED && !*value_skip_quotes(end);
    if (is_named || is_alone)
        draft_status(draft, code.status);
    else if ((after = paired_substatus(end, &code.substatus)))
        read_pair(draft, code, before, after);
    return end;
}

void vocabulary_read(struct draft *draft, const char *line)
{
    for (const char *at = line; *at;) {
        char before = (char)(at > line ? at[-1] : '\n');
        if (isalpha((unsigned char)*at)) {
            at = read_word(draft, at, before);
            continue;
        }
        if (isdigit((unsigned char)*at)) {
            at = read_number(draft, line, at, before);
            continue;
        }
        if (*at == '{' || *at == '[')
            draft_open(draft, SECTION_INHERITED, *at == '[');
        else if (*at == '}' || *at == ']')
            draft_close(draft);
        else if (*at == '\n')
            draft_end_flat_attempt(draft);
        else if (*at == '.' && islower((unsigned char)at[1]))
            address_read_host(draft, line, at);
        at++;
    }
    draft_end_flat_attempt(draft);
}
