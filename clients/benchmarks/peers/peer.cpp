#include "benchmarks/peers/peer.hpp"

#include <algorithm>
#include <array>

#include "benchmarks/timing.hpp"

namespace rukh::bench {
namespace {

struct Round {
    double rukh_msec;
    double peer_msec;

    double speedup() const {
        return peer_msec / rukh_msec;
    }
};

void restore_both(client::StagedCase& problem, const Peer& peer) {
    problem.restore();
    if (peer.prepare) {
        peer.prepare();
    }
}

/// The two halves of a round meet nearly the same machine, so their ratio varies less than either.
Round median_round(client::StagedCase& problem, const Peer& peer, int iterations) {
    const auto time = [&](const auto& call) {
        const auto restore = [&] {
            restore_both(problem, peer);
        };
        return peer.prepare ? msec_in_place(problem.handle, iterations, restore, call)
                            : msec_per_call(problem.handle, iterations, call);
    };
    std::array<Round, 11> rounds{};
    for (Round& round : rounds) {
        round.rukh_msec = time([&] { problem.compute(); });
        round.peer_msec = time(peer.call);
    }
    std::sort(rounds.begin(), rounds.end(),
              [](const Round& a, const Round& b) { return a.speedup() < b.speedup(); });
    return rounds[rounds.size() / 2];
}

}  // namespace

void compare_with_peer(client::StagedCase& problem, const Options& options, Result& result) {
    const Peer peer = choose_peer(problem, result.bytes, options);
    if (!peer.call) {
        result.comparison = {{"peer", peer.name},
                             {"rukh_usec", 1000 * result.msec},
                             {"peer_usec", "-"},
                             {"speedup", "-"}};
        return;
    }
    if (options.verify != 0 && peer.gives_result) {
        restore_both(problem, peer);
        peer.call();
        if (const client::Error error = problem.find_error()) {
            result.disagreement = "the peer's " + *error;
        }
    }
    const Round round = median_round(problem, peer, options.iterations);
    result.comparison = {{"peer", peer.name},
                         {"rukh_usec", 1000 * round.rukh_msec},
                         {"peer_usec", 1000 * round.peer_msec},
                         {"speedup", round.speedup()}};
}

}  // namespace rukh::bench
