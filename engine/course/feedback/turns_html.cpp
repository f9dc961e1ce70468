#include "course/feedback/turns_html.hpp"

#include "report/html/template.hpp"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <ranges>

namespace bullpen::course {
namespace {

/// A screen reader gets the marks in words.
constexpr std::string_view tiles_html =
    R"({{number}}<span class="tiles" dir="auto" role="img" aria-label="{{guess}})"
    R"({{#tiles}}, {{symbol}} {{mark}}{{/tiles}}">)"
    R"({{#tiles}}<span class="{{mark}}">{{symbol}}</span>{{/tiles}}</span>  {{answer}})";

/// It is empty unless the answer is a mark for each symbol of the guess.
Json tiles_of(const std::string& guess, const std::string& answer) {
    static const RE2 character("(.)");
    Json tiles = Json::array();
    re2::StringPiece rest(guess);
    for (const char mark : answer) {
        std::string symbol;
        if (std::string_view("BC-").find(mark) == std::string_view::npos ||
            !RE2::Consume(&rest, character, &symbol)) {
            return Json::array();
        }
        const char* name = mark == 'B' ? "bull" : mark == 'C' ? "cow" : "miss";
        tiles.push_back({{"symbol", symbol}, {"mark", name}});
    }
    return rest.empty() ? tiles : Json::array();
}

std::string line_html(const std::string& line) {
    static const RE2 turn(R"(( +\d+\. )(\S+)  (.+))");
    static const RE2 ascii("[ -~]*");
    std::string number;
    std::string guess;
    std::string answer;
    const bool is_turn = RE2::FullMatch(line, turn, &number, &guess, &answer);
    const Json tiles = tiles_of(guess, answer);
    if (!is_turn || (tiles.empty() && RE2::FullMatch(guess, ascii))) {
        return report::fill_template("{{line}}", {{"line", line}});
    }
    return report::fill_template(
        tiles.empty() ? "{{number}}<bdi>{{guess}}</bdi>  {{answer}}" : tiles_html,
        {{"number", number}, {"guess", guess}, {"answer", answer}, {"tiles", tiles}});
}

} // namespace

std::string html_with_turns(std::string_view text) {
    std::string html;
    for (std::string_view separator; const auto line : std::views::split(text, '\n')) {
        html.append(separator).append(line_html({line.begin(), line.end()}));
        separator = "\n";
    }
    return html;
}

} // namespace bullpen::course
