#include "game/digits.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace bullpen::inline game {
namespace {

int lowest_at(const Rules& rules, int place) {
    return place == 0 && !rules.leading_zero ? std::max(rules.lowest, 1) : rules.lowest;
}

/// The result has a bit for each digit that may come next, and `used` for each digit before it.
unsigned digits_allowed(const Rules& rules, int place, unsigned used) {
    const unsigned in_range = ((2U << rules.highest) - 1) & (~0U << lowest_at(rules, place));
    return rules.repeats ? in_range : in_range & ~used;
}

void extend(const Rules& rules, int place, PackedCode prefix, unsigned used,
            std::vector<PackedCode>& codes) {
    for (unsigned left = digits_allowed(rules, place, used); left != 0; left &= left - 1) {
        const int digit = std::countr_zero(left);
        const PackedCode code = prefix << 4 | PackedCode(digit);
        if (place + 1 == rules.length) {
            codes.push_back(code);
        } else {
            extend(rules, place + 1, code, used | 1U << digit, codes);
        }
    }
}

} // namespace

std::uint64_t count_codes(const Rules& rules) {
    std::uint64_t count = 1;
    for (int place = 0; place < rules.length; ++place) {
        const int choices = rules.highest - lowest_at(rules, place) + 1;
        if (__builtin_mul_overflow(count, std::max(0, rules.repeats ? choices : choices - place),
                                   &count)) {
            count = UINT64_MAX;
        }
    }
    return count;
}

std::vector<PackedCode> all_codes(const Rules& rules) {
    std::vector<PackedCode> codes;
    codes.reserve(count_codes(rules));
    extend(rules, 0, 0, 0, codes);
    return codes;
}

PackedCode code_at(const Rules& rules, std::uint64_t index) {
    PackedCode code = 0;
    unsigned used = 0;
    std::uint64_t endings = count_codes(rules);
    for (int place = 0; place < rules.length; ++place) {
        unsigned left = digits_allowed(rules, place, used);
        endings /= std::popcount(left); // Each digit here has equally many.
        for (; index >= endings; index -= endings) {
            left &= left - 1;
        }
        const int digit = std::countr_zero(left);
        code = code << 4 | PackedCode(digit);
        used |= 1U << digit;
    }
    return code;
}

std::vector<Code> spell_all_codes(const Rules& rules) {
    std::vector<Code> codes(1);
    for (int place = 0; place < rules.length; ++place) {
        for (const Code& start : std::exchange(codes, {})) {
            for (int digit = lowest_at(rules, place); digit <= rules.highest; ++digit) {
                if (rules.repeats || !start.contains(digit)) {
                    codes.emplace_back(start).push_back(digit);
                }
            }
        }
    }
    return codes;
}

// Each digit of a place has equally many endings.
Code draw_code(const Rules& rules, RandomStream& stream) {
    Code code;
    while (std::ssize(code) < rules.length) {
        const int lowest = lowest_at(rules, int(code.size()));
        const int digit = lowest + int(stream.below(rules.highest - lowest + 1));
        if (rules.repeats || !code.contains(digit)) {
            code.push_back(digit);
        }
    }
    return code;
}

std::optional<std::string> why_illegal(const Code& code, const Rules& rules) {
    if (rules.allows(code)) {
        return std::nullopt;
    }
    if (code.raw().length != rules.length) {
        if (std::ranges::any_of(code, [&](int digit) {
                return digit < 0 || digit > std::max(15, rules.highest);
            })) {
            return "is not a row of digits";
        }
        return fmt::format("has {}, not {}", counted(std::max(code.raw().length, 0), "digit"),
                           rules.length);
    }
    for (const int digit : code) {
        if (digit < rules.lowest || digit > rules.highest) {
            return fmt::format("has a digit outside {}", digit_range(rules));
        }
        if (!rules.repeats && code.count(digit) > 1) {
            return fmt::format("repeats the digit {}", Code{digit}.text());
        }
    }
    return "begins with 0";
}

std::string digit_range(const Rules& rules) {
    return Code{rules.lowest}.text() + '-' + Code{rules.highest}.text();
}

std::string describe(const Rules& rules) {
    return fmt::format("{} from {}{}{}{}",
                       counted(rules.length, rules.repeats ? "digit" : "distinct digit"),
                       digit_range(rules), rules.repeats ? ", repeats allowed" : "",
                       lowest_at(rules, 0) > rules.lowest ? ", no leading zero" : "",
                       rules.free_guesses ? ", with free guesses" : "");
}

} // namespace bullpen::inline game
