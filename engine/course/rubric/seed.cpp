#include "course/rubric/seed.hpp"

#include "course/grading/grading.hpp"
#include "course/submissions/zip.hpp"
#include "languages/files/source_files.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sodium/randombytes.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

namespace bullpen::course {
namespace {

/// The file appears whole, and only if there is none yet.
void write_seed_unless_present(const fs::path& file) {
    const TemporaryFolder drafts(file.parent_path());
    const fs::path draft = drafts.path() / file.filename();
    write_atomically(draft, random_seed() + '\n');
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
    // NFS has only the first of these calls, and FAT has only the second.
    if (link(draft.c_str(), file.c_str()) != 0 && errno != EEXIST &&
        renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, file.c_str(), RENAME_NOREPLACE) != 0 &&
        errno != EEXIST) {
        throw std::system_error(errno, std::generic_category(),
                                "cannot write " + printable(file.string()));
    }
}

std::string read_seed_file(const fs::path& file) {
    constexpr std::size_t max_seed_bytes = 1024;
    std::string seed = read_file(file, max_seed_bytes);
    seed.erase(seed.find_last_not_of(" \r\n") + 1);
    if (seed.empty()) {
        throw std::runtime_error(printable(file.string()) +
                                 " is empty; restore it, or delete it to go on with the seed of "
                                 "the last grades");
    }
    return seed;
}

} // namespace

bool needs_random_seed(const Assignment& assignment) {
    const std::optional<config::ConfigValue>& text = assignment.config.text;
    return assignment.is_sampled() && !(text && text->find("seed"));
}

std::string random_seed() {
    constexpr std::size_t digits = 32;
    Digest bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return hex(bytes).substr(0, digits);
}

std::string students_seed(const Assignment& assignment) {
    // An assignment without a seed may have grades that were made with the default one.
    const std::string usual = config::Settings().seed;
    return needs_random_seed(assignment) || assignment.config.settings.seed == usual ? "students"
                                                                                     : usual;
}

void set_seed(Assignment& assignment, const std::string& seed) {
    assignment.config.settings.seed = seed;
    for (config::Settings& trial : assignment.trials) {
        trial.seed = seed;
    }
}

std::optional<std::string> seed_of_grades(const fs::path& out) {
    if (!fs::exists(out / "grades.csv") && !fs::exists(out / "grading.json")) {
        return std::nullopt;
    }
    for (std::size_t trial = 0;; ++trial) {
        const fs::path file = trial_folder(trial, out) / "results.json";
        if (!fs::exists(file)) {
            // Without a record of the seed, the grades come from the one that `seed` defaults to.
            return trial == 0 ? std::optional(config::Settings().seed) : std::nullopt;
        }
        try {
            const Json settings = Json::parse(read_file(file, SIZE_MAX)).at("settings");
            if (settings.at("secrets").is_number()) {
                return settings.at("seed").get<std::string>();
            }
        } catch (const Json::exception&) {
            throw std::runtime_error(printable(file.string()) +
                                     " is damaged, so the seed of these grades is unknown; "
                                     "restore it, or write a \"seed\" in the assignment");
        }
    }
}

std::optional<std::string> seed_of_autograder(const fs::path& zip, const Assignment& assignment) {
    if (!fs::is_regular_file(zip)) {
        return std::nullopt;
    }
    try {
        toml::table earlier;
        CodePage code_page;
        read_zip(zip, code_page, [&](const ZipItem& item) {
            if (item.name == "assignment.toml") {
                earlier = toml::parse(item.read(languages::max_source_bytes));
            }
        });
        return earlier["title"].value<std::string>() == assignment.title()
                   ? earlier["seed"].value<std::string>()
                   : std::nullopt;
    } catch (const std::runtime_error&) {
        return std::nullopt; // It is no autograder, and will be replaced.
    }
}

void use_folder_seed(Assignment& assignment, const fs::path& out) {
    if (!needs_random_seed(assignment)) {
        return;
    }
    const fs::path file = out / "seed.txt";
    if (!fs::exists(file)) {
        if (const std::optional<std::string> own = seed_of_grades(out)) {
            set_seed(assignment, *own);
            return;
        }
        write_seed_unless_present(file);
    }
    set_seed(assignment, read_seed_file(file));
}

} // namespace bullpen::course
