#include "server/grades/assignment_files.hpp"

#include "config/word_lists.hpp"
#include "entries/resolved_entry.hpp"
#include "support/hash.hpp"

namespace bullpen::server {
namespace {

std::string hash_of_input(const fs::path& path, const config::Entry* baseline) {
    if (baseline == nullptr || !fs::exists(path)) {
        return hash_if_present(path);
    }
    // The sources lack a built library.
    const languages::Source source = entries::source_of(*baseline);
    return hash_files(source.files) + hash_if_present(source.folder / source.lead);
}

fs::path path_named_by(const config::ConfigValue& value) {
    return value.file().parent_path() / value.text(SIZE_MAX);
}

} // namespace

std::string hash_if_present(const fs::path& file) {
    return fs::is_regular_file(file) ? hex(hash_file(file)) : "";
}

AssignmentFiles::AssignmentFiles(const config::Config& config) {
    add(config.file);
    const config::ConfigValue& top = config.text.value();
    add_secrets_file(top);
    for (const fs::path& list : config::word_list_files(top)) {
        add(list);
    }
    if (const auto criteria = top.find("criterion")) {
        for (const config::ConfigValue& criterion : criteria->tables("[[criterion]]", SIZE_MAX)) {
            add_secrets_file(criterion);
        }
    }
    const auto assignment = top.find("assignment");
    if (const auto provide = assignment ? assignment->find("provide") : std::nullopt) {
        for (const config::ConfigValue& item : provide->items(SIZE_MAX)) {
            add(path_named_by(item));
        }
    }
    for (const config::Entry& baseline : config.entries) {
        if (!baseline.bundled) {
            add(baseline.path, &baseline);
        }
        for (const fs::path& file : entries::files_of(baseline)) {
            add(baseline.folder / file);
        }
    }
}

void AssignmentFiles::add(const fs::path& path, const config::Entry* baseline) {
    inputs_.push_back({path, baseline, hash_of_input(path, baseline)});
}

void AssignmentFiles::add_secrets_file(const config::ConfigValue& table) {
    const auto secrets = table.find("secrets");
    if (secrets && secrets->kind() == config::ConfigValue::Kind::table) {
        if (const auto file = secrets->find("file")) {
            add(path_named_by(*file));
        }
    }
}

std::string AssignmentFiles::hash(const std::string& roster_hash) const {
    std::string all;
    for (const Input& input : inputs_) {
        all += input.hash + ' ' + (all.empty() ? roster_hash + ' ' : "");
    }
    return hex(hash_fields({all}));
}

std::vector<fs::path> AssignmentFiles::paths() const {
    std::vector<fs::path> all;
    all.reserve(inputs_.size());
    for (const Input& input : inputs_) {
        all.push_back(input.path);
    }
    return all;
}

std::optional<fs::path> AssignmentFiles::changed_file() const {
    for (const auto& [path, baseline, then] : inputs_) {
        if (const std::string now = hash_of_input(path, baseline); !now.empty() && now != then) {
            return path;
        }
    }
    return std::nullopt;
}

} // namespace bullpen::server
