// Stages operands for the matrix units in shared memory. A panel there is made of slices of 16
// rows, each of which may come from another place, such as another block of a sparse matrix.
#pragma once

#include <algorithm>

#include "core/datatypes.hpp"
#include "kernels/gpu/arch/matrix_unit.hpp"

namespace rukh::gpu {

/// A block of threads is four teams, and each team moves one slice.
inline constexpr int kTeams = 4;
inline constexpr int kTeamThreads = 32;
inline constexpr int kPanelSide = kTeams * kUnitSide;

/// These two are pinned. The compilers would otherwise compute the addresses for every order of the
/// operands before all loops, and keep them in more registers than there are.
RUKH_DEVICE inline int team_index() {
    return pinned(thread_index() / kTeamThreads);
}

RUKH_DEVICE inline unsigned index_in_team() {
    return pinned(thread_index()) & (kTeamThreads - 1);
}

/// How a matrix lies in memory. Its lines are contiguous, and are its rows or else its columns.
struct Lines {
    int64_t stride;
    bool are_rows;
    bool are_aligned;  ///< Each starts at a multiple of 16 bytes.

    static Lines of(const DenseView& matrix) {
        const bool are_rows = matrix.row_stride != 1;
        const int64_t stride = are_rows ? matrix.row_stride : matrix.col_stride;
        const int chunk = 16 / describe(matrix.type).size;
        return {
            stride, are_rows,
            matrix.data.gap_to(16) == 0 && stride % chunk == 0 && matrix.batch_stride % chunk == 0};
    }

    Lines transposed() const {
        return {stride, !are_rows, are_aligned};
    }

    RUKH_DEVICE int64_t position(int64_t row, int64_t col) const {
        return are_rows ? row * stride + col : col * stride + row;
    }
};

/// A panel in shared memory. It keeps the order of its source, since the matrix units read either.
template <class T, int kRows, int kCols, bool kByRows>
struct Panel {
    /// With this gap after each line, eight lines start in different banks.
    static constexpr int kSkew = 16 / sizeof(T);
    static constexpr int kStride = (kByRows ? kCols : kRows) + kSkew;
    /// The elements that it needs in either order.
    static constexpr int kSize = kRows * kCols + std::max(kRows, kCols) * kSkew;

    T* data;

    RUKH_DEVICE Panel<T, kCols, kRows, !kByRows> transposed() const {
        return {data};
    }

    /// The row and the column count tiles.
    RUKH_DEVICE T* tile(int row, int col) const {
        return data + kUnitSide * (kByRows ? row * kStride + col : col * kStride + row);
    }
};

template <class T, int kRows, int kCols>
struct PanelMemory {
    template <bool kByRows>
    RUKH_DEVICE Panel<T, kRows, kCols, kByRows> in_order() {
        return {element};
    }

    alignas(32) T element[Panel<T, kRows, kCols, true>::kSize];
};

/// Calls `visit` with a std::bool_constant for each matrix, which says whether its lines are rows.
/// All places in a panel are then constants, and take no registers.
template <class Visitor>
RUKH_DEVICE void visit_orders(const Lines& first, const Lines& second, Visitor visit) {
    const auto visit_second = [&](auto first_by_rows) {
        if (second.are_rows) {
            visit(first_by_rows, std::true_type());
        } else {
            visit(first_by_rows, std::false_type());
        }
    };
    if (first.are_rows) {
        visit_second(std::true_type());
    } else {
        visit_second(std::false_type());
    }
}

/// A team's copy of 16 x kCols elements. It takes two steps, so that the loads for several panels
/// are in flight together. Columns from `cols` on are not read, and become zeros.
template <class T, int kCols, bool kByRows>
class SliceCopy {
    using Chunk = Words<16>;
    static constexpr int kLineLength = kByRows ? kCols : kUnitSide;
    static constexpr int kLines = kByRows ? kUnitSide : kCols;
    static constexpr int kChunkLength = sizeof(Chunk) / sizeof(T);
    static constexpr int kLinesInPass = kTeamThreads * kChunkLength / kLineLength;
    static constexpr int kPasses = kLines / kLinesInPass;

public:
    /// Starts the loads. The slice begins at `array[first]`.
    RUKH_DEVICE SliceCopy(Address array, int64_t first, const Lines& lines, int cols)
        : array_(pointer<const T>(array)), first_(first), lines_(lines), cols_(cols) {
        const auto [line, along] = place_of(index_in_team() * kChunkLength);
        int64_t at = first + line * lines.stride + along;
        RUKH_UNROLL
        for (int i = 0; i < kPasses; ++i, at += kLinesInPass * lines.stride) {
            const bool is_read = has_whole_chunks() && is_inside({line + i * kLinesInPass, along});
            chunks_[i] = is_read ? load_aligned<Chunk>(array_ + at) : Chunk{};
        }
    }

    /// Writes the team's slice of the panel.
    template <int kRows>
    RUKH_DEVICE void store(Panel<T, kRows, kCols, kByRows> panel) const {
        T* slice = panel.tile(team_index(), 0);
        if (!has_whole_chunks()) {
            return copy_elements(slice, panel.kStride);
        }
        const auto [line, along] = place_of(index_in_team() * kChunkLength);
        RUKH_UNROLL
        for (int i = 0; i < kPasses; ++i) {
            T* to = slice + (line + i * kLinesInPass) * panel.kStride + along;
            *reinterpret_cast<Chunk*>(to) = chunks_[i];
        }
    }

private:
    struct Place {
        int line;
        int along;
    };

    /// Elements are numbered as they lie in memory, so that neighbouring threads read neighbours.
    RUKH_DEVICE static Place place_of(unsigned number) {
        return {static_cast<int>(number / kLineLength), static_cast<int>(number % kLineLength)};
    }

    RUKH_DEVICE bool is_inside(Place place) const {
        return (kByRows ? place.along : place.line) < cols_;
    }

    RUKH_DEVICE bool has_whole_chunks() const {
        return lines_.are_aligned && (!kByRows || cols_ % kChunkLength == 0);
    }

    RUKH_DEVICE void copy_elements(T* slice, int stride) const {
        constexpr int kInFlight = 4;
        constexpr unsigned kSize = kLines * kLineLength;
        RUKH_NO_UNROLL
        for (unsigned next = index_in_team(); next < kSize; next += kInFlight * kTeamThreads) {
            uint16_t bits[kInFlight];
            RUKH_UNROLL
            for (int i = 0; i < kInFlight; ++i) {
                const Place place = place_of(next + i * kTeamThreads);
                const int64_t at = first_ + place.line * lines_.stride + place.along;
                bits[i] = is_inside(place) ? array_[at].bits : 0;
            }
            RUKH_UNROLL
            for (int i = 0; i < kInFlight; ++i) {
                const Place place = place_of(next + i * kTeamThreads);
                slice[place.line * stride + place.along].bits = bits[i];
            }
        }
    }

    const T* array_;
    int64_t first_;
    const Lines& lines_;
    int cols_;
    Chunk chunks_[kPasses];
};

}  // namespace rukh::gpu
