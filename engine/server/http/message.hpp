// Requests and responses, as plain values.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace bullpen::server {

enum class Status : std::uint16_t {
    ok = 200,
    created = 201,
    accepted = 202,
    not_modified = 304,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    method_not_allowed = 405,
    conflict = 409,
    length_required = 411,
    too_large = 413,
    unprocessable = 422,
    too_many_requests = 429,
    server_error = 500,
    unavailable = 503,
    insufficient_storage = 507,
};

using Headers = std::map<std::string, std::string>;

/// A field of a multipart form.
struct FormField {
    std::string name{};
    std::string file_name{}; ///< as it was sent, so it may hold any bytes; empty if it is no file
    std::string content{};
};

struct Request {
    std::string method{};
    std::string path{};
    Headers headers{}; ///< the names are in lower case
    Headers cookies{};
    Headers query{};            ///< the part of the address after the ?
    std::size_t body_bytes = 0; ///< as announced

    // A multipart body is in `form`, and any other is in `body`.
    std::string body{};
    std::vector<FormField> form{};

    /// Returns empty text if there is no such header.
    std::string header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? "" : found->second;
    }
    /// Returns empty text if the query has no such name.
    std::string argument(const std::string& name) const {
        const auto found = query.find(name);
        return found == query.end() ? "" : found->second;
    }
};

struct Response {
    Status status = Status::ok;
    std::string type = "application/json";
    std::string body{};
    Headers headers{};
};

/// Refuses a request. The message is for the user, so it is a sentence that says what to do.
class HttpError : public std::runtime_error {
public:
    HttpError(Status status, const std::string& message)
        : std::runtime_error(message), status_(status) {}

    Status status() const { return status_; }

private:
    Status status_;
};

} // namespace bullpen::server
