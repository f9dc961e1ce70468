#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "course/term/teacher_section.hpp"
#include "report/html/html.hpp"
#include "report/json/stored_results.hpp"
#include "report/text/payoffs_csv.hpp"
#include "support/text.hpp"

namespace bullpen::cli {
namespace {

struct ReportArguments {
    fs::path folder;
    fs::path payoffs;
};

void declare_report(CLI::App& command, ReportArguments& arguments) {
    add_path(command, "folder", arguments.folder, "The results folder of a run")->required();
    add_path(command, "--payoffs", arguments.payoffs,
             "Writes the payoff matrix to this CSV file, instead of the page");
}

int report(const ReportArguments& arguments) {
    const fs::path& folder = arguments.folder;
    const fs::path page = folder / "report.html";
    const standings::Results results = report::read_results(folder);
    if (!arguments.payoffs.empty()) {
        prepare_output(arguments.payoffs, {folder / "results.json", folder / "standings.csv",
                                           folder / "grades.csv", page});
        write_output(report::payoffs_csv(results, tournament::MatchStore(folder)),
                     arguments.payoffs);
        return 0;
    }
    write_atomically(page,
                     report::as_html(results, tournament::MatchStore(folder),
                                     course::teacher_section(course::read_grading_state(folder))));
    print(printable(page.string()) + '\n');
    return 0;
}

} // namespace

void add_report_command(CLI::App& app) {
    add_command(app, "report", report_summary,
                "  bullpen report reports/classic\n"
                "  bullpen report reports/classic --payoffs payoffs.csv",
                declare_report, report);
}

} // namespace bullpen::cli
