// The folder in which the server keeps everything.
#pragma once

#include "sandbox/process/descriptor.hpp"
#include "support/files.hpp"

namespace bullpen::server {

/// The first assignment of a class that was served alone has the class's folder itself.
struct AssignmentFolder {
    fs::path root;

    fs::path adjustments() const { return root / "adjustments.csv"; }
    fs::path grades() const { return root / "grades"; }

    /// Makes what is missing.
    void prepare() const;
};

struct ClassFolder {
    fs::path root;

    fs::path database() const { return root / "class.sqlite"; }
    fs::path links() const { return root / "links.csv"; }
    fs::path teacher_link() const { return root / "teacher-link.txt"; }
    fs::path join_link() const { return root / "join-link.txt"; }
    fs::path log() const { return root / "server.log"; }
    /// All that is in it can be made again, and it is emptied at each start.
    fs::path scratch() const { return root / "server-scratch"; }

    /// The database's path. Throws if the folder has links, and the database has been lost.
    fs::path sound_database() const;

    /// Writes a file of this folder atomically, and so that no other user can read it.
    void write_privately(const fs::path& file, std::string_view bytes) const;
};

/// Whether a server has run in this folder.
bool is_class_folder(const fs::path& place);

/// Prepares the folder for a server. No other server can have it until the descriptor is closed.
sandbox::Descriptor claim_folder(const ClassFolder& folder);

/// Throws UsageError if the place is where the sandbox lets strategies or compilers read.
void require_out_of_reach(const fs::path& place);

} // namespace bullpen::server
