// Measures what bounds SDDMM and SpMM on this processor: the rate of multiply-adds, and that at
// which all threads read random rows of 1 KiB from arrays that fit in each cache, or in none.
#include <fmt/format.h>
#include <omp.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <vector>

namespace {

using Line = float __attribute__((vector_size(64)));

constexpr int kRowLines = 16;
constexpr int kReads = 1 << 18;

/// Keeps the compiler from dropping the work.
volatile float kept = 0;

/// The best of 25 runs on all threads, as so many of `work` a nanosecond.
template <class Run>
double rate_of(double work, Run run) {
    std::array<double, 25> seconds{};
    for (double& time : seconds) {
        const double start = omp_get_wtime();
        float sum = 0;
#pragma omp parallel reduction(+ : sum)
        sum += run(omp_get_thread_num());
        kept = sum;
        time = omp_get_wtime() - start;
    }
    return work * omp_get_max_threads() / std::ranges::min(seconds) / 1e9;
}

/// Calls `step(sum, read, line)` for each line of each read.
template <class Step>
float accumulate(Step step) {
    Line sums[kRowLines];
#pragma GCC unroll 16
    for (int line = 0; line < kRowLines; ++line) {
        sums[line] = Line{} + static_cast<float>(line);
    }
    for (int read = 0; read < kReads; ++read) {
#pragma GCC unroll 16
        for (int line = 0; line < kRowLines; ++line) {
            step(sums[line], read, line);
        }
    }
    Line total{};
#pragma GCC unroll 16
    for (const Line& sum : sums) {
        total += sum;
    }
    float result = 0;
    for (int lane = 0; lane < 16; ++lane) {
        result += total[lane];
    }
    return result;
}

double multiply_add_rate() {
    return rate_of(16.0 * kRowLines * kReads, [](int thread) {
        const float factor = 0.5F / static_cast<float>(thread + 1);
        return accumulate([=](Line& sum, int, int) { sum = sum * factor + factor; });
    });
}

/// The numbers are the localities of __builtin_prefetch.
enum class Prefetch { none, to_second_level = 2, to_first_level = 3 };

template <Prefetch kPrefetch>
double read_rate(const Line* array, size_t bytes) {
    constexpr int kAhead = 8;
    std::mt19937 random;
    std::vector<uint32_t> rows(static_cast<size_t>(kReads) * omp_get_max_threads() + kAhead);
    std::ranges::generate(rows, [&] { return random() % (bytes / 1024) * kRowLines; });
    return rate_of(1024.0 * kReads, [&](int64_t thread) {
        const uint32_t* own = rows.data() + thread * kReads;
        const auto add = [=](Line& sum, int read, int line) {
            sum += array[size_t{own[read]} + line];
        };
        const auto prefetch_and_add = [=](Line& sum, int read, int line) {
            __builtin_prefetch(array + own[read + kAhead] + line, 0, static_cast<int>(kPrefetch));
            add(sum, read, line);
        };
        return kPrefetch == Prefetch::none ? accumulate(add) : accumulate(prefetch_and_add);
    });
}

}  // namespace

int main() {
    constexpr size_t kMostBytes = size_t{512} << 20;
    const std::unique_ptr<Line, decltype(&std::free)> array(
        static_cast<Line*>(std::aligned_alloc(2 << 20, kMostBytes)), std::free);
    if (!array) {
        return EXIT_FAILURE;
    }
    madvise(array.get(), kMostBytes, MADV_HUGEPAGE);
    std::memset(array.get(), 0, kMostBytes);
    fmt::print("f32 multiply-adds  {:5.0f} G/s\n", multiply_add_rate());
    for (const size_t kib : {size_t{24}, size_t{256}, size_t{8} << 10, kMostBytes >> 10}) {
        const double rate = std::max({read_rate<Prefetch::none>(array.get(), kib << 10),
                                      read_rate<Prefetch::to_second_level>(array.get(), kib << 10),
                                      read_rate<Prefetch::to_first_level>(array.get(), kib << 10)});
        fmt::print("rows of {:6} KiB {:5.0f} GB/s\n", kib, rate);
    }
}
