#include "standings/uncertainty.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace bullpen::standings {
namespace {

std::optional<double> margin_of(const std::optional<Estimate>& estimate) {
    if (!estimate) {
        return std::nullopt;
    }
    return quantile(boost::math::students_t(estimate->observations - 1), 0.975) *
           estimate->standard_error;
}

} // namespace

std::optional<Estimate> estimate_of(const ValueCounts& counts, double share_sampled) {
    if (counts.size() < 2) {
        return std::nullopt;
    }
    double count = 0;
    double sum = 0;
    for (const auto& [value, times] : counts) {
        count += double(times);
        sum += double(times) * value;
    }
    double squares = 0;
    for (const auto& [value, times] : counts) {
        squares += double(times) * std::pow(value - (sum / count), 2);
    }
    const double variance = squares / (count - 1) / count * (1 - share_sampled);
    if (variance == 0) { // A formula's scores can be too small to have squares.
        return std::nullopt;
    }
    return Estimate{sum / count, std::sqrt(variance), count};
}

double p_value(const Estimate& estimate) {
    const double t = std::abs(estimate.mean) / estimate.standard_error;
    return 2 * cdf(boost::math::students_t(estimate.observations - 1), -t);
}

double observations_needed_factor(const Estimate& estimate) {
    const boost::math::normal normal;
    const double t_needed = quantile(normal, 0.975) + quantile(normal, 0.8);
    return std::pow(t_needed * estimate.standard_error / estimate.mean, 2);
}

std::optional<double> margin_between_rounds(std::span<const Score> rounds,
                                            const MeanOfGames& mean) {
    ValueCounts means;
    for (const Score& round : rounds) {
        ++means[mean(round)];
    }
    return margin_of(estimate_of(means));
}

std::optional<double> margin_of_samples(const Score& games, std::uint64_t sample_size,
                                        std::uint64_t codes, const ValueOfGame& value) {
    ValueCounts values;
    for (std::size_t k = 0; k < games.histogram.size(); ++k) {
        if (games.histogram[k] > 0) {
            values[value(int(k) + 1)] += games.histogram[k];
        }
    }
    if (games.unsolved() > 0) {
        values[value(games.guess_limit + 1)] += games.unsolved();
    }
    return margin_of(estimate_of(values, double(sample_size) / double(codes)));
}

} // namespace bullpen::standings
