// A project plays as its language's own tools would run it.
#include "harness/programs.hpp"

namespace bullpen::test::projects_test {
namespace {

using Files = std::map<fs::path, std::string>;

/// The programs here count upwards, so they find the secret 2 with their second guess.
class Projects : public testing::Test, public Workspace {
protected:
    json play(const Files& files, const std::string& use = "work", const std::string& tables = "") {
        fs::remove_all(path() / "work");
        for (const auto& [name, text] : files) {
            write("work" / name, text);
        }
        return run_config("secrets = ['2']\n[rules]\nlength = 1\ndigits = '1-4'\n[console]\n" +
                              tables,
                          {use, "--fresh"})["standings"][0];
    }
    void expect_plays(const Files& files, const std::string& use = "work",
                      const std::string& tables = "") {
        const json row = play(files, use, tables);
        EXPECT_EQ(row["total"], 2) << files.begin()->first << row;
    }
};

std::string java_class(const std::string& name) {
    return "public final class " + name + R"( { public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    for (int n = 1; ; ++n) { System.out.println(n); in.nextInt(); in.nextInt(); } } })";
}

TEST_F(Projects, JavaLeavesOutTheTestsThatNothingUses) {
    if (!has_tool("javac")) {
        GTEST_SKIP();
    }
    expect_plays(
        {{"src/main/java/bot/Bot.java", "package bot; /* See BotTest. */" + java_class("Bot")},
         {"src/main/java/module-info.java", "module bot { requires junit; }"},
         {"src/test/java/bot/Helper.java", "package bot; class Helper { BotTest test; }"},
         {"test/BotTest.java",
          "import org.junit.Test; public class BotTest { @Test void t() {} }"}});
}

TEST_F(Projects, AJavaFileNeedNotBeNamedAfterItsClass) {
    if (!has_tool("javac")) {
        GTEST_SKIP();
    }
    const std::string before =
        "/*\npublic class Old {}\n*/ class A { public class B {} char c = '{'; }\n";
    expect_plays({{"ada (1).java", before + java_class("Bot")}}, "work/ada (1).java");
    EXPECT_THAT(play({{"ada.java", "public class Bot {\nint x }"}}, "work/ada.java")["reason"],
                HasSubstr("ada.java:2"));
}

const std::string go_main = R"(
func main() { for n, b, c := first(), 0, 0; b == 0; n++ { fmt.Println(n); fmt.Scan(&b, &c) } })";

TEST_F(Projects, GoMayHaveAModuleWithPackagesAndTests) {
    if (!has_tool("go")) {
        GTEST_SKIP();
    }
    const std::string main = "package main\nimport (\"fmt\"; \"school/bot/codes\")\n" + go_main;
    Files files{
        {"bot/go.mod",
         "module school/bot\n\ngo 1.99.1\ntoolchain go1.99.1\nrequire school/testing v1.0.0\n"},
        {"bot/cmd/play/main.go", main + "\nvar _ = codes.First"},
        {"bot/cmd/play/first.go", "package main\nfunc first() int { return 1 }"},
        {"bot/cmd/play/first_windows.go", "package main\nfunc first() int { return 3 }"},
        {"bot/cmd/play/main_test.go", "package main\nimport \"school/testing\""},
        {"bot/codes/lowest.go", "package codes\nfunc First() int { return 1 }"}};
    expect_plays(files);
    expect_plays({{"go.mod", "module school/bot\n"},
                  {"main.go", main + "\nvar first = codes.First"},
                  {"codes/lowest.go", files["bot/codes/lowest.go"]}},
                 "work/main.go");
}

TEST_F(Projects, GoNeedsNoModuleAndGivesNoWarning) {
    if (!has_tool("go")) {
        GTEST_SKIP();
    }
    expect_plays(
        {{"main.go",
          "package main\nimport (\"fmt\"; \"./codes\")\nvar first = codes.First" + go_main},
         {"old.go", "package main\nfunc main() {}"},
         {"codes/lowest.go", "package codes\nfunc First() int { return 1 }"}});
    const Outcome checked = succeed({"check", "work", "--config", "t.toml"});
    EXPECT_THAT(checked.out + checked.err, Not(HasSubstr("telemetry")));
}

TEST_F(Projects, PythonMayImportItsOwnPackagesInAnyUsualWay) {
    const std::string loop = "\nfor n in range(first, 5):\n    print(n); input(); input()\n";
    const std::string codes = "first = 1\n";
    for (const Files& files : std::vector<Files>{
             {{"game/main.py", "from game.codes import first" + loop}, {"game/codes.py", codes}},
             {{"game/main.py", "from game.game import first" + loop}, {"game/game.py", codes}},
             {{"p/game/__main__.py", "from .codes import first" + loop},
              {"p/game/__init__.py", ""},
              {"p/game/codes.py", codes}},
             {{"a/b/main.py", "from ..codes import first" + loop}, {"a/codes.py", codes}},
             {{"__main__.py", "from .codes import first" + loop}, {"codes.py", codes}},
             {{"__main__.py", "from work.codes import first" + loop}, {"codes.py", codes}},
             {{"main.py", "from game.codes import first" + loop}, {"src/game/codes.py", codes}}}) {
        expect_plays(files);
    }
}

TEST_F(Projects, ADelphiProjectIsReadAsDelphiReadsIt) {
    if (!has_tool("fpc")) {
        GTEST_SKIP();
    }
    expect_plays({{"Project1.dpr", R"(program Project1;
{$APPTYPE CONSOLE}
{$R *.res}
uses System.SysUtils, Winapi.Windows, Codes in 'Codes.pas';
var n, b, c: Integer;
begin SetConsoleOutputCP(1251);
for n := First to 4 do begin Writeln(IntToStr(n)); Readln(b); Readln(c) end end.)"},
                  {"Codes.pas", "unit Codes; interface function First: Integer; implementation\n"
                                "function First: Integer; begin Result := 100000; Result := Result "
                                "div 100000 end; end."}});
}

TEST_F(Projects, VisualStudiosSecureFunctionsTakeTheirSizes) {
    const std::string source = R"(#include <stdio.h>
void main() { for (int n = 1; n < 5; ++n) {
    char text[8], word[8], letter; int number = 0, cows;
    if (sscanf_s("ab%c 7 1", "%[^%]%%%c %*d %d", word, 8u, &letter, 1u, &number) != 3) return;
    sprintf_s(text, sizeof text, "%d", n * number);
    strcpy_s(word, _countof(word), text);
    printf_s("%s\n", word);
    scanf_s("%s %d", text, (unsigned)sizeof text, &cows);
} })";
    expect_plays({{"bot.c", source}});
    expect_plays({{"bot.cpp", source}});
}

