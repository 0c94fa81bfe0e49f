#include "azure/job.h"

#include "model/snapshot.h"

#include <ctype.h>

enum { CALLS_PER_JOB = 500, ARM_PATIENCE = 20, LOGS_PATIENCE = 30, PATIENCE_DOUBLINGS = 2 };

struct job *job_new(const struct connection_details *azure, struct http *http,
                    struct reading *reading)
{
    struct job *job = xcalloc(1, sizeof *job);
    *job = (struct job){.azure = azure, .http = http, .reading = reading, .free_state = free};
    return job;
}

static void end_call(struct job *job)
{
    http_abort(job->call.transfer);
    free(job->call.url);
    free(job->call.body);
    free(job->call.token);
    job->call = (__typeof__(job->call)){0};
}

struct reading *job_free(struct job *job)
{
    struct reading *reading = job->reading;
    end_call(job);
    if (job->state && job->free_state)
        job->free_state(job->state);
    reading->calls = job->calls;
    free(job->refusal_codes);
    free(job);
    return reading;
}

bool job_is_finished(const struct job *job)
{
    return !job->call.then;
}

static const char *service_name(const struct job *job)
{
    if (job->call.audience == AUDIENCE_LOGS)
        return "Log Analytics";
    return topics[job->reading->question.topic].service == SERVICE_METRICS ? "Azure Monitor"
                                                                           : "Resource Manager";
}

void job_fail_unreadable(struct job *job)
{
    failure_set(&job->reading->failure, FAILURE_BAD_REPLY,
                "the reply was empty, cut off, past a limit or not Azure's; a proxy may be "
                "answering in its place");
}

json_t *job_document(struct job *job, const struct http_reply *reply)
{
    json_t *document = document_parse(&reply->body);
    if (!document)
        job_fail_unreadable(job);
    return document;
}

