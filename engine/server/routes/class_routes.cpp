// The staff watch the class, and download the decisions about it.
#include "server/classroom/decisions.hpp"
#include "server/routes/class_overview.hpp"
#include "server/routes/route.hpp"

#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

Response get_class(const Call& call) {
    return json_response(class_overview(call));
}

template <auto Write> Response get_decisions_file(const Call& call) {
    return download_response(
        fs::path(call.request.path).filename(),
        Write(call.served->store, call.served->assignment.late_policy.shown_zone,
              [&](const Person& person) { return call.caller.looks_after(person); }));
}

} // namespace

std::vector<Route> class_routes() {
    return {{"GET", "/api/class", Access::staff, About::assignment, get_class},
            {"GET", "/api/downloads/adjustments.csv", Access::staff, About::assignment,
             get_decisions_file<adjustments_csv>},
            {"GET", "/api/downloads/decisions.csv", Access::staff, About::assignment,
             get_decisions_file<decisions_csv>}};
}

} // namespace bullpen::server
