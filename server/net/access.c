#include "net/access.h"

#include <arpa/inet.h>
#include <string.h>

enum { MAX_HEADER = 512 };

static bool is_address(int family, const char *text) {
    struct in6_addr address;
    return inet_pton(family, text, &address) == 1;
}

static void cut_port(char *authority) {
    char *colon = strrchr(authority, ':');
    if (colon && colon[1 + strspn(colon + 1, "0123456789")] == '\0')
        *colon = '\0';
}

static bool allows_host(const access_rules *rules, char *name) {
    cut_port(name);
    size_t length = strlen(name);
    if (name[0] == '[' && name[length - 1] == ']') {
        name[length - 1] = '\0';
        return is_address(AF_INET6, name + 1);
    }
    for (size_t i = 0; i < rules->host_count; i++)
        if (strcasecmp(name, rules->hosts[i]) == 0)
            return true;
    return strcasecmp(name, "localhost") == 0 || is_address(AF_INET, name);
}

/* Either scheme, since a proxy in front may add TLS. */
static bool is_own_origin(const char *origin, const char *authority) {
    const char *const schemes[] = {"http://", "https://"};
    for (size_t i = 0; i < sizeof(schemes) / sizeof(*schemes); i++)
        if (strncmp(origin, schemes[i], strlen(schemes[i])) == 0)
            return *authority && strcasecmp(origin + strlen(schemes[i]), authority) == 0;
    return false;
}

const char *access_refusal(const access_rules *rules, struct lws *socket) {
    char origin[MAX_HEADER] = "";
    char authority[MAX_HEADER] = "";
    /* A header that does not fit gives -1, and must not pass for an absent one. */
    int origin_length = lws_hdr_copy(socket, origin, sizeof(origin), WSI_TOKEN_ORIGIN);
    int host_length = lws_hdr_copy(socket, authority, sizeof(authority), WSI_TOKEN_HOST);

    if (origin_length != 0 && !is_own_origin(origin, authority))
        return "the Origin header is not this server's own: other sites' pages may not call it";
    if (host_length != 0 && !allows_host(rules, authority))
        return "the Host header is not localhost, an IP address or a name given to --allow-host";
    return NULL;
}
