// Gives ids to codes that are in no list, in the order in which this process meets them.
#pragma once

#include "game/ids.hpp"

#include <bullpen/code.hpp>

#include <deque>
#include <mutex>
#include <unordered_map>

namespace bullpen::inline game {

/// Any number of threads may share it.
class UnlistedCodes {
public:
    /// The lower ids belong to a list.
    explicit UnlistedCodes(CodeId first_id) : first_id_(first_id) {}

    CodeId first_id() const { return first_id_; }
    bool owns(CodeId id) const { return id >= first_id_; }

    CodeId id_of(const Code& code) {
        std::string text = code.text();
        const std::scoped_lock lock(mutex_);
        const auto [found, is_new] =
            ids_.try_emplace(std::move(text), first_id_ + CodeId(texts_.size()));
        if (is_new) {
            texts_.push_back(&found->first);
        }
        return found->second;
    }

    Code code(CodeId id) const {
        const std::scoped_lock lock(mutex_);
        return Code(*texts_.at(id - first_id_));
    }

private:
    CodeId first_id_;
    mutable std::mutex mutex_;
    std::unordered_map<std::string, CodeId> ids_; ///< Text takes less memory than a Code.
    std::deque<const std::string*> texts_;
};

} // namespace bullpen::inline game
