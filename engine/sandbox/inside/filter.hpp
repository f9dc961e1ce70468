// A seccomp filter, while its rules are being added.
#pragma once

#include <seccomp.h>

#include <cerrno>
#include <cstdint>
#include <memory>
#include <system_error>

namespace bullpen::sandbox {

using Names = std::initializer_list<const char*>;

class Filter {
public:
    /// `otherwise` is what happens at a call that has no rule.
    explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
        require(context_ ? 0 : -ENOMEM);
        // gVisor has no SCMP_ACT_KILL_PROCESS.
        require(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_THREAD));
    }

    void allow(Names names, std::initializer_list<scmp_arg_cmp> when = {}) {
        add(SCMP_ACT_ALLOW, names, when);
    }
    void fail(int error, Names names, std::initializer_list<scmp_arg_cmp> when = {}) {
        add(SCMP_ACT_ERRNO(error), names, when);
    }
    /// The engine decides (sandbox/trace/traced_process.hpp).
    void trace(Names names, std::initializer_list<scmp_arg_cmp> when = {}) {
        add(SCMP_ACT_TRACE(0), names, when);
    }
    void load() { require(seccomp_load(context_.get())); }

private:
    void add(std::uint32_t action, Names names, std::initializer_list<scmp_arg_cmp> when) {
        for (const char* name : names) {
            // Negative for a call that this architecture lacks.
            if (const int call = seccomp_syscall_resolve_name(name); call >= 0) {
                require(seccomp_rule_add_array(context_.get(), action, call, when.size(),
                                               when.begin()));
            }
        }
    }
    static void require(int result) {
        if (result < 0) {
            throw std::system_error(-result, std::generic_category(), "seccomp");
        }
    }

    std::unique_ptr<void, void (*)(void*)> context_;
};

constexpr scmp_arg_cmp is(unsigned argument, scmp_datum_t value) {
    return {argument, SCMP_CMP_EQ, value, 0};
}

constexpr scmp_arg_cmp is_not(unsigned argument, scmp_datum_t value) {
    return {argument, SCMP_CMP_NE, value, 0};
}

constexpr scmp_arg_cmp is_above(unsigned argument, scmp_datum_t value) {
    return {argument, SCMP_CMP_GT, value, 0};
}

constexpr scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

} // namespace bullpen::sandbox
