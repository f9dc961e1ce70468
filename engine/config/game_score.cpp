#include "config/game_score.hpp"

#include "config/formula_library/evaluate.hpp"
#include "config/syntax.hpp"
#include "support/install_paths.hpp"
#include "support/own_library.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace bullpen::config {
namespace {

constexpr std::size_t max_formula_bytes = 1024;
/// Intervals add up the squares of the scores, and that sum must be finite too.
constexpr double max_game_score = 1e100;

[[noreturn]] void refuse_formula(const std::string& problem) {
    throw std::invalid_argument(printable(R"("game_score" )" + problem));
}

/// Allows only names whose value is always the same. Some releases of muparser also have `rnd`.
void check_formula_names(const std::string& formula) {
    const std::vector<std::string> names{
        "solved", "guesses", "length", "colours", "sqrt", "abs", "min",   "max",   "floor",
        "ceil",   "round",   "pow",    "exp",     "ln",   "log", "log2",  "log10", "sign",
        "rint",   "sum",     "avg",    "sin",     "cos",  "tan", "asin",  "acos",  "atan",
        "atan2",  "sinh",    "cosh",   "tanh",    "_pi",  "_e",  "asinh", "acosh", "atanh"};
    const RE2 word(R"(\b([A-Za-z_]\w*))");
    re2::StringPiece rest(formula);
    for (std::string name; RE2::FindAndConsume(&rest, word, &name);) {
        if (std::ranges::count(names, name) == 0) {
            const std::string nearest = name.size() > 3 ? suggestion(name, names) : "";
            refuse_formula(fmt::format(
                "has the unknown name {}{}", excerpt(name),
                nearest.empty() ? "; a formula has solved, guesses, length and colours, functions "
                                  "such as sqrt and max, and operators such as && and ? :"
                                : nearest));
        }
    }
}

void check_for_assignment(std::string formula) {
    RE2::GlobalReplace(&formula, "[<>=!]=", "");
    if (formula.find('=') != std::string::npos) {
        refuse_formula("can't assign a value with =; to compare, write ==, <= or >=");
    }
}

/// Python reads 1 < guesses < 3 as two comparisons, but muparser would compare 0 or 1 with 3.
void check_for_chained_comparison(std::string formula) {
    RE2::GlobalReplace(&formula, "[<>=!]=|>", "<");
    std::vector<bool> has_compared{false}; // for each open bracket
    for (const char sign : formula) {
        if (sign == '(') {
            has_compared.push_back(false);
        } else if (sign == ')' && has_compared.size() > 1) {
            has_compared.pop_back();
        } else if (sign == '<' && has_compared.back()) {
            refuse_formula("has two comparisons in a row; join them with &&, as in 1 < guesses && "
                           "guesses < 3");
        } else if (std::string_view("<&|?:,").find(sign) != std::string_view::npos) {
            has_compared.back() = sign == '<';
        }
    }
}

/// People copy these from a handout or from Python.
void check_formula_signs(const std::string& formula) {
    for (const auto& [sign, replacement] :
         {std::pair<std::string_view, std::string_view>{"**", "^"},
          {"×", "*"},
          {"·", "*"},
          {"÷", "/"},
          {"−", "-"},
          {"√", "sqrt(...)"},
          {"≤", "<="},
          {"≥", ">="}}) {
        if (formula.find(sign) != std::string::npos) {
            refuse_formula(
                fmt::format("has a mistake: in place of {}, write {}", sign, replacement));
        }
    }
}

void check_formula_values(const std::vector<double>& values) {
    for (std::size_t guesses = 1; guesses <= values.size(); ++guesses) {
        const double value = values[guesses - 1];
        if (std::abs(value) <= max_game_score) {
            continue;
        }
        const std::string game =
            guesses < values.size()
                ? "a game that is solved in " + counted(guesses, "guess")
                : fmt::format("an unsolved game, whose guesses are {}", guesses);
        refuse_formula(
            std::isfinite(value)
                ? fmt::format("is {:g} for {}; keep it between -1e100 and 1e100", value, game)
                : fmt::format("isn't a finite number for {}; look for a division by 0, or for a "
                              "root or a logarithm that has no value",
                              game));
    }
}

} // namespace

double GameScore::mean(const Score& games) const {
    // With the extra digits, games that all score 0.7 have a mean of exactly 0.7.
    long double sum = static_cast<long double>(games.unsolved()) * of_unsolved_game();
    for (std::size_t k = 0; k < games.histogram.size(); ++k) {
        sum += static_cast<long double>(games.histogram[k]) * values.at(k);
    }
    return double(sum / games.games()) + 0.0; // Adding 0 turns -0 into 0.
}

double without_rounding_errors(double game_score) {
    const std::string text = fmt::format("{:.12g}", game_score);
    std::from_chars(text.data(), text.data() + text.size(), game_score);
    return game_score;
}

GameScore evaluate_game_score(const std::string& formula, const GameRules& rules, int guess_limit) {
    check_formula_names(formula);
    check_formula_signs(formula);
    check_for_assignment(formula);
    check_for_chained_comparison(formula);
    static auto* const evaluate = load_function<decltype(bullpen_evaluate_formula)>(
        own_install_paths().formula_library(), "bullpen_evaluate_formula");
    FormulaReply reply;
    evaluate({formula, rules.length(), rules.count_symbols(), guess_limit}, reply);
    if (!reply.mistake.empty()) {
        refuse_formula("has a mistake: " + reply.mistake);
    }
    check_formula_values(reply.values);
    return {formula, std::move(reply.values)};
}

GameScore read_game_score(const ConfigValue& formula, const GameRules& rules, int guess_limit,
                          std::string_view where) {
    const std::string text = formula.text(max_formula_bytes);
    try {
        return evaluate_game_score(text, rules, guess_limit);
    } catch (const std::invalid_argument& mistake) {
        formula.fail(fmt::format("{}{}", mistake.what(), where));
    }
}

} // namespace bullpen::config
