#include "languages/program/static_memory.hpp"

#include "languages/compile/symbols.hpp"
#include "languages/files/source_files.hpp"

#include <fmt/format.h>
#include <sys/sysinfo.h>

namespace bullpen::languages {

void require_variables_fit(const fs::path& program) {
    const std::uint64_t bytes =
        fs::is_regular_file(program) ? largest_segment(reader_of(program)(4096)) : 0;
    struct sysinfo machine{};
    if (sysinfo(&machine) == 0 && bytes / machine.mem_unit > machine.totalram + machine.totalswap) {
        throw SourceFlaw(fmt::format("its global and static variables take {} MiB, which is more "
                                     "memory than this machine has; make its largest array smaller",
                                     bytes >> 20));
    }
}

} // namespace bullpen::languages
