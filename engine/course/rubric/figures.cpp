#include "course/rubric/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <compare>

namespace bullpen::course {
namespace {

double rounded(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

bool gives_same_points(const Criterion& criterion, double shown, double value) {
    const double zero = criterion.zero.value_or(criterion.full);
    return (shown <=> criterion.full) == (value <=> criterion.full) &&
           (shown <=> zero) == (value <=> zero) &&
           in_hundredths(std::abs(points_for(criterion, shown) - points_for(criterion, value))) <=
               0.01;
}

/// Moves the decimal point in the text, because 100 * 0.07 is 7.000000000000001 as a double.
std::string as_percentage(const std::string& share) {
    const std::size_t point = std::min(share.find('.'), share.size());
    std::string decimals = share.substr(std::min(point + 1, share.size()));
    decimals.resize(std::max<std::size_t>(decimals.size(), 2), '0');
    std::string whole = share.substr(0, point) + decimals.substr(0, 2);
    whole.erase(0, std::min(whole.find_first_not_of('0'), whole.size() - 1));
    return whole + (decimals.size() > 2 ? '.' + decimals.substr(2) : "") + '%';
}

} // namespace

std::string exact_figure(Metric metric, double value) {
    std::array<char, 400> buffer{}; // the longest double takes 326
    // A config may say -0.0, and adding 0 turns that into 0.
    char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value + 0.0,
                              std::chars_format::fixed)
                    .ptr;
    const std::string text(buffer.data(), end);
    return is_share(metric) ? as_percentage(text) : text;
}

std::string measured_figure(const Criterion& criterion, double value) {
    constexpr std::array<int, metric_names.size()> fewest_digits{5, 4, 6, 3, 5, 3};
    int digits = fewest_digits.at(std::size_t(criterion.metric));
    // This ends at 17 digits at the latest, because they show any double exactly.
    while (!gives_same_points(criterion, rounded(value, digits), value)) {
        ++digits;
    }
    return exact_figure(criterion.metric, rounded(value, digits));
}

} // namespace bullpen::course
