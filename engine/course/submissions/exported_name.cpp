#include "course/submissions/exported_name.hpp"

#include "course/submissions/person_name.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace bullpen::course {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view moodle_mark = "_assignsubmission_";

/// The ids in a database count from 1, so they never begin with 0.
bool is_id(std::string_view word) {
    return is_number(word) && !word.starts_with('0');
}

/// Canvas puts a student's name in lower case, and drops its spaces and most punctuation.
bool is_canvas_spelling(std::string_view name) {
    return std::ranges::all_of(name, [](unsigned char letter) {
        return letter >= 0x80 || std::islower(letter) != 0 || std::isdigit(letter) != 0 ||
               letter == '_' || letter == '-';
    });
}

/// Returns the text before the next underscore, and removes both from `text`.
std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find('_'));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    return word;
}

/// Reads what follows the student's id: UPLOAD_FILE, or the page for a typed text or a link.
std::optional<ExportedName> with_upload(ExportedName name, std::string_view rest) {
    if (rest != "text.html" && rest != "link.html") {
        name.upload = take_word(rest);
        if (!is_id(name.upload) || rest.empty()) {
            return std::nullopt;
        }
    }
    name.file = rest;
    return name;
}

/// [LATE_]anon_ID_UPLOAD_FILE, where the id is five letters or digits.
std::optional<ExportedName> read_anonymous_canvas(std::string_view rest) {
    constexpr std::size_t id_length = 5;
    const bool late = rest.starts_with("LATE_");
    if (late) {
        take_word(rest);
    }
    const std::string_view anon = take_word(rest);
    const std::string id(take_word(rest));
    if (anon != "anon" || id.size() != id_length) {
        return std::nullopt;
    }
    return with_upload({.student = "anon_" + id, .late = late}, rest);
}

/// NAME_[LATE_]ID_UPLOAD_FILE. The name may hold underscores, or nothing.
std::optional<ExportedName> read_canvas(std::string_view whole) {
    std::string_view rest = whole;
    std::size_t name_length = take_word(rest).size();
    bool late = false;
    while (!rest.empty()) {
        const std::string_view word = take_word(rest);
        if (auto name = is_id(word) ? with_upload({.late = late}, rest) : std::nullopt) {
            name->id = word;
            name->student = name_length == 0 ? word : whole.substr(0, name_length);
            return is_canvas_spelling(name->student) ? name : std::nullopt;
        }
        late = lower_case(std::string(word)) == "late";
        if (!late) {
            name_length = word.end() - whole.begin();
        }
    }
    return std::nullopt;
}

/// NAMEID_question_QUESTION_UPLOAD_FILE, with nothing between the name and the id.
std::optional<ExportedName> read_canvas_quiz(std::string_view whole) {
    constexpr std::string_view quiz_mark = "_question_";
    const std::size_t mark = whole.find(quiz_mark);
    if (mark == nowhere) {
        return std::nullopt;
    }
    const std::string_view head = whole.substr(0, mark);
    const std::string_view name = head.substr(0, head.find_last_not_of("0123456789") + 1);
    const std::string id(head.substr(name.size()));
    std::string_view rest = whole.substr(mark + quiz_mark.size());
    if (id.empty() || !is_canvas_spelling(name) || !is_id(take_word(rest))) {
        return std::nullopt;
    }
    const bool has_name = name.find_first_not_of("_-") != nowhere; // Canvas keeps only ASCII.
    return with_upload(
        {.origin = NameOrigin::canvas_quiz, .student = has_name ? std::string(name) : id, .id = id},
        rest);
}

/// NAME_ID_assignsubmission_KIND[_[FILE]]. The folder of the students in no group has no ID.
ExportedName read_moodle(std::string_view whole, std::size_t mark) {
    std::string_view rest = whole.substr(mark + moodle_mark.size());
    take_word(rest);
    ExportedName name{.origin = NameOrigin::moodle,
                      .student = std::string(whole.substr(0, mark)),
                      .file = std::string(rest)};
    const std::size_t cut = name.student.rfind('_');
    if (cut != nowhere && is_number(name.student.substr(cut + 1))) {
        name.id = name.student.substr(cut + 1);
        name.student = cut == 0 ? name.id : name.student.substr(0, cut);
    }
    return name;
}

/// Canvas adds -1, -2 and so on to a repeated name, and -UUID after many repeats. Returns the
/// length of that suffix, or 0 if there is none.
std::size_t suffix_length(std::string_view stem) {
    constexpr std::string_view uuid = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char wanted, char given) {
        return wanted == 'x' ? std::isxdigit(static_cast<unsigned char>(given)) != 0 : given == '-';
    };
    if (stem.size() > uuid.size() &&
        std::ranges::equal(uuid, stem.substr(stem.size() - uuid.size()), fits)) {
        return uuid.size();
    }
    constexpr std::size_t most_digits = 2; // A longer number is a year or a student's number.
    const std::size_t dash = stem.rfind('-');
    const std::string_view count = dash == nowhere || dash == 0 ? "" : stem.substr(dash + 1);
    return is_number(count) && count.size() <= most_digits ? count.size() + 1 : 0;
}

