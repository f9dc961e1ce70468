#include "server/grades/replacement.hpp"

#include "support/hash.hpp"
#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace bullpen::server {
namespace {

std::string replacement_setting(StudentNumber student) {
    return "replacement " + std::to_string(student);
}

} // namespace

Replacement store_files(const course::Submission& given, const fs::path& staging,
                        std::string replaced_hash, ClassStore& store) {
    const fs::path folder = staging / given.files_hash;
    languages::FileMap files;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (fs::is_regular_file(file)) {
            files[file.lexically_relative(folder)] = read_file(file, SIZE_MAX);
        }
    }
    Replacement replacement{hash_files(files), std::move(replaced_hash), given.flaw, given.notes,
                            given.doubt};
    store.add_files(replacement.files_hash, files);
    return replacement;
}

std::optional<Replacement> replacement_of(StudentNumber student, ClassStore& store) {
    const std::string text = store.setting(replacement_setting(student));
    const Json json = text.empty() ? Json() : Json::parse(text);
    if (json.is_null()) {
        return std::nullopt;
    }
    const Json& flaw = json.at("flaw");
    return Replacement{json.at("files_hash"), json.at("replaced_hash"),
                       flaw.is_null() ? std::nullopt : std::optional(flaw.get<std::string>()),
                       json.at("notes"), course::FilesDoubt(json.at("doubt").get<int>())};
}

bool has_decided_on_replacement(StudentNumber student, ClassStore& store) {
    return !store.setting(replacement_setting(student)).empty();
}

void set_replacement(StudentNumber student, const std::optional<Replacement>& replacement,
                     ClassStore& store) {
    Json json;
    if (replacement) {
        json = {{"files_hash", replacement->files_hash},
                {"replaced_hash", replacement->replaced_hash},
                {"flaw", replacement->flaw ? Json(*replacement->flaw) : Json()},
                {"notes", replacement->notes},
                {"doubt", int(replacement->doubt)}};
    }
    store.set(replacement_setting(student), json_line(json));
}

} // namespace bullpen::server
