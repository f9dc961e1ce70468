#include "server/classroom/markdown.hpp"

#include <gmock/gmock.h>

namespace bullpen::test::markdown_test {
namespace {

using server::markdown_to_html;
using testing::HasSubstr;

TEST(Markdown, HasHeadingsLinksAndStruckOutText) {
    EXPECT_EQ(markdown_to_html("# Задача\r\n\r\n[Play](#/play) ~5 or ~6 ~~times~~\r\n"),
              "<h1>Задача</h1>\n<p><a href=\"#/play\">Play</a> ~5 or ~6 <del>times</del></p>\n");
}

TEST(Markdown, HasTables) {
    const std::string html = markdown_to_html("| Type | Points |\n|---|--:|\n| set<int> | 5 |\n");
    EXPECT_THAT(html, HasSubstr("<th>Type</th>"));
    EXPECT_THAT(html, HasSubstr("<td>set&lt;int&gt;</td>\n<td align=\"right\">5</td>"));
}

TEST(Markdown, ShowsHtmlAsText) {
    EXPECT_EQ(markdown_to_html("Use vector<int>.\n\n<script>go()</script>\n"),
              "<p>Use vector&lt;int&gt;.</p>\n<p>&lt;script&gt;go()&lt;/script&gt;\n</p>\n");
}

TEST(Markdown, EmptiesALinkThatWouldRunAScript) {
    for (const std::string address :
         {"javascript:go()", "JavaScript:go()", "&#106;avascript:go()", "data:text/html,x"}) {
        EXPECT_EQ(markdown_to_html("[a](" + address + ")"), "<p><a href=\"\">a</a></p>\n");
    }
}

TEST(Markdown, ReplacesBytesThatAreNotUtf8) {
    EXPECT_EQ(markdown_to_html("caf\xe9"), "<p>caf\ufffd</p>\n");
}

} // namespace
} // namespace bullpen::test::markdown_test
