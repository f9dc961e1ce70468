#include "sandbox/process/shared_memory.hpp"

#include "support/bytes.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace bullpen::sandbox {

// Only the pages that are touched take memory.
struct SharedMemory::Shared {
    std::atomic<std::uint32_t> request_size;
    std::atomic<std::uint32_t> messages_size;
    std::array<char, request_capacity> request;
    std::array<char, messages_capacity> messages;
};

Descriptor SharedMemory::create() {
    Descriptor memory(checked(memfd_create("bullpen", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd"));
    checked(ftruncate(memory.get(), sizeof(Shared)), "cannot make memory to share with a worker");
    checked(fcntl(memory.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL), "seal");
    return memory;
}

SharedMemory::SharedMemory(const Descriptor& memory)
    : shared_(static_cast<Shared*>(
          mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0))) {
    if (shared_ == MAP_FAILED) {
        throw std::system_error(errno, std::generic_category(), "mmap");
    }
}

SharedMemory::~SharedMemory() {
    munmap(shared_, sizeof(Shared));
}

void SharedMemory::post(std::string_view request) {
    if (request.size() > request_capacity) {
        throw std::length_error("a request to a worker is too large");
    }
    std::ranges::copy(request, shared_->request.begin());
    shared_->messages_size = collected_ = 0;
    shared_->request_size = request.size();
}

void SharedMemory::clear() {
    madvise(shared_, sizeof(Shared), MADV_REMOVE);
}

std::string SharedMemory::collect() {
    const std::size_t size = shared_->messages_size;
    if (size < collected_ || size > messages_capacity) {
        throw Malformed("its length is impossible");
    }
    const std::size_t begin = std::exchange(collected_, size);
    return {shared_->messages.data() + begin, size - begin};
}

std::string_view SharedMemory::request() const {
    return {shared_->request.data(), shared_->request_size};
}

void SharedMemory::append(std::string_view head, std::string_view body) {
    const std::size_t begin = shared_->messages_size.load(std::memory_order_relaxed);
    const std::size_t end = begin + head.size() + body.size();
    if (end <= messages_capacity) {
        std::ranges::copy(body, std::ranges::copy(head, shared_->messages.begin() + begin).out);
        shared_->messages_size.store(end, std::memory_order_release);
    }
}

} // namespace bullpen::sandbox
