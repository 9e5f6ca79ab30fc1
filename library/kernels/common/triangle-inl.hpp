// A row of a solve or of a factorisation, on every back end. It is included in a namespace that has
// atomic_min(), after core/problems/solve.hpp and kernels/common/complex_math.hpp.

RUKH_DEVICE inline int64_t row_of_step(const Triangle& triangle, int64_t step) {
    return triangle.is_upper ? triangle.rows - 1 - step : step;
}

/// Records a diagonal of 0, and returns the 1 that takes its place.
template <class T>
RUKH_DEVICE T zero_pivot(const SolveProblem& problem, int64_t row) {
    if (problem.pivots) {
        atomic_min(&pointer<Pivots>(problem.pivots)->zero,
                   static_cast<int32_t>(row + problem.matrix.base));
    }
    return from_integer<T>(1);
}

/// The triangle of a solve.
template <class T, class Index>
class TriangleRows {
public:
    RUKH_DEVICE explicit TriangleRows(const SolveProblem& problem)
        : problem_(problem),
          beside_(pointer<const Index>(problem.triangle.offsets.data) + problem.triangle.is_upper),
          on_(pointer<const Index>(problem.triangle.offsets.data) + !problem.triangle.is_upper),
          permutation_(pointer<const Index>(problem.triangle.permutation)),
          columns_(permutation_ != nullptr ? pointer<const Index>(problem.triangle.columns)
                                           : pointer<const Index>(problem.matrix.col.data)),
          values_(pointer<const T>(problem.matrix.values)),
          column_base_(permutation_ != nullptr ? 0 : problem.matrix.base),
          conjugate_(problem.conjugate) {}

    RUKH_DEVICE EntryRange off_diagonal(int64_t row) const {
        return {beside_[3 * row], beside_[3 * row + 1]};
    }

    RUKH_DEVICE EntryRange on_diagonal(int64_t row) const {
        return {on_[3 * row], on_[3 * row + 1]};
    }

    RUKH_DEVICE int64_t position(int64_t entry) const {
        return permutation_ != nullptr ? permutation_[entry] : entry;
    }

    RUKH_DEVICE int64_t column(int64_t entry) const {
        return columns_[entry] - column_base_;
    }

    RUKH_DEVICE T value(int64_t entry) const {
        return conjugate_if(conjugate_, values_[position(entry)]);
    }

    RUKH_DEVICE T divisor(int64_t row) const {
        const EntryRange entries = on_diagonal(row);
        T sum = entries.begin < entries.end ? value(entries.begin) : T{};
        if (entries.end - entries.begin > 1) [[unlikely]] {
            for (int64_t entry = entries.begin + 1; entry < entries.end; ++entry) {
                sum = sum + value(entry);
            }
        }
        return sum == T{} ? zero_pivot<T>(problem_, row) : sum;
    }

private:
    const SolveProblem& problem_;
    const Index* beside_;
    const Index* on_;
    const Index* permutation_;
    const Index* columns_;
    const T* values_;
    int64_t column_base_;
    bool conjugate_;
};

/// c - a * b, with one rounding if they are real.
template <class T>
RUKH_DEVICE T less_product(T c, T a, T b) {
    if constexpr (is_complex<T>) {
        return rukh::multiply_add(T{-a.re, -a.im}, b, c);
    } else {
        return std::fma(-a, b, c);
    }
}

/// The positions of a row's first entry, of its diagonal, and of the first entry right of that.
struct FactorRow {
    int64_t index;
    int64_t begin;
    int64_t diagonal;
    int64_t right;

    RUKH_DEVICE bool has_diagonal() const {
        return diagonal < right;
    }
};

/// The matrix of an incomplete factorisation, and the rules for its pivots.
template <class T>
class FactorRows {
public:
    RUKH_DEVICE explicit FactorRows(const FactorProblem& problem)
        : columns(pointer<const int32_t>(problem.matrix.col.data)),
          values(pointer<T>(problem.matrix.values)),
          problem_(problem),
          offsets_(pointer<const int32_t>(problem.triangle.offsets.data)) {}

