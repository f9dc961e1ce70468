#include "harness/workspace.hpp"
#include "languages/cache.hpp"
#include "languages/cache_limit.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <random>

namespace bullpen::languages::cache_test {
namespace {

/// The limit has room for three of the folders that `use` makes.
class CacheLimit : public testing::Test, public test::Workspace {
protected:
    void SetUp() override {
        setenv("BULLPEN_CACHE", (path() / "cache").c_str(), 1);
        setenv("BULLPEN_CACHE_MIB", "4", 1);
    }
    void TearDown() override {
        release_cached_folders();
        unsetenv("BULLPEN_CACHE");
        unsetenv("BULLPEN_CACHE_MIB");
    }

    /// As one entry's build does, an hour after the last.
    static void use(const std::string& name) {
        for (const fs::path& folder : fs::directory_iterator(cache_folder())) {
            if (const fs::path digest = folder / digest_file; fs::exists(digest)) {
                fs::last_write_time(digest, fs::last_write_time(digest) - std::chrono::hours(1));
            }
        }
        release_cached_folders();
        cached(name, [](const fs::path& draft) {
            std::string noise(std::size_t{1} << 20, '\0'); // which no disk can compress
            std::ranges::generate(noise, std::mt19937(std::random_device()()));
            write_atomically(draft / "data", noise);
        });
    }
    std::string left() const { return shell("echo -n $(ls cache)").out; }
};

TEST_F(CacheLimit, DropsWhatWasUsedLeastRecently) {
    for (const char* name : {"a", "b", "c", "a", "d"}) {
        use(name);
    }
    EXPECT_EQ(left(), "a c d");
}

TEST_F(CacheLimit, AnotherProcessKeepsWhatThisOneUsesAndWhatIsNotOurs) {
    write("cache/notes/mine.txt", "");
    write("mine.py", "def guess(position): return position.candidates()[0]\n");
    for (const char* name : {"a", "b", "c"}) {
        use(name);
    }
    const test::Outcome run = shell("BULLPEN_CACHE=cache BULLPEN_CACHE_MIB=1 bullpen run mine.py");
    EXPECT_THAT(run.out, test::HasSubstr("5.560")) << run.err;
    EXPECT_THAT(left(), testing::StartsWith("c files-"));
    EXPECT_THAT(left(), test::HasSubstr("notes"));
}

} // namespace
} // namespace bullpen::languages::cache_test
