#include "support/parallel.hpp"

#include "support/cancellation.hpp"

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace bullpen::inline support {

void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::once_flag first;
    std::exception_ptr failure;
    const auto work = [&, token = cancellation_token()] {
        const CancellableWork cancellable(token);
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                task(index);
            }
        } catch (...) {
            next = count;
            std::call_once(first, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min<std::size_t>(jobs, count)) {
            others.emplace_back(work);
        }
        work();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace bullpen::inline support
