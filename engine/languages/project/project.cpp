#include "languages/project/project.hpp"

#include "languages/program/main_file.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace bullpen::languages {

Project project_of(const Source& source, const Language& language) {
    static const std::map<std::string, void (*)(Project&)> arrangers{{"java", arrange_java},
                                                                     {"go", arrange_go},
                                                                     {"rust", arrange_rust},
                                                                     {"pascal", arrange_pascal}};
    Project project{.source = source, .sources = files_in(language, source)};
    for (const fs::path& name : project.sources) {
        std::string& text = project.source.files.at(name);
        text = without_byte_order_mark(text);
    }
    if (const auto found = arrangers.find(language.name); found != arrangers.end()) {
        found->second(project);
    }
    return project;
}

std::string without_comments_and_literals(std::string_view text) {
    struct Span {
        std::string_view open;
        std::string_view close;
        bool has_escapes;
    };
    static constexpr std::array<Span, 6> spans{{{"//", "\n", false},
                                                {"/*", "*/", false},
                                                {R"(""")", R"(""")", true},
                                                {"\"", "\"", true},
                                                {"'", "'", true},
                                                {"`", "`", false}}};
    std::string code;
    const Span* inside = nullptr;
    const auto skip = [&](std::size_t size) { text.remove_prefix(std::min(size, text.size())); };
    while (!text.empty()) {
        if (inside != nullptr && text.starts_with(inside->close)) {
            skip(std::exchange(inside, nullptr)->close.size());
        } else if (inside != nullptr) {
            skip(inside->has_escapes && text.front() == '\\' ? 2 : 1);
        } else {
            const Span* const span = std::ranges::find_if(
                spans, [&](const Span& each) { return text.starts_with(each.open); });
            inside = span != spans.end() ? span : nullptr;
            code += inside != nullptr ? ' ' : text.front();
            skip(inside != nullptr ? inside->open.size() : 1);
        }
    }
    return code;
}

} // namespace bullpen::languages