/* Tenants are looked up by it, so it has one spelling. */
static char *subscription_of(const struct job *job)
{
    char *subscription = resource_subscription(job->call.url);
    if (!*subscription) {
        free(subscription);
        subscription = resource_subscription(job->reading->question.account);
    }
    for (char *c = subscription; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return subscription;
}

/* The reply to a token from the wrong tenant names the right one. */
static bool learn_tenant(struct job *job, const struct http_reply *reply,
                         const struct service_error *error)
{
    char *tenant = capture(error->message, "must match [^']*'https://[^/']+/(" GUID_PATTERN ")");
    if (!tenant)
        tenant =
            capture(reply->challenge, "authorization_uri=\"https://[^/\"]+/(" GUID_PATTERN ")");
    char *subscription = subscription_of(job);
    bool learnt = tenant && tokens_learn_tenant(job->azure->tokens, subscription, tenant);
    free(subscription);
    free(tenant);
    return learnt;
}

/* Log Analytics answers a bad token with 403, as it does a missing role; and the batch API
 * answers a missing role with 401, as it does a bad token. */
static bool blames_token(long status, const struct service_error *error)
{
    return (status == 401 && !mentions(error->codes, "AuthorizationFailed")) ||
           (status == 403 && mentions(error->codes, "Token"));
}

static bool retry_with_another_token(struct job *job, const struct http_reply *reply,
                                     const struct service_error *error)
{
    if (!blames_token(reply->status, error)) {
        /* The user may have signed in again, as somebody who does have the role. */
        if (reply->status == 403 && job->call.audience == AUDIENCE_ARM &&
            job->reading->question.topic == TOPIC_REQUESTS)
            tokens_drop(job->azure->tokens, job->call.token, MINUTE);
        return false;
    }
    if (job->call.repeated)
        return false;
    if (!mentions(error->codes, "InvalidAuthenticationTokenTenant"))
        tokens_drop(job->azure->tokens, job->call.token, 0);
    else if (!learn_tenant(job, reply, error))
        return false;
    job->call.repeated = true;
    return true;
}

static void describe_refusal(struct job *job, const struct http_reply *reply,
                             const struct service_error *error)
{
    struct failure *failure = &job->reading->failure;
    const char *service = service_name(job),
               *why = *error->message ? error->message : "no reason given";
    long status = reply->status;
    if (blames_token(status, error))
        failure_set(failure, FAILURE_SIGN_IN,
                    "%s refused the token; run `az login`, or check --tenant and --cloud (%s)",
                    service, why);
    else if (status == 401 || status == 403)
        failure_set(failure, FAILURE_FORBIDDEN,
                    "no permission: ask for the %s (signed in by %s; %s said: %s)",
                    job->call.audience == AUDIENCE_LOGS
                        ? "Log Analytics Reader role on the workspace"
                        : "Monitoring Reader role on the account",
                    job->reading->credential, service, why);
    else if (status == 404)
        failure_set(failure, FAILURE_NOT_FOUND,
                    "not found; check the name, resource group and subscription (%s said: %s)",
                    service, why);
    else if (http_status_is_busy(status))
        service_error_set_busy(failure, service);
    else if (status == 408 || (status >= 500 && status != 501))
        failure_set(failure, FAILURE_SERVER, "%s failed with HTTP %ld (%s)", service, status, why);
    else if (status < 400 || !*error->message)
        failure_set(failure, FAILURE_BAD_REPLY,
                    "unexpected HTTP %ld in place of %s, perhaps from a proxy; redirects are never "
                    "followed",
                    status, service);
    else
        failure_set(failure, FAILURE_REJECTED, "%s rejected the request (%s)", service, why);

    char *stated_wait = capture(error->message, "after '([0-9]{1,6})' seconds");
    failure->retry_after =
        reply->retry_after ? reply->retry_after : strtol(or_empty(stated_wait), NULL, 10);
    free(stated_wait);
}

static void on_reply(void *context, struct http_reply *reply)
{
    struct job *job = context;
    struct reading *reading = job->reading;
    job->call.transfer = NULL;
    failure_copy(&reading->failure, &reply->failure);
    reading->quota_low = reply->quota_low;
    /* A proxy's page bears the proxy's date. */
    reading->server_time = text_string(&reply->body)[0] == '{' ? reply->date : 0;

    bool again = false;
    string_set(&job->refusal_codes, NULL);
    if (!reply->failure.kind && reply->status != 200 && reply->status != 204) {
        json_t *document = document_parse(&reply->body);
        struct service_error error = service_error_of(document);
        service_error_scrub(error.message, job->call.token);
        job->refusal_codes = xstrdup(error.codes);
        again = retry_with_another_token(job, reply, &error);
        if (!again)
            describe_refusal(job, reply, &error);
        service_error_free(&error);
        json_decref(document);
    }
    if (again)
        return;
    job_step *next = reading->failure.kind ? job->on_refusal : job->call.then;
    end_call(job);
    if (next)
        next(job, reply);
}

static void send_call(struct job *job)
{
    bool logs = job->call.audience == AUDIENCE_LOGS,
         series = topics[job->reading->question.topic].service == SERVICE_METRICS;
    char *authorization = xformat("Authorization: Bearer %s", job->call.token);
    /* A first try gives up soon enough for a report to make another. Azure may really be slow,
     * and a large workspace may need minutes, so later tries wait longer. */
    int patience = (logs ? LOGS_PATIENCE : ARM_PATIENCE)
                   << MIN(job->reading->question.failures, PATIENCE_DOUBLINGS);
    char *preferences = xformat("Prefer: wait=%d, include-permissions=true", patience - 2);
    struct http_request request = {
        .url = job->call.url,
        .body = job->call.body,
        .headers = {authorization, job->call.body ? "Content-Type: application/json" : NULL,
                    /* Answers are otherwise cached for two minutes, cut-off ones too. */
                    logs ? "Cache-Control: no-store" : NULL, logs ? preferences : NULL, "Expect:"},
        .limit = series ? HTTP_SERIES_LIMIT : HTTP_DOCUMENT_LIMIT,
        .patience = patience,
        .remark = logs ? job->reading->request : NULL};
    job->call.transfer = http_send(job->http, &request, on_reply, job);
    free(authorization);
    free(preferences);
}

static const char *audience_name(const struct cloud *cloud, enum audience audience)
{
    switch (audience) {
    case AUDIENCE_LOGS: return cloud->logs_audience;
    case AUDIENCE_BATCH: return cloud->metrics_audience;
    default: return cloud->arm_audience;
    }
}

void job_nudge(struct job *job)
{
    if (job_is_finished(job) || job->call.transfer)
        return;
    job->reading->server_time = 0; /* an earlier call's date would pass for a slow clock */
    char *subscription = subscription_of(job);
    struct grant grant = tokens_get(job->azure->tokens, job->http,
                                    audience_name(job->azure->options.cloud, job->call.audience),
                                    subscription, &job->reading->failure);
    free(subscription);
    free(job->call.token);
    job->call.token = grant.token;
    if (grant.token) {
        job->reading->credential = grant.credential;
        send_call(job);
    } else if (job->reading->failure.kind) {
        end_call(job);
    }
}

void job_call(struct job *job, enum audience audience, char *url, char *body, job_step *then)
{
    const struct endpoints *endpoints = &job->azure->endpoints;
    struct failure *failure = &job->reading->failure;
    failure_clear(failure);
    job->call.then = then;
    job->call.audience = audience;
    job->call.url = url;
    job->call.body = body;
    /* The batch API has a host in each region, and no links in its replies. */
    if (audience != AUDIENCE_BATCH &&
        !url_is_under(url, audience == AUDIENCE_LOGS ? endpoints->logs : endpoints->arm))
        failure_set(failure, FAILURE_BAD_REPLY,
                    "a reply pointed to another host for the rest of its data, and tokens go only "
                    "to Azure's own");
    else if (++job->calls > CALLS_PER_JOB)
        failure_set(failure, FAILURE_TOO_LARGE, "an answer ran to more than %d pages",
                    CALLS_PER_JOB);
    if (failure->kind)
        end_call(job);
}
