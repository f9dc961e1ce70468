#include "author/new/starter.hpp"
#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "entries/load_config.hpp"

namespace bullpen::cli {
namespace {

struct NewArguments {
    std::string name;
    std::string language;
    fs::path config;
};

void declare_new(CLI::App& command, NewArguments& arguments) {
    command.add_option("name", arguments.name, "The strategy's name, which is its file's")
        ->required();
    std::string help = "Its language, which is C++ by default:";
    for (const languages::Language& language : languages::bundled_languages()) {
        help += language.plugin == languages::PluginKind::library || language.extensions.empty()
                    ? ""
                    : ' ' + language.name;
    }
    command.add_option("--lang", arguments.language, help);
    add_path(command, "--config", arguments.config,
             "An assignment, whose languages and withheld functions the starter obeys");
}

int create(const NewArguments& arguments) {
    const InstallPaths paths = own_install_paths();
    const config::Config config =
        arguments.config.empty() ? config::Config() : entries::load_config(arguments.config, paths);
    print(describe(author::write_starter(arguments.name, arguments.language, config, paths),
                   arguments.config));
    return 0;
}

} // namespace

void add_new_command(CLI::App& app) {
    add_command(app, "new", "Writes a strategy to start from",
                "  bullpen new mine\n  bullpen new mine --lang python", declare_new, create);
}

} // namespace bullpen::cli
