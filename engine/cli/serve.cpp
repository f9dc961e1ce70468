#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "sandbox/machine_limits.hpp"
#include "server/http/machine_addresses.hpp"
#include "server/routes/site.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <csignal>
#include <ranges>

namespace bullpen::cli {
namespace {

struct ServeArguments {
    fs::path config;
    fs::path roster;
    int places = 0;
    fs::path out;
    std::string host = "127.0.0.1";
    int port = 8080;
    std::optional<std::string> url;
    int jobs = 1;
};

void declare_serve(CLI::App& command, ServeArguments& arguments) {
    add_path(command, "config", arguments.config,
             "A course, an assignment, or a contest without a rubric")
        ->required();
    add_path(command, "--roster", arguments.roster,
             "A Canvas gradebook, a Moodle worksheet, or a CSV file with a column \"student\"");
    constexpr int most_places = 10'000;
    command.add_option("--join", arguments.places, "Lets up to this many people join by one link")
        ->type_name("N")
        ->check(CLI::Range(1, most_places).description(""));
    add_path(command, "--out", arguments.out,
             "The folder that holds the class; classes/NAME by default");
    command.add_option("--host", arguments.host, "The address to listen on")->capture_default_str();
    command.add_option("--port", arguments.port, "The port to listen on; 0 takes any free one")
        ->capture_default_str()
        ->check(CLI::Range(0, 65535).description(""));
    add_text(command, "--url", arguments.url, "The address that students use, if there is a proxy")
        ->type_name("PUBLIC_URL");
    add_jobs(command, arguments.jobs);
}

/// Returns it as a browser would write it, and with a slash at the end.
std::string read_public_address(const std::string& url) {
    static const RE2 parts(R"((?i)(https?)://([\w.-]+|\[[\da-f:.]+\])(:\d+)?((?:/[\w.~%-]+)*)/?)");
    std::string scheme;
    std::string host;
    std::string port;
    std::string path;
    if (!RE2::FullMatch(url, parts, &scheme, &host, &port, &path)) {
        throw UsageError(fmt::format("--url {}: expected an address in ASCII, such as "
                                     "https://bullpen.example.org or https://example.org/class",
                                     shell_word(url)));
    }
    scheme = lower_case(scheme);
    const bool is_usual_port = port == (scheme == "https" ? ":443" : ":80");
    return fmt::format("{}://{}{}{}/", scheme, lower_case(host), is_usual_port ? "" : port, path);
}

/// The addresses at which the listener can be reached, with the best one for the links first.
std::vector<std::string> own_addresses(const ServeArguments& arguments,
                                       const server::Listener& listener) {
    std::vector<std::string> addresses = listener.is_wildcard() && !arguments.url
                                             ? server::machine_addresses(listener.is_ipv6())
                                             : std::vector{arguments.host};
    if (addresses.empty()) {
        throw UsageError(
            fmt::format("--host {}: this machine is on no network, so no student could "
                        "open a link; connect it, or give its address with --url",
                        shell_word(arguments.host)));
    }
    for (std::string& host : addresses) {
        const bool is_ipv6 = host.find(':') != std::string::npos;
        host = fmt::format("http://{}:{}/", is_ipv6 ? fmt::format("[{}]", host) : host,
                           listener.port());
    }
    return addresses;
}

void require_whole_sandbox() {
    if (const auto warning = sandbox::sandbox_warning(sandbox::SandboxMode::automatic)) {
        throw std::runtime_error("a server needs the whole sandbox, but " + *warning +
                                 ". Use Linux 5.13 or later, with Landlock and seccomp enabled");
    }
}

/// Scripts read these four lines, so their number stays the same.
std::string welcome(server::ClassServer& server, const std::string& address, const fs::path& out) {
    const std::shared_ptr<const server::ServedCourse> served = server.served();
    const std::size_t students =
        std::ranges::count_if(server.store.people(), [](const auto& person) {
            return person.is_enrolled && person.role == course::Role::student;
        });
    const std::string joining =
        server.contest.places() == 0 ? ""
        : server.contest.link().empty()
            ? ", and joining is closed"
            : ", and the join link is in " + printable((out / "join-link.txt").string());
    return fmt::format("Serving \"{}\" to {} at {}\nThe students' links are in {}{}\n"
                       "The teacher's link is {}\nPress Ctrl-C to stop. The same command starts "
                       "the class again, with nothing lost.\n",
                       printable(served->shown_title()), counted(students, "student"),
                       printable(address), printable((out / "links.csv").string()), joining,
                       printable(server.links.teachers_link()));
}

/// Call this before any thread starts, so that all of them leave these signals to sigwait.
sigset_t block_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    return signals;
}

int serve(const ServeArguments& arguments) {
    if (arguments.roster.empty() && arguments.places == 0) {
        throw UsageError("--roster is required, unless --join N lets people join by a link");
    }
    const InstallPaths paths = own_install_paths();
    const fs::path out =
        arguments.out.empty() ? "classes" / arguments.config.stem() : arguments.out;
    const server::LoadedCourse loaded = server::load_course(arguments.config, paths);
    require_whole_sandbox();
    std::optional<server::RosterFile> roster;
    if (!arguments.roster.empty()) {
        roster = server::read_roster_file(arguments.roster);
        server::require_out_of_reach(arguments.roster);
    }
    server::ServerSetup setup{
        .course_file = arguments.config,
        .roster_file = arguments.roster,
        .places = arguments.places,
        .folder = {fs::weakly_canonical(fs::absolute(out))},
        .address = arguments.url ? read_public_address(*arguments.url) : "",
        .paths = paths,
        .jobs = arguments.jobs,
        .tell = [](const std::string& message) { std::fputs((message + '\n').c_str(), stderr); }};
    server::require_out_of_reach(out);
    const server::Listener listener(arguments.host, arguments.port);
    const std::vector<std::string> addresses = own_addresses(arguments, listener);
    const std::string& local_address = addresses.front();
    setup.address = arguments.url ? setup.address : local_address;

    sandbox::raise_soft_limits(); // Each connection is an open file.
    const sigset_t stop_signals = block_stop_signals();
    server::ClassServer server(std::move(setup), loaded, std::move(roster));
    if (!listener.is_loopback() && !server.setup.address.starts_with("https:")) {
        server.warn("without HTTPS, others on the network can read the links; see docs/hosting.md");
    }
    if (addresses.size() > 1) {
        server.warn(fmt::format("this machine has several addresses. If students can't reach {}, "
                                "give --url one of the others: {}",
                                local_address, fmt::join(addresses | std::views::drop(1), " ")));
    }
    const server::HttpServer http(listener, server::site_of(server));
    print(welcome(server, local_address, out));
    int signal = 0;
    sigwait(&stop_signals, &signal);
    try {
        server.store.checkpoint();
    } catch (const std::runtime_error& error) {
        server.warn(error.what());
    }
    // A match may go on for minutes, and the next start plays it again, so we don't wait for it.
    std::_Exit(0);
}

} // namespace

void add_serve_command(CLI::App& app) {
    add_command(app, "serve", serve_summary,
                "  bullpen serve assignment.toml --roster gradebook.csv\n"
                "  bullpen serve course.toml --roster roster.csv\n"
                "  bullpen serve contest.toml --join 200",
                declare_serve, serve);
}

} // namespace bullpen::cli
