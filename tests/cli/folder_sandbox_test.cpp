// A folder of entries is other people's code.
#include "harness/course.hpp"
#include "harness/programs.hpp"

namespace bullpen::test::folder_sandbox_test {
namespace {

class FolderOfEntries : public Course {
protected:
    void SetUp() override {
        hand_in("class/ada.so", "sieve");
        hand_in("class/bob.so", "entropy");
    }
    std::string mode(const std::string& config, const std::vector<std::string>& more = {}) const {
        return run_config(config + '\n' + small_rules, more)["settings"]["sandbox"];
    }
};

TEST_F(FolderOfEntries, RequiresTheSandboxInAConfigAndOnTheCommandLine) {
    EXPECT_EQ(mode("[[strategy]]\nuse = 'class'"), "required");
    EXPECT_EQ(mode("", {"class"}), "required");
}

TEST_F(FolderOfEntries, KeepsAModeThatTheConfigSets) {
    EXPECT_EQ(mode("sandbox = 'auto'\n[[strategy]]\nuse = 'class'"), "auto");
    EXPECT_EQ(mode("sandbox = 'off'", {"class"}), "off");
}

TEST_F(FolderOfEntries, IsNotTheFolderOfOneStrategy) {
    hand_in("mine/mine.so", "sieve");
    EXPECT_EQ(mode("[[strategy]]\nuse = 'mine'\ntogether = true"), "auto");
    EXPECT_EQ(mode("", {"mine", "class/ada.so"}), "auto");
}

} // namespace
} // namespace bullpen::test::folder_sandbox_test
