#include "course/submissions/file_attribution.hpp"

#include "course/students/student_matcher.hpp"
#include "course/submissions/file_name.hpp"
#include "course/submissions/person_name.hpp"
#include "course/submissions/zip.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace bullpen::course {
namespace {

std::string top_of(const std::string& name) {
    return name.substr(0, name.find('/'));
}

bool is_top_level_file(const ListedFile& item) {
    return !item.is_folder && item.name.find('/') == std::string::npos;
}

/// macOS adds a ._NAME beside each file. Other names with a leading dot may be students' names.
std::optional<ExportedName> exported(const std::string& top) {
    return top.starts_with("._") ? std::nullopt : read_exported_name(top);
}

bool is_from_moodle(const std::string& top) {
    const std::optional<ExportedName> name = exported(top);
    return name && name->origin == NameOrigin::moodle;
}

/// ada.py, ada.py.txt and ada.tar.gz are all "ada".
std::string student_in(const fs::path& file, const languages::LanguageChoice& choice) {
    const fs::path stem = file.stem();
    const bool has_two_endings =
        lower_case(stem.extension().string()) == ".tar" ||
        (lower_case(file.extension().string()) == ".txt" && choice.is_code(stem));
    return has_two_endings ? stem.stem() : stem;
}

/// Whether this is a file that a teacher might keep beside the submissions.
bool is_teachers_file(const fs::path& file) {
    static const std::set<std::string> stems{"readme",   "notes",      "license",     "index",
                                             "makefile", "cmakelists", "requirements"};
    static const std::set<std::string> endings{".toml", ".csv", ".tsv", ".xls", ".xlsx", ".ods"};
    return stems.contains(lower_case(file.stem().string())) ||
           endings.contains(lower_case(file.extension().string()));
}

bool is_ignored(const std::string& top) {
    return top.empty() || (top != ".." && languages::has_tool_file_in_path(top) && !exported(top));
}

/// Warns of submissions such as ada.py and Ada.zip. Only the teacher can say which of them counts.
void warn_of_repeated_students(ClassSubmissions& handed_in) {
    StudentMatcher seen;
    for (std::size_t index = 0; index < handed_in.submissions.size(); ++index) {
        Submission& submission = handed_in.submissions[index];
        // A browser saves the second ada.py as "ada (1).py".
        Identity identity = submission.identity;
        identity.name = without_number_in_brackets(submission.identity.name, "(");
        const StudentMatch match = seen.match(identity);
        seen.add(index, identity);
        if (match.kind == StudentMatch::Kind::id_and_name ||
            match.kind == StudentMatch::Kind::name || match.kind == StudentMatch::Kind::several) {
            Submission* earlier = &handed_in.submissions[match.student];
            handed_in.warnings.push_back(
                fmt::format("\"{}\" and \"{}\" may be from the same student, and each has its own "
                            "row; if so, remove one, or put their files in one folder",
                            earlier->student, submission.student));
            earlier->notes.push_back("may be the same student as " + submission.student);
            submission.notes.push_back("may be the same student as " + earlier->student);
        }
    }
}

/// Orders uploads by Canvas's number, then by the suffix. Lengths come first so that 10 follows 9.
using Age = std::tuple<std::size_t, std::string, std::size_t, std::string>;

Age age_of(const ExportedName& name) {
    return {name.upload.size(), name.upload, name.file.size(), name.file};
}

class Attributor {
public:
    Attributor(const std::vector<ListedFile>& listing, const languages::LanguageChoice& choice)
        : listing_(listing), choice_(choice) {
        result_.owners.resize(listing.size());
        for (const ListedFile& item : listing) {
            const std::string top = top_of(item.name);
            if (const auto name = exported(top)) {
                exported_.try_emplace(top, *name);
            }
        }
        drop_canvas_lookalikes(exported_, result_.warnings);
    }

