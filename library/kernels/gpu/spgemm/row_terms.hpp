// Offers the terms of a row of C, within a range of columns, to a table: first the products in the
// order of A's entries, and then the addends.
#pragma once

#include "kernels/gpu/spgemm/row_table.hpp"
#include "kernels/gpu/spgemm/sorted_rows.hpp"

namespace rukh::gpu::spgemm {

/// alpha * a * b + beta * d + gamma * e. Only d and e may have duplicates.
struct Operands {
    SparseView a;
    SortedRows b;
    SortedRows d;
    SortedRows e;
    Scalar alpha;
    Scalar beta;
    Scalar gamma;
    bool has_values;
};

template <int kThreads, class Acc>
class RowTerms {
public:
    /// Each thread stages an entry of A. The team's products are numbered across these entries.
    struct Shared {
        int ends[kThreads];
        int64_t shifts[kThreads];  ///< They lead from a product's number to its entry of B.
        Acc factors[kThreads];
    };

    /// With an empty range nothing is read, so the row need not exist.
    RUKH_DEVICE RowTerms(const Team<kThreads>& team, Shared& shared, RowTable<kThreads, Acc>& table,
                         int64_t row, ColumnRange range)
        : team_(team), shared_(shared), table_(table), row_(row), range_(range) {}

    /// Returns the first column beyond the range that this thread has met.
    RUKH_DEVICE int64_t offer(const Operands& operands) {
        offer_products(operands.a, operands.b, factor(operands.alpha, operands.has_values));
        offer_addend(operands.d, factor(operands.beta, operands.has_values));
        offer_addend(operands.e, factor(operands.gamma, operands.has_values));
        return next_;
    }

private:
    /// What a thread has loaded. Nothing is computed from it yet, so the loads can stay in flight.
    struct Term {
        bool exists;
        uint32_t low_word;
        Acc factor;
        Acc value;
    };

    /// A factor of 0 leaves the values unread.
    RUKH_DEVICE static Acc factor(const Scalar& scalar, bool has_values) {
        if constexpr (has_sums<Acc>) {
            return has_values ? read<Acc>(scalar) : Acc{};
        } else {
            return {};
        }
    }

    RUKH_DEVICE bool is_active() const {
        return range_.begin < range_.end;
    }

    RUKH_DEVICE static Term load(const RowReader& matrix, int64_t entry, Acc factor, Acc scalar) {
        Term term{true, matrix.low_word(entry), factor, {}};
        if constexpr (has_sums<Acc>) {
            if (!(scalar == Acc{})) {
                term.value = matrix.value<Acc>(entry);
            }
        }
        return term;
    }

    /// A search in a row that is wrongly promised to be sorted also gives columns outside the
    /// range. They are dropped, or narrowing the range would never end an overflow.
    RUKH_DEVICE void add(const RowReader& matrix, const Term& term, Acc scalar) {
        const uint32_t key = term.low_word - matrix.low_word_of_column(range_.begin);
        const bool is_taken = term.exists && key < static_cast<uint32_t>(range_.end - range_.begin);
        const int slot = table_.insert(is_taken ? static_cast<int32_t>(key) : kNoKey);
        if constexpr (has_sums<Acc>) {
            if (!(scalar == Acc{})) {
                table_.add(slot, term.factor * term.value);
            }
        }
    }

    /// Stages an entry of A in each thread that has one, and gives the number of their products.
    RUKH_DEVICE int stage(const SparseView& a, const RowReader& b, Acc alpha, EntryRange entries) {
        const int64_t entry = entries.begin + team_.rank;
        EntryRange in_b{};
        if (entry < entries.end) {
            if constexpr (has_sums<Acc>) {
                shared_.factors[thread_index()] =
                    alpha == Acc{} ? Acc{} : alpha * pointer<const Acc>(a.values)[entry];
            }
            in_b = b.entries_in(read(a.col, 0, entry) - a.base, range_, next_);
        }
        // B has no duplicates, so the rest of a longer row could only overflow the table again.
        const auto length = static_cast<int>(smaller(in_b.end - in_b.begin, table_.slots() + 1));
        const Scanned<int> products = team_.scan(length, Plus());
        shared_.ends[thread_index()] = products.inclusive;
        shared_.shifts[thread_index()] = in_b.begin - (products.inclusive - length);
        team_.sync();
        return products.total;
    }

    RUKH_DEVICE Term load_product(const RowReader& b, Acc alpha, int number, int products) const {
        if (number >= products) {
            return {};
        }
        int owner = team_.first_thread();
        RUKH_NO_UNROLL
        for (int step = team_.size / 2; step > 0; step /= 2) {
            owner += shared_.ends[owner + step - 1] <= number ? step : 0;
        }
        return load(b, shared_.shifts[owner] + number, shared_.factors[owner], alpha);
    }

    /// Neighbouring threads take neighbouring products, whatever the lengths of B's rows.
    RUKH_DEVICE void offer_products(const SparseView& a, const SortedRows& rows, Acc alpha) {
        if (a.nnz == 0) {
            return;
        }
        const RowReader b(rows);
        EntryRange entries = is_active() ? entries_of_row(a, row_) : EntryRange{};
        RUKH_NO_UNROLL
        for (; team_.any(entries.begin < entries.end); entries.begin += team_.size) {
            const int products = stage(a, b, alpha, entries);
            const int max_products = team_.longest(products);
            Term term = load_product(b, alpha, team_.rank, products);
            RUKH_NO_UNROLL
            for (int done = 0; done < max_products; done += team_.size) {
                const Term next = load_product(b, alpha, done + team_.size + team_.rank, products);
                add(b, term, alpha);
                term = next;
            }
            team_.sync();
        }
    }

    RUKH_DEVICE void offer_addend(const SortedRows& rows, Acc scalar) {
        if (rows.matrix.nnz == 0) {
            return;
        }
        const RowReader matrix(rows);
        EntryRange entries = is_active() ? matrix.entries_in(row_, range_, next_) : EntryRange{};
        RUKH_NO_UNROLL
        for (; team_.any(entries.begin < entries.end); entries.begin += team_.size) {
            const int64_t entry = entries.begin + team_.rank;
            add(matrix, entry < entries.end ? load(matrix, entry, scalar, scalar) : Term{}, scalar);
        }
    }

    const Team<kThreads>& team_;
    Shared& shared_;
    RowTable<kThreads, Acc>& table_;
    int64_t row_;
    ColumnRange range_;
    int64_t next_ = kBeyondAllColumns;
};

}  // namespace rukh::gpu::spgemm