    RUKH_DEVICE bool is_lu() const {
        return problem_.kind == FactorProblem::Kind::lu;
    }

    RUKH_DEVICE bool is_ldl() const {
        return problem_.kind == FactorProblem::Kind::ldl;
    }

    RUKH_DEVICE FactorRow row_at(int64_t row) const {
        return {row, offsets_[3 * row], offsets_[3 * row + 1], offsets_[3 * row + 2]};
    }

    /// The row whose diagonal lies in this column.
    RUKH_DEVICE FactorRow row_for(int32_t column) const {
        return row_at(column - problem_.matrix.base);
    }

    RUKH_DEVICE int64_t end_of(const FactorRow& row) const {
        return pointer<const int32_t>(problem_.matrix.row.data)[row.index + 1] -
               problem_.matrix.base;
    }

    /// The pivot of a row, from what elimination has left of its diagonal.
    RUKH_DEVICE T lu_pivot(const FactorRow& row, T rest) const {
        const double size = magnitude(rest);
        if (problem_.has_boost && size <= boost_limit()) {
            return read<T>(problem_.boost.value);
        }
        if (size <= tolerance()) {
            note_singular(row);
        }
        return rest;
    }

    RUKH_DEVICE T cholesky_pivot(const FactorRow& row, T rest) const {
        if (real_part(rest) <= tolerance() * tolerance()) {
            note_singular(row);
        }
        return convert<T>(std::sqrt(magnitude(rest)));
    }

    RUKH_DEVICE T ldl_pivot(const FactorRow& row, T rest) const {
        PartOf<T> pivot = real_part(rest);
        if (std::abs(pivot) <= tolerance()) {
            note_singular(row);
        }
        if (problem_.has_boost && std::abs(pivot) <= boost_limit()) {
            const PartOf<T> boosted = std::abs(real_part(read<T>(problem_.boost.value)));
            pivot = pivot < 0 ? -boosted : boosted;
        }
        return convert<T>(pivot);
    }

    /// The pivot of Cholesky or LDL.
    RUKH_DEVICE T symmetric_pivot(const FactorRow& row, T rest) const {
        return is_ldl() ? ldl_pivot(row, rest) : cholesky_pivot(row, rest);
    }

    /// While a row of LDL is made, it holds its entries of L times D. This gives one of L.
    RUKH_DEVICE T without_pivot(T value, int32_t column) const {
        return value / values[row_for(column).diagonal];
    }

    RUKH_DEVICE void give_pivot(const FactorRow& row, T pivot) const {
        if (problem_.diagonal) {
            pointer<PartOf<T>>(problem_.diagonal)[row.index] = real_part(pivot);
        }
    }

    RUKH_DEVICE void note_zero_pivot(const FactorRow& row) const {
        atomic_min(&pointer<Pivots>(problem_.pivots)->zero, number_of(row));
    }

    const int32_t* columns;
    T* values;

private:
    RUKH_DEVICE int32_t number_of(const FactorRow& row) const {
        return static_cast<int32_t>(row.index + problem_.matrix.base);
    }

    RUKH_DEVICE void note_singular(const FactorRow& row) const {
        atomic_min(&pointer<Pivots>(problem_.pivots)->singular, number_of(row));
    }

    RUKH_DEVICE double tolerance() const {
        return read<double>(problem_.tolerance);
    }

    /// Reading the host's bytes as either type would put them in HIP's scratch memory.
    RUKH_DEVICE double boost_limit() const {
        const Scalar& limit = problem_.boost.limit;
        const bool is_float = limit.type == rocsparse_datatype_f32_r;
        if (limit.device) {
            return is_float ? *pointer<const float>(limit.device)
                            : *pointer<const double>(limit.device);
        }
        uint64_t bits;
        __builtin_memcpy(&bits, limit.host, sizeof bits);
        return is_float ? bit_cast<float>(static_cast<uint32_t>(bits)) : bit_cast<double>(bits);
    }

    const FactorProblem& problem_;
    const int32_t* offsets_;
};
