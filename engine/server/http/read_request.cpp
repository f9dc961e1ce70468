#include "server/http/read_request.hpp"

#include "support/text.hpp"

#include <microhttpd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

namespace bullpen::server {
namespace {

constexpr std::size_t max_form_fields = 1000;

using NamedValues = std::vector<std::pair<std::string, std::string>>;

NamedValues values_of(MHD_Connection* connection, MHD_ValueKind kind) {
    NamedValues values;
    const auto add = [](void* list, MHD_ValueKind, const char* name, const char* value) {
        static_cast<NamedValues*>(list)->emplace_back(name, value == nullptr ? "" : value);
        return MHD_YES;
    };
    MHD_get_connection_values(connection, kind, add, &values);
    return values;
}

/// libmicrohttpd before 1.0.3 accepts almost any byte here, and a proxy may read those differently.
bool is_header_name(std::string_view name) {
    return !name.empty() &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789!#$%&'*+-.^_`|~") ==
               std::string_view::npos;
}

/// With two of one of these, a proxy could believe one and we the other.
bool must_be_single(std::string_view name) {
    constexpr std::array<std::string_view, 5> names{"content-length", "content-type", "host",
                                                    "authorization", "origin"};
    return std::ranges::count(names, name) > 0;
}

/// The header also has the cookies of every other site on this host or its domain, and those may
/// hold any character but a semicolon. libmicrohttpd's own parser stops at such a cookie.
void add_cookies(const std::string& header, Headers& cookies) {
    std::istringstream pairs(header);
    for (std::string pair; std::getline(pairs >> std::ws, pair, ';');) {
        if (const std::size_t equals = pair.find('='); equals != std::string::npos) {
            cookies.emplace(pair.substr(0, equals), pair.substr(equals + 1));
        }
    }
}

MHD_Result add_to_form(void* fields, MHD_ValueKind /*kind*/, const char* name,
                       const char* file_name, const char* /*type*/, const char* /*encoding*/,
                       const char* data, std::uint64_t offset, std::size_t size) {
    auto& form = *static_cast<std::vector<FormField>*>(fields);
    FormField field{name == nullptr ? "" : name, file_name == nullptr ? "" : file_name};
    // The library may announce a field with no data, and then give its data at the same offset.
    const bool is_announced = !form.empty() && form.back().content.empty() &&
                              form.back().name == field.name &&
                              form.back().file_name == field.file_name;
    if (form.empty() || (offset == 0 && !is_announced)) {
        form.push_back(std::move(field));
    }
    form.back().content.append(data, size);
    return form.size() > max_form_fields ? MHD_NO : MHD_YES;
}

} // namespace

void read_headers(MHD_Connection* connection, Request& request) {
    const NamedValues arguments = values_of(connection, MHD_GET_ARGUMENT_KIND);
    request.query.insert(arguments.begin(), arguments.end());
    for (auto& [written, value] : values_of(connection, MHD_HEADER_KIND)) {
        const std::string name = lower_case(written);
        if (name == "cookie") {
            add_cookies(value, request.cookies);
        }
        const bool is_new = request.headers.emplace(name, std::move(value)).second;
        if (!is_header_name(name) || (!is_new && must_be_single(name))) {
            throw HttpError(Status::bad_request, "A header of the request is wrong or repeated.");
        }
    }
    if (request.headers.contains("transfer-encoding")) {
        throw HttpError(Status::length_required,
                        "Send the request with a Content-Length, and no Transfer-Encoding.");
    }
    if (const std::string length = request.header("content-length"); !length.empty()) {
        const char* end = length.data() + length.size();
        const auto read = std::from_chars(length.data(), end, request.body_bytes);
        if (read.ec != std::errc() || read.ptr != end) {
            throw HttpError(Status::bad_request, "The request's Content-Length is not a number.");
        }
    }
}

void read_form(MHD_Connection* connection, Request& request) {
    // Other kinds of form never reach the library's parser, which has had faults in reading them.
    if (!lower_case(request.header("content-type")).starts_with("multipart/form-data")) {
        return;
    }
    constexpr std::size_t buffer_bytes = std::size_t{64} << 10;
    MHD_PostProcessor* parser =
        MHD_create_post_processor(connection, buffer_bytes, add_to_form, &request.form);
    const std::string body = std::exchange(request.body, "");
    const bool was_read =
        parser != nullptr && MHD_post_process(parser, body.data(), body.size()) == MHD_YES;
    const bool was_whole = parser != nullptr && MHD_destroy_post_processor(parser) == MHD_YES;
    if (request.form.size() > max_form_fields) {
        throw HttpError(Status::too_large, "The upload is over the limit of " +
                                               counted(max_form_fields, "file") + '.');
    }
    if (!was_read || !was_whole) {
        throw HttpError(Status::bad_request, "The upload is damaged or incomplete. Send it again.");
    }
}

} // namespace bullpen::server
