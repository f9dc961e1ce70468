#include "server/http/machine_addresses.hpp"

#include "sandbox/process/descriptor.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <limits>
#include <memory>
#include <sstream>
#include <tuple>

namespace bullpen::server {
namespace {

struct InterfaceAddress {
    std::string text{};
    bool is_ipv6 = false;
    bool is_tunnel = false;        ///< as a VPN is
    bool is_self_assigned = false; ///< because no router gave one
    std::uint64_t route_metric = 0;
};

/// A bridge for containers or virtual machines has no default route, and so comes after those that
/// have one.
auto order_of_preference(const InterfaceAddress& address) {
    return std::tuple(address.is_tunnel, address.is_self_assigned, address.is_ipv6,
                      address.route_metric);
}

/// The lowest metric of the interface's default routes, or the largest number if it has none.
std::uint64_t default_route_metric(std::string_view interface) {
    std::uint64_t lowest = std::numeric_limits<std::uint64_t>::max();
    std::ifstream routes("/proc/net/route");
    for (std::string line; std::getline(routes, line);) {
        std::string name;
        std::string unused;
        std::string mask;
        std::uint64_t metric = 0;
        // Interface, destination, gateway, flags, references, uses, metric and mask.
        std::istringstream(line) >> name >> unused >> unused >> unused >> unused >> unused >>
            metric >> mask;
        if (name == interface && mask == "00000000") {
            lowest = std::min(lowest, metric);
        }
    }
    return lowest;
}

} // namespace

std::vector<std::string> machine_addresses(bool with_ipv6) {
    ifaddrs* first = nullptr;
    sandbox::checked(getifaddrs(&first), "cannot list this machine's addresses");
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);

    std::vector<InterfaceAddress> found;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const int family = each->ifa_addr == nullptr ? AF_UNSPEC : each->ifa_addr->sa_family;
        const bool is_ipv6 = family == AF_INET6;
        const bool is_connected = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (!is_connected || (is_ipv6 ? !with_ipv6 : family != AF_INET)) {
            continue;
        }
        std::array<char, NI_MAXHOST> number{};
        getnameinfo(each->ifa_addr, is_ipv6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in),
                    number.data(), number.size(), nullptr, 0, NI_NUMERICHOST);
        const std::string text = number.data();
        if (text.find('%') == std::string::npos) { // A link can't name an address with a zone.
            found.push_back({.text = text,
                             .is_ipv6 = is_ipv6,
                             .is_tunnel = (each->ifa_flags & IFF_BROADCAST) == 0,
                             .is_self_assigned = text.starts_with("169.254."),
                             .route_metric = default_route_metric(each->ifa_name)});
        }
    }
    std::ranges::stable_sort(found, {}, order_of_preference);
    std::vector<std::string> addresses(found.size());
    std::ranges::transform(found, addresses.begin(), &InterfaceAddress::text);
    return addresses;
}

} // namespace bullpen::server
