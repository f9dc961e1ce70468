#include "course/rubric/handout.hpp"

#include "config/read_rules.hpp"
#include "config/tables/sheet.hpp"
#include "course/rubric/embedded_lists.hpp"
#include "course/rubric/environment_folder.hpp"
#include "course/rubric/seed.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace bullpen::course {
namespace {

/// toml++ would write 5.3 as 5.2999999999999998, or else round a threshold to six digits.
std::string scalar_text(const toml::node& value) {
    if (const auto* real = value.as_floating_point()) {
        return fmt::format("{}", real->get());
    }
    constexpr std::size_t long_list = 100;
    if (const auto* list = value.as_array(); list != nullptr && list->size() > long_list) {
        // A line for each item would bury the rest of the file.
        std::string line;
        for (const toml::node& item : *list) {
            line += (line.empty() ? '[' : ',') + scalar_text(item);
        }
        return line + ']';
    }
    std::ostringstream text;
    text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return text.str();
}

/// Writes a line for each value that isn't a table, in the order of the schema.
std::string lines_of(const toml::table& table, const std::string& header,
                     const std::string& prefix = "") {
    const config::Schema schema = config::config_schema();
    std::string text;
    for (const std::string& key : schema.at(header)) {
        const toml::node* value = table.get(key);
        if (value != nullptr && !value->is_table()) {
            text += fmt::format("{}{} = {}\n", prefix, key, scalar_text(*value));
        }
    }
    return text;
}

/// Students get a file of secrets only if the teacher also provides it.
std::string secrets_file_line(const toml::table& table, const config::Config& config,
                              const config::Settings& trial) {
    const std::optional<std::string> path = table["secrets"]["file"].value<std::string>();
    if (!path) {
        return "";
    }
    const fs::path file = config.file.parent_path() / *path;
    const auto provided = config.submission_rules.provided.find(file.filename());
    return provided != config.submission_rules.provided.end() &&
                   provided->second == config::read_sheet_text(file)
               ? fmt::format("secrets.file = {}\n",
                             scalar_text(toml::value(file.filename().string())))
               : fmt::format("secrets = {}{}",
                             trial.rules.can_be_listed()
                                 ? "\"all\""
                                 : std::to_string(public_sample_size(trial)),
                             private_secrets_note);
}

/// Whether the top of the file has a list of secrets that only hidden criteria use.
bool has_hidden_list(const Assignment& assignment) {
    const config::Settings& top = assignment.config.settings;
    const auto is_used = [&](bool hidden) {
        return std::ranges::any_of(assignment.rubric, [&](const Criterion& criterion) {
            const config::Settings& trial = assignment.trials[criterion.trial];
            return criterion.hidden == hidden && trial.rules.has_same_secrets(top.rules) &&
                   config::with_ids_of(top.rules, trial.secrets, trial.rules) == top.secrets;
        });
    };
    return std::holds_alternative<std::vector<CodeId>>(top.secrets) && is_used(true) &&
           !is_used(false);
}

std::string section(const toml::table& table, const std::string& header) {
    return '\n' + header + '\n' + lines_of(table, header);
}

} // namespace

std::uint32_t public_sample_size(const config::Settings& trial) {
    constexpr std::uint64_t smallest = 50;
    const std::uint64_t size =
        std::max<std::uint64_t>(tournament::games_per_round(trial), smallest);
    return trial.rules.can_be_listed() ? size : std::min(size, config::largest_sample(trial.rules));
}

std::string students_copy(const Assignment& assignment) {
    const config::Config& config = assignment.config;
    toml::table original = toml::parse_file(config.file.native());
    embed_word_lists(original, assignment, BundledLists::named);
    hide_usual_lists(original, assignment);
    toml::table top = original;
    top.insert_or_assign("title", config.settings.title); // its default is the file's name
    top.erase("criterion");
    top.erase("strategy");
    remove_environment_folder(top);
    if (has_hidden_list(assignment)) {
        top.erase("secrets");
        if (!config.settings.rules.can_be_listed()) {
            top.insert("secrets", std::int64_t{public_sample_size(config.settings)});
        }
    }
    if (assignment.is_sampled()) {
        top.erase("seed");
        if (const std::string seed = students_seed(assignment); seed != config::Settings().seed) {
            top.insert("seed", seed);
        }
    }
    if (toml::table* table = top["assignment"].as_table()) {
        table->erase("alias_key");
    }
    if (const fs::path& driver = config.submission_rules.driver; !driver.empty()) {
        top["assignment"].as_table()->insert_or_assign("main", driver.string());
    }
    if (toml::array* provide = top["assignment"]["provide"].as_array()) {
        provide->clear(); // Students keep these files beside their copy.
        for (const auto& [name, content] : config.submission_rules.provided) {
            provide->push_back(name.string());
        }
    }
    std::string text = "# To see your score: bullpen check mine.cpp --config THIS_FILE\n\n";
    if (const auto& packages = config.submission_rules.packages; packages && !packages->empty()) {
        text += fmt::format("# In Python, you may import the standard library and {}.\n\n",
                            fmt::join(*packages, ", "));
    }
    text += lines_of(top, "") + secrets_file_line(top, config, config.settings);
    for (const char* key : {"rules", "limits", "assignment", "console"}) {
        if (const toml::table* table = top[key].as_table()) {
            text += section(*table, fmt::format("[{}]", key));
        }
    }
    if (const toml::table* languages = top["language"].as_table()) {
        for (const auto& [name, table] : *languages) {
            text += fmt::format("\n[language.{}]\n{}", scalar_text(toml::value(std::string(name))),
                                lines_of(*table.as_table(), "[language.NAME]"));
        }
    }
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        if (assignment.rubric[index].hidden) {
            continue;
        }
        const toml::table& criterion = *original["criterion"][index].as_table();
        text +=
            section(criterion, "[[criterion]]") +
            secrets_file_line(criterion, config, assignment.trials[assignment.rubric[index].trial]);
        for (const char* key : {"rules", "limits"}) {
            if (const toml::table* table = criterion[key].as_table()) {
                text += lines_of(*table, fmt::format("[{}]", key), fmt::format("{}.", key));
            }
        }
    }
    for (const config::Entry& entry : config.entries) {
        if (entry.bundled && entry.options.empty()) {
            text += section(toml::table{{"use", entry.use}, {"name", entry.name}}, "[[strategy]]");
        }
    }
    return checked_for_size(std::move(text), assignment);
}

} // namespace bullpen::course