using NamedFiles = std::vector<ExportedNames::value_type*>;

/// Whether the name is that of an exercise, such as "hw", "lab3" or "bulls_and_cows".
bool names_coursework(const std::string& name) {
    static const std::set<std::string> coursework{
        "and",  "assignment", "bulls",    "bullpen", "cows",     "cs",         "ex",  "exercise",
        "hw",   "homework",   "lab",      "problem", "proj",     "project",    "ps",  "pset",
        "quiz", "sheet",      "solution", "task",    "strategy", "submission", "week"};
    const std::vector<std::string> words = plain_words(name);
    return !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
        return coursework.contains(word.substr(0, word.find_last_not_of("0123456789") + 1));
    });
}

/// The files all have the same id. Says why Canvas can't have exported them, if there is a reason.
std::optional<std::string> contradiction_in(const NamedFiles& files) {
    const ExportedName& first = files.front()->second;
    std::map<std::string, std::string> stem_by_upload;
    std::set<std::string> file_names;
    for (const auto* file : files) {
        const ExportedName& name = file->second;
        if (name.student != first.student) {
            return "Canvas gives each student an id of their own";
        }
        // A zip and the folder that it was unpacked to share a number and a stem.
        const std::string stem = name.file.substr(0, name.file.find('.'));
        if (stem_by_upload.try_emplace(name.upload, stem).first->second != stem &&
            !name.upload.empty()) {
            return "Canvas gives each file a number of its own";
        }
        if (!file_names.insert(name.file).second) {
            return "Canvas gives no student two files of one name";
        }
    }
    return std::nullopt;
}

/// A real export has the names of several students, and seldom gives two of them one upload number.
void mark_doubtful_ids(ExportedNames& names, std::vector<std::string>& warnings) {
    NamedFiles files;
    std::set<std::string> students;
    std::map<std::string, std::set<std::string>> ids_by_upload;
    for (auto& file : names) {
        if (file.second.origin == NameOrigin::canvas && !file.second.id.empty()) {
            files.push_back(&file);
            students.insert(file.second.student);
            ids_by_upload[file.second.upload].insert(file.second.id);
        }
    }
    for (auto* file : files) {
        ExportedName& name = file->second;
        name.id_in_doubt =
            !name.upload.empty() && (students.size() == 1 || ids_by_upload[name.upload].size() > 1);
    }
    if (students.size() == 1 && files.size() > 1) {
        warnings.push_back(fmt::format(
            "{} and {} more are taken for Canvas's names for the files of \"{}\"; if they are "
            "different students' files, put each student's in a folder with their name",
            files.front()->first, files.size() - 1, *students.begin()));
    }
}

} // namespace

std::optional<ExportedName> read_exported_name(std::string_view name) {
    std::optional<ExportedName> canvas = read_anonymous_canvas(name);
    if (!canvas) {
        canvas = read_canvas(name);
    }
    // The student chooses the end of the name, so the prefix that ends first is the real one.
    if (const auto quiz = read_canvas_quiz(name);
        quiz && (!canvas || quiz->file.size() >= canvas->file.size())) {
        canvas = quiz;
    }
    const std::size_t mark = name.find(moodle_mark);
    if (mark == nowhere || (canvas && name.size() - canvas->file.size() <= mark + 1)) {
        return canvas;
    }
    return read_moodle(name, mark);
}

bool is_test_student(const std::string& name) {
    return share_a_spelling(name, "Student, Test");
}

std::string original_name(const std::string& file) {
    std::string stem = fs::path(file).stem();
    while (const std::size_t length = suffix_length(stem)) {
        stem.resize(stem.size() - length);
    }
    return stem + fs::path(file).extension().string();
}

void drop_canvas_lookalikes(ExportedNames& names, std::vector<std::string>& warnings) {
    std::map<std::string, std::vector<std::string>> dropped; // by cause
    std::map<std::string, NamedFiles> by_id;
    for (auto& file : names) {
        const ExportedName& name = file.second;
        if (name.origin != NameOrigin::moodle && names_coursework(name.student)) {
            dropped["Canvas begins with the student's name"].push_back(file.first);
        } else if (name.origin == NameOrigin::canvas && !name.id.empty()) {
            by_id[name.id].push_back(&file);
        }
    }
    for (const auto& [id, files] : by_id) {
        if (const std::optional<std::string> cause = contradiction_in(files)) {
            for (const auto* file : files) {
                dropped[*cause].push_back(file->first);
            }
        }
    }
    for (const auto& [cause, files] : dropped) {
        warnings.push_back(fmt::format(
            "{}{} can't be from Canvas, since {}; each such name is taken for a student's",
            files.front(), files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "",
            cause));
        for (const std::string& file : files) {
            names.erase(file);
        }
    }
    mark_doubtful_ids(names, warnings);
}

} // namespace bullpen::course
