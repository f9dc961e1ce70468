// Telling a compilation that failed for lack of something from one whose source is wrong.
//
// A source can make the compiler print any words, with #error. So the machine must also be seen to
// lack what they name. Even then, the run stops only if our own starter fails too (blame.hpp).
#pragma once

#include "sandbox/policy.hpp"

#include <string_view>

namespace bullpen::languages {

/// Throws, naming the cause, if the disk of this folder is nearly out of space, quota or inodes.
/// `messages` are those of a compilation that failed there, which may have freed much since.
void require_room(const fs::path& folder, std::string_view messages = "");

/// Throws, naming the limit, if the compiler ran into a ulimit that is below what `policy` grants.
void require_no_ulimit_was_hit(const sandbox::Policy& policy, std::string_view messages);

} // namespace bullpen::languages
