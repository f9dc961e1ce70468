#include "server/classroom/upload.hpp"

#include "course/submissions/file_name.hpp"
#include "course/submissions/submission_files.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::server {
namespace {

course::ZipItem item_of(const FormField& field, course::CodePage& code_page) {
    std::string name = code_page.decode(field.file_name).text;
    std::ranges::replace(name, '\\', '/');
    if (course::leads_outside(name)) { // Some programs send the whole path of the file.
        name = fs::path(name).filename();
    }
    return {name, fs::file_type::regular,
            [&field](std::size_t limit) { return field.content.substr(0, limit + 1); }};
}

/// Otherwise one student's file could stop the grading of the whole class.
void require_installed_languages(const languages::FileMap& files,
                                 const StudentsAssignment& students) {
    for (const auto& [name, content] : files) {
        const languages::Language* language =
            students.assignment.config.programs.choice.program_language_of(name);
        if (language != nullptr && students.missing_languages.contains(language->name)) {
            throw languages::SourceFlaw(
                fmt::format("{} is in {}, which is not installed on this server; remove that file, "
                            "or ask your teacher to install the language",
                            name.string(), language->title));
        }
    }
}

/// Pressing Run in an empty editor must not replace the work that counts.
void require_some_text(const languages::FileMap& files) {
    if (std::ranges::all_of(files, [](const auto& file) {
            return file.second.find_first_not_of(" \t\r\n") == std::string::npos;
        })) {
        throw languages::SourceFlaw("it is empty");
    }
}

std::string label_of(const languages::FileMap& files, const languages::LanguageChoice& choice) {
    const auto largest_code = std::ranges::max_element(files, {}, [&](const auto& file) {
        return std::pair(choice.is_code(file.first), file.second.size());
    });
    const std::string name = printable(largest_code->first.string());
    return files.size() == 1 ? name : name + " and " + counted(files.size() - 1, "other file");
}

} // namespace

Upload read_upload(const std::vector<FormField>& form, const StudentsAssignment& students) {
    const auto is_file = [](const FormField& field) {
        return field.name == "file" && !field.file_name.empty();
    };
    if (form.empty() || !std::ranges::all_of(form, is_file)) {
        throw HttpError(Status::bad_request,
                        "Send a multipart form whose fields are all named \"file\" and have a file "
                        "name, as in: curl -F file=@mine.py");
    }
    const languages::LanguageChoice& choice = students.assignment.config.programs.choice;
    course::CodePage code_page;
    course::SubmissionFiles gathered(code_page, choice);
    for (const FormField& field : form) {
        gathered.add(item_of(field, code_page));
    }
    try {
        Upload upload;
        upload.files = gathered.chosen_files(upload.notes);
        require_some_text(upload.files);
        require_installed_languages(upload.files, students);
        upload.label = label_of(upload.files, choice);
        return upload;
    } catch (const languages::SourceFlaw& flaw) {
        const std::string_view reason = flaw.cause() == languages::BrokenCause::program_not_taken
                                            ? languages::advice_for_a_program
                                            : flaw.what();
        throw HttpError(Status::unprocessable,
                        printable(fmt::format("This upload was not saved: {}.", reason)));
    }
}

} // namespace bullpen::server
