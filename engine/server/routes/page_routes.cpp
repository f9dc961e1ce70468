// The page's own files. They are the same for everyone, and hold nothing about the class.
#include "report/html/view.hpp"
#include "server/routes/page_files.hpp"
#include "server/routes/route.hpp"
#include "support/hash.hpp"

namespace bullpen::server {
namespace {

constexpr std::string_view html_type = "text/html; charset=utf-8";
constexpr std::string_view icon_type = "image/svg+xml";
constexpr std::string_view style_type = "text/css; charset=utf-8";
constexpr std::string_view script_type = "text/javascript; charset=utf-8";

/// A browser keeps the file, and asks each time whether it has changed.
template <const std::string_view& Content, const std::string_view& Type>
Response get_page_file(const Call& call) {
    static const std::string tag = '"' + hex(hash_fields({Content})) + '"';
    const bool is_known = call.request.header("if-none-match").find(tag) != std::string::npos;
    return {is_known ? Status::not_modified : Status::ok,
            std::string(Type),
            std::string(is_known ? "" : Content),
            {{"ETag", tag}, {"Cache-Control", "no-cache"}}};
}

} // namespace

std::vector<Route> page_routes() {
    return {{"GET", "/", Access::anyone, About::course, get_page_file<page_files::html, html_type>},
            {"GET", "/icon.svg", Access::anyone, About::course,
             get_page_file<page_files::icon, icon_type>},
            {"GET", "/page.css", Access::anyone, About::course,
             get_page_file<page_files::style, style_type>},
            {"GET", "/page.js", Access::anyone, About::course,
             get_page_file<page_files::scripts, script_type>},
            {"GET", "/libraries.js", Access::anyone, About::course,
             get_page_file<page_files::libraries, script_type>},
            {"GET", "/chart.js", Access::anyone, About::course,
             get_page_file<report::page_assets::chart_library, script_type>}};
}

} // namespace bullpen::server
