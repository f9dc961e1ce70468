#include "sandbox/trace/system_call.hpp"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include <climits>
#include <cstring>

namespace bullpen::sandbox {
namespace {

void transfer_registers(__ptrace_request request, pid_t thread, user_regs_struct& registers) {
    iovec place{&registers, sizeof registers};
    ptrace(request, thread, NT_PRSTATUS, &place);
}

#ifdef __x86_64__
constexpr int call_instruction_bytes = 2;
auto& argument_in(auto& r, std::size_t index) {
    return *std::array{&r.rdi, &r.rsi, &r.rdx, &r.r10, &r.r8, &r.r9}.at(index);
}
auto& result_in(auto& registers) {
    return registers.rax;
}
long number_in(const user_regs_struct& registers) {
    return long(registers.orig_rax);
}
std::uint64_t stack_in(const user_regs_struct& registers) {
    return registers.rsp;
}
void rewind_call(user_regs_struct& registers) {
    registers.rip -= call_instruction_bytes;
    registers.rax = registers.orig_rax;
}
void store(pid_t thread, user_regs_struct registers, long number) {
    registers.orig_rax = number;
    transfer_registers(PTRACE_SETREGSET, thread, registers);
}
#elif defined(__aarch64__)
constexpr int call_instruction_bytes = 4;
auto& argument_in(auto& registers, std::size_t index) {
    return registers.regs[index];
}
auto& result_in(auto& registers) {
    return registers.regs[0];
}
long number_in(const user_regs_struct& registers) {
    return long(registers.regs[8]);
}
std::uint64_t stack_in(const user_regs_struct& registers) {
    return registers.sp;
}
void rewind_call(user_regs_struct& registers) {
    registers.pc -= call_instruction_bytes;
}
void store(pid_t thread, user_regs_struct registers, long number) {
    transfer_registers(PTRACE_SETREGSET, thread, registers);
    int call = int(number);
    iovec place{&call, sizeof call};
    ptrace(PTRACE_SETREGSET, thread, NT_ARM_SYSTEM_CALL, &place);
}
#endif

constexpr long no_call = -1;

iovec remote(std::uint64_t address, std::size_t size) {
    return {reinterpret_cast<void*>(address), size}; // NOLINT(performance-no-int-to-ptr)
}

} // namespace

SystemCall::SystemCall(pid_t thread) : thread_(thread) {
    std::memset(&registers_, 0xff, sizeof registers_); // reads as no call, if the thread has gone
    transfer_registers(PTRACE_GETREGSET, thread, registers_);
}

long SystemCall::number() const {
    return number_in(registers_);
}

std::uint64_t SystemCall::argument(std::size_t index) const {
    return argument_in(registers_, index);
}

void SystemCall::skip(long result) const {
    user_regs_struct changed = registers_;
    result_in(changed) = result;
    store(thread_, changed, no_call);
}

void SystemCall::replace(long number, const Arguments& arguments) const {
    user_regs_struct changed = registers_;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        argument_in(changed, index) = arguments[index];
    }
    store(thread_, changed, number);
}

void SystemCall::repeat_in(pid_t thread) const {
    user_regs_struct changed = registers_;
    rewind_call(changed);
    store(thread, changed, no_call);
}

long SystemCall::result() const {
    const SystemCall now(thread_);
    return long(result_in(now.registers_));
}

bool SystemCall::read(std::uint64_t address, void* bytes, std::size_t size) const {
    const iovec own{bytes, size};
    const iovec other = remote(address, size);
    return process_vm_readv(thread_, &own, 1, &other, 1, 0) == ssize_t(size);
}

bool SystemCall::write(std::uint64_t address, const void* bytes, std::size_t size) const {
    const iovec own{const_cast<void*>(bytes), size};
    const iovec other = remote(address, size);
    return process_vm_writev(thread_, &own, 1, &other, 1, 0) == ssize_t(size);
}

std::optional<std::string> SystemCall::read_path(std::uint64_t address) const {
    // In aligned pieces, because the page after the path may not exist.
    constexpr std::size_t piece = 256;
    std::string path;
    while (path.find('\0') == std::string::npos) {
        const std::size_t known = path.size();
        path.resize(known + piece - ((address + known) % piece));
        if (known > PATH_MAX || !read(address + known, &path[known], path.size() - known)) {
            return std::nullopt;
        }
    }
    return path.substr(0, path.find('\0'));
}

std::uint64_t SystemCall::spare_stack() const {
    constexpr std::uint64_t in_use = 128; // A function may use so much beyond the stack's end.
    return stack_in(registers_) - in_use - 64;
}

void SystemCall::hide_vdso() const {
    // A new stack holds the number of arguments, then the arguments and the environment, each
    // ended by a zero, and then pairs of a type and a value.
    std::uint64_t word = 0;
    std::uint64_t address = stack_in(registers_) + sizeof word;
    for (int zeros = 0; zeros < 2 && read(address, &word, sizeof word); address += sizeof word) {
        zeros += word == 0 ? 1 : 0;
    }
    for (; read(address, &word, sizeof word) && word != AT_NULL; address += 2 * sizeof word) {
        if (word == AT_SYSINFO_EHDR) {
            word = AT_IGNORE;
            write(address, &word, sizeof word);
        }
    }
}

} // namespace bullpen::sandbox
