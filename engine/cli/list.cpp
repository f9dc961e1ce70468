#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "entries/selection.hpp"
#include "players/position_player.hpp"
#include "support/text.hpp"
#include "tournament/match/match.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

struct ListArguments {};

void declare_list(CLI::App& /*command*/, ListArguments& /*arguments*/) {}

int list(const ListArguments& /*arguments*/) {
    const InstallPaths paths = own_install_paths();
    const config::Config bundled =
        entries::select_named({.strategies = entries::bundled_names(paths)}, paths);
    languages::Builder builder(paths, sandbox::protection_for(bundled.settings.sandbox));
    std::size_t width = 0;
    for (const config::Entry& entry : bundled.entries) {
        width = std::max(width, display_width(entry.name));
    }
    for (const config::Entry& entry : bundled.entries) {
        players::PositionPlayer player(
            tournament::make_player_setup(entries::resolve(entry, bundled.settings.rules, builder),
                                          bundled.settings, 1, builder));
        const players::PlayerReport report = player.finish();
        const std::string& text = report.description.empty() ? report.reason : report.description;
        print(fmt::format("{:<{}}  {}\n", printable(entry.name), width, printable(text)));
    }
    return 0;
}

} // namespace

void add_list_command(CLI::App& app) {
    add_command(app, "list", "Lists the bundled strategies", "  bullpen list", declare_list, list);
}

} // namespace bullpen::cli
