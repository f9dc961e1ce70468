#include "course/leaderboard/aliases.hpp"

#include "course/submissions/person_name.hpp"
#include "support/random.hpp"
#include <fmt/ranges.h>
#include <set>
#include <sodium/randombytes.h>

namespace bullpen::course {
namespace {

constexpr std::array colours{"amber",   "azure",   "bronze", "cobalt", "copper", "coral",
                             "crimson", "golden",  "indigo", "ivory",  "jade",   "lilac",
                             "olive",   "scarlet", "silver", "teal"};
constexpr std::array animals{"badger", "bison", "crane", "falcon", "gecko", "heron",
                             "ibex",   "lemur", "lynx",  "marten", "otter", "panda",
                             "puffin", "raven", "tapir", "wren"};

/// Canvas gives a student one id for good, but Moodle gives a new one for each assignment.
std::string alias_source(const Submission& submission) {
    const Identity& identity = submission.identity;
    const bool is_from_moodle = identity.origin == NameOrigin::moodle;
    if (!is_from_moodle && !identity.id.empty() && !identity.id_in_doubt) {
        return "id " + identity.id;
    }
    // The name in Moodle's zip is the same whether or not there is a worksheet.
    const bool uses_zip = is_from_moodle && !identity.name.empty() &&
                          !submission.student.ends_with(" (" + identity.id + ")");
    std::vector<std::string> words = plain_words(uses_zip ? identity.name : submission.student);
    std::ranges::sort(words);
    return words.empty() ? submission.student : fmt::format("name {}", fmt::join(words, " "));
}

} // namespace

std::string alias_key_for(const Assignment& assignment, const fs::path& out) {
    if (assignment.alias_key) {
        return *assignment.alias_key;
    }
    const fs::path file = out / "alias-key.txt";
    if (!fs::exists(file)) {
        Digest key{};
        randombytes_buf(key.data(), key.size());
        write_atomically(file, hex(key) + '\n');
        fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    }
    constexpr std::size_t max_key_bytes = 4096;
    const std::string key = read_file(file, max_key_bytes);
    return key.substr(0, key.find_last_not_of(" \r\n") + 1);
}

void give_aliases(std::vector<Grade>& grades, const std::string& key,
                  const std::map<std::string, std::string>& earlier) {
    std::set<std::string> taken;
    for (Grade& grade : grades) {
        if (const auto found = earlier.find(grade.submission.student); found != earlier.end()) {
            grade.alias = found->second;
            taken.insert(grade.alias);
        }
    }
    for (Grade& grade : grades) {
        RandomStream random(hash_fields({"alias", key}), alias_source(grade.submission));
        while (grade.alias.empty()) {
            const char* colour = colours.at(random.below(colours.size()));
            const char* animal = animals.at(random.below(animals.size()));
            const std::string alias =
                fmt::format("{} {} {}", colour, animal, 1000 + random.below(9000));
            grade.alias = taken.insert(alias).second ? alias : "";
        }
    }
}

} // namespace bullpen::course
