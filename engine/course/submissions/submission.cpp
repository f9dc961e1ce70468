// A class is read twice. The first pass reads only the names, to learn who owns each file. So the
// second pass can apply each student's limits while it unpacks the files.
#include "course/submissions/submission.hpp"

#include "course/submissions/file_attribution.hpp"
#include "course/submissions/file_name.hpp"
#include "course/submissions/submission_files.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::course {
namespace {

constexpr std::size_t max_students = 10'000;
constexpr std::size_t max_class_bytes = std::size_t{2} << 30;

/// Visits every file and folder of a class, in the same order each time.
using ItemSource = std::function<void(const ZipVisitor&)>;

[[noreturn]] void refuse(const fs::path& place, std::string_view why) {
    throw UsageError(printable(fmt::format("{} {}", place.string(), why)));
}

ZipItem item_at(const fs::directory_entry& entry, const fs::path& folder) {
    return {entry.path().lexically_relative(folder), entry.symlink_status().type(),
            languages::reader_of(entry)};
}

/// Lists a student's folder, but stops as soon as it is over the limit.
void list_below(const fs::path& top, const fs::path& folder, std::vector<ZipItem>& items) {
    const std::size_t most = items.size() + languages::max_source_items;
    for (auto entry = fs::recursive_directory_iterator(top);
         entry != end(entry) && items.size() <= most; ++entry) {
        if (const fs::path name = entry->path().filename();
            languages::is_tool_file(name) &&
            !languages::is_hidden_data(name, entry->symlink_status().type())) {
            entry.disable_recursion_pending();
            continue;
        }
        ZipItem item = item_at(*entry, folder);
        if (item.type == fs::file_type::directory && item.name.size() > max_path_bytes) {
            item.type = fs::file_type::unknown; // It is too deep to list.
        }
        if (item.type != fs::file_type::directory) {
            entry.disable_recursion_pending();
        }
        items.push_back(std::move(item));
    }
}

/// Lists the class's folder, except for Bullpen's own output and the teacher's files.
std::vector<ZipItem> items_in(const fs::path& folder, const fs::path& staging,
                              const std::vector<fs::path>& teachers_files) {
    const fs::path output = *staging.lexically_relative(folder).begin();
    std::vector<ZipItem> items;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().filename() == output ||
            std::ranges::count(teachers_files, entry.path()) > 0) {
            continue;
        }
        items.push_back(item_at(entry, folder));
        if (items.back().type == fs::file_type::directory) {
            list_below(entry.path(), folder, items);
        }
    }
    std::ranges::sort(items, {}, &ZipItem::name);
    return items;
}

std::vector<ListedFile> listing_of(const ItemSource& visit_items) {
    std::vector<ListedFile> listing;
    bool any_encrypted = false;
    bool any_readable = false;
    visit_items([&](const ZipItem& item) {
        any_encrypted |= item.encrypted;
        any_readable |= !item.encrypted && item.type == fs::file_type::regular;
        const fs::path name = tidied(item.name);
        // A link may be a student's folder. That student still needs a row, to explain the problem.
        const bool may_be_folder = item.type == fs::file_type::symlink && !name.has_extension();
        listing.push_back(
            {name, item.type == fs::file_type::directory || may_be_folder, item.name_in_doubt});
    });
    if (any_encrypted && !any_readable) {
        throw BadZip("is encrypted; unpack it with its password, and grade the folder");
    }
    return listing;
}

/// Writes each student's files as soon as the last one is read, so that little stays in memory.
void stage_all(const ItemSource& visit_items, FileAttribution& attribution, const fs::path& place,
               const fs::path& staging, CodePage& code_page,
               const languages::LanguageChoice& choice) {
    std::vector<std::size_t> files_left(attribution.submissions.size());
    for (const std::optional<FileOwner>& owner : attribution.owners) {
        if (owner) {
            ++files_left[owner->student];
        }
    }
    std::map<std::size_t, SubmissionFiles> open;
    std::size_t index = 0;
    std::size_t bytes = 0;
    visit_items([&](const ZipItem& item) {
        const std::optional<FileOwner>& owner = attribution.owners.at(index++);
        if (!owner) {
            return;
        }
        SubmissionFiles& files = open.try_emplace(owner->student, code_page, choice).first->second;
        const std::size_t before = files.bytes_read();
        files.add({owner->name, item.type, item.read, item.encrypted, item.name_in_doubt});
        bytes += files.bytes_read() - before;
        if (bytes > max_class_bytes) {
            refuse(place, fmt::format("is over the limit of {} GiB for a class; grade it in parts",
                                      max_class_bytes >> 30));
        }
        if (--files_left[owner->student] == 0) {
            files.stage(staging, attribution.submissions[owner->student]);
            open.erase(owner->student);
        }
    });
}

