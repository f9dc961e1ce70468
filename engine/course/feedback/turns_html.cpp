#include "course/feedback/turns_html.hpp"

#include "report/html/template.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ranges>

namespace bullpen::course {
namespace {

/// A screen reader gets the marks in words.
constexpr std::string_view tiles_html =
    R"({{number}}<span class="tiles" dir="auto" role="img" aria-label="{{guess}})"
    R"({{#tiles}}, {{symbol}} {{mark}}{{/tiles}}">)"
    R"({{#tiles}}<span class="{{mark}}">{{symbol}}</span>{{/tiles}}</span>  {{answer}})";

Json tiles_of(const author::ShownTurn& turn) {
    const Code guess(turn.guess);
    Json tiles = Json::array();
    for (std::size_t place = 0; place < guess.size(); ++place) {
        Code symbol;
        symbol.push_back(guess[place]);
        const char mark = turn.answer.at(place);
        const char* name = mark == 'B' ? "bull" : mark == 'C' ? "cow" : "miss";
        tiles.push_back({{"symbol", symbol.text()}, {"mark", name}});
    }
    return tiles;
}

std::string turn_html(const author::ShownTurn& turn) {
    return report::fill_template(turn.has_marks ? tiles_html
                                                : "{{number}}<bdi>{{guess}}</bdi>  {{answer}}",
                                 {{"number", fmt::format("{:5}. ", turn.number)},
                                  {"guess", turn.guess},
                                  {"answer", turn.answer},
                                  {"tiles", turn.has_marks ? tiles_of(turn) : Json::array()}});
}

} // namespace

std::string html_with_turns(const author::FeedbackPart& part) {
    const std::string text = boost::trim_right_copy(part.body);
    std::string html;
    for (std::size_t index = 0; const auto line : std::views::split(text, '\n')) {
        const auto turn = part.turns.find(index);
        html += index++ == 0 ? "" : "\n";
        html += turn != part.turns.end()
                    ? turn_html(turn->second)
                    : report::fill_template("{{line}}",
                                            {{"line", std::string(line.begin(), line.end())}});
    }
    return html;
}

} // namespace bullpen::course
