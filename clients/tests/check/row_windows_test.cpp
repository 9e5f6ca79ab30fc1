// Some rows of a larger matrix, which share its arrays, so that their offsets start after the base.
#include <numeric>

#include "matrices/generators.hpp"
#include "tests/check/check_support.hpp"

namespace rukh::client {
namespace {

class RowWindows : public testing::TestWithParam<rocsparse_index_base> {
protected:
    static constexpr int kRows = 300;
    static constexpr int kFirstRow = 120;

    RowWindows() {
        check(rocsparse_create_mat_descr(&descr));
        check(rocsparse_set_mat_index_base(descr, GetParam()));
    }

    ~RowWindows() override {
        rocsparse_destroy_mat_descr(descr);
    }

    /// The entries of `rows` rows from the first of the window.
    int entries_of(int rows) const {
        return static_cast<int>(matrix.offsets[kFirstRow + rows] - matrix.offsets[kFirstRow]);
    }

    const int* offsets() const {
        return reinterpret_cast<const int*>(whole.major.data()) + kFirstRow;
    }

    const int* columns() const {
        return reinterpret_cast<const int*>(whole.minor.data());
    }

    const float* values() const {
        return reinterpret_cast<const float*>(ones.data());
    }

    /// With ones in A and x, y counts the entries of each row or column.
    void expect_counts(rocsparse_operation op, int rows, int nnz, bool analyses) const {
        const bool is_transposed = op != rocsparse_operation_none;
        std::vector<float> wanted(is_transposed ? kRows : rows);
        for (int row = 0; row < rows; ++row) {
            const int64_t* ends = &matrix.offsets[kFirstRow + row];
            for (int64_t e = ends[0]; e < ends[1]; ++e) {
                ++wanted[is_transposed ? matrix.columns[e] : row];
            }
        }
        const MatInfo info = make_mat_info();
        if (analyses) {
            check(rocsparse_scsrmv_analysis(handle, op, rows, kRows, nnz, descr, values(),
                                            offsets(), columns(), info.get()));
        }
        const float alpha = 1;
        const float beta = 0;
        const Buffer y(wanted.size() * sizeof(float));
        check(rocsparse_scsrmv(handle, op, rows, kRows, nnz, &alpha, descr, values(), offsets(),
                               columns(), info.get(), values(), &beta,
                               reinterpret_cast<float*>(y.data())));
        synchronize(handle);
        EXPECT_TRUE(y.download() == buffer_of(wanted).download());
    }

    rocsparse_data_status finding_in(int rows, rocsparse_storage_mode storage) const {
        rocsparse_data_status finding{};
        const Buffer buffer(4);
        check(rocsparse_scheck_matrix_csr(handle, rows, kRows, entries_of(rows), values(),
                                          offsets(), columns(), GetParam(),
                                          rocsparse_matrix_type_general, rocsparse_fill_mode_lower,
                                          storage, &finding, buffer.data()));
        return finding;
    }

    const ScopedVariable variable{"RUKH_CHECK", "1"};
    const Handle handle;
    const Matrix matrix = random_matrix(kRows, kRows, 3000, 1);
    SparseOperand whole{matrix, {.base = GetParam()}, 1};
    const Buffer ones = buffer_of(std::vector<float>(matrix.nnz(), 1));
    rocsparse_mat_descr descr = nullptr;
};

INSTANTIATE_TEST_SUITE_P(Base, RowWindows, testing::Values(kBase0, kBase1));

TEST_P(RowWindows, AreMultipliedWithTheirOwnCountOrThatOfTheWhole) {
    for (const int rows : {50, kRows - kFirstRow}) {
        for (const int nnz : {entries_of(rows), static_cast<int>(matrix.nnz())}) {
            for (const auto op : {rocsparse_operation_none, rocsparse_operation_transpose}) {
                expect_counts(op, rows, nnz, false);
                expect_counts(op, rows, nnz, true);
            }
        }
    }
}

TEST_P(RowWindows, HaveOnlyTheirOwnEntriesChecked) {
    const int64_t first = matrix.offsets[kFirstRow];
    const int64_t last = first + entries_of(50) - 1;
    set_index(whole, first - 1, -5);
    set_index(whole, last + 1, -5);
    for (const auto storage : {rocsparse_storage_mode_sorted, rocsparse_storage_mode_unsorted}) {
        set_index(whole, last, matrix.columns[last] + GetParam());
        EXPECT_EQ(finding_in(50, storage), rocsparse_data_status_success);
        set_index(whole, last, matrix.columns[last - 1] + GetParam());
        EXPECT_EQ(finding_in(50, storage), rocsparse_data_status_duplicate_entry);
        EXPECT_TRUE(refused(kSuccess, kSuccess, at_position(last)));
        set_index(whole, last, -5);
        EXPECT_EQ(finding_in(50, storage), rocsparse_data_status_invalid_index);
        EXPECT_TRUE(refused(kSuccess, kSuccess, at_position(last)));
    }
}

TEST_P(RowWindows, GiveTheirRowsAndArePrunedByTheirOwnValues) {
    const int rows = 50;
    const int nnz = entries_of(rows);
    const Buffer coordinates(nnz * sizeof(int));
    check(rocsparse_csr2coo(handle, offsets(), nnz, rows,
                            reinterpret_cast<int*>(coordinates.data()), GetParam()));
    std::vector<int> wanted;
    for (int row = 0; row < rows; ++row) {
        wanted.resize(entries_of(row + 1), row + GetParam());
    }
    synchronize(handle);
    EXPECT_TRUE(coordinates.download() == buffer_of(wanted).download());

    std::vector<float> rising(matrix.nnz());
    std::iota(rising.begin(), rising.end(), 1.0F);
    const Buffer rising_values = buffer_of(rising);
    const Buffer kept_offsets((rows + 1) * sizeof(int));
    const Buffer buffer(256);
    const MatInfo info = make_mat_info();
    int kept = 0;
    check(rocsparse_sprune_csr2csr_nnz_by_percentage(
        handle, rows, kRows, nnz, descr, reinterpret_cast<float*>(rising_values.data()), offsets(),
        columns(), 50, descr, reinterpret_cast<int*>(kept_offsets.data()), &kept, info.get(),
        buffer.data()));
    EXPECT_EQ(kept, nnz / 2);
}

TEST(WrongBase, IsNotTakenForAWindow) {
    const Handle handle;
    const Buffer offsets = buffer_of(std::vector{1, 3, 4});
    const Buffer columns = buffer_of(std::vector{1, 2, 1});
    const Buffer values = buffer_of(std::vector<float>(3));
    const Buffer buffer(4);
    rocsparse_data_status finding{};
    const rocsparse_status status = rocsparse_scheck_matrix_csr(
        handle, 2, 4, 3, reinterpret_cast<float*>(values.data()),
        reinterpret_cast<int*>(offsets.data()), reinterpret_cast<int*>(columns.data()), kBase0,
        rocsparse_matrix_type_general, rocsparse_fill_mode_lower, rocsparse_storage_mode_sorted,
        &finding, buffer.data());
    EXPECT_TRUE(refused(status, kSuccess, "position 0 is 1, not the index base"));
    EXPECT_EQ(finding, rocsparse_data_status_invalid_offset_ptr);
}

}  // namespace
}  // namespace rukh::client
