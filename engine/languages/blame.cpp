#include "languages/blame.hpp"

#include "languages/cache.hpp"
#include "languages/compile/machine_faults.hpp"
#include "languages/files/source_files.hpp"
#include "support/errors.hpp"

#include <boost/algorithm/string/erase.hpp>

namespace bullpen::languages {
namespace {

/// SourceFlaw and UsageError say whose fault they are. For any other exception, this calls `judge`.
bool succeeds(const std::function<void()>& action,
              const std::function<void(const std::exception&)>& judge) {
    try {
        action();
        return true;
    } catch (const SourceFlaw&) {
        throw;
    } catch (const UsageError&) {
        throw;
    } catch (const std::exception& error) {
        judge(error);
        return false;
    }
}

} // namespace

void build_or_blame(const std::function<void()>& build,
                    const std::function<void()>& build_starter) {
    const auto try_starter = [&](const std::exception& error) {
        try {
            build_starter();
            require_room(cache_folder());
        } catch (const std::exception&) {
            throw std::runtime_error(error.what());
        }
    };
    const auto blame_source = [](const std::exception& error) {
        throw SourceFlaw(
            "it can't be built, although Bullpen's own starter can: " +
            boost::erase_all_copy(std::string(error.what()), (cache_folder() / "").string()));
    };
    if (!succeeds(build, try_starter)) {
        succeeds(build, blame_source);
    }
}

} // namespace bullpen::languages
