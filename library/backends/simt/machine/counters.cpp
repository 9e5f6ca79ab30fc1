#include "backends/simt/machine/counters.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace rukh::simt {
namespace {

constexpr int kSectorBytes = 32;
constexpr int kBanks = 32;
constexpr int kBankBytes = 4;

/// Calls `visit` with each longest run of accesses that have the same key.
template <class Key, class Visit>
void for_each_run(std::span<const Access> accesses, Key key, Visit visit) {
    for (auto first = accesses.begin(); first != accesses.end();) {
        const auto end = std::find_if(
            first, accesses.end(), [&](const Access& other) { return key(other) != key(*first); });
        visit(std::span(first, end));
        first = end;
    }
}

/// The numbers of the aligned pieces of memory that the accesses touch, each once.
std::vector<uintptr_t> pieces_of(std::span<const Access> accesses, int piece_bytes) {
    std::vector<uintptr_t> pieces;
    pieces.reserve(2 * accesses.size());
    for (const Access& access : accesses) {
        const uintptr_t last = (access.address + access.bytes - 1) / piece_bytes;
        for (uintptr_t piece = access.address / piece_bytes; piece <= last; ++piece) {
            pieces.push_back(piece);
        }
    }
    std::sort(pieces.begin(), pieces.end());
    pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
    return pieces;
}

auto instruction_of(const Access& access) {
    return std::tuple(access.site, access.is_shared);
}

}  // namespace

void Counters::end_requests(WarpTraffic& warp) {
    std::ranges::stable_sort(warp.accesses, {}, [](const Access& access) {
        return std::tuple(instruction_of(access), access.lane);
    });
    const int64_t before = totals.requests;
    for_each_run(warp.accesses, instruction_of,
                 [&](auto to_one_site) { count_visits(to_one_site); });
    warp.accesses.clear();
    warp.requests += totals.requests - before;
}

void Counters::end_block(std::span<WarpTraffic> warps) {
    for (WarpTraffic& warp : warps) {
        totals.longest_warp = std::max(totals.longest_warp, warp.requests);
        warp.requests = 0;
    }
}

void Counters::count_visits(std::span<const Access> to_one_site) {
    std::vector<std::span<const Access>> lanes;
    for_each_run(
        to_one_site, [](const Access& access) { return access.lane; },
        [&](auto of_one_lane) { lanes.push_back(of_one_lane); });
    std::vector<Access> request;
    for (size_t visit = 0; !lanes.empty(); ++visit) {
        request.clear();
        for (const auto& visits : lanes) {
            request.push_back(visits[visit]);
        }
        if (request[0].is_shared) {
            count_shared(request);
        } else {
            count_global(request);
        }
        std::erase_if(lanes, [&](const auto& visits) { return visits.size() == visit + 1; });
    }
}

void Counters::count_global(std::span<const Access> request) {
    ++totals.requests;
    totals.lanes += std::ssize(request);
    totals.sectors += std::ssize(pieces_of(request, kSectorBytes));
}

// A pass serves as many neighbouring lanes as fill the banks once: 32 for words, 8 for 16 bytes.
// Lanes that want the same word share it.
void Counters::count_shared(std::span<const Access> request) {
    ++totals.shared_requests;
    const int lanes_in_pass = kBanks * kBankBytes / std::max<int>(request[0].bytes, kBankBytes);
    const auto pass_of = [&](const Access& access) {
        return access.lane / lanes_in_pass;
    };
    for_each_run(request, pass_of, [&](auto in_one_pass) {
        std::array<int, kBanks> words_in_bank{};
        for (const uintptr_t word : pieces_of(in_one_pass, kBankBytes)) {
            ++words_in_bank[word % kBanks];
        }
        totals.bank_conflicts += std::ranges::max(words_in_bank) - 1;
    });
}

}  // namespace rukh::simt
