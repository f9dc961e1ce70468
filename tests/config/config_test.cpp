#include "config/config.hpp"

#include "config/read_rules.hpp"
#include "entries/load_config.hpp"
#include "game/digits.hpp"
#include "harness/workspace.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace bullpen::test::config_test {
namespace {

using namespace sandbox;
using namespace config;

using testing::ElementsAre;
using testing::Pair;
using testing::StartsWith;

std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += fmt::format(fmt::runtime(pattern), i);
    }
    return text;
}

/// Reading a config loads no plugin, so empty files can stand for them.
struct ConfigFile : testing::Test {
    Workspace work;
    InstallPaths paths{work.path() / "prefix"};

    ConfigFile() {
        for (const char* name : {"sieve.so", "entropy.so", "sieve.v2.so", "notes.txt"}) {
            work.write(paths.strategies() / name, "");
        }
    }

    Config read(std::string_view toml) const {
        return entries::load_config(work.write("t.toml", toml), paths);
    }

    void refuses(std::string_view toml, int line, const std::string& words) const {
        SCOPED_TRACE(toml.substr(0, 80));
        try {
            read(toml);
            ADD_FAILURE() << "it was accepted";
        } catch (const UsageError& error) {
            EXPECT_THAT(error.what(),
                        StartsWith(fmt::format("{}/t.toml:{}: ", work.path().string(), line)));
            EXPECT_THAT(error.what(), HasSubstr(words));
        }
    }
};

TEST_F(ConfigFile, AnEmptyFileGivesTheDefaultsAndItsStemAsTheTitle) {
    const Config config = read("");
    const Settings& settings = config.settings;
    EXPECT_EQ(settings.title, "t");
    EXPECT_EQ(settings.seed, "0");
    EXPECT_EQ(settings.rounds, 1);
    EXPECT_TRUE(std::holds_alternative<AllSecrets>(settings.secrets));
    EXPECT_EQ(settings.sandbox, SandboxMode::automatic);
    EXPECT_EQ(settings.rules, (Rules{4, 0, 9, false, true}));
    EXPECT_TRUE(config.entries.empty());
}

TEST_F(ConfigFile, EverySettingIsReadInAnyLetterCase) {
    const Settings settings = read(R"(
        title = "Кубок 杯"
        seed = -7
        rounds = 3
        secrets = ["fF0", "1a1"]
        sandbox = "Required"
        rules = { length = 3, digits = "0-F", repeats = true, leading_zero = false }
        limits = { guesses = 9, move_seconds = 0.5, match_seconds = 7, memory_mib = 64 })")
                                  .settings;
    EXPECT_EQ(settings.title, "Кубок 杯");
    EXPECT_EQ(settings.seed, "-7");
    EXPECT_EQ(settings.rounds, 3);
    EXPECT_THAT(std::get<std::vector<PackedCode>>(settings.secrets), ElementsAre(0x1a1, 0xff0));
    EXPECT_EQ(settings.sandbox, SandboxMode::required);
    EXPECT_EQ(settings.rules, (Rules{3, 0, 15, true, false}));
    EXPECT_EQ(settings.limits.guesses, 9);
    EXPECT_EQ(settings.limits.move_seconds, 0.5);
    EXPECT_EQ(settings.limits.match_seconds, 7);
    EXPECT_EQ(settings.limits.memory_mib, 64);
}

TEST_F(ConfigFile, ASampleOfEveryCodeIsAllSecrets) {
    EXPECT_EQ(std::get<Sample>(read("secrets = 5039").settings.secrets).size, 5039U);
    EXPECT_TRUE(std::holds_alternative<AllSecrets>(read("secrets = 5040").settings.secrets));
    EXPECT_TRUE(std::holds_alternative<AllSecrets>(read("secrets = 'ALL'").settings.secrets));
    refuses("secrets = 5041", 1, "from 1 to 5040, not 5041");
}