/// Visits a file, or a folder and all that is in it. The names begin with the place's own.
ItemSource source_of_one_item(const fs::path& place) {
    if (!fs::exists(place)) {
        refuse(place, "does not exist");
    }
    const fs::path real = fs::canonical(place);
    std::vector<ZipItem> items{item_at(fs::directory_entry(real), real.parent_path())};
    if (fs::is_directory(real)) {
        list_below(real, real.parent_path(), items);
    }
    std::ranges::sort(items, {}, &ZipItem::name);
    return [items](const ZipVisitor& visit) { std::ranges::for_each(items, visit); };
}

ItemSource item_source_for(const fs::path& place, const fs::path& staging, CodePage& code_page,
                           const std::vector<fs::path>& teachers_files) {
    if (fs::is_regular_file(place)) {
        return [&](const ZipVisitor& visit) { read_zip(place, code_page, visit); };
    }
    if (!fs::is_directory(place)) {
        refuse(place, fs::exists(place) ? "is neither a folder nor a zip" : "does not exist");
    }
    if (fs::equivalent(place, staging)) {
        refuse(place, "is where submissions are unpacked to; choose another --out");
    }
    return [items = items_in(fs::canonical(place), staging, teachers_files)](
               const ZipVisitor& visit) { std::ranges::for_each(items, visit); };
}

} // namespace

void take_files(Submission& submission, const Submission& from) {
    submission.path = from.path;
    submission.files_hash = from.files_hash;
    submission.flaw = from.flaw;
    submission.notes = from.notes;
    submission.doubt = from.doubt;
}

ClassSubmissions gather_submissions(const fs::path& place, const fs::path& staging,
                                    CodePage code_page, const languages::LanguageChoice& choice,
                                    bool is_one_item, const std::vector<fs::path>& teachers_files) {
    make_folder(staging);
    const fs::path real_staging = fs::canonical(staging);
    const ItemSource visit_items =
        is_one_item ? source_of_one_item(place)
                    : item_source_for(place, real_staging, code_page, teachers_files);
    try {
        std::vector<ListedFile> listing = listing_of(visit_items);
        if (!fs::is_directory(place) && !is_one_item) {
            remove_wrapping_folder(listing);
        }
        FileAttribution attribution = attribute_files(listing, choice);
        if (attribution.submissions.empty()) {
            refuse(place, "holds no submission: no source, zip or folder");
        }
        if (attribution.submissions.size() > max_students) {
            refuse(place, fmt::format("is over the limit of {} students; grade it in parts",
                                      max_students));
        }
        stage_all(visit_items, attribution, place, real_staging, code_page, choice);
        if (const std::optional<std::string> warning = code_page.warning()) {
            attribution.warnings.push_back(*warning);
        }
        std::ranges::sort(attribution.submissions, {}, &Submission::student);
        return {std::move(attribution.submissions), std::move(attribution.warnings)};
    } catch (const BadZip& bad) {
        refuse(place, bad.what() +
                          std::string(
                              is_zip(place) ? "" : "; for one student's file, add --only STUDENT"));
    }
}

Submission gather_one_submission(const fs::path& place, const fs::path& staging, CodePage code_page,
                                 const languages::LanguageChoice& choice) {
    SubmissionFiles files(code_page, choice);
    source_of_one_item(place)([&](ZipItem item) {
        item.name = fs::is_directory(place) ? below_top(item.name).string() : item.name;
        files.add(item);
    });
    make_folder(staging);
    Submission submission;
    files.stage(fs::canonical(staging), submission);
    return submission;
}

} // namespace bullpen::course
