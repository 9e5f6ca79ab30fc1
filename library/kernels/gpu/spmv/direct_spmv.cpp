// The ELL and vector kernels of Bell and Garland (2009) in one. A warp takes neighbouring rows of
// the output, and shares out its lanes so that each load covers neighbouring values: one lane for a
// row of ELL, and lanes both down and across a block. A long row is split into parts. A first
// launch sums the later parts, and a second sums the first part of every row and adds those.
#include "kernels/gpu/spmv/direct_spmv.hpp"

#include "kernels/formats/gpu/entries.hpp"
#include "kernels/gpu/spmm/entry_loads.hpp"
#include "kernels/gpu/spmm/warp_tasks.hpp"
#include "kernels/gpu/spmv/settings.hpp"

namespace rukh::gpu {

/// A band is the rows that share an offset, or all rows in a layout that has none. The entries are
/// split into tiles that have the size of one part of a band. A later part is kept with the tile in
/// which it begins. A whole part of its own band precedes it, so no other later part begins there,
/// and the tile's first entry lies in that band.
struct RowParts {
    /// A lane takes about so many values of a part.
    static constexpr int kValuesPerLane = 64;

    int64_t length = 0;     ///< A part has so many entries of each row.
    int64_t band_rows = 0;  ///< This counts blocks.
    int64_t height = 0;     ///< A band has so many rows of the output.
    int64_t tiles = 0;      ///< The first is not counted, since it has no later part.
    Address sums;
    Address ends;  ///< For each sum, whether its row of ELL ends in that part.

    /// The scratch holds the shortest parts that there can be, so it grows with the matrix.
    RowParts(const SpmmProblem& problem, Workspace& workspace) {
        const int64_t count = checked_size("the buffer", problem.matrix.slots() / kValuesPerLane,
                                           problem.out.batches);
        sums = workspace.take(count, describe(problem.acc_type).size);
        ends = workspace.take(count, sizeof(bool));
    }

    RUKH_DEVICE int64_t place_of(int64_t batch, int64_t tile, int64_t row_in_band) const {
        return (batch * tiles + tile - 1) * height + row_in_band;
    }
};

/// A term is the product of `kRun` neighbouring values in a row of a block. Where that is more than
/// one, they fill 16 bytes, and the matrix, the input and the sums have one type.
template <class In, class Acc, int kRun>
struct DirectSpmvKernel {
    static constexpr int kThreads = WarpTasks::kThreads;
    /// With single values and the usual limit on registers, it would spill on Turing and Blackwell.
    static constexpr int kResidentThreads = kRun > 1 ? 640 : 512;
    static constexpr int kInFlight = kRun * sizeof(Acc) > 8 ? 4 : 8;

    struct Shared {};

    /// A lane's row of the output. A lane that has none has no entries.
    struct Row {
        int64_t batch;
        int64_t number;
        int64_t part;
        int64_t entries = 0;  ///< These are left from the start of the part on.
        int64_t first_entry = 0;
        int64_t entry_step = 0;
        int64_t first_value = 0;
        int64_t value_step = 0;
    };

    /// One of the row's entries, and a run in that block.
    struct Term {
        int entry;
        int run;
    };

    /// The factors of a lane's next terms.
    struct Factors {
        Vector<Acc, kRun> values[kInFlight];
        Vector<In, kRun> x[kInFlight];
        int padding;  ///< It has a bit for each term.
    };

    struct PartSum {
        Acc sum;
        bool ends_row;
    };

    SpmmProblem problem;
    RowParts parts;
    WarpTasks tasks;
    int rows_shift;  ///< A warp takes 2^rows_shift rows, and neighbouring lanes different ones.
    bool takes_later_parts;
    bool has_aligned_runs;

    RUKH_DEVICE int rows_in_warp() const {
        return 1 << rows_shift;
    }

    RUKH_DEVICE int lanes_in_row() const {
        return lane_count() >> rows_shift;
    }

    RUKH_DEVICE int lane_in_row() const {
        return lane_index() >> rows_shift;
    }

    RUKH_DEVICE int64_t row_in_strip(int64_t strip) const {
        return strip * rows_in_warp() + (lane_index() & (rows_in_warp() - 1));
    }

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        const Acc alpha = read<Acc>(problem.alpha);
        const Acc beta = read<Acc>(problem.beta);
        tasks.for_each([&](int64_t batch, int64_t task) {
            if (alpha == Acc{}) {
                return scale(batch, row_in_strip(task), beta);
            }
            Row row =
                takes_later_parts ? later_part(batch, task) : Row{batch, row_in_strip(task), 0};
            if (row.number < problem.out.rows) {
                find_entries(row);
            }
            const PartSum own = sum_part(row);
            if (takes_later_parts) {
                return keep_part(row, own);
            }
            const Acc sum =
                parts.tiles > 0 ? own.sum + sum_later_parts(row, own.ends_row) : own.sum;
            if (row.number < problem.out.rows && lane_in_row() == 0) {
                finish<In>(problem, batch, row.number, 0, alpha, sum, beta);
            }
        });
    }

