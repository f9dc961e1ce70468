#include "server/classroom/markdown.hpp"

#define CMARK_NO_SHORT_NAMES
#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <cstdlib>
#include <memory>
#include <vector>

// From cmark-gfm-core-extensions.h, which in conda-forge's package includes a header that is
// missing.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace bullpen::server {
namespace {

template <typename T> using CmarkPointer = std::unique_ptr<T, void (*)(T*)>;

std::vector<cmark_node*> html_nodes(cmark_node* document) {
    std::vector<cmark_node*> nodes;
    const CmarkPointer<cmark_iter> walk(cmark_iter_new(document), cmark_iter_free);
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

/// The library would leave HTML out, and with it a part of a text such as "vector<int>".
void replace_with_text(cmark_node* html) {
    cmark_node* text = cmark_node_new(CMARK_NODE_TEXT);
    cmark_node_set_literal(text, cmark_node_get_literal(html));
    cmark_node* replacement = text;
    if (cmark_node_get_type(html) == CMARK_NODE_HTML_BLOCK) {
        replacement = cmark_node_new(CMARK_NODE_PARAGRAPH);
        cmark_node_append_child(replacement, text);
    }
    cmark_node_replace(html, replacement);
    cmark_node_free(html);
}

} // namespace

std::string markdown_to_html(std::string_view markdown) {
    constexpr int options = CMARK_OPT_VALIDATE_UTF8 | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE;
    cmark_gfm_core_extensions_ensure_registered();
    const CmarkPointer<cmark_parser> parser(cmark_parser_new(options), cmark_parser_free);
    for (const char* extension : {"table", "strikethrough"}) {
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
    }
    cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
    const CmarkPointer<cmark_node> document(cmark_parser_finish(parser.get()), cmark_node_free);
    for (cmark_node* html : html_nodes(document.get())) {
        replace_with_text(html);
    }
    const std::unique_ptr<char, void (*)(void*)> html(
        cmark_render_html(document.get(), options,
                          cmark_parser_get_syntax_extensions(parser.get())),
        std::free);
    return html.get();
}

} // namespace bullpen::server
