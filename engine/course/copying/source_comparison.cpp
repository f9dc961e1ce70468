#include "course/copying/source_comparison.hpp"

#include "author/new/starter.hpp"
#include "report/text/csv_writer.hpp"
#include "support/text.hpp"
#include <set>

namespace bullpen::course {
namespace {

/// Returns the sources and headers, by their paths inside the submission.
std::map<fs::path, fs::path> sources_in(const fs::path& submission,
                                        const languages::LanguageChoice& choice) {
    static const std::set<std::string> headers{".h", ".hh", ".hpp", ".hxx"};
    std::map<fs::path, fs::path> sources;
    const auto add = [&](const fs::path& file, const fs::path& name) {
        const std::string extension = lower_case(file.extension());
        const languages::Language* language =
            languages::language_with_extension(extension, *choice.table);
        if (fs::is_regular_file(file) &&
            (language != nullptr ? language->plugin != languages::PluginKind::library
                                 : headers.contains(extension))) {
            sources[name] = file;
        }
    };
    add(submission, submission.filename());
    if (fs::is_directory(submission)) {
        for (const fs::path& file : fs::recursive_directory_iterator(submission)) {
            add(file, file.lexically_relative(submission));
        }
    }
    return sources;
}

} // namespace

void write_sources_to_compare(const Assignment& assignment,
                              const std::vector<Submission>& submissions, const InstallPaths& paths,
                              const fs::path& folder) {
    const config::SubmissionRules& rules = assignment.config.submission_rules;
    const languages::LanguageChoice& choice = assignment.config.programs.choice;
    fs::remove_all(folder / "students");
    make_folder(folder / "base");
    std::set<std::string> extensions;
    report::CsvWriter info;
    info.text("filename").text("full_name").end_row();
    for (const Submission& submission : submissions) {
        for (const auto& [name, file] : sources_in(submission.path, choice)) {
            const fs::path copy = fs::path("students") / file_name_for(submission.student) / name;
            make_folder((folder / copy).parent_path());
            fs::copy_file(file, folder / copy);
            info.text(copy.string()).text(submission.student).end_row();
            extensions.insert(lower_case(name.extension()));
        }
    }
    write_atomically(folder / "info.csv", info.content());
    for (const auto& [name, content] : rules.provided) {
        write_atomically(folder / "base" / name, content);
    }
    for (const std::string& extension : extensions) {
        if (const languages::Language* language =
                languages::language_with_extension(extension, *choice.table)) {
            if (const auto text = author::starter_text(*language, assignment.config, paths)) {
                write_atomically(folder / "base" / ("bullpen-starter" + extension), *text);
            }
        }
    }
}

} // namespace bullpen::course
