#include "course/feedback/feedback_files.hpp"

#include "course/submissions/file_name.hpp"
#include "course/submissions/zip.hpp"
#include <fstream>
#include <set>

namespace bullpen::course {
namespace {

constexpr std::array<std::pair<Reader, std::string_view>, 2> feedback_folders{
    {{Reader::after_release, "feedback"}, {Reader::before_release, "feedback-public"}}};

void remove_feedback_except(const std::set<fs::path>& stems, const fs::path& folder) {
    for (fs::path file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        if (stems.contains(file.stem()) || file.extension() != ".txt" ||
            !fs::is_regular_file(file)) {
            continue;
        }
        std::ifstream text(file);
        std::string title;
        std::string heading;
        if (std::getline(text, title) && std::getline(text, heading) &&
            heading.starts_with(feedback_heading)) {
            fs::remove(file);
            fs::remove(file.replace_extension(".html"));
        }
    }
}

/// `files` are the student's text and page, under their own names.
std::vector<ZipEntry> named_for_upload(std::vector<ZipEntry> files, const Submission& submission) {
    if (submission.identity.origin == NameOrigin::moodle) {
        for (ZipEntry& file : files) {
            file.name = submission.exported_as + "feedback" + file.source.extension().string();
        }
        return files;
    }
    // Canvas takes only the name that it gave, so a student who uploaded a zip gets a zip back.
    if (!is_zip(submission.exported_as)) {
        return {{.name = submission.exported_as, .source = files.front().source}};
    }
    const TemporaryFolder scratch;
    write_zip(scratch.path() / "feedback.zip", files);
    return {{.name = submission.exported_as,
             .content = read_file(scratch.path() / "feedback.zip", SIZE_MAX)}};
}

} // namespace

std::string write_feedback(const Assignment& assignment, const Grade& grade,
                           const Circumstances& circumstances, const fs::path& out) {
    const Feedback feedback = feedback_document(assignment, grade, circumstances);
    const std::string stem = file_name_for(grade.submission.student);
    for (const auto& [reader, folder] : feedback_folders) {
        make_folder(out / folder);
        write_atomically(out / folder / (stem + ".txt"), feedback_text(feedback, reader));
        write_atomically(out / folder / (stem + ".html"), feedback_html(feedback, reader));
    }
    return feedback_summary(feedback, Reader::after_release);
}

std::vector<std::string> pack_feedback(const std::vector<GradeRow>& rows, const fs::path& out) {
    const bool is_for_upload = std::ranges::any_of(
        rows, [](const GradeRow& row) { return !row.submission.exported_as.empty(); });
    std::set<std::string> warnings;
    for (const auto& [reader, folder] : feedback_folders) {
        std::set<fs::path> stems;
        std::vector<ZipEntry> entries;
        for (const GradeRow& row : rows) {
            const Submission& submission = row.submission;
            const std::string stem = file_name_for(submission.student);
            stems.insert(stem);
            const std::vector<ZipEntry> files{
                {.name = stem + ".txt", .source = out / folder / (stem + ".txt")},
                {.name = stem + ".html", .source = out / folder / (stem + ".html")}};
            if (!fs::exists(files[0].source) || !fs::exists(files[1].source)) {
                warnings.insert("the feedback for " + submission.student +
                                " has been deleted; grade the whole class to write it again");
            } else if (is_for_upload && submission.exported_as.empty()) {
                warnings.insert(
                    "the feedback for " + submission.student +
                    " isn't in the zips, as the download has no file of theirs; send it yourself");
            } else {
                std::ranges::copy(is_for_upload ? named_for_upload(files, submission) : files,
                                  std::back_inserter(entries));
            }
        }
        remove_feedback_except(stems, out / folder);
        write_zip((out / folder).concat(".zip"), entries);
    }
    return {warnings.begin(), warnings.end()};
}

} // namespace bullpen::course
