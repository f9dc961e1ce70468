#include "course/rubric/handout.hpp"

#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "course/rubric/seed.hpp"
#include "entries/load_config.hpp"
#include "support/text.hpp"

#include <iostream>

namespace bullpen::cli {
namespace {

struct HandoutArguments {
    fs::path config;
    fs::path out;
};

void declare_handout(CLI::App& command, HandoutArguments& arguments) {
    add_assignment(command, arguments.config);
    add_path(command, "--out", arguments.out, "The file to write");
}

int handout(const HandoutArguments& arguments) {
    const course::Assignment assignment =
        course::read_assignment(entries::load_config(arguments.config, own_install_paths()));
    if (const auto warning = assignment.seed_warning();
        warning && !course::needs_random_seed(assignment)) {
        std::cerr << "warning: " << *warning << '\n';
    }
    if (assignment.is_sampled()) {
        std::cerr << "The copy has a public seed, so a student's sample and random numbers "
                     "differ from yours.\n";
    }
    for (const auto& [name, content] : assignment.config.submission_rules.provided) {
        std::cerr << "Students need " << printable(name.string()) << " beside the copy.\n";
    }
    for (const std::string& name :
         assignment.config.submission_rules.packages.value_or(std::set<std::string>())) {
        std::cerr << "Students who use Python need the package " << name << ".\n";
    }
    const std::string copy = course::students_copy(assignment);
    if (copy.find(course::private_secrets_note) != std::string::npos) {
        const bool plays_all = copy.find("secrets = \"all\" #") != std::string::npos;
        std::cerr << "The copy doesn't have your file of secrets, so students play "
                  << (plays_all ? "every secret once" : "a sample")
                  << ". To share the file, add it to \"provide\".\n";
    }
    prepare_output(arguments.out, {arguments.config});
    write_output(copy, arguments.out);
    return 0;
}

} // namespace

void add_handout_command(CLI::App& app) {
    add_command(app, "handout", handout_summary,
                "  bullpen handout assignment.toml --out students.toml", declare_handout, handout);
}

} // namespace bullpen::cli
