#include "cli/output.hpp"

#include "cli/terminal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace bullpen::cli {

void prepare_output(const fs::path& file, const std::vector<fs::path>& inputs) {
    for (const fs::path& input : inputs) {
        if (std::error_code ignored; fs::equivalent(file, input, ignored)) {
            throw UsageError(printable("the output would replace " + input.string() +
                                       " itself; name another file"));
        }
    }
    if (file.empty()) {
        return;
    }
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    make_folder(folder);
    std::error_code error;
    if (fs::is_directory(file, error)) {
        error = std::make_error_code(std::errc::is_a_directory);
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        throw std::system_error(error, "cannot write " + printable(file.string()));
    }
    if (is_replaceable(file)) {
        const TemporaryFolder test(folder); // This throws if the folder is read-only.
    }
}

void write_output(std::string_view text, const fs::path& file) {
    file.empty() ? print(text) : write_named_file(file, text);
}

} // namespace bullpen::cli
