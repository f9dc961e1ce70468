#include "server/classroom/file_stamp.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

namespace bullpen::server {

std::string stamp_of(const fs::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) != 0
               ? ""
               : fmt::format("{} {} {} {}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec);
}

} // namespace bullpen::server
