// Loads one of Bullpen's own libraries, which hold what is too slow to load for every command.
#pragma once

#include "support/files.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace bullpen::inline support {

/// The library stays loaded. Throws if it is missing or damaged.
template <class Function> Function* load_function(const fs::path& library, const char* name) {
    void* handle = dlopen(library.c_str(), RTLD_LAZY);
    void* function = handle == nullptr ? nullptr : dlsym(handle, name);
    if (function == nullptr) {
        throw std::runtime_error(std::string(dlerror()) + "; install Bullpen again");
    }
    return reinterpret_cast<Function*>(function);
}

} // namespace bullpen::inline support