    RUKH_DEVICE void scale(int64_t batch, int64_t row, Acc beta) const {
        const DenseView& out = problem.out;
        if (!takes_later_parts && row < out.rows && lane_in_row() == 0 &&
            !(beta == from_integer<Acc>(1))) {
            update<In>(out.data, out.type, out_position(out, batch, row, 0), false, Acc{}, beta);
        }
    }

    RUKH_DEVICE int64_t first_tile_of(int64_t batch, int64_t band) const {
        const SparseView& matrix = problem.matrix;
        if (!matrix.has_offsets()) {
            return 0;
        }
        const int64_t before = read(matrix.row, batch, band) - read(matrix.row, batch, 0);
        return before / (parts.band_rows * parts.length);
    }

    /// The task is a strip of the rows of a tile's band.
    RUKH_DEVICE Row later_part(int64_t batch, int64_t task) const {
        const SparseView& matrix = problem.matrix;
        const int64_t strips = divide_up(parts.height, rows_in_warp());
        const int64_t tile = task / strips + 1;
        int64_t band = 0;
        if (matrix.has_offsets()) {
            const int64_t entry =
                row_start(matrix, batch, 0) + tile * parts.band_rows * parts.length;
            band = search_row(matrix, batch, entry) / parts.band_rows;
        }
        const int64_t part = tile - first_tile_of(batch, band);
        const int64_t row = row_in_strip(task % strips);
        const bool exists = part > 0 && row < parts.height;
        return {batch, exists ? band * parts.height + row : problem.out.rows, part};
    }

    RUKH_DEVICE void find_entries(Row& row) const {
        const SparseView& matrix = problem.matrix;
        const BlockShape& block = matrix.block;
        const int64_t block_row = block.rows > 1 ? row.number / block.rows : row.number;
        const RowRange range = row_range(matrix, row.batch, block_row);
        row.first_entry = range.first + row.part * parts.length * range.step;
        row.entry_step = range.step;
        if (row.first_entry < range.end) {
            const int64_t span = range.end - row.first_entry;
            row.entries = range.step > 1 ? divide_up(span, range.step) : span;
            const BlockElement first{row.first_entry, row.number - block_row * block.rows, 0};
            row.first_value = matrix.first_value(row.batch) + position_of(matrix, first);
            row.value_step =
                interleaved_blocks(matrix) > 1 ? block.cols : range.step * block.size();
        }
    }

    /// All lanes of a row get the same result.
    RUKH_DEVICE PartSum sum_part(const Row& row) const {
        const int lanes = lanes_in_row();
        const int width = problem.matrix.block.cols / kRun;
        const int entries = smaller(row.entries, parts.length);
        const Term step{lanes / width, lanes % width};
        Term next{lane_in_row() / width, lane_in_row() % width};
        int end = entries * width;
        Acc total{};
        RUKH_NO_UNROLL
        for (int term = lane_in_row(); any_lane(term < end); term += kInFlight * lanes) {
            Factors factors{};
            if (term < end) {
                const auto terms = take_terms(next, step, entries);
                factors = kRun > 1 && has_aligned_runs ? load_factors<(kRun > 1)>(row, terms)
                                                       : load_factors<false>(row, terms);
            }
            if (rows_end_at_padding(problem.matrix)) {
                const int own_end =
                    factors.padding != 0 ? term + first_bit(factors.padding) * lanes : end;
                end = min_of_lanes(std::min(own_end, end), rows_in_warp());
            }
            Acc sum{};
            RUKH_UNROLL
            for (int u = 0; u < kInFlight; ++u) {
                if (term + u * lanes < end && (factors.padding >> u & 1) == 0) {
                    RUKH_UNROLL
                    for (int j = 0; j < kRun; ++j) {
                        sum = multiply_add(factors.values[u].element[j],
                                           to_sum<Acc>(factors.x[u].element[j]), sum);
                    }
                }
            }
            total = total + sum;
        }
        return {sum_of_lanes(total, rows_in_warp()), end < entries * width};
    }

