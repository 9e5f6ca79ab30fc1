// Gaussian elimination of a band, with or without partial pivoting, on every back end. It is
// included in a namespace, after core/problems/banded.hpp and kernels/common/complex_math.hpp.

/// A row from some column on, and its right-hand side.
template <class Value, int kHalfWidth>
struct BandRow {
    static constexpr int kWidth = 2 * kHalfWidth + 1;

    Value a[kWidth];
    Value b;
};

/// The entries of a row of U beside its diagonal. Pivoting doubles them.
template <int kHalfWidth, bool kPivots>
inline constexpr int kUpperEntries = kPivots ? 2 * kHalfWidth : kHalfWidth;

/// A System holds one system, or one in each lane of its Value. It has:
///   number(int), is_larger(a, b), choose(condition, a, b)
///   element(row, diagonal), for one inside the matrix; upper(row, j), set_upper(row, j, value)
///   x(row), set_x(row, value), which is the right-hand side at first
template <int kHalfWidth, bool kPivots, class System>
class BandSolver {
    using Value = typename System::Value;
    using Row = BandRow<Value, kHalfWidth>;
    static constexpr int kUpper = kUpperEntries<kHalfWidth, kPivots>;

public:
    RUKH_DEVICE BandSolver(const System& system, int64_t rows) : system_(system), rows_(rows) {}

    RUKH_DEVICE void solve() const {
        eliminate();
        substitute();
    }

private:
    /// Rows of the identity stand before the first, so that the first steps are like all others.
    RUKH_DEVICE void eliminate() const {
        Row window[kHalfWidth + 1];
        for (int r = 0; r < kHalfWidth; ++r) {
            for (int j = 0; j < Row::kWidth; ++j) {
                window[r].a[j] = System::number(j == r ? 1 : 0);
            }
            window[r].b = System::number(0);
        }
        for (int64_t row = -kHalfWidth; row < rows_; ++row) {
            window[kHalfWidth] = load(row + kHalfWidth);
            if constexpr (kPivots) {
                for (int r = 1; r <= kHalfWidth; ++r) {
                    bring_larger_first(window[0], window[r]);
                }
            }
            Value upper[kUpper];
            for (int j = 0; j < kUpper; ++j) {
                upper[j] = window[0].a[j + 1] / window[0].a[0];
            }
            const Value x = window[0].b / window[0].a[0];
            for (int r = 0; r < kHalfWidth; ++r) {
                const Row& below = window[r + 1];
                for (int j = 0; j < kUpper; ++j) {
                    window[r].a[j] = below.a[j + 1] - below.a[0] * upper[j];
                }
                for (int j = kUpper; j + 1 < Row::kWidth; ++j) {
                    window[r].a[j] = below.a[j + 1];
                }
                window[r].a[Row::kWidth - 1] = System::number(0);
                window[r].b = below.b - below.a[0] * x;
            }
            if (row >= 0) {
                for (int j = 0; j < kUpper; ++j) {
                    system_.set_upper(row, j, upper[j]);
                }
                system_.set_x(row, x);
            }
        }
    }

    RUKH_DEVICE void substitute() const {
        Value later[kUpper];
        for (Value& value : later) {
            value = System::number(0);
        }
        for (int64_t row = rows_ - 1; row >= 0; --row) {
            Value x = system_.x(row);
            for (int j = kUpper - 1; j >= 0; --j) {
                x = x - system_.upper(row, j) * later[j];
            }
            for (int j = kUpper - 1; j > 0; --j) {
                later[j] = later[j - 1];
            }
            later[0] = x;
            system_.set_x(row, x);
        }
    }

    /// What lies outside the matrix is 0.
    RUKH_DEVICE Row load(int64_t row) const {
        Row loaded;
        const bool is_inner = row >= kHalfWidth && row < rows_ - kHalfWidth;
        for (int j = 0; j < Row::kWidth; ++j) {
            const int64_t column = row + j - kHalfWidth;
            const bool is_inside = is_inner || (row < rows_ && column >= 0 && column < rows_);
            loaded.a[j] = is_inside ? system_.element(row, j) : System::number(0);
        }
        loaded.b = row < rows_ ? system_.x(row) : System::number(0);
        return loaded;
    }

    RUKH_DEVICE static void bring_larger_first(Row& first, Row& second) {
        const auto exchanges = System::is_larger(second.a[0], first.a[0]);
        const Row old = first;
        for (int j = 0; j < Row::kWidth; ++j) {
            first.a[j] = System::choose(exchanges, second.a[j], old.a[j]);
            second.a[j] = System::choose(exchanges, old.a[j], second.a[j]);
        }
        first.b = System::choose(exchanges, second.b, old.b);
        second.b = System::choose(exchanges, old.b, second.b);
    }

    const System& system_;
    int64_t rows_;
};

/// One system in the caller's arrays. The entries of U lie `upper_stride` apart in the scratch.
template <class T, int kUpper>
class OneSystem {
public:
    using Value = T;

    RUKH_DEVICE OneSystem(const BandedProblem& problem, int64_t system, T* upper,
                          int64_t upper_stride)
        : problem_(problem),
          first_(system * problem.matrix_stride),
          stride_(problem.x.row_stride),
          x_(pointer<T>(problem.x.data) + system * problem.x.col_stride),
          upper_(upper),
          upper_stride_(upper_stride) {}

    RUKH_DEVICE static T number(int value) {
        return from_integer<T>(value);
    }

    RUKH_DEVICE static bool is_larger(T a, T b) {
        return one_norm(a) > one_norm(b);
    }

    RUKH_DEVICE static T choose(bool condition, T a, T b) {
        return condition ? a : b;
    }

    RUKH_DEVICE T element(int64_t row, int diagonal) const {
        return pointer<const T>(problem_.diagonals[diagonal])[first_ + row * stride_];
    }

    RUKH_DEVICE T upper(int64_t row, int j) const {
        return upper_[(row * kUpper + j) * upper_stride_];
    }

    RUKH_DEVICE void set_upper(int64_t row, int j, T value) const {
        upper_[(row * kUpper + j) * upper_stride_] = value;
    }

    RUKH_DEVICE T x(int64_t row) const {
        return x_[row * stride_];
    }

    RUKH_DEVICE void set_x(int64_t row, T value) const {
        x_[row * stride_] = value;
    }

private:
    const BandedProblem& problem_;
    int64_t first_;
    int64_t stride_;
    T* x_;
    T* upper_;
    int64_t upper_stride_;
};
