#pragma once

#include "config/entry.hpp"

namespace bullpen::entries {

/// Returns an entry for each setting, with a name such as "mine:power=1.5,opening=0123". The last
/// option changes fastest. An empty sweep gives the entry itself.
std::vector<config::Entry> swept_entries(const config::Entry& entry, const config::Sweep& sweep);

} // namespace bullpen::entries