    /// Those beyond the part lie in its last entry, so that they can be loaded.
    RUKH_DEVICE Several<Term, kInFlight> take_terms(Term& next, Term step, int entries) const {
        const int width = problem.matrix.block.cols / kRun;
        Several<Term, kInFlight> terms;
        RUKH_UNROLL
        for (Term& term : terms.of) {
            term = {std::min(next.entry, entries - 1), next.run};
            const int carry = next.run + step.run >= width ? 1 : 0;
            next = {next.entry + step.entry + carry, next.run + step.run - carry * width};
        }
        return terms;
    }

    template <bool kAligned>
    RUKH_DEVICE static Vector<In, kRun> load_run(const In* from, int64_t stride) {
        if constexpr (kAligned) {
            return load_aligned<Vector<In, kRun>>(from);
        } else {
            Vector<In, kRun> run;
            RUKH_UNROLL
            for (int j = 0; j < kRun; ++j) {
                run.element[j] = from[j * stride];
            }
            return run;
        }
    }

    template <bool kAligned>
    RUKH_DEVICE Factors load_factors(const Row& row, const Several<Term, kInFlight>& terms) const {
        const SparseView& matrix = problem.matrix;
        Factors factors{};
        visit_run_values([&](const auto* values) {
            RUKH_UNROLL
            for (int u = 0; u < kInFlight; ++u) {
                const auto* block = values + row.first_value + terms.of[u].entry * row.value_step;
                if constexpr (kRun > 1) {
                    factors.values[u] = load_run<kAligned>(block + terms.of[u].run * kRun, 1);
                } else {
                    const int64_t column = terms.of[u].run * matrix.block.col_stride;
                    factors.values[u].element[0] = value_at<Acc>(problem, block + column, 0);
                }
            }
        });
        const In* in = pointer<const In>(problem.in.data) + row.batch * problem.in.batch_stride;
        const int64_t stride = kAligned ? 1 : problem.in.row_stride;
        visit_indices(matrix.col, row.batch, row.first_entry, [&](const auto* indices) {
            RUKH_UNROLL
            for (int u = 0; u < kInFlight; ++u) {
                const int64_t index = indices[terms.of[u].entry * row.entry_step];
                const bool is_stored = !is_padding(matrix, index);
                const int64_t block = is_stored ? index - matrix.base : 0;
                const int64_t column = block * matrix.block.cols + terms.of[u].run * kRun;
                factors.x[u] = load_run<kAligned>(in + column * stride, stride);
                factors.padding |= is_stored ? 0 : 1 << u;
            }
        });
        return factors;
    }

    template <class Visitor>
    RUKH_DEVICE void visit_run_values(Visitor visit) const {
        if constexpr (kRun > 1) {
            visit(pointer<const In>(problem.matrix.values));
        } else {
            visit_values<Acc>(problem.matrix, visit);
        }
    }

    RUKH_DEVICE int64_t place_of_part(const Row& row, int64_t part) const {
        const int64_t band = row.number / parts.height;
        return parts.place_of(row.batch, first_tile_of(row.batch, band) + part,
                              row.number - band * parts.height);
    }

    RUKH_DEVICE void keep_part(const Row& row, const PartSum& part) const {
        if (row.entries > 0 && lane_in_row() == 0) {
            const int64_t place = place_of_part(row, row.part);
            pointer<Acc>(parts.sums)[place] = part.sum;
            pointer<bool>(parts.ends)[place] = part.ends_row;
        }
    }

    /// The first lane of each row gets the result.
    RUKH_DEVICE Acc sum_later_parts(const Row& row, bool has_ended) const {
        const bool is_long = row.entries > parts.length && !has_ended;
        if (!any_lane(is_long)) {
            return {};
        }
        const int64_t first = is_long ? place_of_part(row, 1) : 0;
        int64_t count = is_long ? (row.entries - 1) / parts.length : 0;
        if (rows_end_at_padding(problem.matrix)) {
            int64_t own_count = count;
            for (int64_t i = lane_in_row(); i < count; i += lanes_in_row()) {
                if (pointer<const bool>(parts.ends)[first + i * parts.height]) {
                    own_count = smaller(own_count, i + 1);
                }
            }
            count = min_of_lanes(own_count, rows_in_warp());
        }
        return add_partial_sums(pointer<const Acc>(parts.sums), first, parts.height,
                                lane_in_row() == 0 ? count : 0);
    }
};

