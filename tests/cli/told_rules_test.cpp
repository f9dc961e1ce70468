// Console programs that are told the rules, and files of secrets in the console's symbols.
#include "harness/programs.hpp"

namespace bullpen::test::told_rules_test {
namespace {

class ToldRules : public testing::Test, public Workspace {};

TEST_F(ToldRules, InputTypesTheRules) {
    write("words.txt", "ab\nbя\n");
    write("p.py", "input()\n");
    for (const auto& [tables, typed] : std::map<std::string, std::string>{
             {"[rules]\nlength = 2\ndigits = '9-c'\n[console]", "{2} 4 9 c {}"},
             {"[rules]\nwords = 'words.txt'\n[console]", "{2} 3 a я {}"},
             {"[rules]\nlength = 1\ndigits = '1-2'\n[console]\nsymbols = ['Red', 'Blue', 'Pink']",
              "{1} 2 Red Blue {}"}}) {
        run_config(tables + "\ninput = '{{length}} {colours} {lowest} {highest} {}'", {"p.py"});
        EXPECT_THAT(read("reports/t/output/p.1.log"), testing::StartsWith(typed + '\n'));
    }
}

TEST_F(ToldRules, OneDriverServesEachTrial) {
    write("class/ann.py", R"(import itertools
length, colours = map(int, input().split())
for code in itertools.product(range(colours), repeat=length):
    print(*code); input(); input()
)");
    write("t.toml", "[rules]\nlength = 2\ndigits = '0-1'\nrepeats = true\n"
                    "[console]\ninput = '{length} {colours}'\n"
                    "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 7\nhidden = true\n"
                    "rules = { length = 3, digits = '0-2' }\n");
    succeed({"grade", "t.toml", "class", "--out", "out"});
    EXPECT_THAT(read("out/grades.csv"), HasSubstr("\"ann\",7,7,"));
}

TEST_F(ToldRules, AFileOfSecretsMayUseTheSymbols) {
    const auto config = [](const std::string& symbols) {
        return std::string("secrets = { file = 's.csv' }\n") + small_rules +
               "[console]\nsymbols = " + symbols + "\n[[strategy]]\nuse = 'sieve'\n";
    };
    const std::string letters = config("['R', 'G', 'B', 'Y']");
    const std::string names = config("['red', 'green', 'blue', 'yellow']");
    write("s.csv", "123,2\n431\n");
    const json expected = standing(run_config(letters), "sieve")["histogram"];
    for (const auto& [toml, file] : std::vector<std::pair<std::string, std::string>>{
             {letters, "RGB,2\nybr\n"},
             {letters, "\xef\xbb\xbfOur secrets\r\nsecret;count\r\nRGB;2\r\n\r\nYBR;1\r\n"},
             {letters, "name,secret\nAnn,RGB\nBob,YBR\nCy,R G B\n"},
             {names, "red green blue,2\nYellow Blue Red\n"},
             {names, "red,green,blue\nred,green,blue\nyellow,blue,red\n"}}) {
        write("s.csv", file);
        EXPECT_EQ(standing(run_config(toml), "sieve")["histogram"], expected) << file;
    }
    write("t.toml", letters);
    for (const auto& [file, message] : std::map<std::string, std::string>{
             {"RGB\nRRB\n", "s.csv:2: the secret \"RRB\" stands for 113"},
             {"RG\nRGB\n", "s.csv:1:"},
             {"RGX\nRGB\n", "s.csv:1:"},
             {"RGB\n123\n", "s.csv:2:"}}) {
        write("s.csv", file);
        EXPECT_THAT(bullpen({"run", "t.toml"}).err, HasSubstr(message));
    }
}

} // namespace
} // namespace bullpen::test::told_rules_test
