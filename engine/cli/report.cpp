#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "course/term/teacher_section.hpp"
#include "report/html/html.hpp"
#include "report/json/stored_results.hpp"
#include "support/text.hpp"

namespace bullpen::cli {
namespace {

void declare_report(CLI::App& command, fs::path& folder) {
    add_path(command, "folder", folder, "The results folder of a run")->required();
}

int report(const fs::path& folder) {
    const fs::path page = folder / "report.html";
    const standings::Results results = report::read_results(folder);
    write_atomically(page,
                     report::as_html(results, tournament::MatchStore(folder),
                                     course::teacher_section(course::read_grading_state(folder))));
    print(printable(page.string()) + '\n');
    return 0;
}

} // namespace

void add_report_command(CLI::App& app) {
    add_command(app, "report", report_summary, "  bullpen report reports/classic", declare_report,
                report);
}

} // namespace bullpen::cli
