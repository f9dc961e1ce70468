// The [console] and [language.NAME] tables, which say how programs are built and talked to.
#pragma once

#include "config/value.hpp"
#include "game/rules.hpp"
#include "languages/language.hpp"
#include "players/program/console_keys.hpp"

namespace bullpen::config {

struct ProgramSettings {
    languages::LanguageChoice choice{};
    players::ConsoleKeys console{};
};

/// Takes the top table of a config.
ProgramSettings read_program_settings(const ConfigValue& top, const GameRules& rules);
/// The key "symbols" of that table's [console], as it is written.
std::vector<std::string> console_symbols(const ConfigValue& top);
/// Whether it has one of these tables. One that only names a virtual environment doesn't count.
bool has_program_table(const ConfigValue& top);
/// Changes the keys that the table sets.
void read_console(const ConfigValue& table, const GameRules& rules, players::ConsoleKeys& keys);
/// For --console KEY=VALUE. Throws UsageError.
void set_console_key(const std::string& assignment, const GameRules& rules,
                     players::ConsoleKeys& keys);

} // namespace bullpen::config
