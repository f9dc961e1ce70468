#include "server/routes/credentials.hpp"

#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::server {
namespace {

/// Where the path begins in an address such as "https://example.org/class/".
std::size_t start_of_path(const std::string& address) {
    return address.find('/', address.find("//") + 2);
}

/// Browsers share cookies among the ports of a host, so two classes there need two names.
std::string cookie_name(const std::string& address) {
    constexpr std::size_t digits = 8;
    return "bullpen-" + hex(hash_fields({address})).substr(0, digits);
}

} // namespace

void refuse_other_sites(const std::string& address, const Request& request) {
    const std::string site = request.header("sec-fetch-site");
    const std::string origin = lower_case(request.header("origin"));
    const bool is_own_origin = origin == lower_case(address.substr(0, start_of_path(address))) ||
                               origin == "http://" + lower_case(request.header("host"));
    // A browser names the origin of every request that can change something.
    const bool needs_origin = request.method != "GET" && request.method != "HEAD" &&
                              request.cookies.contains(cookie_name(address)) &&
                              bearer_token(request).empty();
    if ((!site.empty() && site != "same-origin" && site != "none") ||
        (origin.empty() ? needs_origin : !is_own_origin)) {
        throw HttpError(Status::forbidden,
                        "This server takes requests only from its own pages. If you are on one, "
                        "tell your teacher that --url doesn't match this page's address.");
    }
}

std::string bearer_token(const Request& request) {
    constexpr std::string_view scheme = "bearer ";
    const std::string header = request.header("authorization");
    return lower_case(header).starts_with(scheme) ? header.substr(scheme.size()) : "";
}

Caller identify(const ClassServer& server, const Request& request) {
    const std::string token = bearer_token(request);
    const auto cookie = request.cookies.find(cookie_name(server.setup.address));
    if (token.empty() && cookie == request.cookies.end()) {
        throw HttpError(Status::unauthorized, "Open the personal link that your teacher gave you.");
    }
    const std::optional<Caller> caller =
        server.links.owner_of_cookie(token.empty() ? cookie->second : cookie_for(token));
    if (!caller) {
        throw HttpError(Status::unauthorized,
                        "This link doesn't work. Check that you copied all of it. If it has been "
                        "replaced, ask your teacher for the new one.");
    }
    // All the tabs of a browser share one cookie, so a page says whose page it is.
    if (const std::string expected = request.header("x-bullpen-caller");
        !expected.empty() && expected != std::to_string(caller->number)) {
        throw HttpError(Status::unauthorized,
                        "Another person's link was opened in this browser. Open your link again.");
    }
    return *caller;
}

std::string cookie_header(const std::string& address, const std::string& cookie) {
    constexpr std::chrono::seconds lifetime = std::chrono::days(30);
    return fmt::format("{}={}; Path={}; Max-Age={}; HttpOnly; SameSite=Strict{}",
                       cookie_name(address), cookie, address.substr(start_of_path(address)),
                       cookie.empty() ? 0 : lifetime.count(),
                       address.starts_with("https:") ? "; Secure" : "");
}

} // namespace bullpen::server
