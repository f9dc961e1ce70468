#include "languages/program/build_program.hpp"

#include "languages/cache.hpp"
#include "languages/compile/machine_faults.hpp"
#include "languages/compile/symbols.hpp"
#include "languages/compile/toolchain.hpp"
#include "languages/program/build_command.hpp"
#include "languages/program/main_file.hpp"
#include "languages/program/tools.hpp"
#include "languages/project/go_tools.hpp"
#include "languages/project/project.hpp"
#include "languages/run_folder.hpp"
#include "sandbox/process/tool.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <ranges>
#include <sstream>

namespace bullpen::languages {
namespace {

using Command = std::vector<std::string>;
using Values = std::map<std::string, std::string>;

constexpr const char* program_file = "bullpen-program";

bool uses(const Command& command, std::string_view placeholder) {
    return std::ranges::any_of(
        command, [&](const std::string& word) { return word.find(placeholder) != word.npos; });
}

bool is_utf8(std::string_view text) {
    utf8proc_int32_t letter = 0;
    for (utf8proc_ssize_t size = 0; !text.empty(); text.remove_prefix(size)) {
        size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                std::ssize(text), &letter);
        if (size < 0) {
            return false;
        }
    }
    return true;
}

std::string summary_of(const std::string& messages) {
    std::istringstream lines(messages);
    std::string first;
    for (std::string line; std::getline(lines, line);) {
        if (lower_case(line).find("error") != line.npos || line.find("Fatal: ") != line.npos) {
            return line;
        }
        first = first.empty() && !line.starts_with('#') ? line : first;
    }
    return first;
}

std::string one_a_line(const auto& paths) {
    std::string names;
    for (const fs::path& path : paths) {
        names += path.native() + '\n';
    }
    return names;
}

/// A compiler may write a library or an archive instead.
bool can_be_started(const fs::path& file) {
    const std::string start = fs::is_regular_file(file) ? reader_of(file)(4096) : "";
    return start.starts_with("#!") || is_elf_program(start);
}

/// An empty file in the cache, beside the messages of a compiler that ran out of time.
constexpr std::string_view timeout_mark = "timed-out";

class ProgramBuilder {
public:
    ProgramBuilder(const Source& source, const Language& language, const ProgramBuild& build)
        : language_(language), build_(build), tools_(language), go_(GoTools::of(language, tools_)),
          project_(project_of(source, language)) {}

    BuiltEntry run() const {
        const std::string name =
            hex(hash_fields({tools_.hash(), describe(build_.protection), hash_files(source_.files),
                             fmt::format("{} {}", one_a_line(sources_),
                                         one_a_line(project_.first_names | std::views::values)),
                             source_.lead.native(), source_.driver.native(),
                             std::to_string(source_.provided.size())}));
        const fs::path built =
            cached("program-2-" + name, [&](const fs::path& draft) { fill(draft); });
        const fs::path folder = built / "files";
        const std::string messages = read_file(built / "messages", max_source_bytes);
        if (!fs::exists(folder)) {
            return {.broken = messages,
                    .cause = fs::exists(built / timeout_mark) ? BrokenCause::compile_timeout
                                                              : BrokenCause::compile_error};
        }
        Values values = values_in(folder);
        if (uses(language_.run, "{class}")) {
            values["class"] = main_class(source_, folder / program_file);
        }
        BuiltEntry entry{.program =
                             BuiltProgram{.command = command_from(language_.run, folder, values),
                                          .runnable = tools_.runnable(),
                                          .has_threads = language_.has_threads,
                                          .start_seconds = language_.start_seconds},
                         .readable = tools_.readable(),
                         .environment = language_.environment,
                         .warnings = messages};
        entry.program->runnable.push_back(folder);
        entry.main_file = file_that_plays(values, folder);
        return entry;
    }

private:
    /// By the name that its author gave it.
    fs::path file_that_plays(const Values& values, const fs::path& folder) const {
        if (!project_.main_file.empty()) {
            return project_.main_file;
        }
        const fs::path file = values.contains("class") ? file_of_class(source_, values.at("class"))
                              : values.contains("main")
                                  ? fs::path(values.at("main")).lexically_relative(folder)
                                  : file_with_main(language_, source_);
        const auto renamed = project_.first_names.find(file);
        return renamed != project_.first_names.end() ? renamed->second : file;
    }

    Values values_in(const fs::path& folder) const {
        // Java then passes the bytes of a text in another encoding through as they are.
        const bool is_all_utf8 = std::ranges::all_of(
            sources_, [&](const fs::path& file) { return is_utf8(source_.files.at(file)); });
        Values values{{"folder", folder},
                      {"program", folder / program_file},
                      {"encoding", is_all_utf8 ? "UTF-8" : "ISO-8859-1"}};
        if (uses(language_.build, "{main}") || uses(language_.run, "{main}")) {
            values["main"] =
                folder / (sources_.empty() ? source_.lead : main_file(source_, sources_));
        }
        return values;
    }

