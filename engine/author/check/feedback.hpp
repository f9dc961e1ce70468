// All that is said to a strategy's author is one value: a list of parts, each with its readers.
// `check`, `grade`, the class server and Gradescope only choose a reader and a format.
#pragma once

#include "author/review/mistake.hpp"

#include <map>
#include <set>

namespace bullpen::author {

enum class Reader : std::uint8_t {
    command_line,   ///< runs `check`, and so has the config and can change it
    editor,         ///< has just run their code on the class server, under the students' copy
    before_release, ///< a student, who must learn nothing of hidden criteria or private secrets
    after_release,  ///< a student with a final grade
};
using Readers = std::set<Reader>;

Readers all_readers();
Readers all_readers_but(Reader reader);

/// A game to step through.
struct ExampleGame {
    GameRules rules{};
    CodeId secret = 0;
    PackedHistory history{};
    std::optional<Verdict> verdict{}; ///< none if it was solved
    std::string message{};
};

/// What a line of a part's body says, if it shows a turn.
struct ShownTurn {
    std::size_t number = 0;
    std::string guess{};
    std::string answer{};
    bool has_marks = false;
};

struct CriterionPoints {
    std::string name{};
    double earned = 0;
    double possible = 0;
};

/// All its text is printable.
struct FeedbackPart {
    enum class Kind : std::uint8_t {
        heading,
        score,
        explanation, ///< of the score before it
        criterion,
        details,
        advice,
        hint, ///< more on the part before it
        remark,
    };

    Kind kind = Kind::details;
    std::string title{}; ///< one line, or empty
    std::string body{};  ///< each line ends with a line break
    Readers readers = all_readers();
    std::string problem{}; ///< one line that sums it up, if it reports a fault

    // For the formats that show more than text.
    std::optional<CriterionPoints> points{};
    std::vector<ExampleGame> games{};
    std::optional<ShortReview> review{};
    std::map<std::size_t, ShownTurn> turns{}; ///< by their lines in the body, from 0

    bool has_text() const { return !title.empty() || !body.empty(); }
};

class Feedback {
public:
    void add(FeedbackPart part) { parts_.push_back(std::move(part)); }
    /// Each part keeps only those of its readers that are among `readers`.
    void add(Feedback more, const Readers& readers = all_readers());
    /// Removes this text wherever it appears.
    void erase(const std::string& text);

    /// This is the only way to the parts, so no format can show what its reader may not see.
    std::vector<FeedbackPart> seen_by(Reader reader) const;

private:
    std::vector<FeedbackPart> parts_;
};

/// Returns the first lines of untrusted text, indented and safe to print.
std::string indented_excerpt(const std::string& text, std::size_t max_lines);

} // namespace bullpen::author
