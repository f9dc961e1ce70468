// Whether a folder that is named on the command line is one strategy or an entry for each item.
#pragma once

#include "languages/builder.hpp"

namespace bullpen::entries {

/// Whether more than one of the folder's items defines a strategy. An item that is a copy of
/// another, or that another imports or includes, doesn't count. It may compile some of them.
bool holds_several_strategies(const fs::path& folder, languages::Builder& builder);

} // namespace bullpen::entries
