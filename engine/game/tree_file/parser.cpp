// A document of a million nodes would take most of a match's memory, so the parser's events build
// the tree directly. Fields may come in any order, and unknown ones are skipped.
#include "game/tree_file/parser.hpp"

#include "game/rule_names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <istream>
#include <optional>
#include <span>
#include <utility>

namespace bullpen::inline game {
namespace {

using Json = nlohmann::json;

constexpr int newest_format = 1;
constexpr int longest_game = 10'000; // the most that limits.guesses may be
constexpr int longest_code = 32;
constexpr int max_unknown_depth = 100;

std::string shortened(const std::string& text, std::size_t longest = 40) {
    return text.size() <= longest ? text : text.substr(0, longest) + "...";
}

std::string in_quotes(const std::string& text) {
    return '"' + shortened(text) + '"';
}

/// Removes spaces and tabs, and changes letters to lower case.
void normalize(std::string& text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    for (char& c : text) {
        c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    }
}

class Parser final : public Json::json_sax_t {
public:
    Parser(std::string name, TreeFileSide side, std::function<void(const FileRules&)> check_rules)
        : name_(std::move(name)), side_(side), check_rules_(std::move(check_rules)) {}

    ParsedTreeFile take() { return std::move(file_); }

    bool key(std::string& text) override {
        normalize(text);
        key_ = text;
        if (expected_kind() != Kind::unknown && (in_ == In::file || in_ == In::rules) &&
            !file_.keys.insert(key_).second) {
            fail(in_quotes(key_) + " is given twice");
        }
        return true;
    }

    bool start_object(std::size_t /*size*/) override {
        if (!accepts(Kind::object)) {
            return skip();
        }
        if (in_ == In::nothing) {
            in_ = In::file;
        } else if (in_ == In::node) {
            in_ = In::answers;
        } else if (in_ == In::rules) {
            in_ = key_ == "words" ? In::secrets_list : In::guesses_list;
        } else if (in_ == In::mix) {
            in_ = In::choice;
            file_.codebreaker.mix.emplace_back(-1, Book());
        } else if (in_ == In::file && key_ == "rules") {
            in_ = In::rules;
        } else if (in_ == In::file && key_ == "codemaker") {
            in_ = In::codemaker;
        } else {
            begin_node();
        }
        return true;
    }

    bool end_object() override {
        if (skipped_ > 0) {
            --skipped_;
        } else if (in_ == In::answers) {
            in_ = In::node;
        } else if (in_ == In::node) {
            end_node();
        } else if (in_ == In::choice || in_ == In::mix || in_ == In::codemaker) {
            in_ = in_ == In::choice ? In::mix : In::file;
        } else if (in_ == In::secrets_list || in_ == In::guesses_list) {
            in_ = In::rules;
        } else if (in_ == In::rules) {
            in_ = In::file;
            if (file_.keys.contains("format")) {
                check_rules_(file_.rules);
            }
        }
        return true;
    }

    bool string(std::string& text) override {
        if (accepts(Kind::text)) {
            normalize(text);
            in_ == In::node ? set_guess(text) : set_rule(text);
        }
        return true;
    }

    bool boolean(bool value) override {
        if (accepts(Kind::boolean)) {
            (key_ == "repeats"        ? file_.rules.fields.repeats
             : key_ == "leading_zero" ? file_.rules.fields.leading_zero
                                      : file_.rules.fields.free_guesses) = value;
        }
        return true;
    }

