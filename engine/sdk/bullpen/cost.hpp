// Costs for Position::best_guess. A guess splits the candidates into parts, one for each answer
// that it could get, and a cost judges the guess by the sizes of those parts.
#pragma once

#include <bullpen/plugin.h>
#include <bullpen/view.hpp>

#include <exception>

namespace bullpen {

/// The sizes of the non-empty parts, largest first. The winning answer is a part too.
class Parts {
public:
    using value_type = int;

    Parts(const int* sizes, std::size_t count) { assign(sizes, count); }
    Parts(const Parts& other) : Parts(other.sizes_, other.count_) {}
    Parts& operator=(const Parts& other) {
        if (this != &other) {
            assign(other.sizes_, other.count_);
        }
        return *this;
    }
    ~Parts() { release(); }

    std::size_t size() const { return count_; }
    const int* begin() const { return sizes_; }
    const int* end() const { return sizes_ + count_; }
    int operator[](std::size_t index) const { return View<int>(sizes_, count_).at(index); }
    int largest() const { return sizes_[0]; }

private:
    static constexpr std::size_t few = 48;

    void assign(const int* sizes, std::size_t count) {
        int* room = count > few ? new int[count] : own_;
        release();
        sizes_ = room;
        count_ = count;
        for (std::size_t i = 0; i < count; ++i) {
            sizes_[i] = sizes[i];
        }
    }
    void release() {
        if (sizes_ != own_) {
            delete[] sizes_;
        }
    }

    int own_[few]{};    // NOLINT(modernize-avoid-c-arrays): spares plugins <array>
    int* sizes_ = own_; ///< More than a few are on the heap.
    std::size_t count_ = 0;
};

namespace detail {

template <int Kind, class Function> struct PartCost {
    Function function;
};

/// Lends a C++ function to the worker. An exception can't cross the C interface, so it waits here
/// while a NaN makes the search give up.
template <class Function> struct CostCall {
    Function& function;
    std::exception_ptr thrown;

    static double of_part(void* self, int size) noexcept {
        return static_cast<CostCall*>(self)->call(size);
    }
    static double of_parts(void* self, const int* sizes, std::size_t count) noexcept {
        return static_cast<CostCall*>(self)->call(Parts(sizes, count));
    }
    template <class Argument> double call(const Argument& argument) noexcept {
        try {
            return static_cast<double>(function(argument));
        } catch (...) {
            thrown = std::current_exception();
            return __builtin_nan("");
        }
    }
};

} // namespace detail

/// The cost that adds up `function(size)` over the parts.
template <class Function> detail::PartCost<BULLPEN_COST_SUM, Function> sum_of(Function function) {
    return {function};
}

/// The cost that takes the greatest `function(size)` among the parts.
template <class Function> detail::PartCost<BULLPEN_COST_MAX, Function> max_of(Function function) {
    return {function};
}

} // namespace bullpen
