// A row of blocks of a solve or of a factorisation, on every back end. It is included after
// triangle-inl.hpp.

/// The elements of a solve's blocks and vectors. In an upper triangle they are counted from the end
/// of each block, which makes the diagonal block a lower one.
template <class T>
class BlockRows : public TriangleRows<T, int32_t> {
public:
    /// Element i of the part that belongs to a row of blocks is at `of(row)[i * step]`.
    struct Column {
        T* first;
        int64_t step;
        int64_t block_step;

        RUKH_DEVICE T* of(int64_t row) const {
            return first + row * block_step;
        }
    };

    RUKH_DEVICE explicit BlockRows(const SolveProblem& problem)
        : TriangleRows<T, int32_t>(problem),
          side_(problem.matrix.block.rows),
          last_(problem.triangle.is_upper ? side_ - 1 : 0),
          direction_(problem.triangle.is_upper ? -1 : 1),
          conjugate_(problem.conjugate) {
        const BlockShape& block = problem.matrix.block;
        const bool transposes = problem.triangle.is_transposed;
        row_step_ = direction_ * (transposes ? block.col_stride : block.row_stride);
        col_step_ = direction_ * (transposes ? block.row_stride : block.col_stride);
        first_ = pointer<const T>(problem.matrix.values) + last_ * (side_ + 1);
    }

    RUKH_DEVICE Column column_of(const DenseView& view, int64_t column) const {
        return {pointer<T>(view.data) + column * view.col_stride + last_ * view.row_stride,
                direction_ * view.row_stride, side_ * view.row_stride};
    }

    /// Row i of an entry's block.
    RUKH_DEVICE const T* line(int64_t entry, int64_t i) const {
        return first_ + this->position(entry) * side_ * side_ + i * row_step_;
    }

    RUKH_DEVICE T element(const T* line, int64_t i, int64_t j) const {
        return conjugate_if(conjugate_, line[i * row_step_ + j * col_step_]);
    }

    /// Duplicates of the diagonal block add up.
    RUKH_DEVICE T sum_of(EntryRange entries, int64_t i, int64_t j) const {
        T sum = entries.begin < entries.end ? element(line(entries.begin, 0), i, j) : T{};
        for (int64_t entry = entries.begin + 1; entry < entries.end; ++entry) {
            sum = sum + element(line(entry, 0), i, j);
        }
        return sum;
    }

    RUKH_DEVICE bool has_contiguous_rows() const {
        return col_step_ == direction_;
    }

private:
    int64_t side_;
    int64_t last_;
    int64_t direction_;
    bool conjugate_;
    int64_t row_step_;
    int64_t col_step_;
    const T* first_;
};

/// Makes a row of blocks of ILU(0) or IC(0). Each element gets the operations that CSR gives it, in
/// their order. A Team has these functions, after each of which all its lanes see what was written:
///   side(), wait_for_row(row)
///   for_each(count, visit(i)), for_each_element(visit(i, j))
///   for_each_match(own, above, visit(own entry, entry above, i, j)), in no order
///   for_each_match_in_order(own, above, visit), in which one lane has all of an element (i, j)
template <class T, class Team>
class BlockFactoriser {
public:
    RUKH_DEVICE BlockFactoriser(const FactorProblem& problem, const Team& team)
        : rows_(problem),
          team_(team),
          row_stride_(problem.matrix.block.row_stride),
          col_stride_(problem.matrix.block.col_stride) {}

    RUKH_DEVICE void operator()(int64_t row) const {
        const FactorRow own = rows_.row_at(row);
        for (int64_t entry = own.begin; entry < own.diagonal; ++entry) {
            const FactorRow above = rows_.row_for(rows_.columns[entry]);
            team_.wait_for_row(above.index);
            if (!has_pivots(above)) {
                break;
            }
            if (rows_.is_lu()) {
                eliminate(own, entry, above);
            } else {
                take_roots(own, entry, above);
            }
        }
        if (!own.has_diagonal() || !factorise_diagonal(own)) {
            team_.for_each(1, [&](int64_t /*only*/) { rows_.note_zero_pivot(own); });
        } else if (rows_.is_lu()) {
            substitute_right(own);
        }
    }

private:
    RUKH_DEVICE T& at(int64_t entry, int64_t i, int64_t j) const {
        return rows_
            .values[entry * team_.side() * team_.side() + i * row_stride_ + j * col_stride_];
    }

