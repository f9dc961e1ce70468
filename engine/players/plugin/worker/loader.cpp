#include "players/plugin/worker/loader.hpp"

#include <boost/core/demangle.hpp>
#include <boost/dll/shared_library.hpp>
#include <link.h>

#include <fstream>

// The linker puts this program's own ELF header here.
extern "C" const ElfW(Ehdr) __ehdr_start; // NOLINT(bugprone-reserved-identifier, readability-*)

namespace bullpen::players {
namespace {

/// The system's loader says of a library for another processor that there is no such file.
void check_header(const fs::path& library) {
    ElfW(Ehdr) header{};
    std::ifstream(library).read(reinterpret_cast<char*>(&header), sizeof header);
    if (std::string_view(reinterpret_cast<const char*>(header.e_ident), SELFMAG) != ELFMAG) {
        throw std::runtime_error("it is not a shared library for Linux; build it on Linux, with "
                                 "c++ -shared -fPIC");
    }
    if (header.e_machine != __ehdr_start.e_machine ||
        header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS]) {
        throw std::runtime_error("it was built for another processor architecture; build it again "
                                 "on this machine");
    }
    if (header.e_type != ET_DYN) {
        throw std::runtime_error("it is not a shared library; build it with -shared -fPIC");
    }
    if (header.e_shoff > fs::file_size(library)) {
        throw std::runtime_error("the library is cut short; copy or build it again");
    }
}

/// Rewords the system loader's message.
std::string plain_reason(std::string message, const fs::path& library) {
    const auto keep_after = [&](const std::string& mark) {
        const std::size_t found = message.find(mark);
        message.erase(0, found == std::string::npos ? 0 : found + mark.size());
        return found != std::string::npos;
    };
    keep_after("(dlerror: ");
    message = message.substr(0, message.rfind("): "));
    keep_after(library.string() + ": ");
    if (keep_after("undefined symbol: ")) {
        return "it uses " + boost::core::demangle(message.c_str()) +
               ", which is declared but never defined (a missing symbol)";
    }
    if (message.starts_with("failed to map") || message.starts_with("cannot map")) {
        return "it doesn't fit in memory; are its global arrays within limits.memory_mib?";
    }
    return "it can't be loaded: " + message;
}

const boost::dll::shared_library& open_library(const fs::path& library) {
    check_header(library);
    try {
        // rtld_now finds a missing function here, rather than in the middle of a game.
        static const boost::dll::shared_library loaded(library, boost::dll::load_mode::rtld_now);
        return loaded;
    } catch (const std::system_error& error) {
        throw std::runtime_error(plain_reason(error.what(), library));
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) { // from a constructor of the plugin's
        throw std::runtime_error(std::string("error while loading: ") + error.what());
    }
}

} // namespace

const bullpen_plugin& load_plugin(const fs::path& library) {
    const boost::dll::shared_library& loaded = open_library(library);
    if (!loaded.has("bullpen_entry")) {
        throw std::runtime_error("it exports no strategy; add BULLPEN_STRATEGY(guess) after the "
                                 "function, or in C define bullpen_entry");
    }
    const auto& plugin = loaded.get<const bullpen_plugin>("bullpen_entry");
    if (plugin.abi_version > BULLPEN_ABI_VERSION) {
        throw std::runtime_error("it was built for a newer Bullpen (ABI version " +
                                 std::to_string(plugin.abi_version) +
                                 "); build it again with this one, or upgrade Bullpen");
    }
    constexpr std::size_t first_size = offsetof(bullpen_plugin, guess) + sizeof plugin.guess;
    if (plugin.abi_version == 0 || plugin.size < first_size || plugin.guess == nullptr) {
        throw std::runtime_error("its bullpen_entry must set abi_version, size and guess");
    }
    return plugin;
}

int room_in_codes(const bullpen_plugin& plugin, const GameRules& rules) {
    constexpr int usual_room = 8;
    const int declared = plugin.size > offsetof(bullpen_plugin, max_length) ? plugin.max_length : 0;
    return declared == BULLPEN_LENGTH_OF_RULES ? rules.length()
           : declared == 0                     ? usual_room
                                               : declared;
}

std::optional<std::string> why_unsupported(const bullpen_plugin& plugin, const GameRules& rules) {
    if (const int room = room_in_codes(plugin, rules);
        room < rules.length() || room > BULLPEN_MAX_LENGTH) {
        return "its codes have room for " + std::to_string(room) + " symbols, not " +
               std::to_string(rules.length()) +
               "; give Bullpen its source, or build it with -DBULLPEN_MAX_LENGTH=32; in C, also "
               "set "
               ".max_length = BULLPEN_MAX_LENGTH in its bullpen_entry";
    }
    const bool has_field = plugin.size > offsetof(bullpen_plugin, understands);
    if ((has_field ? plugin.understands : BULLPEN_DIGIT_GAMES) >= rules.level_to_understand()) {
        return std::nullopt;
    }
    return std::string("it knows only digits with bulls and cows; ") +
           (has_field ? "once it can play words, other answers and hard modes, set .understands = "
                        "BULLPEN_WORD_GAMES in its bullpen_entry"
                      : "build it again with this version of Bullpen");
}

} // namespace bullpen::players
