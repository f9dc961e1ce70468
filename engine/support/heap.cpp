#include "support/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

namespace bullpen {

void prepare_heap() {
    constexpr std::size_t huge_page = 2 << 20;
    // Once a block this large is freed, smaller ones come from the heap and return to it, and not
    // to the system: see M_MMAP_THRESHOLD in mallopt(3). Volatile, or the pair would be dropped.
    static void* volatile block = std::malloc(2 * huge_page);
    std::free(block);
    // Holding on to the heap up to the next huge page makes the allocations to come share that one.
    block = std::malloc(2 * huge_page);
    if (block != nullptr) {
        const std::size_t lead = -reinterpret_cast<std::uintptr_t>(block) % huge_page;
        madvise(static_cast<char*>(block) + lead, huge_page, MADV_HUGEPAGE); // only advice
        block = std::realloc(block, lead + 1); // NOLINT(bugprone-suspicious-realloc-usage): shrinks
        // Or the spare room, and so a plugin's verdict, would depend on where the heap lies.
        malloc_trim(huge_page);
    }
}

} // namespace bullpen