TEST_F(ConfigFile, AnEntryHasPathsRelativeToTheFileAndOptionsAsText) {
    const fs::path plugin = work.write("my plugins/牛.so", "");
    work.write("book.json", "");
    const Entry entry = read(R"([[strategy]]
        use = "my plugins/牛.so"
        author = "Ünal"
        options = { a = "0123", b = 12, c = 0.1, d = true, e = 1e100, f = "" }
        files = ["book.json"])")
                            .entries.at(0);
    EXPECT_EQ(entry.name, "牛");
    EXPECT_EQ(entry.author, "Ünal");
    EXPECT_EQ(entry.path, fs::canonical(plugin));
    EXPECT_EQ(entry.folder, fs::canonical(work.path()));
    EXPECT_THAT(entry.options, ElementsAre(Pair("a", "0123"), Pair("b", "12"), Pair("c", "0.1"),
                                           Pair("d", "true"), Pair("e", "1e+100"), Pair("f", "")));
    EXPECT_THAT(entry.files, ElementsAre("book.json"));
    EXPECT_TRUE(entry.from_config);
}

TEST_F(ConfigFile, ABareWordIsABundledNameFirstAndAFileSecond) {
    const fs::path own_sieve = fs::canonical(work.write("sieve", ""));
    const fs::path mine = fs::canonical(work.write("mine", ""));
    const auto found = [&](const char* use) {
        return entries::find_entry(use, work.path(), paths);
    };
    EXPECT_THAT(entries::bundled_names(paths), ElementsAre("entropy", "sieve", "sieve.v2"));
    EXPECT_EQ(found("sieve").path, paths.strategies() / "sieve.so");
    EXPECT_EQ(found("sieve.v2").path, paths.strategies() / "sieve.v2.so");
    EXPECT_EQ(found("Entropy").name, "entropy");
    EXPECT_EQ(found("./sieve").path, own_sieve);
    EXPECT_EQ(found("mine").path, mine);
    EXPECT_FALSE(found("mine").from_config);
}

TEST_F(ConfigFile, IsCheckedWithoutLookingAtTheStrategiesThatItNames) {
    work.write("class/ada.py", "");
    work.write("driver.py", "import mine\nprint(mine.first(input()))\n");
    const fs::path file = work.write("t.toml", "assignment.provide = ['driver.py']\n"
                                               "strategy = [{use = 'class'}, {use = 'gone.cpp'}]");
    const CheckedConfig checked = read_config(ConfigValue::parse(file, config_schema()));
    ASSERT_EQ(checked.strategies.size(), 2);
    EXPECT_EQ(checked.strategies[0].entry.use, "class");
    EXPECT_EQ(checked.strategies[1].entry.use, "gone.cpp");
    EXPECT_TRUE(checked.config.entries.empty());
    EXPECT_EQ(checked.config.submission_rules.driver, "");
    EXPECT_EQ(checked.possible_drivers.value().line(), 1);
}

TEST_F(ConfigFile, AnotherLayerCanAddTablesWithRulesOfTheirOwn) {
    Schema schema = config_schema();
    schema[""].emplace_back("criterion");
    schema["[[criterion]]"] = {"rules"};
    const auto top = ConfigValue::parse(
        work.write("t.toml", "rules.digits = '1-6'\n[[criterion]]\nrules.length = 3"), schema);
    const ConfigValue criterion = top.find("criterion")->tables("[[criterion]]", 1).at(0);
    EXPECT_EQ(read_rules(*criterion.find("rules"), top.find("rules")),
              (Rules{3, 1, 6, false, true}));
}

TEST_F(ConfigFile, BadSyntaxIsExplained) {
    refuses("\n[rules\n", 2, "bad TOML");
    refuses("rounds = 1\nrounds = 2", 2, "rounds");
    refuses("title = “Cup”", 1, "curly quotes");
    refuses("\xef\xbb\xbftitle = ‘Cup’", 1, "curly quotes");
    refuses("\r\nfiles = ['牛', “b”]", 2, "curly quotes");
    refuses("title = \"Cup”\n", 1, "curly quotes");
    refuses("title = 'Cup\n", 1, "no closing quote");
    refuses("\ntitle = Кубок", 2, "only in quotes");
    refuses("é = 1", 1, "only in quotes");
    refuses("rounds\u00a0= 1", 1, "non-breaking");
    refuses("secrets = [0123]", 1, "in quotes");
    refuses("secrets = [0ab1]", 1, "in quotes");
    for (const std::string word : {"entropy", "two-stage-sieve", "first", "next", "./mine.so"}) {
        refuses("[[strategy]]\nuse = " + word, 2, "in quotes");
    }
    refuses("[rules]\ndigits = 0-9", 2, "in quotes");
    refuses("[rules]\nrepeats = True", 2, "lower case");
    refuses(R"(use = "C:\Users\me.so")", 1, "write paths with /");
    refuses(R"(use = "plugins\mine.so")", 1, "write paths with /");
    refuses(std::string_view("\xff\xfet\0i\0", 6), 1, "UTF-16");
    refuses("seed = 1\n\ntitle = 'caf\xe9'\n", 3, "save it as UTF-8");
    refuses("# Cup\rrounds = 2\r", 1, "line endings");
}

