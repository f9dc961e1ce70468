#include "sandbox/policy.hpp"

#include "sandbox/libraries.hpp"
#include "sandbox/machine_limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>

namespace bullpen::sandbox {

Policy plugin_policy(const fs::path& library, std::vector<fs::path> files, int memory_mib) {
    if (is_on_noexec_mount(library)) {
        throw std::runtime_error("cannot load " + printable(library.string()) +
                                 ", as its disk is mounted noexec; move it to another disk, or if "
                                 "it is in the cache, set BULLPEN_CACHE to a folder on one");
    }
    files.insert(files.end(),
                 {library, system_libraries(), "/etc/ld.so.cache", "/dev/null", "/dev/urandom"});
    files.insert(files.end(), libraries_on_path().begin(), libraries_on_path().end());
    const Policy policy{.readable = std::move(files),
                        .memory_bytes = std::uint64_t(memory_mib) << 20,
                        .user = sandbox_user()};
#ifdef __SANITIZE_ADDRESS__
    return with_sanitizers(policy); // the worker is built with the same flags as the engine
#else
    return policy;
#endif
}

Policy with_sanitizers(Policy policy) {
    policy.readable.emplace_back("/proc/self");
    policy.memory_bytes = 0;
    policy.sanitizers = true;
    return policy;
}

void put_policy(std::string& bytes, const Policy& policy) {
    for (const auto* paths : {&policy.readable, &policy.runnable, &policy.writable}) {
        put(bytes, paths->size());
        for (const fs::path& path : *paths) {
            put_text(bytes, path.native());
        }
    }
    put(bytes, std::array{policy.memory_bytes, policy.file_bytes, policy.cpu_seconds});
    put(bytes, policy.kind);
    put(bytes, policy.sanitizers);
    put(bytes, policy.traces_date);
    put(bytes, policy.user.value_or(0)); // the sandbox user is never root
}

Policy take_policy(ByteReader& reader) {
    Policy policy;
    for (auto* paths : {&policy.readable, &policy.runnable, &policy.writable}) {
        paths->resize(reader.take<std::size_t>());
        std::ranges::generate(*paths, [&] { return reader.take_text(); });
    }
    for (auto* limit : {&policy.memory_bytes, &policy.file_bytes, &policy.cpu_seconds}) {
        *limit = reader.take<std::uint64_t>();
    }
    policy.kind = reader.take<Policy::Kind>();
    policy.sanitizers = reader.take<bool>();
    policy.traces_date = reader.take<bool>();
    if (const auto user = reader.take<uid_t>(); user != 0) {
        policy.user = user;
    }
    return policy;
}

} // namespace bullpen::sandbox
