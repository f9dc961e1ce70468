#include "config/program_settings.hpp"

#include "config/find_file.hpp"
#include "config/syntax.hpp"
#include "languages/packages/entry_packages.hpp"
#include "languages/program/build_program.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace bullpen::config {
namespace {

constexpr std::size_t max_key_bytes = 4096;
constexpr std::size_t max_list_items = 100;

std::vector<std::string> texts_of(const ConfigValue& list) {
    std::vector<std::string> texts;
    for (const ConfigValue& item : list.items(max_list_items)) {
        texts.push_back(item.spelled(max_key_bytes));
    }
    return texts;
}

/// Sets one of the keys whose value is a text, and returns what is wrong with it, if anything.
std::optional<std::string> set_text(const std::string& key, const std::string& text,
                                    const GameRules& rules, players::ConsoleKeys& keys) {
    if (key == "guess") {
        return players::problem_with_pattern(keys.guess = text);
    }
    return key == "input" ? players::problem_with_input(keys.input = text, rules)
                          : players::problem_with_reply(keys.reply = text, rules);
}

void read_command(const ConfigValue& table, const char* key, std::vector<std::string>& command) {
    if (const auto value = table.find(key)) {
        command = texts_of(*value);
        for (const std::string& word : command) {
            if (const auto problem =
                    languages::problem_with_placeholders(word, value->key() == "build")) {
                value->fail(*problem);
            }
        }
        if (!command.empty() && value->key() == "build" && command.front().starts_with('{')) {
            value->fail(R"("build" must begin with the name of a compiler)");
        }
    }
}

fs::path find_environment(const std::string& path, const fs::path& start) {
    const fs::path folder = (absolute_folder(start) / path).lexically_normal();
    if (had_backslash(path)) {
        throw UsageError("write paths with /, not with a backslash");
    }
    if (const auto problem = languages::problem_with_environment(folder)) {
        throw UsageError(fmt::format("the folder {} {}", excerpt(path), *problem));
    }
    return folder;
}

void read_language(const ConfigValue& table, languages::Languages& known) {
    table.check_keys("[language.NAME]");
    const std::string name = lower_case(table.key());
    auto row = std::ranges::find(known, name, &languages::Language::name);
    if (row == known.end()) {
        row = known.insert(known.end(),
                           {.name = name, .title = printable(table.key()), .start_seconds = 0.5});
    }
    if (const auto extensions = table.find("extensions")) {
        row->extensions.clear();
        for (const std::string& text : texts_of(*extensions)) {
            const std::string extension = lower_case(text.starts_with('.') ? text : '.' + text);
            if (const auto* other = language_with_extension(extension, known);
                other != nullptr || row->plugin) {
                extensions->fail(
                    row->plugin ? fmt::format("the extensions of {} can't be changed", row->title)
                                : fmt::format("{} belongs to {} already", printable(extension),
                                              other->title));
            }
            row->extensions.push_back(extension);
        }
    }
    read_command(table, "build", row->build);
    read_command(table, "run", row->run);
    if (const auto threads = table.find("threads")) {
        row->has_threads = threads->boolean();
    }
    if (const auto seconds = table.find("start_seconds")) {
        row->start_seconds = seconds->real(0, 60);
    }
    if (const auto package = table.find("package")) {
        row->package = package->text(max_key_bytes);
    }
    if (const auto environment = table.find("environment")) {
        row->environment = texts_of(*environment);
    }
    if (const auto folder = table.find("environment_folder")) {
        if (row->plugin != languages::PluginKind::python) {
            folder->fail(R"("environment_folder" is only for [language.python])");
        }
        row->environment_folder = look_up(*folder, find_environment);
    }
    if (row->extensions.empty() || (row->run.empty() && (!row->plugin || !row->build.empty()))) {
        table.fail(fmt::format(R"([language.{}] needs "{}", as in: {})", printable(name),
                               row->extensions.empty() ? "extensions" : "run",
                               row->extensions.empty() ? R"(extensions = [".hs"])"
                                                       : R"(run = ["{program}"])"));
    }
}

} // namespace

void read_console(const ConfigValue& table, const GameRules& rules, players::ConsoleKeys& keys) {
    table.check_keys("[console]");
    for (const ConfigValue& value : table.members()) {
        std::optional<std::string> problem;
        if (value.key() == "copy") {
            keys.copy = value.boolean();
        } else if (value.key() == "symbols") {
            problem = players::problem_with_symbols(keys.symbols = texts_of(value), rules);
        } else {
            problem = set_text(value.key(), value.spelled(max_key_bytes), rules, keys);
        }
        if (problem) {
            value.fail(fmt::format("\"{}\" is wrong: {}", value.key(), *problem));
        }
    }
}

void set_console_key(const std::string& assignment, const GameRules& rules,
                     players::ConsoleKeys& keys) {
    const std::size_t equals = assignment.find('=');
    const std::string key = lower_case(assignment.substr(0, equals));
    std::string text = equals == std::string::npos ? "" : assignment.substr(equals + 1);
    std::optional<std::string> problem;
    if (equals == std::string::npos || text.size() > max_key_bytes) {
        problem = fmt::format(
            "expected KEY=VALUE, such as input=2, with a value of at most {} bytes", max_key_bytes);
    } else if (key == "copy") {
        keys.copy = lower_case(text) == "true";
        problem = keys.copy || lower_case(text) == "false" ? problem : "expected true or false";
    } else if (key == "symbols") {
        boost::trim_if(text, boost::is_any_of("[] "));
        boost::split(keys.symbols, text, boost::is_any_of(text.find(',') != text.npos ? "," : " "));
        for (std::string& symbol : keys.symbols) {
            boost::trim_if(symbol, boost::is_any_of(" \"'"));
        }
        problem = players::problem_with_symbols(keys.symbols, rules);
    } else if (key == "guess" || key == "input" || key == "reply") {
        if (key != "guess") { // a line break is hard to type in a shell
            boost::replace_all(text, "\\n", "\n");
        }
        problem = set_text(key, text, rules, keys);
    } else {
        problem = "the keys are input, reply, guess, symbols and copy";
    }
    if (problem) {
        throw UsageError(fmt::format("--console {}: {}", shell_word(assignment), *problem));
    }
}

std::vector<std::string> console_symbols(const ConfigValue& top) {
    const auto console = top.find("console");
    if (console) {
        console->check_keys("[console]");
    }
    const auto symbols = console ? console->find("symbols") : std::nullopt;
    std::vector<std::string> names = symbols ? texts_of(*symbols) : std::vector<std::string>();
    if (std::ranges::count(names, "") > 0) {
        names.clear(); // read_console says what is wrong.
    }
    return names;
}

bool has_program_table(const ConfigValue& top) {
    const auto is_for_programs = [](const ConfigValue& table) {
        return table.kind() != ConfigValue::Kind::table || table.members().size() != 1 ||
               !table.find("environment_folder");
    };
    const auto tables = top.find("language");
    return top.find("console") ||
           (tables && std::ranges::any_of(tables->members(), is_for_programs));
}

ProgramSettings read_program_settings(const ConfigValue& top, const GameRules& rules) {
    ProgramSettings settings;
    if (const auto console = top.find("console")) {
        read_console(*console, rules, settings.console);
    }
    if (const auto tables = top.find("language")) {
        auto known = std::make_shared<languages::Languages>(languages::bundled_languages());
        for (const ConfigValue& table : tables->members()) {
            read_language(table, *known);
        }
        settings.choice.table = std::move(known);
    }
    return settings;
}

} // namespace bullpen::config
