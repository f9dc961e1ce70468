#include "server/grades/replacement.hpp"

#include "support/hash.hpp"
#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace bullpen::server {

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

std::optional<Replacement> replacement_of(const StoredStudent& student) {
    const Json json = student.replacement.empty() ? Json() : Json::parse(student.replacement);
    if (json.is_null()) {
        return std::nullopt;
    }
    const Json& flaw = json.at("flaw");
    return Replacement{json.at("files_hash"), json.at("replaced_hash"),
                       flaw.is_null() ? std::nullopt : std::optional(flaw.get<std::string>()),
                       json.at("notes"), course::FilesDoubt(json.at("doubt").get<int>())};
}

void set_replacement(const Team& team, const std::optional<Replacement>& replacement,
                     const std::string& author, const AssignmentStore& store) {
    Json json;
    if (replacement) {
        json = {{"files_hash", replacement->files_hash},
                {"replaced_hash", replacement->replaced_hash},
                {"flaw", replacement->flaw ? Json(*replacement->flaw) : Json()},
                {"notes", replacement->notes},
                {"doubt", int(replacement->doubt)}};
    }
    store.whole().transaction([&] {
        for (const StoredStudent& member : team.members) {
            store.change(member.number, [&](StoredStudent& stored) {
                if (replacement || replacement_of(stored)) {
                    store.record(member.number, author,
                                 replacement ? "Gave corrected files"
                                             : "Removed the corrected files");
                }
                stored.replacement = json_line(json);
            });
        }
    });
}

} // namespace bullpen::server
