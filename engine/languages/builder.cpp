#include "languages/builder.hpp"

#include "languages/blame.hpp"
#include "languages/cache.hpp"
#include "languages/cache_limit.hpp"
#include "languages/compile/diagnosis.hpp"
#include "languages/program/build_program.hpp"
#include "languages/program/static_memory.hpp"
#include "languages/program/tools.hpp"
#include "languages/python.hpp"
#include "languages/run_folder.hpp"
#include "support/bytes.hpp"
#include "support/hash.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <random>

namespace bullpen::languages {
namespace {

bool may_be_compiled(const Source& source) {
    return source.languages.contains(PluginKind::cpp) || source.languages.contains(PluginKind::c);
}

/// Raise it when `save` changes, as the cache may hold outcomes from an earlier Bullpen.
constexpr std::string_view outcome_format = "2";

void save(const CompileResult& compiled, const fs::path& file) {
    std::string bytes;
    put(bytes, compiled.is_program);
    put_text(bytes, compiled.messages);
    put_text(bytes, compiled.failure.value_or(""));
    put(bytes, compiled.cause);
    put_text(bytes, compiled.main_file.native());
    for (const fs::path& strategy : compiled.strategies) {
        put_text(bytes, strategy.native());
    }
    write_atomically(file, bytes);
}

CompileResult load(const fs::path& file) {
    const std::string bytes = read_file(file, max_source_bytes);
    ByteReader reader(bytes);
    const auto is_program = reader.take<bool>();
    CompileResult compiled{.messages = std::string(reader.take_text()), .is_program = is_program};
    if (const std::string_view failure = reader.take_text(); !failure.empty()) {
        compiled.failure = failure;
    }
    compiled.cause = reader.take<BrokenCause>();
    compiled.main_file = reader.take_text();
    while (!reader.empty()) {
        compiled.strategies.emplace_back(reader.take_text());
    }
    return compiled;
}

/// The row of the language, as the source's config has it.
const Language& row_for(PluginKind kind, const Source& source) {
    return *std::ranges::find(*source.choice.table, kind, &Language::plugin);
}

/// The language whose own commands make it a program, if it has any. A config may give C or Python
/// such commands.
const Language* language_with_commands(const Source& source) {
    if (source.program_language) {
        return &*source.program_language;
    }
    const Language& own = row_for(source.language, source);
    return !own.run.empty() ? &own : nullptr;
}

/// Our starter in the source's language, or in C++ if that has none. It is new to the cache.
Source starter_for(const Source& source, const InstallPaths& paths) {
    fs::path file = starter_file(source, paths);
    file = fs::exists(file) ? file : paths.starters() / "sieve.cpp";
    Source starter = read_source(file, {NearbyFiles::same_stem}, source.choice);
    starter.files["fresh.txt"] = std::to_string(std::random_device()());
    starter.withholds_score = source.withholds_score;
    starter.has_long_codes = source.has_long_codes;
    return starter;
}

} // namespace

fs::path starter_file(const Source& source, const InstallPaths& paths) {
    const Language& language =
        source.languages.empty() ? *source.program_language : language_for(source.language);
    return paths.starters() /
           ("sieve" + (language.extensions.empty() ? "" : language.extensions[0]));
}

Builder::Builder(InstallPaths paths, const sandbox::Protection& protection, Announce announce)
    : paths_(std::move(paths)), protection_(protection), announce_(std::move(announce)) {}

std::string Builder::hash(const Source& source) {
    if (source.flaw) {
        return hex(hash_fields({*source.flaw}));
    }
    const std::string files = hash_files(source.files);
    if (source.languages.contains(PluginKind::library)) {
        const std::string library = hex(hash_file(source.folder / source.lead));
        return source.files.empty() ? library : hex(hash_fields({library, files}));
    }
    std::string tools = source.may_be_program ? "programs" : "";
    tools += source.withholds_score ? "without score" : "";
    tools += source.has_long_codes ? "long codes" : "";
    for (const fs::path& file : source.provided) {
        put_text(tools, file.native());
    }
    tools += source.driver.native();
    if (const Language* language = language_with_commands(source)) {
        // A plugin may lie beside files in a language that isn't installed.
        tools += source.languages.empty() ? LanguageTools(*language).hash()
                                          : fmt::format("{} {}", language->build, language->run);
    }
    for (const PluginKind language : source.languages) {
        tools += std::to_string(int(language));
        tools += language == PluginKind::python ? interpreter_hash() + packages_hash(paths_, source)
                                                : compiler().hash();
    }
    // The last is for the advice in a reason, which is stored.
    return hex(hash_fields(
        {tools, files, source.lead.native(), source.may_name_folder ? "alone" : "whole"}));
}

BuiltEntry Builder::build(const Source& source, BuildKind build_kind) {
    if (source.flaw) {
        return {.broken = source.flaw, .cause = source.cause};
    }
    if (source.languages.contains(PluginKind::library)) {
        return {.library = source.folder / source.lead, .main_file = source.lead};
    }
    release_cached_folders();
    if (source.languages.contains(PluginKind::python)) {
        require_listed_packages(paths_, protection_, source);
    }
    const auto build_from = [&](const Source& files) {
        if (const Language* language = language_with_commands(files);
            language != nullptr && (!files.driver.empty() || !has_plugin(files))) {
            return build_program(files, *language,
                                 {paths_, protection_, [&] { announce(files, ""); }});
        }
        return may_be_compiled(files) ? build_with_compiler(files, build_kind)
                                      : build_python(files);
    };
    BuiltEntry built;
    try {
        build_or_blame([&] { built = build_from(source); },
                       [&] { build_from(starter_for(source, paths_)); });
        if (built.program) {
            require_variables_fit(built.program->command.front());
        }
    } catch (const SourceFlaw& flaw) {
        built = {.broken = flaw.what(), .cause = flaw.cause()};
    }
    return built;
}

bool Builder::has_plugin(const Source& source) {
    return has_native_strategy(source) || (source.languages.contains(PluginKind::python) &&
                                           !is_python_program(paths_, protection_, source) &&
                                           !python_strategies(paths_, protection_, source).empty());
}

BuiltEntry Builder::build_python(const Source& source) {
    if (source.driver.empty() && !is_python_program(paths_, protection_, source)) {
        return python_plugin(paths_, protection_, source);
    }
    if (!source.may_be_program) {
        return {.broken =
                    "it defines neither guess(position) nor play(game). It is a program, and " +
                    std::string(how_to_admit_programs),
                .cause = BrokenCause::program_not_taken};
    }
    return python_program(paths_, source, row_for(PluginKind::python, source));
}

BuiltEntry Builder::build_with_compiler(const Source& source, BuildKind build_kind) {
    const fs::path folder = compile(source, build_kind);
    CompileResult compiled = load(folder / "outcome");
    if (source.languages.contains(PluginKind::python)) {
        const std::vector<fs::path> python = python_strategies(paths_, protection_, source);
        if (compiled.strategies.empty() &&
            (!python.empty() || (compiled.messages.empty() && !compiled.is_program))) {
            return build_python(source);
        }
        // Picking either would be a guess, and could grade the starter in place of the work.
        if (!python.empty()) {
            compiled.strategies.insert(compiled.strategies.end(), python.begin(), python.end());
            return {.broken = several_strategies_message(compiled.strategies)};
        }
    }
    if (compiled.failure) {
        return {.broken =
                    *compiled.failure + (compiled.messages.empty() ? "" : '\n' + compiled.messages),
                .cause = compiled.cause};
    }
    BuiltEntry plugin = compiler().toolchain().plugin_at(folder / "plugin.so");
    plugin.warnings = compiled.messages;
    plugin.main_file = compiled.is_program ? compiled.main_file : compiled.strategies.front();
    if (compiled.is_program) {
        const Language& language = row_for(source.language, source);
        plugin.program = {
            {plugin.library}, {plugin.library}, language.has_threads, language.start_seconds};
    }
    return plugin;
}

bool Builder::has_native_strategy(const Source& source) {
    if (source.flaw || source.languages.contains(PluginKind::library)) {
        return !source.flaw;
    }
    release_cached_folders();
    if (!may_be_compiled(source)) {
        return false;
    }
    fs::path folder;
    try {
        build_or_blame([&] { folder = compile(source, BuildKind::release); },
                       [&] { compile(starter_for(source, paths_), BuildKind::release); });
    } catch (const SourceFlaw&) {
        return true; // and build() says what is wrong with it
    }
    return !load(folder / "outcome").strategies.empty();
}

const Compiler& Builder::compiler() {
    const std::scoped_lock lock(mutex_);
    return compiler_ ? *compiler_ : compiler_.emplace(paths_, protection_);
}

const std::string& Builder::interpreter_hash() {
    const std::scoped_lock lock(mutex_);
    return python_hash_ ? *python_hash_ : python_hash_.emplace(python_hash(paths_));
}

fs::path Builder::compile(const Source& source, BuildKind build_kind) {
    // Only a release build is without the source's own path.
    const std::string name =
        hex(hash_fields({outcome_format, hash(source), std::to_string(int(build_kind)),
                         build_kind == BuildKind::release ? "" : source.folder.native()}));
    return cached(name, [&](const fs::path& draft) {
        announce(source, build_kind == BuildKind::sanitized ? " again, with the sanitizers" : "");
        CompileResult done = compiler().compile(source, build_kind, sdk(source), draft);
        // A kill from outside is no fault of the source's. One that comes again is.
        if (done.failure && done.messages.find("Killed signal") != std::string::npos) {
            done = compiler().compile(source, build_kind, sdk(source), draft);
        }
        save(done, draft / "outcome");
        freeze_access_times(draft);
    });
}

void Builder::announce(const Source& source, const std::string& how) const {
    if (announce_) {
        announce_("Compiling " +
                  (source.lead.empty() ? source.folder.filename() : source.lead).string() + how);
    }
}

fs::path Builder::sdk(const Source& source) {
    const Compiler& found = compiler();
    const std::scoped_lock lock(mutex_); // so that only one thread precompiles it
    return found.prepare_sdk(sdk_settings(source));
}

} // namespace bullpen::languages
