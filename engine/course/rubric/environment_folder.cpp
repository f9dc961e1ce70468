#include "course/rubric/environment_folder.hpp"

#include <iterator>

namespace bullpen::course {

void remove_environment_folder(toml::table& top) {
    if (toml::table* languages = top["language"].as_table()) {
        for (auto row = languages->begin(); row != languages->end();) {
            toml::table& table = *row->second.as_table();
            // An empty table would admit programs.
            const bool is_left_empty = table.erase("environment_folder") > 0 && table.empty();
            row = is_left_empty ? languages->erase(row) : std::next(row);
        }
    }
}

} // namespace bullpen::course
