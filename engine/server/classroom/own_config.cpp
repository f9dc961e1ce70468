#include "server/classroom/own_config.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::server {
namespace {

constexpr std::string_view config_setting = "config file";

} // namespace

void require_own_config(const fs::path& config, const ClassFolder& folder, ClassStore& store,
                        std::string_view way_out) {
    const fs::path own = store.setting(config_setting);
    std::error_code out_of_reach; // The class may come from another user or machine.
    if (fs::exists(own, out_of_reach) && !fs::equivalent(own, config)) {
        throw UsageError(printable(fmt::format(
            "{0} holds the class of {1}, and {2} is another file; {3}. If {2} takes the place of "
            "that config, first rename or remove the old one",
            folder.root.string(), own.string(), config.string(), way_out)));
    }
}

void record_own_config(const fs::path& config, ClassStore& store) {
    store.set(config_setting, fs::canonical(config).native());
}

} // namespace bullpen::server
