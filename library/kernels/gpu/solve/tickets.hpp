// Runs turns that wait for each other, in one launch. A turn is the work of one warp.
//
// Why it always finishes. A turn waits only for flags that earlier turns set. Blocks draw their
// turns from a counter, in the order in which they really start, so all turns before a drawn one
// belong to blocks that have started, and a card keeps those resident until they end. The earliest
// unfinished turn therefore has a warp, and finds all its flags set. That warp gets to run, since
// those that poll sleep between their tries. By induction every turn ends. Nothing depends on the
// order of the blocks' numbers, on how many are resident, or on lanes of a warp running apart.
#pragma once

#include "kernels/gpu/base/primitives.hpp"

namespace rukh::gpu {

struct ClearChunk {
    static constexpr int kBytes = 16;

    Address start;

    RUKH_DEVICE void operator()(int64_t /*batch*/, int64_t chunk) const {
        store_aligned(pointer<char>(start) + chunk * kBytes, Vector<uint32_t, kBytes / 4>{});
    }
};

/// The counter, and the flags of a matrix of results. They are scratch of one call, since other
/// streams may use the same plan meanwhile.
class Progress {
public:
    Progress(Workspace& workspace, int64_t rows, int64_t columns)
        : columns_(columns),
          chunks_(divide_up(checked_size("the buffer", rows, columns, kCounterBytes),
                            ClearChunk::kBytes)),
          start_(workspace.take(chunks_, ClearChunk::kBytes)) {}

    void reset(const Queue& queue) const {
        for_each(queue, 1, chunks_, ClearChunk{start_});
    }

    RUKH_DEVICE uint64_t* counter() const {
        return pointer<uint64_t>(start_);
    }

    RUKH_DEVICE Flag* flag(int64_t row, int64_t column) const {
        return pointer<Flag>(start_) + kCounterBytes + row * columns_ + column;
    }

private:
    /// It has a cache line to itself, so that polling does not hold up the tickets.
    static constexpr int kCounterBytes = 128;

    int64_t columns_;
    int64_t chunks_;
    Address start_;
};

/// A ticket is good for one turn for each warp of a block.
template <class Turn>
struct TicketKernel {
    static constexpr int kThreads = 128;

    struct Shared {
        int64_t ticket;
        typename Turn::Shared of_warp[kThreads / 32];
    };

    int64_t turns;
    int64_t tickets;
    Turn turn;

    RUKH_DEVICE void operator()(Shared& shared) const {
        const int warp = warp_index();
        // The block's number only says how many tickets it draws.
        for (int64_t i = block_x(); i < tickets; i += grid_x()) {
            if (i != block_x()) {
                sync_block();
            }
            if (thread_index() == 0) {
                shared.ticket = take_ticket(turn.progress.counter());
            }
            sync_block();
            const int64_t number = shared.ticket * (kThreads / lane_count()) + warp;
            if (number < turns) {
                turn(number, shared.of_warp[warp]);
            }
        }
    }
};

/// Clears `turn.progress`, and has a warp call `turn(number, shared)` for each number.
template <class Turn>
void take_turns(const Queue& queue, int64_t turns, const Turn& turn) {
    using Kernel = TicketKernel<Turn>;
    // HIP counts the threads of a grid in 32 bits.
    constexpr int64_t kMaxBlocks = INT32_MAX / Kernel::kThreads;
    if (turns > 0) {
        const int64_t tickets = divide_up(turns, Kernel::kThreads / queue.device.lanes);
        turn.progress.reset(queue);
        launch(queue, {std::min(tickets, kMaxBlocks), 1}, Kernel{turns, tickets, turn});
    }
}

}  // namespace rukh::gpu