    bool number_integer(std::int64_t value) override { return number(double(value)); }
    bool number_unsigned(std::uint64_t value) override { return number(double(value)); }
    bool number_float(double value, const std::string& /*text*/) override { return number(value); }
    bool null() override { return !accepts(Kind::unknown); }
    bool binary(binary_t& /*bytes*/) override { return !accepts(Kind::unknown); }
    bool start_array(std::size_t /*size*/) override {
        if (!accepts(Kind::list)) {
            return skip();
        }
        in_ = In::mix;
        return true;
    }
    bool end_array() override { return end_object(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::string what = error.what(); // "[its id] parse error at line 1, column 2: ..."
        throw std::runtime_error(name_ + ": " + shortened(what.substr(what.find(' ') + 1), 200));
    }

private:
    enum class In : std::uint8_t {
        nothing,
        file,
        rules,
        secrets_list,
        guesses_list,
        mix,
        choice,
        node,
        answers,
        codemaker
    };
    enum class Kind : std::uint8_t { object, text, number, boolean, list, unknown };

    [[noreturn]] void fail(const std::string& problem) const {
        const bool in_tree = in_ == In::node || in_ == In::answers;
        throw std::runtime_error(name_ + ": " +
                                 (in_tree ? "at " + place_of(*tree_, node_) + ": " : "") + problem);
    }

    /// What the next value must be.
    Kind expected_kind() const {
        struct Field {
            In in;
            std::string_view key;
            Kind kind;
            std::optional<TreeFileSide> only_for{};
        };
        static constexpr auto fields = std::to_array<Field>({
            {In::node, "guess", Kind::text},
            {In::node, "answers", Kind::object},
            {In::file, "format", Kind::number},
            {In::file, "rules", Kind::object},
            {In::file, "tree", Kind::object, TreeFileSide::codebreaker},
            {In::file, "codebreaker", Kind::list, TreeFileSide::codebreaker},
            {In::file, "codemaker", Kind::object, TreeFileSide::codemaker},
            {In::choice, "probability", Kind::number},
            {In::choice, "tree", Kind::object},
            {In::rules, "free_guesses", Kind::boolean},
            {In::rules, "length", Kind::number},
            {In::rules, "digits", Kind::text},
            {In::rules, "repeats", Kind::boolean},
            {In::rules, "leading_zero", Kind::boolean},
            {In::rules, "answer", Kind::text},
            {In::rules, "cows", Kind::text},
            {In::rules, "hard_mode", Kind::text},
            {In::rules, "words", Kind::object},
            {In::rules, "guesses", Kind::object},
            {In::secrets_list, "fingerprint", Kind::text},
            {In::guesses_list, "fingerprint", Kind::text},
        });
        if (skipped_ > 0) {
            return Kind::unknown;
        }
        for (const Field& field : fields) {
            if (field.in == in_ && field.key == key_ && field.only_for.value_or(side_) == side_) {
                return field.kind;
            }
        }
        if (in_ == In::codemaker) {
            return Kind::number;
        }
        return in_ == In::nothing || in_ == In::answers || in_ == In::mix ? Kind::object
                                                                          : Kind::unknown;
    }

    /// Returns false if the value should be skipped. Throws if it is of the wrong kind.
    bool accepts(Kind found) const {
        constexpr std::array names{"an object in { }", "text in quotes", "a number",
                                   "true or false", "a list in [ ]"};
        const Kind kind = expected_kind();
        if (kind != Kind::unknown && kind != found) {
            fail((in_ == In::nothing ? "the file"
                  : in_ == In::mix   ? R"(each item of "codebreaker")"
                                     : in_quotes(key_)) +
                 " must be " + names.at(std::size_t(kind)));
        }
        return kind != Kind::unknown;
    }

    bool skip() {
        if (++skipped_ > max_unknown_depth) {
            fail("an unknown field is nested deeper than the limit of " +
                 std::to_string(max_unknown_depth));
        }
        return true;
    }

    bool number(double value) {
        if (!accepts(Kind::number)) {
            return true;
        }
        if (in_ == In::codemaker) {
            set_probability_of_secret(value);
            return true;
        }
        if (key_ == "probability") {
            file_.codebreaker.mix.back().first = value;
            return true;
        }
        if (key_ == "format" && value > newest_format) {
            fail("its format is from a newer Bullpen; upgrade to read it");
        }
        const int most = key_ == "format" ? newest_format : longest_code;
        if (value < 1 || value > most || value != int(value)) {
            fail(in_quotes(key_) + " must be a whole number from 1 to " + std::to_string(most));
        }
        if (key_ == "length") {
            file_.rules.fields.length = int(value);
        }
        return true;
    }

    std::size_t index_among(std::span<const std::string_view> names,
                            const std::string& text) const {
        const auto found = std::ranges::find(names, text);
        if (found == names.end()) {
            fail(in_quotes(key_) + " can't be " + in_quotes(text));
        }
        return found - names.begin();
    }

    void set_rule(const std::string& text) {
        FileRules& rules = file_.rules;
        if (in_ != In::rules) {
            (in_ == In::secrets_list ? rules.secrets_fingerprint : rules.guesses_fingerprint) =
                text;
        } else if (key_ == "answer") {
            rules.fields.answer = Rules::Answers(index_among(answer_kind_names, text));
        } else if (key_ == "cows") {
            rules.fields.cows_anywhere = index_among(cow_kind_names, text) == 1;
        } else if (key_ == "hard_mode") {
            rules.fields.hard_mode = Rules::HardMode(index_among(hard_mode_names, text));
        } else {
            set_digits(text);
        }
    }

    void set_digits(const std::string& range) {
        const Code ends(range);
        if (range.size() != 3 || range[1] != '-' || ends[0] < 0 || ends[2] < ends[0] ||
            ends[2] > 35) {
            fail(R"("digits" is )" + in_quotes(range) + R"(; expected a range such as "0-9")");
        }
        file_.rules.fields.lowest = ends[0];
        file_.rules.fields.highest = ends[2];
    }

    Code code_in(const std::string& text, const std::string& noun) const {
        const Code code(text);
        if (text.empty() || std::cmp_greater(code.raw().length, Code::max_length) ||
            code.contains(-1)) {
            fail(noun + ' ' + in_quotes(text) + " isn't a code");
        }
        return code;
    }

    void set_probability_of_secret(double probability) {
        const std::string secret = code_in(key_, "the secret").text();
        if (probability < 0 || probability > 1) {
            fail("the secret " + secret + " needs a probability from 0 to 1");
        }
        file_.codemaker[secret] = probability;
    }

    void set_guess(const std::string& text) {
        if (!(*tree_)[node_].guess.empty()) {
            fail(R"("guess" is given twice)");
        }
        (*tree_)[node_].guess = code_in(text, "the guess");
    }

    /// The rules may come later in the file, so the reader checks that it is an answer.
    AnswerKey new_answer() const {
        if (key_.size() > AnswerKey().size()) {
            fail(in_quotes(key_) + " is too long to be an answer");
        }
        AnswerKey answer = answer_key(key_);
        if (key_.find_first_not_of("bc-") == std::string::npos) { // Marks are in capitals.
            std::ranges::replace(answer, 'b', 'B');
            std::ranges::replace(answer, 'c', 'C');
        }
        if (child_of(*tree_, node_, answer) != 0) {
            fail(in_quotes(key_) + " is given twice");
        }
        return answer;
    }

    void begin_node() {
        if (++depth_ > longest_game) {
            fail("the tree is deeper than the limit of " + std::to_string(longest_game) +
                 " guesses");
        }
        if (in_ == In::answers) {
            BookNode& parent = (*tree_)[node_];
            tree_->push_back(
                {.answer = new_answer(), .parent = node_, .next_sibling = parent.first_child});
            node_ = parent.first_child = std::uint32_t(tree_->size() - 1);
        } else {
            around_tree_ = in_;
            tree_ =
                in_ == In::file ? &file_.codebreaker.tree : &file_.codebreaker.mix.back().second;
            if (!tree_->empty()) {
                fail(R"("tree" is given twice)");
            }
            tree_->emplace_back();
        }
        in_ = In::node;
    }

    void end_node() {
        if ((*tree_)[node_].guess.empty()) {
            fail(R"("guess" is missing)");
        }
        node_ = (*tree_)[node_].parent;
        in_ = --depth_ == 0 ? around_tree_ : In::answers;
    }

    std::string name_;
    TreeFileSide side_;
    std::function<void(const FileRules&)> check_rules_;
    ParsedTreeFile file_;
    Book* tree_ = nullptr; ///< the one that is being read
    In around_tree_ = In::file;
    In in_ = In::nothing; ///< the innermost open object that isn't skipped
    std::string key_;
    std::uint32_t node_ = 0;
    int depth_ = 0;   ///< open nodes
    int skipped_ = 0; ///< open objects and lists of an unknown field
};

} // namespace

ParsedTreeFile parse_tree_file(std::istream& file, const std::string& name, TreeFileSide side,
                               const std::function<void(const FileRules&)>& check_rules) {
    if (file.peek() >= 0xfe) { // what PowerShell's > writes
        throw std::runtime_error(name + " is UTF-16; save it as UTF-8");
    }
    Parser parser(name, side, check_rules);
    Json::sax_parse(file, &parser);
    return parser.take();
}

} // namespace bullpen::inline game