namespace {

/// So many values of f32 fill a sector.
constexpr int kSectorValues = 8;

/// The terms of a part are counted in an int.
constexpr int64_t kMaxBlockWidth = int64_t{1} << 29;

/// The smallest power of two that holds `count`, but at most `limit`, which is one too.
int power_of_two_for(int64_t count, int limit) {
    return static_cast<int>(std::bit_ceil<uint64_t>(std::min<int64_t>(count, limit)));
}

/// A longer mean row gets more lanes, as far as each load still fills its sectors.
int lanes_per_row(const Queue& queue, const SpmmProblem& problem, int64_t band_height) {
    const SparseView& matrix = problem.matrix;
    const int lanes = queue.device.lanes;
    const int values = queue.value_of(kSpmvValues, class_of(problem.out.rows, matrix.slots(), 1));
    int64_t wanted = matrix.slots() / problem.out.rows / values;
    int across = 1;
    int down = power_of_two_for(band_height, kSectorValues);
    if (!matrix.has_blocks()) {
        // Neighbouring rows lie side by side, so lanes share a row only to fill the device.
        const int64_t to_fill =
            int64_t{Tuning::kWarpsToFill} * lanes * queue.device.multiprocessors;
        wanted = std::min(wanted, to_fill / problem.out.rows);
    } else if (matrix.block.has_contiguous_rows()) {
        across = power_of_two_for(matrix.block.cols, kSectorValues);
        down = power_of_two_for(matrix.block.rows, lanes / kSectorValues);
    }
    return static_cast<int>(
        std::bit_floor<uint64_t>(std::clamp<int64_t>(wanted, across, lanes / down)));
}

template <class In, class Acc>
void launch_type(const Queue& queue, const SpmmProblem& problem, const RowParts& parts,
                 const WarpTasks& tasks, unsigned rows_in_warp, bool takes_later_parts) {
    const int shift = std::countr_zero(rows_in_warp);
    if constexpr (std::is_floating_point_v<In>) {
        constexpr int kRun = 16 / sizeof(In);
        const SparseView& matrix = problem.matrix;
        const DenseView& in = problem.in;
        // Addresses choose only the loads, and so do not change the order of a sum.
        if (matrix.type == in.type && matrix.block.has_contiguous_rows() &&
            matrix.block.cols % kRun == 0) {
            const bool is_aligned = matrix.values.gap_to(16) == 0 && in.data.gap_to(16) == 0 &&
                                    in.row_stride == 1 && in.batch_stride % kRun == 0;
            return launch(queue, tasks.grid(queue),
                          DirectSpmvKernel<In, Acc, kRun>{problem, parts, tasks, shift,
                                                          takes_later_parts, is_aligned});
        }
    }
    launch(queue, tasks.grid(queue),
           DirectSpmvKernel<In, Acc, 1>{problem, parts, tasks, shift, takes_later_parts, false});
}

}  // namespace

bool is_direct_spmv(const SpmmProblem& problem) {
    return !problem.has_index() && problem.out.cols == 1 && !problem.joined &&
           problem.matrix_op == MatrixOp::as_stored && !problem.matrix.has_row_indices() &&
           problem.matrix.block.cols <= kMaxBlockWidth;
}

int64_t direct_spmv_workspace_size(const SpmmProblem& problem) {
    Workspace workspace;
    const RowParts unused(problem, workspace);
    return workspace.size();
}

void direct_spmv(const Queue& queue, const SpmmProblem& problem, Address buffer) {
    const SparseView& matrix = problem.matrix;
    Workspace workspace(buffer);
    RowParts parts(problem, workspace);
    parts.band_rows = matrix.has_offsets() ? matrix.rows_per_offset : matrix.rows;
    parts.height = std::min(parts.band_rows, matrix.rows) * matrix.block.rows;
    const int lanes = lanes_per_row(queue, problem, parts.height);
    parts.length = divide_up(RowParts::kValuesPerLane * lanes, matrix.block.cols);
    parts.tiles = (matrix.nnz - 1) / parts.band_rows / parts.length;

    const auto launch_strips = [&](int64_t strips, int rows, bool takes_later_parts) {
        const WarpTasks tasks{problem.out.batches, strips};
        visit_product(problem.in.type, problem.acc_type, [&]<class In, class Acc>() {
            launch_type<In, Acc>(queue, problem, parts, tasks, rows, takes_later_parts);
        });
    };
    const int rows = queue.device.lanes / lanes;
    if (parts.tiles > 0) {
        const int rows_of_band = power_of_two_for(parts.height, rows);
        launch_strips(parts.tiles * divide_up(parts.height, rows_of_band), rows_of_band, true);
    }
    launch_strips(divide_up(problem.out.rows, rows), rows, false);
}

}  // namespace rukh::gpu
