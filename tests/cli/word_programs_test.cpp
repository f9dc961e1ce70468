// Console programs in word games: how they are told the answer and the lists, and how their guess
// is found among the words of their prompts.
#include "harness/word_programs.hpp"

#include <fmt/format.h>

namespace bullpen::test::word_programs_test {
namespace {

using testing::AllOf;

constexpr const char* wordle =
    "[rules]\nwords = 'words.txt'\nanswer = 'marks'\n[console]\ninput = '{words}'\n";

class WordPrograms : public testing::Test, public Workspace {
protected:
    WordPrograms() { write("words.txt", prompt_words); }

    /// Each dialogue is an entry, which must play as the sieve does, and without any warning.
    void expect_understood(const std::string& config,
                           const std::vector<std::string>& dialogues) const {
        write("t.toml", config);
        std::vector<std::string> command{"run", "--config", "t.toml", "--format", "json", "sieve"};
        for (std::size_t i = 0; i < dialogues.size(); ++i) {
            const std::string name = "p" + std::to_string(i);
            command.push_back(
                write(fmt::format("{0}/{0}.py", name), python_word_sieve(dialogues[i])));
        }
        const Outcome outcome = succeed(command);
        EXPECT_THAT(outcome.err, Not(HasSubstr("unclear")));
        const json results = json::parse(outcome.out);
        for (std::size_t i = 0; i < dialogues.size(); ++i) {
            const json program = standing(results, "p" + std::to_string(i));
            EXPECT_EQ(program["histogram"], standing(results, "sieve")["histogram"])
                << dialogues[i] << '\n'
                << program["fault_details"];
        }
    }
};

const std::vector<std::string> english_dialogues{
    "print(guess); return input()",
    "print(guess); return input('Enter marks: ')",
    "print('My guess is', guess); return input('Enter the marks (green, yellow or black): ')",
    "return input(f'Round {turn}. Try {guess.upper()}, then enter my marks, e.g. BCCBB: ')",
    "print(f'Guess {turn}:', *guess.upper()); return input('Marks? ')",
    "print('Guess:', guess); print(len(left), 'words left:', *left); return input('Enter> ')",
    "print('Next word:', guess); print('Candidates:', left); return input()",
    "print('I think about it.\\nI guess', guess); [print(*t) for t in past]; return input()",
    "m = input(f'Is it \"{guess}\"? '); print(f'You gave {guess} the marks', m); return m",
    R"py(print(f'Round {turn}\n\x1b[1m{guess}\x1b[0m\n{7 - turn} tries left'); return input())py",
    "print(guess, 'is my guess. Second best guess:', left[-1]); return input()"};

TEST_F(WordPrograms, TheGuessIsFoundAmongTheWordsOfPrompts) {
    expect_understood(wordle, english_dialogues);
}

TEST_F(WordPrograms, TheGuessIsFoundWhenAnyRowOfLettersIsLegal) {
    expect_understood("[rules]\nwords = 'words.txt'\nanswer = 'marks'\nfree_guesses = true\n"
                      "[console]\ninput = '{words}'\n",
                      {english_dialogues[2], english_dialogues[3], english_dialogues[8]});
}

TEST_F(WordPrograms, TheGuessIsFoundInAnyScript) {
    write("words.txt", "зайка\nкнига\nкокос\nкошка\nответ\nслово\nсокол\n");
    expect_understood(wordle,
                      {"print('Моё слово:', guess.upper()); return input('Ваш ответ: ')",
                       "print(unicodedata.normalize('NFD', guess)); return input('Enter: ')"});
    write("words.txt", "1+2=3\n2+1=3\n3-1=2\n3-2=1\n2*2=4\n");
    expect_understood(wordle, {"return input(f'guess={guess}\\nmarks=')"});
}

TEST_F(WordPrograms, MarksCanBeTypedWithAnyThreeCharacters) {
    expect_understood(std::string(wordle) + "reply = '{marks:🟩🟨⬜️}'",
                      {"print(guess); return input().replace('🟩', 'B').replace('🟨', 'C')"
                       ".replace('⬜️', '-')"});
    expect_understood(std::string(wordle) + "reply = '{marks:2 ,1 ,0 }'",
                      {"print(guess); return ''.join('-CB'[int(n)] for n in input().split())"});
}

TEST_F(WordPrograms, EachKindOfAnswerHasADefaultReply) {
    for (const auto& [answer, typed] : std::map<std::string, std::string>{
             {"marks", "-----"}, {"bulls-cows", "0 0"}, {"shared", "0"}, {"bulls", "0"}}) {
        write("p.py", fmt::format("print('about')\nassert [input() for _ in '{0}'.split()] == "
                                  "'{0}'.split()\nprint('elder')\ninput()\n",
                                  typed));
        const json results = run_config(
            "secrets = ['elder']\n[rules]\nwords = 'words.txt'\nanswer = '" + answer + "'",
            {"p.py"});
        EXPECT_EQ(standing(results, "p")["histogram"], json({0, 1})) << answer;
    }
}

TEST_F(WordPrograms, AWordThatIsNotInTheListIsIllegalThoughThePromptHasLegalOnes) {
    write("p.py", python_word_sieve("print('My guess is xyzzy'); return input('Enter marks: ')"));
    const json program = standing(run_config(wordle, {"p.py"}), "p");
    EXPECT_EQ(program["faults"], json({{"illegal_guess", 16}}));
    EXPECT_THAT(program["fault_details"][0]["message"], HasSubstr("xyzzy"));
}

TEST_F(WordPrograms, ADoubtfulPickIsToldEvenIfEveryGameIsWon) {
    write("class/ann.py",
          python_word_sieve("print('Worst:', left[-1]); print('Good:', guess); return input()"));
    write("words.txt", "abide\ncrane\nelder\nspeed\n");
    write("t.toml", std::string(wordle) + "[[criterion]]\nmetric = 'mean'\nfull = 9\npoints = 1\n");
    for (int time = 0; time < 2; ++time) { // The second time, the match is a stored one.
        EXPECT_THAT(succeed({"run", "--config", "t.toml", "class/ann.py"}).out,
                    HasSubstr("a guess was unclear"));
    }
    EXPECT_THAT(bullpen({"check", "--config", "t.toml", "class/ann.py"}).out,
                AllOf(HasSubstr(R"(took "abide", and not "speed")"), HasSubstr("--console")));
    succeed({"grade", "t.toml", "class", "--out", "out"});
    EXPECT_THAT(read("out/grades.csv"), HasSubstr("unclear"));
    EXPECT_THAT(
        succeed({"run", "--config", "t.toml", "class/ann.py", "--console", R"(guess=Good: (\S+))"})
            .out,
        Not(HasSubstr("unclear")));
}

TEST_F(WordPrograms, ATipThatIsTakenForTheGuessIsTold) {
    write("p.py", python_word_sieve("print(guess); return input()",
                                    "print('Many people play CRANE first.')"));
    write("words.txt", "abide\ncrane\nelder\nspeed\n");
    write("t.toml", wordle);
    EXPECT_THAT(bullpen({"check", "--config", "t.toml", "p.py"}).out,
                HasSubstr(R"(took "crane", and not "abide")"));
}

TEST_F(WordPrograms, CheckSuggestsAnotherFormOfTheMarks) {
    write("p.py", python_word_sieve("print(guess); return ''.join('BC-'['gyb'.index(m)] "
                                    "for m in input())"));
    write("t.toml", wordle);
    EXPECT_THAT(bullpen({"check", "--config", "t.toml", "p.py"}).out,
                AllOf(HasSubstr("BC---"), HasSubstr("reply={marks:gyb}")));
}

TEST_F(WordPrograms, AKeyMustSuitTheRulesOfTheConfigAndOfEachCriterion) {
    const std::string words = "[rules]\nwords = 'words.txt'\n";
    const std::string criterion = "\n[[criterion]]\nmetric = 'mean'\nfull = 9\npoints = 1\n";
    write("class/ann.py", "");
    for (const auto& [config, line, message] :
         std::vector<std::tuple<std::string, int, std::string>>{
             {words + "[console]\nreply = '{marks}'", 4, "no part of this game's answer"},
             {words + "answer = 'shared'\n[console]\nreply = '{bulls}'", 5, "{shared}"},
             {words + "answer = 'marks'\n[console]\nreply = '{marks:gy}'", 5, "three characters"},
             {words + "[console]\nsymbols = ['a', 'b']", 4, "game of words"},
             {"[console]\ninput = '{words}'", 2, "needs a game of words"},
             {words + "[console]\ninput = '{wrods}'", 4, "{wrods} is unknown"},
             {wordle + std::string("reply = '{marks}'") + criterion + "rules = {answer = 'bulls'}",
              11, "doesn't suit these rules"}}) {
        write("t.toml", config + (config.find("criterion") == config.npos ? criterion : ""));
        const Outcome outcome = bullpen({"grade", "t.toml", "class"});
        EXPECT_EQ(outcome.status, 2) << config;
        EXPECT_THAT(outcome.err,
                    AllOf(HasSubstr("t.toml:" + std::to_string(line) + ':'), HasSubstr(message)));
    }
}

TEST_F(WordPrograms, TheListsCarryNoNoteAndRevealNoOtherList) {
    if (!has_landlock() || !has_seccomp()) {
        GTEST_SKIP();
    }
    // Another trial has left its own copies in the cache.
    write("other.txt", "zebra\nzesty\n");
    write("first/tell.py", "print(input())\n");
    run_config("[rules]\nwords = 'other.txt'\n[console]\ninput = '{words}'", {"first/tell.py"});
    const std::string log = read("reports/t/output/tell.1.log");
    const std::string other = log.substr(0, log.find_first_of("\r\n"));
    ASSERT_EQ(read_file(other, 100), "zebra\nzesty\n");

    write("more.txt", "zzzzz\n");
    write("second/p.py", python_word_sieve("print(guess); return input()",
                                           R"py(
guesses = input()
assert open(guesses).read().split() == left + ['zzzzz']
file = os.open(path, os.O_RDONLY)
before = os.fstat(file).st_atime_ns
os.read(file, 9)
assert os.fstat(file).st_atime_ns == before
folder = os.path.dirname(path)
for attempt in [lambda: os.listdir(folder), lambda: os.listdir(folder + '/../..'),
                lambda: open(')py" + other + "'), lambda: open('" +
                                               (path() / "words.txt").string() + R"py(')]:
    try: attempt()
    except OSError: continue
    os.abort()
)py"));
    std::vector<std::string> entries{"sieve", "second/p.py"};
    const std::vector<std::string> notes{"open(path, 'a').write('x')", "os.utime(path, (1, 1))",
                                         "os.chmod(path, 0o600)", "open(path + '2', 'w')",
                                         "os.setxattr(path, 'user.note', b'1')"};
    for (const std::string& note : notes) {
        const std::string name = "note" + std::to_string(entries.size());
        entries.push_back(
            write(fmt::format("{0}/{0}.py", name),
                  python_word_sieve("print(guess); return input()", "input()\n" + note)));
    }
    const json results =
        run_config("sandbox = 'required'\n[rules]\nwords = 'words.txt'\nmore_guesses = 'more.txt'\n"
                   "answer = 'marks'\n[console]\ninput = \"{words}\\n{guesses}\"",
                   entries);
    EXPECT_EQ(standing(results, "p")["unsolved"], 0) << standing(results, "p");
    for (std::size_t i = 0; i < notes.size(); ++i) {
        EXPECT_EQ(standing(results, "note" + std::to_string(i + 2))["unsolved"], 16) << notes[i];
    }
}

TEST_F(WordPrograms, ALockOnAListIsSeenByNoOtherGame) {
    if (!has_landlock() || !has_seccomp()) {
        GTEST_SKIP();
    }
    // If locks worked, the second one would have to wait for the first.
    write("p.py", python_word_sieve("print(guess); return input()", R"(import fcntl
one, two = open(path), open(path)
try: fcntl.flock(one, fcntl.LOCK_EX | fcntl.LOCK_NB)
except OSError: pass
else: fcntl.flock(two, fcntl.LOCK_EX | fcntl.LOCK_NB))"));
    const json program =
        standing(run_config(std::string("sandbox = 'required'\n") + wordle, {"p.py"}), "p");
    EXPECT_FALSE(program["faults"].contains("error")) << program;
}

} // namespace
} // namespace bullpen::test::word_programs_test
