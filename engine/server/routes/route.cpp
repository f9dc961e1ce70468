#include "server/routes/route.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace bullpen::server {

std::int64_t Call::number_in_path() const {
    std::int64_t number = 0;
    const char* end = parameter.data() + parameter.size();
    const auto read = std::from_chars(parameter.data(), end, number);
    if (read.ec != std::errc() || read.ptr != end) {
        throw HttpError(Status::not_found, "This address should have a number in it.");
    }
    return number;
}

Json Call::body_object() const {
    Json json = Json::parse(request.body, nullptr, /*allow_exceptions=*/false);
    if (!json.is_object() || std::ranges::any_of(json, &Json::is_structured)) {
        throw HttpError(Status::bad_request,
                        "The body of this request must be a JSON object of plain values.");
    }
    return json;
}

Response json_response(const Json& json, Status status) {
    return {.status = status, .body = json_line(json)};
}

Response download_response(const std::string& name, std::string content) {
    return {.type = "application/octet-stream",
            .body = std::move(content),
            .headers = {{"Content-Disposition", "attachment; filename=\"" + name + '"'}}};
}

} // namespace bullpen::server
