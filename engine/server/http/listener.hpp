// The socket on which the server waits for connections.
#pragma once

#include "sandbox/process/descriptor.hpp"

#include <string>

namespace bullpen::server {

class Listener {
public:
    /// Reserves the address, but takes no connection yet. Port 0 means any free one. Throws
    /// UsageError for a host that isn't this machine's, and std::runtime_error for a port in use.
    Listener(const std::string& host, int port);

    int port() const { return port_; }
    /// Whether only this machine can connect.
    bool is_loopback() const { return is_loopback_; }
    /// Whether it listens on all of this machine's addresses.
    bool is_wildcard() const { return is_wildcard_; }
    /// On all addresses, an IPv6 listener takes IPv4 too.
    bool is_ipv6() const { return is_ipv6_; }

    /// Begins to take connections, and returns a new descriptor, which the caller must close.
    int listen() const;

private:
    sandbox::Descriptor socket_;
    int port_ = 0;
    bool is_loopback_ = false;
    bool is_wildcard_ = false;
    bool is_ipv6_ = false;
};

} // namespace bullpen::server
