#include "report/columns.hpp"

#include "example.hpp"
#include "report/formats.hpp"
#include "report/html/view.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace bullpen::test::columns_test {
namespace {

using Texts = std::vector<std::string>;
using testing::IsSupersetOf;

/// These results need every optional column.
Results with_every_column() {
    Results results = only(winner("first"));
    results.standings[0].record.repeats = false;
    results.settings.rank_by = config::RankBy::duel;
    results.analysis.optimum = Optimum{.total = 6, .games = 4};
    return results;
}

/// Returns the first group of each match of the pattern.
Texts find_all(const std::string& text, const std::string& pattern) {
    const std::regex regex(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), regex, 1), {}};
}

/// Returns the names or the headings that the table of columns gives for a format.
Texts labels(Formats format, std::string_view Column::* label) {
    Texts texts;
    for (const Column& column : columns_for(format, with_every_column())) {
        texts.emplace_back(column.*label);
    }
    return texts;
}

Texts cells(Formats format) {
    const Results results = with_every_column();
    Texts texts;
    for (const Column& column : columns_for(format, results)) {
        texts.push_back(column.text_of({results, 0}));
    }
    return texts;
}

Texts lines_of(const std::string& text) {
    return find_all(text, "(.*)\n");
}

TEST(Columns, TheTextTableShowsThem) {
    const Texts lines = lines_of(as_table(with_every_column()));
    const std::string cell = R"((\S+( \S+)*))";
    EXPECT_EQ(find_all(lines.at(0), cell), labels(in_text, &Column::heading));
    EXPECT_EQ(find_all(lines.at(1), cell), cells(in_text));
    EXPECT_THAT(cells(in_text), IsSupersetOf({"0.7500", "1.7500", "+0.2500", "doesn't repeat"}));
}

TEST(Columns, MarkdownShowsThem) {
    const Texts lines = lines_of(as_markdown(with_every_column()));
    const std::string cell = R"( ([^|]*) \|)";
    EXPECT_EQ(find_all(lines.at(0), cell), labels(in_text, &Column::heading));
    EXPECT_EQ(find_all(lines.at(2), cell), cells(in_text));
}

TEST(Columns, ThePageShowsThem) {
    const std::string page = render_view(with_every_column(), {{.entries = {Replay{}}}}, "", "");
    const std::size_t head = page.find("<thead>");
    const std::size_t body = page.find("<tbody>");
    const std::string text = R"(>([^<\s][^<]*)<)";
    EXPECT_EQ(find_all(page.substr(head, body - head), text), labels(in_html, &Column::heading));
    Texts expected = cells(in_html);
    expected.insert(std::ranges::find(expected, "first") + 1,
                    {"doesn&apos;t repeat", "Details"}); // the name's tag and link
    EXPECT_EQ(find_all(page.substr(body, page.find("</tbody>") - body), text), expected);
    EXPECT_THAT(cells(in_html), IsSupersetOf({"first", "0.7500", "1.7500", "+0.2500", "0.25 s"}));
}

TEST(Columns, CsvHasThem) {
    const Texts lines = lines_of(as_csv(with_every_column()));
    const Texts names = labels(in_csv, &Column::name);
    EXPECT_EQ(find_all(lines.at(0), R"re("(\w+)")re"), names);
    EXPECT_EQ(find_all(lines.at(1) + ',', "([^,]*),").size(), names.size());
}

TEST(Columns, JsonHasThem) {
    const Json standing = Json::parse(as_json(with_every_column())).at("standings").at(0);
    Texts names;
    for (const auto& field : standing.items()) {
        names.push_back(field.key());
    }
    EXPECT_EQ(names, labels(in_json, &Column::name));
}

TEST(Columns, ANewJsonFieldFollowsTheExistingOnes) {
    const Texts names = labels(in_json, &Column::name);
    EXPECT_EQ(names.at(24), "matches");
    EXPECT_EQ(names.at(25), "method");
}

TEST(Columns, EachHasTheNameOrHeadingThatItsFormatsNeed) {
    for (const Texts& texts : {labels(in_text, &Column::heading), labels(in_html, &Column::heading),
                               labels(in_csv, &Column::name), labels(in_json, &Column::name)}) {
        EXPECT_THAT(texts, testing::Each(testing::Ne("")));
    }
}

} // namespace
} // namespace bullpen::test::columns_test
