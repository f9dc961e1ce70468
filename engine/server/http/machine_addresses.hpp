// The addresses at which other machines can reach this one.
#pragma once

#include <string>
#include <vector>

namespace bullpen::server {

/// The numeric addresses of the connected interfaces, with the one that a classroom is most likely
/// to reach first. Empty if the machine is on no network. Nothing is sent to find them.
std::vector<std::string> machine_addresses(bool with_ipv6);

} // namespace bullpen::server
