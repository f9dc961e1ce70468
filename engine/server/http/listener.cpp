#include "server/http/listener.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <memory>

namespace bullpen::server {

Listener::Listener(const std::string& host, int port) {
    addrinfo wanted{};
    wanted.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (const int error =
            getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found)) {
        throw UsageError(fmt::format("--host {}: {}; give an address such as 127.0.0.1",
                                     shell_word(host), gai_strerror(error)));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
    socket_ = sandbox::Descriptor(sandbox::checked(
        socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), "socket"));
    const int yes = 1; // Otherwise a restart would have to wait for the old connections to expire.
    setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    is_ipv6_ = found->ai_family == AF_INET6;
    if (is_ipv6_) {
        const int no = 0;
        setsockopt(socket_.get(), IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no);
    }
    if (bind(socket_.get(), found->ai_addr, found->ai_addrlen) != 0) {
        if (errno == EADDRNOTAVAIL) {
            throw UsageError(
                fmt::format("--host {}: this machine has no such address", shell_word(host)));
        }
        throw std::runtime_error(
            fmt::format("cannot listen on port {} of {}: {}; choose another with --port", port,
                        printable(host), std::generic_category().message(errno)));
    }

    sockaddr_storage storage{};
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t size = sizeof storage;
    sandbox::checked(getsockname(socket_.get(), address, &size), "getsockname");
    std::array<char, NI_MAXHOST> number{};
    std::array<char, NI_MAXSERV> service{};
    getnameinfo(address, size, number.data(), number.size(), service.data(), service.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    port_ = std::stoi(service.data());
    const std::string_view text = number.data();
    is_loopback_ = text.starts_with("127.") || text == "::1";
    is_wildcard_ = text == "0.0.0.0" || text == "::";
}

int Listener::listen() const {
    sandbox::checked(::listen(socket_.get(), SOMAXCONN), "cannot listen for connections");
    return sandbox::checked(fcntl(socket_.get(), F_DUPFD_CLOEXEC, 0), "dup");
}

} // namespace bullpen::server
