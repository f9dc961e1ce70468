#include "entries/resolved_entry.hpp"

namespace bullpen::entries {

ResolvedEntry resolve(const config::Entry& entry, const GameRules& rules,
                      languages::Builder& builder, languages::BuildKind build_kind) {
    languages::Source source = source_of(entry);
    source.has_long_codes = rules.has_long_codes();
    if (entry.bundled && rules.has_long_codes()) {
        source.folder = builder.paths().strategies_for_long_codes();
    }
    languages::BuiltEntry built = builder.build(source, build_kind);
    return {entry, std::move(source), std::move(built)};
}

languages::Source source_of(const config::Entry& entry) {
    if (entry.flaw) {
        return {.flaw = entry.flaw};
    }
    languages::Source source =
        languages::read_source(entry.path, entry.nearby_files, entry.programs.choice,
                               entry.submission_rules.provided, entry.submission_rules.driver);
    if (!source.flaw) {
        apply_submission_rules(entry.submission_rules, source);
    }
    return source;
}

std::vector<fs::path> files_of(const config::Entry& entry) {
    std::vector<fs::path> files = entry.files;
    for (const auto& [name, value] : entry.options) {
        std::error_code no_file;
        if (entry.bundled && fs::is_regular_file(entry.folder / value, no_file)) {
            files.emplace_back(value);
        }
    }
    return files;
}

} // namespace bullpen::entries
