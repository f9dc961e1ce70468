#include "languages/compile/compilation.hpp"

#include "languages/compile/common_includes.hpp"
#include "languages/compile/diagnosis.hpp"
#include "languages/compile/link_plan.hpp"
#include "languages/program/main_file.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <fstream>
#include <system_error>

namespace bullpen::languages {
namespace {

using Words = std::vector<std::string>;

/// So that the compiler takes it for a file, whatever it begins with.
std::string as_argument(const fs::path& name) {
    return name.native().starts_with('-') || name.native().starts_with('@') ? "." / name : name;
}

/// Leaves holes for the zeros of a large array. Gives up, and says so, past the limit.
bool store_plugin(const fs::path& built, const fs::path& stored) {
    const std::string zeros(std::size_t{64} << 10, '\0');
    std::string block = zeros;
    std::ifstream from(built, std::ios::binary);
    std::ofstream to(stored, std::ios::binary);
    for (std::size_t written = 0; from.read(block.data(), std::ssize(block)).gcount() > 0;) {
        if (block == zeros) {
            to.seekp(from.gcount(), std::ios::cur);
            continue;
        }
        written += from.gcount();
        if (written > std::size_t{stored_plugin_mib} << 20) {
            fs::remove(stored);
            return false;
        }
        to.write(block.data(), from.gcount());
    }
    to.close();
    if (!to || !from.eof()) {
        throw std::system_error(errno, std::generic_category(),
                                "cannot write " + printable(stored.string()));
    }
    fs::resize_file(stored, fs::file_size(built));
    return true;
}

/// For a driver that includes the student's file, whatever its name. Of several, the one that has a
/// main function is taken.
Words flags_for_driver(const Source& source) {
    static const RE2 main_function(R"(\b(int|void)\s+main\s*\()", RE2::Latin1);
    std::vector<fs::path> own;
    for (const auto& [name, text] : source.files) {
        const auto language = plugin_kind_of(name);
        if ((language == PluginKind::cpp || language == PluginKind::c) &&
            !source.provided.contains(name)) {
            own.push_back(name);
        }
    }
    std::ranges::stable_partition(own, [&](const fs::path& name) {
        return RE2::PartialMatch(source.files.at(name), main_function);
    });
    if (own.empty()) {
        return {};
    }
    // An #include can't spell such a name, so the compiler's error is made to say what to do.
    const std::string name =
        own.front().native().find_first_of("\"\r\n") == std::string::npos
            ? own.front().string()
            : "rename your file, because its name has a quotation mark or a line break";
    return {fmt::format(R"(-DBULLPEN_STUDENT_FILE="{}")", name)};
}

class Compilation {
public:
    Compilation(const Source& source, const Toolchain& toolchain, const CompileFlags& flags,
                const fs::path& sdk, const fs::path& copy, double cpu_seconds)
        : source_(source), toolchain_(toolchain), flags_(flags), sdk_(sdk), copy_(copy),
          cpu_seconds_(cpu_seconds) {}

    CompileResult run(const fs::path& plugin) && {
        for (const auto& [name, text] : source_.files) {
            const auto language = plugin_kind_of(name);
            if ((language == PluginKind::cpp || language == PluginKind::c) && !result_.failure &&
                (source_.lead.empty() || name == source_.lead)) {
                compile(name);
            }
        }
        LinkPlan plan = plan_link(units_, source_.files);
        for (const CompiledFile* unit : plan.strategies) {
            result_.strategies.push_back(unit->name);
        }
        if (plan.failed_strategy != nullptr) {
            result_.strategies.push_back(plan.failed_strategy->name);
        }
        if (!result_.failure) {
            follow(plan, plugin);
        }
        return std::move(result_);
    }

private:
    sandbox::ToolRun step(Words arguments, const Words& more) {
        arguments.insert(arguments.end(), more.begin(), more.end());
        std::vector<fs::path> readable{sdk_};
        if (flags_.common_includes) {
            readable.push_back(flags_.common_includes->parent_path());
        }
        sandbox::ToolRun done =
            toolchain_.run(arguments, copy_, readable, cpu_seconds_ - result_.cpu_seconds);
        result_.cpu_seconds += done.cpu_seconds;
        result_.any_step_failed |= !done.succeeded;
        return done;
    }