TEST_F(ConfigFile, AnUnknownOrMisplacedKeyIsNamed) {
    refuses("\nround = 2", 2, R"(unknown key "round"; did you mean "rounds"?)");
    refuses("[rules]\nlenght = 2", 2, R"(did you mean "length"?)");
    refuses("[[strategies]]", 1, R"(did you mean "strategy"?)");
    refuses("[limits]\nzebra = 1\napple = 1", 2, "the keys here are guesses, move_seconds");
    refuses("[rules]\nseed = 2", 2, "move it above the first [table]");
    refuses("[[strategy]]\nuse = 'sieve'\nrounds = 2", 3, "move it above the first [table]");
    refuses("length = 5", 1, "move it under [rules]");
    refuses("[strategy]\nuse = 'sieve'", 1, "write [[strategy]]");
    refuses("[strategy]\nuse = 'sieve'\n[strategy]\nuse = 'entropy'", 3, "[[strategy]]");
    refuses(R"("\u001b[2J" = 1)", 1, R"("\x1b[2J")");
}

TEST_F(ConfigFile, AWrongTypeOrCountIsRefused) {
    refuses("rounds = '3'", 1, "leave out the quotes");
    refuses("rounds = 3.0", 1, "a whole number from 1 to 10000, not 3.0");
    refuses("title = 2024", 1, "put it in quotes");
    refuses("seed = 1.5", 1, "a whole number or text");
    refuses("sandbox = true", 1, R"("auto" or "required" or "off", not true)");
    refuses("rules = 4", 1, "must be a table");
    refuses("rules.repeats = 1", 1, "true or false");
    refuses("strategy = ['sieve']", 1, "[[strategy]]");
    for (const std::string key :
         {"rounds", "secrets", "rules.length", "limits.guesses", "limits.move_seconds",
          "limits.match_seconds", "limits.memory_mib"}) {
        for (const char* value : {"0", "-1", "nan", "inf", "1e300", "4294967297", "true"}) {
            refuses(key + " = " + value, 1, "must be");
        }
    }
}

TEST_F(ConfigFile, RulesMustAllowSomeCodesAndNeedASampleOfTooMany) {
    refuses("[rules]\nlength = 5\ndigits = '1-4'", 2, "5 distinct digits from 1-4");
    refuses("[rules]\nlength = 8\nrepeats = true", 1, "too many codes of 8 digits");
    refuses("secrets = 5\n[rules]\nlength = 33\nrepeats = true", 3, "32");
    refuses("[rules]\nlength = 9\ndigits = '0-1'\nrepeats = true\nanswer = 'marks'", 5,
            "at most 8");
    EXPECT_EQ(read("secrets = 5\n[rules]\nlength = 32\ndigits = '0-z'").settings.rules.length(),
              32);
    EXPECT_EQ(read("[rules]\nlength = 7\nrepeats = true").settings.rules.length(), 7);
    for (const char* digits : {"'9-0'", "'0-?'", "'1-10'", "'123'", "''", "6"}) {
        refuses(fmt::format("[rules]\ndigits = {}", digits), 2, "a range within 0-z");
    }
}

TEST_F(ConfigFile, ListedSecretsMustBeLegalQuotedAndDistinct) {
    refuses("secrets = [123]", 1, R"(put it in quotes, as in "0123")");
    refuses("secrets = [\n'0123',\n'1123']", 3, "repeats the digit 1");
    refuses("secrets = ['0123',\n'0123']", 2, "listed twice");
    refuses("secrets = []", 1, "empty");
    refuses("secrets = '0123'", 1, "a list such as");
    for (const char* secret : {"", "123", "012a", "01 2", "0123456789012", "０１２３"}) {
        refuses(fmt::format("secrets = ['{}']", secret), 1, "4 distinct digits from 0-9");
    }
}

TEST_F(ConfigFile, AnEntryMustNameWhatExistsUnderANameOfItsOwn) {
    const std::string use = "[[strategy]]\nuse = ";
    const std::string sieve = use + "'sieve'\n";
    refuses("[[strategy]]\nname = 'a'", 1, R"(no "use")");
    refuses(use + "'entrpy'", 2, R"(unknown strategy "entrpy"; did you mean "entropy"?)");
    refuses(use + "''", 2, "bullpen list");
    refuses(use + "'mine.so'", 2, R"(there is no file "mine.so")");
    fs::create_directory(work.path() / "bare");
    refuses(use + "'bare'", 2, "holds no .cpp, .c, .py or .so file");
    refuses(use + R"('plugins\mine.so')", 2, "write paths with /");
    refuses(use + R"("plugins\new.so")", 2, "write paths with /");
    refuses(use + R"("plugins\new")", 2, "write paths with /");
    refuses(sieve + sieve, 4, R"(two entries are named "sieve", here and on line 2)");
    refuses(sieve + "name = ' '", 3, "blank");
    refuses(sieve + "files = ['book.json']", 3, "there is no file");
    refuses(sieve + "files = ['prefix']", 3, "is a folder");
    refuses(sieve + "files = 'book.json'", 3, "must be a list");
    refuses(sieve + "options.a = [1]", 3, "not a list");
    refuses(sieve + "options.a = nan", 3, "finite");
    refuses(sieve + R"(options.a = "\u0000")", 3, "NUL");
}

TEST_F(ConfigFile, InputPastALimitIsRefused) {
    const std::string sieve = "[[strategy]]\nuse = 'sieve'\n";
    refuses(repeated("a.", 200'000) + "a = 1", 1, "nested deeper");
    refuses("[" + repeated("'a' . ", 200'000) + "a]", 1, "nested deeper");
    refuses("a = " + repeated("[\n", 200'000), 17, "nested deeper");
    refuses(R"(a = { b = """x"""", )" + repeated("a.", 200'000) + "a = 1 }", 1, "nested deeper");
    refuses(repeated("a{}.b = 1\n", 100'001), 100'001, "limit of 100000");
    refuses(repeated(sieve, 10'001), 20'001, "limit of 10000");
    refuses(sieve + "name = '" + std::string(257, 'n') + "'", 3, "limit of 256 bytes");
    refuses(sieve + "options.a = '" + std::string(65'536, 'n') + "'", 3, "limit of 64 KiB");
    EXPECT_THROW(read(std::string((4 << 20) + 1, '\n')), UsageError);
}

TEST_F(ConfigFile, SixteenLevelsAreWithinTheLimitOfNesting) {
    refuses("a = " + repeated("[", 16) + repeated("]", 16), 1, "unknown key");
    refuses("a = " + repeated("[", 17) + repeated("]", 17), 1, "nested deeper");
    refuses(repeated("a.", 15) + "a = 1", 1, "unknown key");
    refuses(repeated("a.", 16) + "a = 1", 1, "nested deeper");
}

TEST_F(ConfigFile, MultiLineTextKeepsLettersOfAnyScript) {
    for (const std::string word : {"école", "Ωμέγα", "Кубок", "杯"}) {
        EXPECT_EQ(read("title = \"\"\"\\\n  " + word + " a\"\"\"").settings.title, word + " a");
    }
}

TEST_F(ConfigFile, DotsAndBracketsInTextAndCommentsAreNotNesting) {
    const std::string dots_and_brackets = repeated(".[", 40);
    EXPECT_EQ(
        read(fmt::format("# it's {0}\ntitle = \"\\\"{0}\"", dots_and_brackets)).settings.title,
        '"' + dots_and_brackets);
    EXPECT_EQ(read(fmt::format("title = '''\n'{}\\'''", dots_and_brackets)).settings.title,
              '\'' + dots_and_brackets + '\\');
}

} // namespace
} // namespace bullpen::test::config_test
