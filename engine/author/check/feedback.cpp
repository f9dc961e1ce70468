#include "author/check/feedback.hpp"

#include "support/text.hpp"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace bullpen::author {

Readers all_readers() {
    return {Reader::command_line, Reader::editor, Reader::before_release, Reader::after_release};
}

Readers all_readers_but(Reader reader) {
    Readers readers = all_readers();
    readers.erase(reader);
    return readers;
}

void Feedback::add(Feedback more, const Readers& readers) {
    for (FeedbackPart& part : more.parts_) {
        std::erase_if(part.readers, [&](Reader reader) { return !readers.contains(reader); });
        add(std::move(part));
    }
}

void Feedback::erase(const std::string& text) {
    for (FeedbackPart& part : parts_) {
        for (std::string* field : {&part.title, &part.body, &part.problem}) {
            boost::erase_all(*field, text);
        }
        for (ExampleGame& game : part.games) {
            boost::erase_all(game.message, text);
        }
    }
}

std::vector<FeedbackPart> Feedback::seen_by(Reader reader) const {
    std::vector<FeedbackPart> seen;
    std::ranges::copy_if(parts_, std::back_inserter(seen),
                         [&](const FeedbackPart& part) { return part.readers.contains(reader); });
    return seen;
}

std::string indented_excerpt(const std::string& text, std::size_t max_lines) {
    constexpr std::size_t longest_line = 400;
    std::istringstream lines(text);
    std::string shown;
    std::string line;
    for (std::size_t count = 0; count < max_lines && std::getline(lines, line); ++count) {
        line.erase(line.find_last_not_of(" \r") + 1);
        shown += fmt::format("  {}{}\n", printable_lines(beginning_of(line, longest_line)),
                             line.size() > longest_line ? " ..." : "");
    }
    return shown + (std::getline(lines, line) ? "  ...\n" : "");
}

} // namespace bullpen::author