TEST_F(Projects, AProgramMayHaveItsOwnVersionOfASecureFunction) {
    expect_plays({{"bot.c", R"(#include <stdio.h>
void scanf_s(int* number) { if (scanf("%d", number) != 1) *number = 0; }
int main() { for (int n = 1, b; ; ++n) { printf("%d\n", n); scanf_s(&b); scanf_s(&b); } })"}});
}

std::string utf16(const std::string& ascii) {
    std::string bytes = "\xff\xfe";
    for (const char letter : ascii) {
        bytes += {letter, '\0'};
    }
    return bytes;
}

TEST_F(Projects, AVisualStudioProjectPlaysWithOrWithoutItsPrecompiledHeader) {
    Files files{{"bot.cpp", utf16(R"(#include "StdAfx.h"
#include "lib\First.h"
int _tmain(int, _TCHAR*[]) { for (__int64 n = first; ; ++n) {
    char text[8]; sprintf_s(text, "%lld", n); _tprintf(_T("%s\n"), text); gets_s(text); gets_s(text);
} })")},
                {"Lib/first.h", utf16("const int first = 1;\r\n")}};
    expect_plays(files);
    files.insert(
        {{"stdafx.h", "#include \"targetver.h\"\n#include <tchar.h>\n#include <Windows.h>"},
         {"stdafx.cpp", "#include \"stdafx.h\""},
         {"targetver.h", "#include <SDKDDKVer.h>"}});
    expect_plays(files);
}

TEST_F(Projects, NodeReadsItsInputWithoutTheSandboxToo) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    write("bot.mjs", R"(import {createInterface} from "node:readline/promises";
const io = createInterface({input: process.stdin, output: process.stdout});
for (let n = 1; ; ++n) { console.log(n); await io.question("Bulls? "); await io.question("Cows? "); })");
    const json results = run_config(
        "sandbox = 'off'\nsecrets = ['2']\n[rules]\nlength = 1\ndigits = '1-4'", {"bot.mjs"});
    EXPECT_EQ(standing(results, "bot")["total"], 2) << results;
}

TEST_F(Projects, ACargoProjectMayHaveALibrary) {
    if (!has_tool("rustc")) {
        GTEST_SKIP();
    }
    expect_plays(
        {{"Cargo.toml", "[package]\nname = \"my-bot\"\n"},
         {"src/lib.rs", "mod codes; pub fn first() -> u8 { crate::codes::FIRST }"},
         {"src/codes.rs", "pub const FIRST: u8 = 1;"},
         {"src/main.rs", R"(use my_bot::first; fn main() { for n in first().. { println!("{}", n);
    for _ in 0..2 { std::io::stdin().read_line(&mut String::new()).unwrap(); } } })"}});
}

TEST_F(Projects, ACargoProgramMayLieInBinAndAskForItsName) {
    if (!has_tool("rustc")) {
        GTEST_SKIP();
    }
    expect_plays({{"Cargo.toml", "[package]\nname = \"my-bot\"\nversion = \"0.1.0\"\n"},
                  {"examples/demo.rs", "fn main() {}"},
                  {"src/lib.rs", "pub fn first() -> usize { env!(\"CARGO_PKG_NAME\").len() - 5 }"},
                  {"src/bin/play.rs", R"(fn main() { for n in my_bot::first().. {
    println!("{n}");
    for _ in 0..2 { std::io::stdin().read_line(&mut String::new()).unwrap(); } } })"}});
}

TEST_F(Projects, AHelperWithATestOfItselfIsNotTheProgram) {
    expect_plays(
        {{"solver.py", "\"\"\"A solver for the game.\"\"\"\ndef first(game=None): return 1\n"
                       "if __name__ == '__main__': first()\n"},
         {"setup.py", "raise SystemExit"},
         {"docs/conf.py", "project = 1"},
         {"game.py", "import solver\nfor n in range(solver.first(), 5):\n"
                     "    print(n); input(); input()\n"}});
    if (!has_tool("javac")) {
        GTEST_SKIP();
    }
    const std::string solver =
        "/** Used by Game. */ class Solver { public static void main(String[] game) {} }";
    expect_plays({{"Solver.java", solver},
                  {"old/Solver.java", solver},
                  {"test/Fixtures.java", "class Fixtures { Missing missing; }"},
                  {"Game.java", java_class("Game") + "class Other { Solver solver; }"}});
}

TEST_F(Projects, ANodePackageSaysWhichFileStarts) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    expect_plays({{"package.json", R"({"main": "bench.js", "scripts": {"start": "node game.js"}})"},
                  {"bench.js", "1"},
                  {"jest.config.js", "1"},
                  {"game.js", "let lines = 0; console.log(1);"
                              "require('readline').createInterface({input: process.stdin})"
                              ".on('line', () => ++lines % 2 || console.log(1 + lines / 2));"}});
}

TEST_F(Projects, LazarusMayKeepBackupsAndAUnitsFileMayHaveAnyLetterCase) {
    if (!has_tool("fpc")) {
        GTEST_SKIP();
    }
    const std::string unit = "unit solver; interface const first = 1; implementation end.";
    const std::string program =
        "program p; uses solver; var n, b: integer; begin "
        "for n := first to 4 do begin writeln(n); readln(b); readln(b) end end.";
    expect_plays({{"p.lpr", program},
                  {"SoLver.pas", unit},
                  {"backup/p.lpr", "program p; begin end."},
                  {"backup/SoLver.pas", unit}});
}

TEST_F(Projects, RustupIsAskedForTheRealCompiler) {
    if (!has_tool("rustc")) {
        GTEST_SKIP();
    }
    write("cargo/rustup", "#!/bin/sh\n[ \"$*\" = 'which rustc' ] && echo /usr/bin/rustc\n");
    shell("chmod +x cargo/rustup; ln -s rustup cargo/rustc");
    expect_plays({{"bot.rs", R"(fn main() { for n in 1.. { println!("{}", n);
    for _ in 0..2 { std::io::stdin().read_line(&mut String::new()).unwrap(); } } })"}},
                 "work",
                 "[language.rust]\nbuild = ['" + (path() / "cargo/rustc").string() +
                     "', '-o', '{program}', '{main}']");
}

} // namespace
} // namespace bullpen::test::projects_test