    void fail(const std::string& messages) {
        result_.messages = messages;
        result_.failure = "it doesn't compile: " + diagnose_compilation(messages, source_);
        result_.cause = compiler_timed_out(messages) ? BrokenCause::compile_timeout
                                                     : BrokenCause::compile_error;
    }

    /// Last in the search come the folders that a project's own build would have named.
    Words include_flags() const {
        std::set<fs::path> folders;
        for (const auto& [name, text] : source_.files) {
            for (fs::path above = name.parent_path(); is_header(name) && !above.empty();
                 above = above.parent_path()) {
                folders.insert(above);
            }
        }
        Words flags{"-I.", "-I" + sdk_.string()};
        for (const fs::path& folder : folders) {
            flags.insert(flags.end(), {"-idirafter", "." / folder});
        }
        if (source_.may_be_program && std::ranges::none_of(source_.files, [](const auto& file) {
                return may_be_strategy(file.second);
            })) {
            flags.insert(flags.end(), {"-idirafter", sdk_ / "windows"});
        }
        return flags;
    }

    /// A source with an error is compiled again without the common header, so that its messages
    /// don't depend on which other sources were compiled before it.
    sandbox::ToolRun compile_cpp(const Words& arguments) {
        if (flags_.common_includes) {
            Words quicker = arguments;
            quicker.insert(quicker.end(), {"-include", *flags_.common_includes});
            const double cpu_seconds_before = result_.cpu_seconds;
            if (sandbox::ToolRun done = step(flags_.cpp, quicker);
                done.succeeded ? done.messages.find(common_includes_file) == npos
                               : reached_a_limit(done.messages)) {
                return done;
            }
            result_.cpu_seconds = cpu_seconds_before;
        }
        return step(flags_.cpp, arguments);
    }

    void compile(const fs::path& name) {
        CompiledFile unit{.name = name, .object = fmt::format(".{}.o", units_.size())};
        const bool is_cpp = plugin_kind_of(name) == PluginKind::cpp ||
                            (may_be_c_or_cpp(name) && flags_.dot_capital_c_is_cpp);
        Words arguments = include_flags();
        if (name == source_.driver) {
            std::ranges::copy(flags_for_driver(source_), std::back_inserter(arguments));
        }
        arguments.insert(arguments.end(), {"-MD", "-MF", ".rule", "-x", is_cpp ? "c++" : "c", "-c",
                                           as_argument(name), "-o", unit.object});
        sandbox::ToolRun done = is_cpp ? compile_cpp(arguments) : step(flags_.c, arguments);
        if (const Words more = flags_for_own_names(done.messages);
            !done.succeeded && !more.empty()) {
            arguments.insert(arguments.end(), more.begin(), more.end());
            done = step(flags_.cpp, arguments);
        }
        unit.compiled = done.succeeded;
        unit.messages = done.messages;
        if (fs::exists(copy_ / ".rule")) {
            unit.includes = prerequisites_in(reader_of(copy_ / ".rule")(max_source_bytes));
            std::erase_if(unit.includes, [&](const fs::path& file) {
                return file == name || !source_.files.contains(file);
            });
            fs::remove(copy_ / ".rule");
        }
        if (unit.compiled) {
            unit.symbols = symbols_of(copy_ / unit.object);
            if (!source_.driver.empty() && name != source_.driver &&
                unit.symbols.defined.contains("main")) {
                // The driver may need the rest of this file, and a program has only one main.
                arguments.emplace_back("-Dmain=bullpen_unused_main");
                step(is_cpp ? flags_.cpp : flags_.c, arguments);
                fs::remove(copy_ / ".rule");
            }
            object_bytes_ += fs::file_size(copy_ / unit.object);
        }
        if (!unit.compiled && reached_a_limit(unit.messages)) {
            fail(unit.messages);
        } else if (object_bytes_ > std::uintmax_t{compile_objects_mib} << 20) {
            result_.failure = too_large("its files compile to", compile_objects_mib);
        }
        units_.push_back(std::move(unit));
    }

    sandbox::ToolRun link(CompiledFiles units, const CompiledFiles& more) {
        units.insert(units.end(), more.begin(), more.end());
        std::ranges::sort(units); // by name, which is the order in which their globals are made
        Words arguments{"-o", ".plugin.so"};
        std::string warnings;
        for (const CompiledFile* unit : units) {
            arguments.push_back(unit->object);
            warnings += unit->messages;
        }
        if (!result_.is_program) {
            arguments.emplace_back("-shared");
        }
        sandbox::ToolRun done = step(flags_.link, arguments);
        // Warnings would only bury an error.
        done.messages.insert(0, done.succeeded ? warnings : "");
        for (const CompiledFile* unit : units) {
            for (std::size_t at = 0; (at = done.messages.find(unit->object + ':', at)) != npos;) {
                done.messages.replace(at, unit->object.size(), unit->name.native());
                at += unit->name.native().size();
            }
        }
        return done;
    }

