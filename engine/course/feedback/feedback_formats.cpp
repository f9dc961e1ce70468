#include "course/feedback/feedback_formats.hpp"

#include "course/feedback/page_style.hpp"
#include "course/feedback/turns_html.hpp"
#include "game/json.hpp"
#include "report/html/template.hpp"
#include "report/wording.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace bullpen::course {
namespace {

using PartKind = FeedbackPart::Kind;

struct PartFormat {
    std::string_view name;
    std::string_view html;
};

constexpr std::string_view titled_html =
    "{{#title}}<h2>{{title}}</h2>\n{{/title}}<pre>{{&html}}</pre>\n";

/// In the order of the kinds.
constexpr std::array<PartFormat, 8> part_formats{{
    {"heading", "<h1><bdi>{{title}}</bdi></h1>\n<p>{{text}}</p>\n"},
    {"score", "<p class=\"score\">{{title}}</p>\n"},
    {"explanation", "<p class=\"lines\">{{text}}</p>\n"},
    {"criterion", "<h2>{{title}}</h2>\n<meter value=\"{{score}}\" max=\"{{max_score}}\"></meter>\n"
                  "<p>{{text}}</p>\n"},
    {"details", titled_html},
    {"advice", titled_html},
    {"hint", titled_html},
    {"remark", "<p>{{text}}</p>\n"},
}};

Json part_json(const FeedbackPart& part) {
    return {{"kind", part_formats.at(std::size_t(part.kind)).name},
            {"title", part.title},
            {"text", boost::trim_right_copy(part.body)}};
}

Json points_json(const FeedbackPart& part) {
    return {{"name", part.points->name},
            {"score", part.points->earned},
            {"max_score", part.points->possible},
            {"explanation", part.body}};
}

Json example_json(const author::ExampleGame& game) {
    return {{"rules", rules_for_page(game.rules)},
            {"secret", game.rules.text(game.secret)},
            {"history", history_json(game.history, game.rules)},
            {"failure", game.verdict
                            ? Json{{"verdict", name_of(*game.verdict)}, {"message", game.message}}
                            : Json()}};
}

} // namespace

std::string feedback_text(const Feedback& feedback, Reader reader) {
    std::string text;
    PartKind before = PartKind::heading;
    for (const FeedbackPart& part : feedback.seen_by(reader)) {
        if (!part.has_text()) {
            continue;
        }
        const bool continues = part.kind == PartKind::explanation || part.kind == PartKind::hint ||
                               (part.kind == PartKind::criterion && before == part.kind);
        text += text.empty() || continues ? "" : "\n";
        text += part.title.empty() ? part.body : part.title + '\n' + part.body;
        before = part.kind;
    }
    return text;
}

std::string feedback_html(const Feedback& feedback, Reader reader) {
    std::string title;
    std::string body;
    for (const FeedbackPart& part : feedback.seen_by(reader)) {
        Json values = part_json(part);
        values["html"] = html_with_turns(part);
        if (part.points) {
            values.update(points_json(part));
        }
        if (part.has_text()) {
            body += report::fill_template(part_formats.at(std::size_t(part.kind)).html, values);
        }
        title = part.kind == PartKind::heading ? part.title : title;
    }
    return report::fill_template(student_page_start, {{"page_title", title + ": feedback"}}) +
           "<body>\n" + body + "</body>\n</html>\n";
}

Json feedback_json(const Feedback& feedback, Reader reader) {
    Json json{{"feedback", feedback_text(feedback, reader)},
              {"parts", Json::array()},
              {"criteria", Json::array()},
              {"example_games", Json::array()},
              {"mistakes", Json::array()},
              {"mistakes_note", ""}};
    for (const FeedbackPart& part : feedback.seen_by(reader)) {
        if (part.has_text()) {
            json["parts"].push_back(part_json(part));
        }
        if (part.points) {
            json["criteria"].push_back(points_json(part));
        }
        for (const author::ExampleGame& game : part.games) {
            json["example_games"].push_back(example_json(game));
        }
        if (part.review) {
            json["mistakes"] = part.review->largest;
            json["mistakes_note"] = part.review->note;
        }
    }
    return json;
}

std::string feedback_summary(const Feedback& feedback, Reader reader) {
    std::string points;
    std::string explanations;
    for (const FeedbackPart& part : feedback.seen_by(reader)) {
        if (part.kind == PartKind::score || part.kind == PartKind::criterion) {
            points += part.title + ". ";
        } else if (part.kind == PartKind::explanation) {
            explanations += part.body;
        }
    }
    std::ranges::replace(explanations, '\n', ' ');
    return boost::trim_right_copy(points + explanations);
}

} // namespace bullpen::course
