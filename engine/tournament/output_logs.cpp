#include "tournament/output_logs.hpp"

#include "support/text.hpp"
#include "tournament/match/match_store.hpp"

#include <fmt/format.h>

#include <set>

namespace bullpen::tournament {

void remove_output_logs(const std::vector<config::Entry>& entries, const fs::path& out) {
    if (!fs::is_directory(out / "output")) {
        return;
    }
    std::set<fs::path> names;
    for (const config::Entry& entry : entries) {
        names.insert(file_name_for(entry.name));
    }
    for (const fs::path& file : fs::directory_iterator(out / "output")) {
        if (file.extension() == ".log" && names.contains(file.stem().stem())) {
            fs::remove(file);
        }
    }
}

void write_output_logs(const std::vector<EntryRecord>& records, const GameRules& rules,
                       const fs::path& out, const Log& log) {
    for (const EntryRecord& record : records) {
        for (const int round : record.rounds_with_output) {
            const std::string output =
                MatchStore(out).read(record.matches[round - 1], rules).player_report.output;
            const fs::path file =
                out / "output" / fmt::format("{}.{}.log", file_name_for(record.name), round);
            make_folder(file.parent_path());
            write_atomically(file, printable_lines(output) + (output.size() < players::max_output
                                                                  ? ""
                                                                  : "\n[the rest was dropped]\n"));
            log.info(fmt::format("What {} printed in round {} is in {}", record.name, round,
                                 file.string()));
        }
    }
}

} // namespace bullpen::tournament
