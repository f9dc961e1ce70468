// Most of a class begins its files with the same #include lines. Compiling those lines once, as a
// precompiled header, spares each submission up to half of its compile time.
#pragma once

#include "languages/files/source.hpp"

#include <functional>
#include <mutex>

namespace bullpen::languages {

/// The file that holds the lines. Its precompiled form lies beside it.
constexpr std::string_view common_includes_file = "bullpen-common-includes.hpp";

/// The `#include <...>` lines with which the text begins, before anything but comments. Including
/// them once more, ahead of the text, doesn't change what it means.
std::string leading_includes(std::string_view text);

/// Counts how many sources begin alike. Any thread may use it.
class CommonIncludes {
public:
    /// Returns the header that it has precompiled, or nothing if the lines don't compile.
    using Precompile = std::function<std::optional<fs::path>(const std::string& lines)>;

    /// A header to include ahead of this source, once enough sources have begun with its lines.
    /// It serves only those that have exactly these lines, so it declares nothing new for them.
    std::optional<fs::path> header_for(const Source& source, const Precompile& precompile);

private:
    struct Use {
        int sources = 0;
        std::optional<fs::path> header{};
    };

    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, Use>
        uses_; ///< by the SDK's settings and the lines
    int precompiled_ = 0;
};

} // namespace bullpen::languages
