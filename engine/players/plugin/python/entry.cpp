// python.so: loads libpython, then the bridge that uses it (interpreter.cpp), and passes calls on.
//
// The standard library's C modules look for libpython's symbols among the global ones, where a
// plugin's own dependencies don't go. Loading it by hand also keeps Python optional for the
// package. The options named bullpen.* come from languages/python.cpp.
#include <bullpen/plugin.h>
#include <dlfcn.h>

#include <array>
#include <cstdio>

namespace {

const bullpen_plugin* bridge = nullptr;
std::array<char, 1024> description{};

void* open_library(const bullpen_position* start, const char* option, int scope) {
    const char* path = start->option(start, option);
    void* library = path != nullptr ? dlopen(path, RTLD_NOW | scope) : nullptr;
    if (library == nullptr) {
        start->explain(start, path != nullptr ? dlerror() : "name a .py file, not this library");
    }
    return library;
}

bullpen_status prepare(const bullpen_position* start) {
    if (open_library(start, "bullpen.libpython", RTLD_GLOBAL) == nullptr) {
        return BULLPEN_ERROR;
    }
    void* library = open_library(start, "bullpen.bridge", RTLD_LOCAL);
    if (library == nullptr) {
        return BULLPEN_ERROR;
    }
    bridge = static_cast<const bullpen_plugin*>(dlsym(library, "bullpen_bridge"));
    const bullpen_status status = bridge->prepare(start);
    std::snprintf(description.data(), description.size(), "%s", bridge->description);
    return status;
}

bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    return bridge->guess(position, code);
}

} // namespace

extern "C" const bullpen_plugin bullpen_entry = {
    BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), description.data(), prepare, guess,
    BULLPEN_WORD_GAMES,  BULLPEN_LENGTH_OF_RULES};
