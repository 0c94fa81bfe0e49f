/* The errors in Azure's replies. */
#ifndef TOP429_AZURE_HTTP_SERVICE_ERROR_H
#define TOP429_AZURE_HTTP_SERVICE_ERROR_H

#include "model/reading.h"

#include <jansson.h>

struct service_error {
    char *codes;   /* every level's, outermost first, between spaces */
    char *message; /* the first line of the most specific one; empty if there is none */
};

/* Reads any of the shapes that errors come in. `document` may be NULL. */
struct service_error service_error_of(const json_t *document);
void service_error_free(struct service_error *error);
/* A 429 of the service's own, which must not be taken for Cosmos DB's. */
void service_error_set_busy(struct failure *failure, const char *service);
/* Blanks out a secret that a server has echoed. */
void service_error_scrub(char *message, const char *secret);

#endif
