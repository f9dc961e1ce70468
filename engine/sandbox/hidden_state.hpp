// Reading a file changes the machine: its pages stay in memory, and its time of last access moves.
// An entry could leave a note for a later game in that way, so it may not see such changes.
#pragma once

#include "sandbox/policy.hpp"

#include <sys/resource.h>
#include <sys/sysinfo.h>

namespace bullpen::sandbox {

/// What getrusage tells an entry: no counts of page faults, or of reads from the disk.
rusage usage_to_show(double cpu_seconds);

/// What sysinfo tells an entry: the size of the memory, and that all of it is free.
struct sysinfo machine_to_show();

/// A plugin calls fstat itself, so the times of last access can't be hidden from it. This moves
/// those of all the files that it may read, after which Linux leaves them as they are for a day.
void refresh_access_times(const Policy& policy);

} // namespace bullpen::sandbox
