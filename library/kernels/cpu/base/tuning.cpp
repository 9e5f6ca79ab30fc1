#include "kernels/cpu/base/tuning.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "core/error.hpp"
#include "core/process/fork.hpp"

namespace rukh::cpu {
namespace {

Mutex mutex;
std::string text_in_force;

}  // namespace

Tuning tuning("");

int64_t Overrides::get(std::string_view name, int64_t usual, int64_t min, int64_t max) {
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view item = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
        if (!item.starts_with(name) || !item.substr(name.size()).starts_with('=')) {
            continue;
        }
        int64_t value = 0;
        const char* end = item.data() + item.size();
        const auto parsed = std::from_chars(item.data() + name.size() + 1, end, value);
        if (parsed.ec != std::errc() || parsed.ptr != end || value < min || value > max) {
            fail(rocsparse_status_invalid_value, "RUKH_CPU_TUNING has ", item, ", but ", name,
                 " is a number from ", min, " to ", max);
        }
        ++used_;
        return value;
    }
    return usual;
}

void Overrides::check_all_used() const {
    if (!text_.empty() && used_ != std::ranges::count(text_, ',') + 1) {
        fail(rocsparse_status_invalid_value, "RUKH_CPU_TUNING is '", text_,
             "', which names an unknown setting, or one twice");
    }
}

// Where the system does not tell, these are the least usual sizes. L2 can change the order of a
// scheduled sum, and its cap makes the unlike cores of one processor agree.
int64_t cache_bytes(int level) {
    return level == 1 ? std::max<int64_t>(sysconf(_SC_LEVEL1_DCACHE_SIZE), 32 << 10)
                      : std::clamp<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 256 << 10, 1 << 20);
}

// Most processors can wait for several times as many lines in L2 as in L1. Zen 5, the first of
// AMD's with 48 KiB of L1, is the exception: there attention on a large graph gains about a third.
bool prefers_l1_prefetches() {
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_is("amd") && cache_bytes(1) >= 48 << 10;
#else
    return false;
#endif
}

void read_tuning() {
    const char* variable = std::getenv("RUKH_CPU_TUNING");
    const std::string_view text = variable != nullptr ? variable : "";
    const std::lock_guard lock(mutex);
    if (text != text_in_force) {
        const Tuning changed(text);
        changed.check_all_used();
        text_in_force = text;
        tuning = changed;
    }
}

}  // namespace rukh::cpu