    Command command_from(const Command& words, const fs::path& folder, const Values& values) const {
        Command command;
        for (const std::string& word : tools_.locate(words)) {
            if (word != "{sources}") {
                command.push_back(fill_in(word, values));
                continue;
            }
            for (const fs::path& file : sources_) {
                command.push_back(folder / file);
            }
        }
        return command;
    }

    /// Leaves the folder "files" only if the build succeeds.
    void fill(const fs::path& draft) const {
        const fs::path folder = draft / "files";
        FileMap files = source_.files;
        if (!language_.build.empty()) {
            std::erase_if(files,
                          [](const auto& file) { return *file.first.begin() == program_file; });
        }
        if (go_ && files.contains("go.mod")) {
            go_->limit_version(files["go.mod"]);
        }
        write_files(folder, files);
        std::string messages;
        if (const auto failure =
                language_.build.empty() ? std::nullopt : compile(draft, messages)) {
            fs::remove_all(folder);
            messages = *failure + (messages.empty() ? "" : '\n' + messages);
        } else {
            // The sandbox lets no compiler mark a file as executable.
            for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
                fs::permissions(file, fs::perms(0755));
            }
            freeze_access_times(folder);
        }
        write_atomically(draft / "messages", messages);
    }

    std::optional<std::string> compile(const fs::path& draft, std::string& messages) const {
        const fs::path folder = draft / "files";
        if (build_.announce) {
            build_.announce();
        }
        const sandbox::ToolRun done = run_compiler(folder);
        messages = done.messages;
        for (const auto& [name, first_name] : project_.first_names) {
            boost::replace_all(messages, "./" + name.native() + ':',
                               "./" + first_name.native() + ':');
        }
        if (!done.succeeded) {
            require_room(draft, messages);
            require_starter_builds();
            if (done.cpu_seconds < compile_seconds) {
                return "it doesn't compile: " + summary_of(messages);
            }
            write_atomically(draft / timeout_mark, "");
            return fmt::format("it doesn't compile: the compiler needed more than {} s",
                               compile_seconds);
        }
        std::uintmax_t bytes = 0;
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder)) {
            bytes += file.is_regular_file() ? file.file_size() : 0;
        }
        if (bytes > std::uintmax_t{built_program_mib} << 20) {
            return fmt::format("its build takes more than the limit of {} MiB", built_program_mib);
        }
        if (language_.run.front() == "{program}" && !can_be_started(folder / program_file)) {
            return "it compiles, but not to a program; it needs a main program";
        }
        return std::nullopt;
    }

    sandbox::ToolRun run_compiler(const fs::path& folder) const {
        return run_build_command({.arguments = command_from(language_.build, ".", values_in(".")),
                                  .environment = project_.build_environment,
                                  .folder = folder},
                                 {language_, tools_, go_, build_});
    }

    /// Before a source is blamed, a starter that is known to be good takes the same way.
    void require_starter_builds() const {
        const fs::path file = build_.paths.starters() / ("sieve" + language_.extensions.front());
        if (language_.plugin || !fs::exists(file)) {
            return;
        }
        const Source starter{.files = {{file.filename(), read_file(file, max_source_bytes)}},
                             .lead = file.filename()};
        const TemporaryFolder scratch(cache_folder());
        write_files(scratch.path(), starter.files);
        if (const auto done =
                ProgramBuilder(starter, language_, build_).run_compiler(scratch.path());
            !done.succeeded) {
            throw std::runtime_error(printable_lines(fmt::format(
                "{} can't build even Bullpen's own {} here; repair it, or the config's "
                "[language.{}]. It said:\n{}",
                language_.build.front(), file.filename().string(), language_.name, done.messages)));
        }
    }

    const Language& language_;
    const ProgramBuild& build_;
    LanguageTools tools_;
    std::optional<GoTools> go_;
    Project project_;
    const Source& source_ = project_.source;
    const std::vector<fs::path>& sources_ = project_.sources;
};

} // namespace

BuiltEntry build_program(const Source& source, const Language& language,
                         const ProgramBuild& build) {
    try {
        return ProgramBuilder(source, language, build).run();
    } catch (const SourceFlaw& flaw) {
        return {.broken = flaw.what()};
    }
}

std::optional<std::string> problem_with_placeholders(const std::string& word, bool is_build) {
    Values known{{"main", ""}, {"program", ""}, {"folder", ""}, {"encoding", ""}};
    if (!is_build) {
        known.insert({{"class", ""}, {"memory_mib", ""}});
    }
    if (word == "{sources}" || fill_in(word, known).find('{') == std::string::npos) {
        return std::nullopt;
    }
    std::string names = "{sources}, as a word by itself";
    for (const auto& [name, value] : known) {
        names += ", {" + name + '}';
    }
    return fmt::format("\"{}\" has an unknown placeholder; here you can use {}", printable(word),
                       names);
}

std::string fill_in(std::string word, const std::map<std::string, std::string>& values) {
    for (const auto& [name, value] : values) {
        boost::algorithm::replace_all(word, '{' + name + '}', value);
    }
    return word;
}

} // namespace bullpen::languages
