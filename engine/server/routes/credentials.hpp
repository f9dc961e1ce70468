// Who sent a request. A script sends the token of a link, and a browser sends a cookie.
#pragma once

#include "server/class_server.hpp"
#include "server/http/message.hpp"

namespace bullpen::server {

/// Throws HttpError if a page of another site made the browser send this request.
void refuse_other_sites(const std::string& address, const Request& request);

/// Throws HttpError unless the request has a token or a cookie that works.
Caller identify(const ClassServer& server, const Request& request);

/// Returns empty text if there is no such header.
std::string bearer_token(const Request& request);

/// The value of a Set-Cookie header. An empty cookie makes the browser forget the one that it has.
std::string cookie_header(const std::string& address, const std::string& cookie);

} // namespace bullpen::server