    FileAttribution run() && {
        std::vector<std::size_t> unassigned;
        for (std::size_t index = 0; index < listing_.size(); ++index) {
            const ListedFile& item = listing_[index];
            const std::string top = top_of(item.name);
            if (!item.name.empty() && leads_outside(is_ignored(top) ? item.name : top + '/')) {
                throw BadZip("holds a path that leads outside it: " + printable(item.name));
            }
            if (const auto name = exported_.find(top); name != exported_.end()) {
                if (name->second.origin != NameOrigin::moodle &&
                    is_test_student(name->second.student)) {
                    result_.warnings.push_back(top +
                                               " is from Canvas's test student, and is left out");
                    continue;
                }
                assign_exported(index, name->second);
            } else if (!is_ignored(top) && !assign_plain(index)) {
                unassigned.push_back(index);
            }
        }
        for (const std::size_t index : unassigned) {
            assign_companion(index);
        }
        for (const auto& [file, uploads] : uploads_) {
            keep_newest(file.second, uploads);
        }
        make_names_distinct();
        warn_of_repeated_students(result_);
        std::ranges::transform(result_.warnings, result_.warnings.begin(), printable);
        return std::move(result_);
    }

private:
    /// Where each upload of one file is in the listing, oldest first.
    using Uploads = std::multimap<Age, std::size_t>;

    /// Finds the student with this long name, or adds a new one. Returns the student's index.
    std::size_t student(const std::string& name, const std::string& long_name,
                        NameOrigin origin = NameOrigin::plain) {
        const auto [found, is_new] =
            by_long_name_.try_emplace({long_name, origin}, result_.submissions.size());
        if (is_new) {
            result_.submissions.push_back({.student = printable(composed(name)),
                                           .identity = {.name = name, .origin = origin}});
        }
        return found->second;
    }

    void assign_exported(std::size_t index, const ExportedName& name) {
        const std::string id = name.id.empty() ? "" : " (" + name.id + ")";
        const std::size_t owner = student(name.student, name.student + id, name.origin);
        const ListedFile& item = listing_[index];
        Submission& submission = result_.submissions[owner];
        submission.identity.id = name.id;
        submission.identity.id_in_doubt |= name.id_in_doubt;
        submission.identity.name_in_doubt |= item.name_in_doubt;
        submission.late |= name.late;
        result_.owners[index] = {owner, tidied(fs::path(name.file) / below_top(item.name))};
        const std::string top = top_of(item.name);
        if (name.origin == NameOrigin::moodle) {
            if (is_top_level_file(item) && name.file != "onlinetext.html") {
                const bool is_first = with_flat_file_.insert(owner).second;
                submission.doubt = is_first ? FilesDoubt::none : FilesDoubt::lost_folders;
            }
            submission.exported_as =
                name.file.empty() ? top + '/' : top.substr(0, top.size() - name.file.size());
        } else if (name.origin == NameOrigin::canvas && is_top_level_file(item) &&
                   (submission.exported_as.empty() || choice_.is_code(top))) {
            submission.exported_as = top;
        }
        if (!name.upload.empty() && is_top_level_file(item)) {
            uploads_[{owner, original_name(name.file)}].emplace(age_of(name), index);
        }
    }

    /// A folder, a source file or a zip is a submission. Returns false for any other file.
    bool assign_plain(std::size_t index) {
        const ListedFile& item = listing_[index];
        const std::string top = top_of(item.name);
        const bool is_file = is_top_level_file(item);
        if (is_file && !choice_.is_code(top) && !is_zip(top)) {
            return false;
        }
        const std::string name = is_file ? student_in(top, choice_) : top;
        const std::size_t owner = student(name, top);
        result_.owners[index] = {owner, is_file ? top : below_top(item.name).string()};
        by_stem_.try_emplace(name, owner);
        by_words_.try_emplace(plain_words(name), owner);
        if (is_from_moodle(top_of(below_top(item.name))) && wrappers_.insert(top).second) {
            result_.warnings.push_back(top + " counts as one student, but holds an export from "
                                             "Moodle; grade that folder itself");
        }
        return true;
    }

