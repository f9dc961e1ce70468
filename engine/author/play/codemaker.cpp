#include "author/play/codemaker.hpp"

#include "config/syntax.hpp"
#include "game/tree_file/writer.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace bullpen::author {

CountedSecrets read_codemaker(const fs::path& file, const GameRules& rules) {
    constexpr std::size_t largest_file = std::size_t{1} << 28;
    constexpr double counts_in_all = 0x1p50;
    std::istringstream text(config::read_input_file(file, largest_file));
    CodemakerFile own;
    try {
        own = read_codemaker_file(text, file);
    } catch (const std::runtime_error& error) {
        throw UsageError(printable(error.what()));
    }
    if (!is_made_for(own.rules, rules)) {
        throw UsageError(
            printable(fmt::format("{}: it is for {}, not {}; give its config with --config",
                                  file.string(), rules_text(own.rules), rules.full_description())));
    }
    std::map<CodeId, std::uint64_t> counts;
    for (const auto& [secret, probability] : own.mix) {
        if (const std::uint64_t count = std::llround(probability * counts_in_all); count > 0) {
            const std::optional<CodeId> code = rules.secret_id(typed_code(secret));
            if (!code) {
                throw UsageError(
                    printable(fmt::format("{}: the secret {} {}", file.string(), secret,
                                          rules.why_no_secret(typed_code(secret)))));
            }
            counts[*code] += count;
        }
    }
    CountedSecrets secrets;
    for (const auto& [code, count] : counts) {
        secrets.codes.push_back(code);
        secrets.counts.push_back(count);
    }
    return secrets;
}

CodeId draw_by_count(const CountedSecrets& secrets, RandomStream& stream) {
    std::size_t index = 0;
    for (std::uint64_t drawn = stream.below(secrets.games()); drawn >= secrets.counts[index];
         ++index) {
        drawn -= secrets.counts[index];
    }
    return secrets.codes[index];
}

} // namespace bullpen::author
