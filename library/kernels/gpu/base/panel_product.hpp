// The product of two panels on the matrix units, and its way to the output. Each team has a strip
// of 16 columns of the product, and a warp multiplies for the teams that it holds.
#pragma once

#include "kernels/gpu/base/panels.hpp"

namespace rukh::gpu {

/// Where a product goes: out = alpha * product + beta * out.
struct ProductOutput {
    Address array;
    bool is_f32;  ///< Otherwise it has the operands' type.
    Lines lines;
    bool has_product;
    float alpha;
    float beta;
};

/// The sums of kHeight x 64 elements, in the registers of a block.
template <class T, int kHeight>
class PanelProduct {
    static constexpr int kTiles = kHeight / kUnitSide;
    static constexpr int kMaxTeamsInWarp = 64 / kTeamThreads;
    static constexpr int kTileSize = kUnitSide * kUnitSide;
    /// The neighbouring elements that a thread stores at once.
    static constexpr int kPiece = 4;

public:
    /// Shared memory through which the sums pass, since only the unit knows which lane has which.
    struct Strips {
        alignas(32) float sums[kTeams][kTiles * kTileSize];
    };

    template <bool kLeftByRows, bool kRightByRows>
    RUKH_DEVICE void add(Panel<T, kHeight, kPanelSide, kLeftByRows> left,
                         Panel<T, kPanelSide, kPanelSide, kRightByRows> right) {
        RUKH_UNROLL
        for (int team = 0; team < kMaxTeamsInWarp; ++team) {
            if (team < teams_in_warp()) {
                add_strip(left, right, first_team() + team, sums_[team]);
            }
        }
    }

    /// Stores the first `cols` columns of the team's strip, from `out.array[first]` on.
    RUKH_DEVICE void store(Strips& strips, const ProductOutput& out, int64_t first,
                           int cols) const {
        RUKH_UNROLL
        for (int team = 0; team < kMaxTeamsInWarp; ++team) {
            RUKH_UNROLL
            for (int i = 0; i < kTiles; ++i) {
                if (team < teams_in_warp()) {
                    float* strip = strips.sums[first_team() + team];
                    sums_[team][i].store(strip + i * kTileSize, out.lines.are_rows);
                }
            }
        }
        sync_warp();
        if (out.is_f32) {
            store_strip<float>(strips.sums[team_index()], out, first, cols);
        } else {
            store_strip<T>(strips.sums[team_index()], out, first, cols);
        }
    }

private:
    RUKH_DEVICE static int teams_in_warp() {
        return lane_count() / kTeamThreads;
    }

    RUKH_DEVICE static int first_team() {
        return team_index() & -teams_in_warp();
    }

    /// Tensor Cores truncate their sums, and that error would grow with the number of terms. So
    /// each panel's sum is a part, which is added outside them (Ootomo and Yokota, 2022).
    template <bool kLeftByRows, bool kRightByRows>
    RUKH_DEVICE static void add_strip(Panel<T, kHeight, kPanelSide, kLeftByRows> left,
                                      Panel<T, kPanelSide, kPanelSide, kRightByRows> right,
                                      int strip, SumTile<T> (&sums)[kTiles]) {
        constexpr int kDepth = kPanelSide / kUnitSide;
        RightTile<T, kRightByRows> right_tiles[kDepth];
        RUKH_UNROLL
        for (int k = 0; k < kDepth; ++k) {
            right_tiles[k].load(right.tile(k, strip), right.kStride);
        }
        RUKH_UNROLL
        for (int i = 0; i < kTiles; ++i) {
            SumTile<T> part;
            RUKH_UNROLL
            for (int k = 0; k < kDepth; ++k) {
                LeftTile<T, kLeftByRows> left_tile;
                left_tile.load(left.tile(i, k), left.kStride);
                part.add_product(left_tile, right_tiles[k]);
            }
            sums[i].add(part);
        }
    }

    template <class Out>
    RUKH_DEVICE static void store_strip(const float* strip, const ProductOutput& out, int64_t first,
                                        int cols) {
        RUKH_NO_UNROLL
        for (int i = index_in_team() * kPiece; i < kTiles * kTileSize; i += kTeamThreads * kPiece) {
            const int line = i % kTileSize / kUnitSide;
            const int along = i % kUnitSide;
            const int row = i / kTileSize * kUnitSide + (out.lines.are_rows ? line : along);
            const int col = out.lines.are_rows ? along : line;
            if (col < cols) {
                store_piece(pointer<Out>(out.array) + first + out.lines.position(row, col),
                            out.lines.are_rows ? cols - col : kPiece, out,
                            *reinterpret_cast<const Vector<float, kPiece>*>(strip + i));
            }
        }
    }

    /// The line has `rest` more elements.
    template <class Out>
    RUKH_DEVICE static void store_piece(Out* to, int rest, const ProductOutput& out,
                                        Vector<float, kPiece> sums) {
        if (out.lines.are_aligned && rest >= kPiece) {
            Vector<Out, kPiece> piece{};
            if (out.beta != 0) {
                piece = load_own<Vector<Out, kPiece>>(to);
            }
            RUKH_UNROLL
            for (int j = 0; j < kPiece; ++j) {
                update(piece.element[j], out.has_product, product(out, sums.element[j]), out.beta);
            }
            return store_aligned(to, piece);
        }
        RUKH_UNROLL
        for (int j = 0; j < kPiece; ++j) {
            if (j < rest) {
                update(to[j], out.has_product, product(out, sums.element[j]), out.beta);
            }
        }
    }

    RUKH_DEVICE static float product(const ProductOutput& out, float sum) {
        return out.has_product ? out.alpha * sum : 0.0F;
    }

    SumTile<T> sums_[kMaxTeamsInWarp][kTiles];
};

/// Calls `visit.template operator()<T, kHeight>()` with the highest product that divides a block of
/// `block_rows`, is at most `max_height`, and leaves the device no idle multiprocessor. `tasks`
/// counts those of the least height. The height does not change the order of any sum.
template <class Visitor>
void visit_panel_product(const Queue& queue, rocsparse_datatype type, int64_t block_rows,
                         int max_height, double tasks, Visitor visit) {
    const auto allows = [&](int height) {
        return block_rows % height == 0 && height <= max_height &&
               tasks * kUnitSide / height >= queue.device.multiprocessors;
    };
    const auto visit_height = [&]<class T>() {
        if (allows(64)) {
            visit.template operator()<T, 64>();
        } else if (allows(32)) {
            visit.template operator()<T, 32>();
        } else {
            visit.template operator()<T, kUnitSide>();
        }
    };
    if (type == rocsparse_datatype_f16_r) {
        visit_height.template operator()<Half>();
    } else {
        visit_height.template operator()<Bfloat16>();
    }
}

}  // namespace rukh::gpu