    RUKH_DEVICE bool has_pivots(const FactorRow& row) const {
        bool has_all = row.has_diagonal();
        for (int64_t k = 0; has_all && k < team_.side(); ++k) {
            has_all = !(at(row.diagonal, k, k) == T{});
        }
        return has_all;
    }

    /// Element (i, j) of `to`, less the first `depth` terms of left * upper.
    RUKH_DEVICE T less_lu(int64_t to, int64_t left, int64_t upper, int64_t i, int64_t j,
                          int64_t depth) const {
        T sum = at(to, i, j);
        for (int64_t k = 0; k < depth; ++k) {
            sum = less_product(sum, at(left, i, k), at(upper, k, j));
        }
        return sum;
    }

    /// The same for left * other^H.
    RUKH_DEVICE T less_square(int64_t to, int64_t left, int64_t other, int64_t i, int64_t j,
                              int64_t depth) const {
        T sum = at(to, i, j);
        for (int64_t k = 0; k < depth; ++k) {
            sum = less_product(sum, at(left, i, k), conjugate_if(true, at(other, j, k)));
        }
        return sum;
    }

    RUKH_DEVICE void eliminate(const FactorRow& own, int64_t entry, const FactorRow& above) const {
        const int64_t side = team_.side();
        team_.for_each(side, [&](int64_t i) {
            for (int64_t j = 0; j < side; ++j) {
                at(entry, i, j) =
                    less_lu(entry, entry, above.diagonal, i, j, j) / at(above.diagonal, j, j);
            }
        });
        team_.for_each_match({entry + 1, rows_.end_of(own)}, {above.right, rows_.end_of(above)},
                             [&](int64_t to, int64_t upper, int64_t i, int64_t j) {
                                 at(to, i, j) = less_lu(to, entry, upper, i, j, side);
                             });
    }

    RUKH_DEVICE void take_roots(const FactorRow& own, int64_t entry, const FactorRow& above) const {
        const int64_t side = team_.side();
        team_.for_each_match_in_order({own.begin, entry}, {above.begin, above.diagonal},
                                      [&](int64_t left, int64_t other, int64_t i, int64_t j) {
                                          at(entry, i, j) =
                                              less_square(entry, left, other, i, j, side);
                                      });
        team_.for_each(side, [&](int64_t i) {
            for (int64_t j = 0; j < side; ++j) {
                at(entry, i, j) =
                    less_square(entry, entry, above.diagonal, i, j, j) / at(above.diagonal, j, j);
            }
        });
        if (own.has_diagonal()) {
            team_.for_each_element([&](int64_t i, int64_t j) {
                if (j <= i) {
                    at(own.diagonal, i, j) = less_square(own.diagonal, entry, entry, i, j, side);
                }
            });
        }
    }

    /// Crout's order: a pivot, and then its column and its row. Returns false at a pivot of 0.
    RUKH_DEVICE bool factorise_diagonal(const FactorRow& own) const {
        const int64_t block = own.diagonal;
        const bool is_lu = rows_.is_lu();
        for (int64_t k = 0; k < team_.side(); ++k) {
            team_.for_each(1, [&](int64_t /*only*/) {
                at(block, k, k) =
                    is_lu ? rows_.lu_pivot(own, less_lu(block, block, block, k, k, k))
                          : rows_.cholesky_pivot(own, less_square(block, block, block, k, k, k));
            });
            const T pivot = at(block, k, k);
            if (pivot == T{}) {
                return false;
            }
            team_.for_each(team_.side() - k - 1, [&](int64_t distance) {
                const int64_t i = k + 1 + distance;
                if (is_lu) {
                    at(block, i, k) = less_lu(block, block, block, i, k, k) / pivot;
                    at(block, k, i) = less_lu(block, block, block, k, i, k);
                } else {
                    at(block, i, k) = less_square(block, block, block, i, k, k) / pivot;
                }
            });
        }
        return true;
    }

    /// Solves the diagonal block's L for each column of the blocks right of it.
    RUKH_DEVICE void substitute_right(const FactorRow& own) const {
        const int64_t side = team_.side();
        team_.for_each((rows_.end_of(own) - own.right) * side, [&](int64_t column) {
            const int64_t entry = own.right + column / side;
            const int64_t j = column % side;
            for (int64_t i = 1; i < side; ++i) {
                at(entry, i, j) = less_lu(entry, own.diagonal, entry, i, j, i);
            }
        });
    }

    FactorRows<T> rows_;
    Team team_;
    int64_t row_stride_;
    int64_t col_stride_;
};
