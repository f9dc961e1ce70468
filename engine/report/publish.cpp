#include "report/publish.hpp"

#include "config/json.hpp"
#include "report/formats.hpp"
#include "report/html/html.hpp"

#include <sstream>

namespace bullpen::report {

void publish(const standings::Results& results, const fs::path& folder, const tournament::Log& log,
             std::string_view first_section) {
    config::store_word_lists(results.settings.rules, folder);
    write_atomically(folder / "report.html",
                     as_html(results, tournament::MatchStore(folder), first_section));
    write_atomically(folder / "standings.csv", as_csv(results));
    write_atomically(folder / "results.json", as_json(results));
    std::istringstream table(as_table(results));
    for (std::string line; std::getline(table, line);) {
        log.info(line);
    }
}

} // namespace bullpen::report
