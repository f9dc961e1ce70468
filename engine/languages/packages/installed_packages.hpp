// What is installed in Python's site-packages folders, read from the files themselves.
#pragma once

#include "support/files.hpp"

#include <map>
#include <set>
#include <vector>

namespace bullpen::languages {

using ModuleNames = std::set<std::string>;

/// Some packages, with all the others that they need.
struct PythonPackages {
    ModuleNames asked_for{};
    ModuleNames only_needed{};     ///< the rest
    std::vector<fs::path> files{}; ///< their files and folders in site-packages, metadata included
    std::string hash{};            ///< of their versions and their code, but not of their place
};

class InstalledPackages {
public:
    /// An earlier folder hides a later one's module of the same name. A folder may be missing.
    explicit InstalledPackages(const std::vector<fs::path>& folders);

    bool has_module(const std::string& name) const { return items_.contains(name); }
    /// Takes the name that is imported, such as "yaml", or the one that pip knows, such as
    /// "PyYAML". Empty if it isn't installed.
    ModuleNames modules_named(const std::string& name) const;
    /// A package needs what its metadata requires. Debian leaves that out of the metadata, so it
    /// also needs what its files always import.
    PythonPackages with_all_they_need(const ModuleNames& modules) const;

private:
    /// What pip or apt installs as one.
    struct Distribution {
        fs::path metadata{};
        std::string name{};
        ModuleNames items{};
        std::vector<std::string> required{}; ///< names of distributions
    };

    std::vector<Distribution> distributions() const;

    /// By the module's name. A folder such as numpy.libs is here too, by its whole name.
    std::map<std::string, std::vector<fs::path>> items_;
    std::vector<fs::path> metadata_;
};

/// Follows links, and leaves out what Python has compiled. A file gives just itself.
std::vector<fs::path> files_of_package(const fs::path& item);

} // namespace bullpen::languages
