#include "azure/http/service_error.h"

#include "azure/http/document.h"

#include <string.h>

enum { ERROR_DEPTH = 8, MESSAGE_BYTES = 4096, RECOGNISABLE = 8 };

struct service_error service_error_of(const json_t *document)
{
    struct text codes = {0};
    const char *message = document_text(document, "error_description");
    const json_t *level = json_is_object(json_object_get(document, "error"))
                              ? json_object_get(document, "error")
                              : document;
    text_add(&codes, document_text(document, "error"));
    for (int depth = 0; level && depth < ERROR_DEPTH; depth++) {
        text_join(&codes, " ", document_text(level, "code"));
        if (!is_empty(document_text(level, "message")))
            message = document_text(level, "message");
        const json_t *inner = json_object_get(level, "innererror");
        level = inner ? inner : json_array_get(json_object_get(level, "details"), 0);
    }
    message = or_empty(message);
    /* Cosmos DB wraps its back end's one sentence in kilobytes of JSON inside JSON. */
    const char *errors = strstr(message, "Errors");
    if (errors && has_prefix(message, "Message:")) {
        message = errors + strlen("Errors");
        message += strspn(message, "\\\":[ ");
        return (struct service_error){
            text_take(&codes), xstrndup(message, MIN(strcspn(message, "\\\""), MESSAGE_BYTES))};
    }
    return (struct service_error){text_take(&codes),
                                  xstrndup(message, MIN(strcspn(message, "\r\n"), MESSAGE_BYTES))};
}

void service_error_free(struct service_error *error)
{
    free(error->codes);
    free(error->message);
}

void service_error_set_busy(struct failure *failure, const char *service)
{
    failure_set(
        failure, FAILURE_BUSY,
        "%s is rationing top429's own reads, which says nothing about Cosmos DB; backing off",
        service);
}

void service_error_scrub(char *message, const char *secret)
{
    if (is_empty(secret))
        return;
    /* The echo may be cut short, so its start is enough to know it by. */
    size_t start = MIN(strlen(secret), RECOGNISABLE);
    for (char *at = message; *at; at++) {
        if (strncmp(at, secret, start) != 0)
            continue;
        size_t length = MAX(start, strcspn(at, " '\""));
        *at = '*';
        memmove(at + 1, at + length, strlen(at + length) + 1);
    }
}