    void follow(LinkPlan& plan, const fs::path& plugin) {
        if (!source_.driver.empty()) {
            link_driver(plan, plugin);
        } else if (plan.failed_strategy != nullptr) {
            fail(plan.failed_strategy->messages);
        } else if (plan.strategies.size() > 1) {
            result_.failure = several_strategies_message(result_.strategies);
        } else if (plan.strategies.size() == 1) {
            plan_helpers(plan, plan.strategies.front(), units_, source_.files);
            link_and_store(plan, plugin);
        } else if (!plan.programs.empty() && source_.may_be_program) {
            link_program(plan, plugin);
        } else if (!plan.failed.empty()) {
            fail(plan.failed.front()->messages);
        } else {
            result_.failure = "it exports no strategy; add BULLPEN_STRATEGY(guess) after the "
                              "function, or in C define bullpen_entry";
            result_.cause = BrokenCause::no_strategy;
            // A main function beside our header only tests a strategy that lacks the macro.
            if (!plan.programs.empty() && std::ranges::none_of(source_.files, [](const auto& file) {
                    return file.second.find("<bullpen/") != npos;
                })) {
                *result_.failure += ". It is a program, and " + std::string(how_to_admit_programs);
                result_.cause = BrokenCause::program_not_taken;
            }
        }
    }

    /// Nothing of the student's may play in its place, whether a main or a strategy.
    void link_driver(LinkPlan& plan, const fs::path& program) {
        const CompiledFile& driver =
            *std::ranges::find(units_, source_.driver, &CompiledFile::name);
        if (!driver.compiled) {
            fail(driver.messages);
            return;
        }
        plan.programs =
            driver.symbols.defined.contains("main") ? CompiledFiles{&driver} : CompiledFiles{};
        link_program(plan, program);
    }

    void link_program(LinkPlan& plan, const fs::path& program) {
        result_.is_program = true;
        std::vector<fs::path> names;
        std::ranges::transform(plan.programs, std::back_inserter(names), &CompiledFile::name);
        try {
            const fs::path name = main_file(source_, names);
            result_.main_file = name;
            plan_helpers(plan, *std::ranges::find(plan.programs, name, &CompiledFile::name), units_,
                         source_.files);
        } catch (const SourceFlaw& flaw) {
            result_.failure = flaw.what();
            return;
        }
        link_and_store(plan, program);
        if (!result_.failure) {
            fs::permissions(program, fs::perms(0755));
        }
    }

    void link_and_store(const LinkPlan& plan, const fs::path& plugin) {
        sandbox::ToolRun done = link(plan.needed, plan.others);
        if (!done.succeeded && !plan.others.empty()) {
            done = link(plan.needed, {});
        }
        if (!done.succeeded) {
            // What is missing most likely lies in a file that didn't compile.
            const bool is_missing = done.messages.find("undefined reference") != npos;
            fail(is_missing && !plan.failed.empty() ? plan.failed.front()->messages + done.messages
                                                    : done.messages);
        } else if (store_plugin(copy_ / ".plugin.so", plugin)) {
            result_.messages = done.messages;
        } else {
            result_.failure = too_large("its plugin takes", stored_plugin_mib);
        }
    }

    static constexpr std::size_t npos = std::string::npos;

    const Source& source_;
    const Toolchain& toolchain_;
    const CompileFlags& flags_;
    const fs::path& sdk_;
    const fs::path& copy_;
    double cpu_seconds_;
    std::vector<CompiledFile> units_;
    std::uintmax_t object_bytes_ = 0;
    CompileResult result_;
};

} // namespace

CompileResult compile_and_link(const Source& source, const Toolchain& toolchain,
                               const CompileFlags& flags, const fs::path& sdk, const fs::path& copy,
                               const fs::path& plugin, double cpu_seconds) {
    return Compilation(source, toolchain, flags, sdk, copy, cpu_seconds).run(plugin);
}

} // namespace bullpen::languages
