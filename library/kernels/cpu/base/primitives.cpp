// The scan, and a hybrid MSD/LSD radix sort: one shared pass by the top bits splits the pairs into
// buckets that fit in a cache, and a thread then sorts a whole bucket by the lower bits.
#include "kernels/cpu/base/primitives.hpp"

#include <bit>
#include <numeric>

#include "core/counting_sort.hpp"
#include "kernels/common/access.hpp"

namespace rukh::cpu {
namespace {

constexpr int kMaxDigitBits = 11;
constexpr int64_t kDigits = 1 << kMaxDigitBits;

/// Equal runs of an array, one for each task.
struct Parts {
    int64_t length;
    int64_t count;

    explicit Parts(int64_t elements)
        : length(elements), count(std::clamp<int64_t>(elements / tuning.task_elements, 1, 64)) {}

    int64_t start(int64_t part) const {
        return std::min(part * divide_up(length, count), length);
    }
};

template <class Word>
class RadixSort {
public:
    RadixSort(const Queue& queue, const SortArrays& arrays, Address scratch)
        : keys_{pointer<Word>(arrays.keys[0]), pointer<Word>(arrays.keys[1])},
          values_{pointer<Word>(arrays.values[0]), pointer<Word>(arrays.values[1])},
          places_(pointer<int64_t>(scratch)),
          parts_(arrays.count),
          key_bits_(arrays.key_bits),
          threads_(threads_for(queue, 16.0 * arrays.count)) {}

    int run() const {
        if (is_sorted()) {
            return 0;
        }
        const int wanted = std::bit_width<uint64_t>(parts_.length / tuning.sort_bucket);
        const int top_bits = std::min({wanted, key_bits_, kMaxDigitBits});
        const int low_bits = key_bits_ - top_bits;
        const int passes = divide_up(low_bits, kMaxDigitBits);
        const int64_t* ends = partition({low_bits, top_bits});
        for_each_task(threads_, 1 << top_bits, [&](int64_t bucket) {
            const int64_t first = bucket > 0 ? ends[bucket - 1] : 0;
            for (int pass = 0; pass < passes; ++pass) {
                const int bits = divide_up(low_bits, passes);
                const Digit digit{pass * bits, bits};
                const int from = (pass + 1) % 2;
                int64_t positions[kDigits];
                std::fill_n(positions, 1 << bits, 0);
                count(from, first, ends[bucket], digit, positions);
                std::exclusive_scan(positions, positions + (1 << bits), positions, first);
                move(from, first, ends[bucket], digit, positions);
            }
        });
        return (passes + 1) % 2;
    }

private:
    struct Digit {
        int shift;
        int bits;

        Word of(Word key) const {
            return key >> shift & ((Word{1} << bits) - 1);
        }
    };

    bool is_sorted() const {
        std::atomic<bool> sorted = true;
        for_each_task(threads_, parts_.count, [&](int64_t part) {
            const int64_t first = std::max<int64_t>(parts_.start(part) - 1, 0);
            if (sorted && !std::is_sorted(keys_[0] + first, keys_[0] + parts_.start(part + 1))) {
                sorted = false;
            }
        });
        return sorted;
    }

    /// Returns where each bucket ends.
    const int64_t* partition(Digit digit) const {
        const int64_t buckets = int64_t{1} << digit.bits;
        CountingSort<int64_t>{buckets, parts_.count, places_}.run(
            parts_on(threads_, parts_.count),
            [&](int64_t part, int64_t* counts) {
                count(0, parts_.start(part), parts_.start(part + 1), digit, counts);
            },
            [](int64_t /*bucket*/, int64_t /*position*/) {},
            [&](int64_t part, int64_t* next) {
                move(0, parts_.start(part), parts_.start(part + 1), digit, next);
            });
        return places_ + (parts_.count - 1) * buckets;
    }

    void count(int from, int64_t first, int64_t end, Digit digit, int64_t* counts) const {
        const Word* keys = keys_[from];
        for (int64_t i = first; i < end; ++i) {
            ++counts[digit.of(keys[i])];
        }
    }

    void move(int from, int64_t first, int64_t end, Digit digit, int64_t* positions) const {
        const Word* keys = keys_[from];
        const Word* values = values_[from];
        Word* moved_keys = keys_[1 - from];
        Word* moved_values = values_[1 - from];
        for (int64_t i = first; i < end; ++i) {
            const Word key = keys[i];
            const int64_t position = positions[digit.of(key)]++;
            moved_keys[position] = key;
            moved_values[position] = values[i];
        }
    }

    Word* keys_[2];
    Word* values_[2];
    int64_t* places_;
    Parts parts_;
    int key_bits_;
    int threads_;
};

}  // namespace

int64_t sort_scratch_size(const SortArrays& arrays) {
    return Parts(arrays.count).count * kDigits * sizeof(int64_t);
}

int sort_pairs(const Queue& queue, const SortArrays& arrays, Address scratch,
               int64_t /*scratch_size*/) {
    return arrays.wide ? RadixSort<uint64_t>(queue, arrays, scratch).run()
                       : RadixSort<uint32_t>(queue, arrays, scratch).run();
}

int64_t scan_scratch_size(int64_t count) {
    return Parts(count).count * sizeof(int64_t);
}

void scan(const Queue& queue, Address numbers, int64_t count, Address scratch,
          int64_t /*scratch_size*/) {
    const Parts parts(count);
    const int threads = threads_for(queue, count);
    const auto start = [&](int64_t part) {
        return pointer<int64_t>(numbers) + parts.start(part);
    };
    auto* sums = pointer<int64_t>(scratch);
    for_each_task(threads, parts.count, [&](int64_t part) {
        sums[part] = std::accumulate(start(part), start(part + 1), int64_t{0});
    });
    std::exclusive_scan(sums, sums + parts.count, sums, int64_t{0});
    for_each_task(threads, parts.count, [&](int64_t part) {
        std::inclusive_scan(start(part), start(part + 1), start(part), std::plus(), sums[part]);
    });
}

}  // namespace rukh::cpu
