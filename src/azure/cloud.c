#include "azure/cloud.h"

#include <curl/curl.h>
#include <ini.h>
#include <string.h>
#include <unistd.h>

static const struct cloud clouds[] = {
    {"public", "AzureCloud", "https://login.microsoftonline.com", "https://management.azure.com",
     "https://management.core.windows.net/", "https://api.loganalytics.azure.com",
     "https://api.loganalytics.io", "https://portal.azure.com"},
    {"usgov", "AzureUSGovernment", "https://login.microsoftonline.us",
     "https://management.usgovcloudapi.net", "https://management.core.usgovcloudapi.net/",
     "https://api.loganalytics.us", "https://api.loganalytics.us", "https://portal.azure.us"},
    {"china", "AzureChinaCloud", "https://login.chinacloudapi.cn",
     "https://management.chinacloudapi.cn", "https://management.core.chinacloudapi.cn/",
     "https://api.loganalytics.azure.cn", "https://api.loganalytics.azure.cn",
     "https://portal.azure.cn"},
};

const struct cloud *cloud_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(clouds); i++)
        if (is_empty(name) || same_name(name, clouds[i].name) ||
            same_name(name, clouds[i].cli_name))
            return &clouds[i];
    return NULL;
}

static int on_cli_setting(void *found, const char *section, const char *key, const char *value)
{
    if (same_name(section, "cloud") && same_name(key, "name"))
        *(const struct cloud **)found = cloud_named(value);
    return 1;
}

const struct cloud *cloud_in_use(const char *account_arguments)
{
    const char *authority = getenv("AZURE_AUTHORITY_HOST"), *folder = getenv("AZURE_CONFIG_DIR");
    for (size_t i = 0; i < COUNT_OF(clouds); i++) {
        const char *domain = strstr(clouds[i].portal, ".azure.");
        if (mentions(account_arguments, domain) ||
            mentions(authority, clouds[i].login + strlen("https://")))
            return &clouds[i];
    }
    const struct cloud *found = NULL;
    char *path = is_empty(folder) ? xformat("%s/.azure/config", or_empty(getenv("HOME")))
                                  : xformat("%s/config", folder);
    if (!is_empty(getenv("AZURE_CLOUD_NAME")))
        found = cloud_named(getenv("AZURE_CLOUD_NAME"));
    else
        ini_parse(path, on_cli_setting, (void *)&found);
    free(path);
    return found ? found : &clouds[0];
}

static char *endpoint(const char *variable, const char *usual, struct text *error)
{
    if (is_empty(getenv(variable)))
        return xstrdup(usual);
    char *given = trimmed(getenv(variable));
    char *url = xformat("%s%s", mentions(given, "://") ? "" : "https://", given);
    free(given);
    for (size_t length = strlen(url); url[length - 1] == '/'; length--)
        url[length - 1] = '\0';
    const char *host = url + strlen("https://");
    bool valid = has_prefix(url, "https://") && *host && !host[strcspn(host, "/@?#\\ ")];
    if (!valid && !error->length)
        text_printf(error, "%s must be https://HOST, with no path: tokens go only over TLS",
                    variable);
    return url;
}

bool endpoints_init(struct endpoints *endpoints, const struct cloud *cloud, struct text *error)
{
    endpoints->login = endpoint("AZURE_AUTHORITY_HOST", cloud->login, error);
    endpoints->arm = endpoint("TOP429_ARM_ENDPOINT", cloud->arm, error);
    endpoints->logs = endpoint("TOP429_LOGS_ENDPOINT", cloud->logs, error);
    return !error->length;
}

void endpoints_free(struct endpoints *endpoints)
{
    free(endpoints->login);
    free(endpoints->arm);
    free(endpoints->logs);
}

bool url_is_under(const char *url, const char *endpoint)
{
    if (!has_prefix(url, endpoint))
        return false;
    const char *rest = url + strlen(endpoint);
    /* Resource Manager spells the default port out in some of its links. */
    return *rest == '/' || has_prefix(rest, ":443/");
}

void url_add_escaped(struct text *out, const char *value)
{
    char *escaped = alloc_check(curl_easy_escape(NULL, or_empty(value), 0));
    text_add(out, escaped);
    curl_free(escaped);
}

void url_add_path(struct text *out, const char *path)
{
    while (*path) {
        char *segment = xstrndup(path, strcspn(path, "/"));
        url_add_escaped(out, segment);
        path += strlen(segment);
        if (*path)
            text_add_bytes(out, path++, 1);
        free(segment);
    }
}

const char *azure_ca_bundle(void)
{
    /* A static binary is copied between distributions, which each keep the bundle elsewhere. */
    static const char *const usual[] = {"/etc/ssl/certs/ca-certificates.crt",
                                        "/etc/pki/tls/certs/ca-bundle.crt",
                                        "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"};
    if (!is_empty(getenv("CURL_CA_BUNDLE")))
        return getenv("CURL_CA_BUNDLE");
    if (!is_empty(getenv("SSL_CERT_FILE")))
        return getenv("SSL_CERT_FILE");
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (access(usual[i], R_OK) == 0)
            return usual[i];
    return NULL;
}