    /// ada.hpp and Ada.pdf belong with ada.cpp. Without it, they make a submission of their own.
    void assign_companion(std::size_t index) {
        const std::string& name = listing_[index].name;
        const std::string stem = student_in(name, choice_);
        const std::vector<std::string> words = plain_words(stem);
        if (const auto owner = by_stem_.find(stem); owner != by_stem_.end()) {
            result_.owners[index] = {owner->second, name};
        } else if (is_teachers_file(name)) {
            result_.warnings.push_back(name + " is nobody's submission, and is left out");
        } else if (!words.empty() && by_words_.contains(words)) {
            result_.owners[index] = {by_words_[words], name};
        } else {
            by_stem_[stem] = by_words_[words] = student(stem, name);
            result_.owners[index] = {by_stem_[stem], name};
        }
    }

    void keep_newest(const std::string& original, const Uploads& uploads) {
        const std::size_t newest = uploads.rbegin()->second;
        FileOwner owner = result_.owners[newest].value_or(FileOwner{});
        if (owner.name != original || uploads.size() > 1) {
            result_.submissions[owner.student].notes.push_back(printable(fmt::format(
                "{} counted as {}{}", owner.name, original,
                uploads.size() > 1 ? fmt::format(", the newest of {}", uploads.size()) : "")));
        }
        if (uploads.size() > 1) {
            result_.submissions[owner.student].doubt = FilesDoubt::dropped_files;
        }
        for (const auto& upload : uploads) {
            result_.owners[upload.second].reset();
        }
        owner.name = original;
        result_.owners[newest] = std::move(owner);
    }

    /// Students who share a name get their long names, such as "Kim Lee (17)" or "kit.py".
    void make_names_distinct() {
        std::map<std::string, std::size_t> uses;
        std::map<std::string, std::size_t> repeats;
        for (const Submission& submission : result_.submissions) {
            ++uses[submission.student];
        }
        for (const auto& [key, index] : by_long_name_) {
            std::string& name = result_.submissions[index].student;
            if (uses[name] == 1) {
                continue;
            }
            const std::string long_name = printable(composed(key.first));
            name = long_name;
            while (!uses.try_emplace(name, 1).second) {
                name = fmt::format("{} ({})", long_name, ++repeats[long_name]);
            }
        }
    }

    const std::vector<ListedFile>& listing_;
    const languages::LanguageChoice& choice_;
    FileAttribution result_;
    ExportedNames exported_;
    std::map<std::pair<std::string, NameOrigin>, std::size_t> by_long_name_;
    std::map<std::string, std::size_t> by_stem_;
    std::map<std::vector<std::string>, std::size_t> by_words_; ///< of the stem
    std::set<std::size_t> with_flat_file_; ///< students in Moodle's zip without folders
    std::set<std::string> wrappers_;       ///< folders that hold a whole export
    std::map<std::pair<std::size_t, std::string>, Uploads> uploads_; ///< by student and file
};

} // namespace

FileAttribution attribute_files(const std::vector<ListedFile>& listing,
                                const languages::LanguageChoice& choice) {
    return Attributor(listing, choice).run();
}

void remove_wrapping_folder(std::vector<ListedFile>& listing) {
    std::optional<std::string> wrapper;
    for (const ListedFile& item : listing) {
        const std::string top = top_of(item.name);
        if (is_ignored(top)) {
            continue;
        }
        if (is_top_level_file(item) || top != wrapper.value_or(top) || leads_outside(top + '/') ||
            is_from_moodle(top)) {
            return;
        }
        wrapper = top;
    }
    for (ListedFile& item : listing) {
        if (top_of(item.name) == wrapper) {
            item.name = below_top(item.name);
        }
    }
}

} // namespace bullpen::course
