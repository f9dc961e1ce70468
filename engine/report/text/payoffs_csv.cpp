#include "report/text/payoffs_csv.hpp"

#include "report/text/csv_writer.hpp"
#include "standings/analyse.hpp"

#include <stdexcept>

namespace bullpen::report {

std::string payoffs_csv(const standings::Results& results, const tournament::MatchStore& store) {
    constexpr std::size_t most_payoffs = 50'000'000;
    const std::span<const standings::Standing> entries = results.ranked();
    if (entries.empty()) {
        throw std::runtime_error("no entry played, so there is no payoff matrix");
    }
    const std::vector<CodeId> secrets = standings::secrets_played(results.settings);
    if (secrets.size() > most_payoffs / entries.size()) {
        throw std::runtime_error(
            fmt::format("{} secrets times {} entries are over the limit of {} payoffs; run the "
                        "tournament with fewer of either",
                        secrets.size(), entries.size(), most_payoffs));
    }
    const solver::Matrix matrix =
        standings::payoff_matrix(entries, secrets, results.settings, store);
    CsvWriter csv;
    csv.text("secret");
    for (const standings::Standing& entry : entries) {
        csv.text(entry.record.name);
    }
    csv.end_row();
    for (std::size_t row = 0; row < secrets.size(); ++row) {
        csv.text(results.settings.rules.text(secrets[row]));
        for (const double payoff : matrix.row(row)) {
            csv.number(payoff);
        }
        csv.end_row();
    }
    return csv.content();
}

} // namespace bullpen::report
