// The one header that a C++ strategy includes.
//
//     bullpen::Code guess(const bullpen::Position& position) {
//         return position.candidates().front();
//     }
//
//     BULLPEN_STRATEGY(guess)
//
// The macro also takes a loop, `void play(bullpen::Game& game)`: see game.hpp.
#pragma once

#include <bullpen/game.hpp>

#include <new>

namespace bullpen {

/// What `prepare` throws to decline to play.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What may follow the function in BULLPEN_STRATEGY, in this order:
/// `BULLPEN_STRATEGY(guess, .description = "Guesses low", .declines = declines)`.
struct About {
    /// One line for listings and reports.
    const char* description = nullptr;
    /// Returns why the strategy isn't made for these rules, or nullptr if it is.
    const char* (*declines)(const Rules&) = nullptr;
    /// Runs once in each worker, before any guess. If it throws, the strategy doesn't play.
    void (*prepare)(const Position& start) = nullptr;
};

namespace detail {

/// Turns whatever `body` throws into a status, since no exception may cross the C interface.
template <class Body> bullpen_status guarded(const bullpen_position* raw, Body body) noexcept {
    try {
        return body(Position(*raw));
    } catch (const std::bad_alloc&) {
        return BULLPEN_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
        raw->explain(raw, error.what());
    } catch (const std::string& text) {
        raw->explain(raw, text.c_str());
    } catch (const char* text) {
        raw->explain(raw, text);
    } catch (...) {
        raw->explain(raw, "threw something that is not a std::exception");
    }
    return BULLPEN_ERROR;
}

template <const About& Details> bullpen_status call_prepare(const bullpen_position* raw) noexcept {
    return guarded(raw, [raw](const Position& start) -> bullpen_status {
        auto declines = Details.declines; // were it const, GCC would warn that it is never null
        if (const char* reason = declines != nullptr ? declines(start.rules()) : nullptr) {
            raw->explain(raw, reason);
            return BULLPEN_DECLINED;
        }
        if (auto prepare = Details.prepare; prepare != nullptr) {
            try {
                prepare(start);
            } catch (const Unsupported& refusal) {
                raw->explain(raw, refusal.what());
                return BULLPEN_DECLINED;
            }
        }
        return BULLPEN_OK;
    });
}

template <auto Function>
bullpen_status call_guess(const bullpen_position* raw, bullpen_code* guess) noexcept {
    using Type = decltype(Function);
    return guarded(raw, [&]([[maybe_unused]] const Position& position) -> bullpen_status {
        if constexpr (std::is_invocable_r_v<Code, Type, const Position&>) {
            *guess = Code(Function(position)).raw();
        } else {
            static_assert(std::is_convertible_v<Type, void (*)(Game&)>,
                          "a strategy is: bullpen::Code guess(const bullpen::Position& position), "
                          "or a loop: void play(bullpen::Game& game)");
            static_assert(!std::is_nothrow_invocable_v<Type, Game&>,
                          "a loop can't be noexcept, as game.ask stops it with an exception");
            *guess = Game::next_guess(*raw, Function).raw();
        }
        return BULLPEN_OK;
    });
}

} // namespace detail
} // namespace bullpen

/// Makes `function` this library's strategy. The fields of bullpen::About may follow it.
#define BULLPEN_STRATEGY(function, ...)                                                            \
    static constexpr ::bullpen::About bullpen_about{__VA_ARGS__};                                  \
    extern "C" const bullpen_plugin bullpen_entry = {                                              \
        BULLPEN_ABI_VERSION,                                                                       \
        sizeof(bullpen_plugin),                                                                    \
        bullpen_about.description,                                                                 \
        ::bullpen::detail::call_prepare<bullpen_about>,                                            \
        ::bullpen::detail::call_guess<function>,                                                   \
        BULLPEN_WORD_GAMES,                                                                        \
        BULLPEN_MAX_LENGTH};
