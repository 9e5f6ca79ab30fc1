// Cyclic reduction with partial pivoting, after Wright's structured elimination (1992).
//
// Rows 2p and 2p + 1 are a link: two equations between the pairs of unknowns (2p - 1, 2p) and
// (2p + 1, 2p + 2). Two neighbouring links share a pair, and no other link has it. To eliminate
// that pair leaves one link again. This is Gaussian elimination with the columns in another order,
// so with pivoting it serves every matrix that is not singular.
//
// A lane has a link, and a warp joins its links into one. Those are the links of the next level. To
// substitute, a warp joins its links again, which costs less than to have stored the pivots.
#pragma once

#include <bit>

#include "kernels/common/complex_math.hpp"
#include "kernels/gpu/arch/tuning.hpp"

namespace rukh::gpu {

template <class T>
struct UnknownPair {
    T first;
    T second;

    RUKH_DEVICE UnknownPair shuffled(int lane) const {
        return {shuffle(first, lane), shuffle(second, lane)};
    }

    RUKH_DEVICE T dot(const UnknownPair& other) const {
        return multiply_add(first, other.first, second * other.second);
    }
};

/// left . (the pair before) + right . (the pair after) = b.
template <class T>
struct LinkEquation {
    static constexpr int kNumbers = 5;

    UnknownPair<T> left;
    UnknownPair<T> right;
    T b;

    /// Each number is `combine(own number, that of the other)`.
    template <class Combine>
    RUKH_DEVICE LinkEquation with(const LinkEquation& other, Combine combine) const {
        return {
            {combine(left.first, other.left.first), combine(left.second, other.left.second)},
            {combine(right.first, other.right.first), combine(right.second, other.right.second)},
            combine(b, other.b)};
    }
};

/// The diagonal of the upper equation is in left.second, and that of the lower in right.first.
template <class T>
struct Link {
    LinkEquation<T> upper;
    LinkEquation<T> lower;
};

/// An equation of two links, with the pair between them.
template <class T>
struct JointEquation {
    UnknownPair<T> middle;
    LinkEquation<T> outer;

    template <class Combine>
    RUKH_DEVICE JointEquation with(const JointEquation& other, Combine combine) const {
        return {{combine(middle.first, other.middle.first),
                 combine(middle.second, other.middle.second)},
                outer.with(other.outer, combine)};
    }

    template <int kColumn>
    RUKH_DEVICE T at() const {
        return kColumn == 0 ? middle.first : middle.second;
    }
};

template <class T>
RUKH_DEVICE JointEquation<T> chosen(bool condition, const JointEquation<T>& a,
                                    const JointEquation<T>& b) {
    return a.with(b, [condition](T in_a, T in_b) { return condition ? in_a : in_b; });
}

/// Scales the pivot's equation to a 1 in the column, and clears that column in the others.
template <int kColumn, class T, class... Others>
RUKH_DEVICE void eliminate_column(bool pivots, JointEquation<T>& pivot, Others&... others) {
    const auto bring_larger_first = [&](JointEquation<T>& other) {
        const bool exchanges = pivots && one_norm(other.template at<kColumn>()) >
                                             one_norm(pivot.template at<kColumn>());
        const JointEquation<T> old = pivot;
        pivot = chosen(exchanges, other, old);
        other = chosen(exchanges, old, other);
    };
    (bring_larger_first(others), ...);
    const T inverse = from_integer<T>(1) / pivot.template at<kColumn>();
    pivot = pivot.with(pivot, [inverse](T number, T /*same*/) { return number * inverse; });
    const auto clear = [&](JointEquation<T>& other) {
        const T factor = other.template at<kColumn>();
        other = other.with(pivot, [factor](T own, T above) { return own - factor * above; });
    };
    (clear(others), ...);
}

/// What gives the pair between two links from the pairs around them.
template <class T>
struct PairPivots {
    JointEquation<T> of_first;
    JointEquation<T> of_second;

    RUKH_DEVICE UnknownPair<T> solve(const UnknownPair<T>& left,
                                     const UnknownPair<T>& right) const {
        const auto rest = [&](const LinkEquation<T>& equation) {
            return equation.b - equation.left.dot(left) - equation.right.dot(right);
        };
        const T second = rest(of_second.outer);
        return {rest(of_first.outer) - of_first.middle.second * second, second};
    }
};

/// The links of all systems at one level. Each of their numbers is an array, which is interleaved
/// if the systems are.
struct LinkLevel {
    int64_t count;      ///< In one system.
    Address links;      ///< Null at the first level, which is the caller's arrays.
    Address solutions;  ///< Each link has the unknowns on its two diagonals.
};

inline LinkLevel first_level(const BandedProblem& problem) {
    return {divide_up(problem.x.rows, 2), {}, {}};
}

template <class T>
struct CyclicReductionKernel {
    static constexpr int kThreads = 128;
    static constexpr int kResidentThreads = sizeof(T) > 4 ? 256 : 512;

    struct Shared {};

    BandedProblem problem;
    LinkLevel level;
    LinkLevel next;  ///< It has a link for each group. If that is one, it has no arrays.
    int size;        ///< The lanes of a group; a power of 2.
    bool substitutes;

    struct Seat {
        int64_t system;
        int64_t group;
        int rank;
        bool has_system;
    };

    RUKH_DEVICE void operator()(Shared& /*shared*/) const {
        const int64_t groups = problem.x.cols * next.count;
        const int64_t in_block = kThreads / size;
        RUKH_NO_UNROLL
        for (int64_t first = block_x() * in_block; first < groups; first += grid_x() * in_block) {
            const int64_t number = first + thread_index() / size;
            const bool is_interleaved = problem.x.col_stride == 1;
            const int64_t period = is_interleaved ? problem.x.cols : next.count;
            const int64_t outer = number / period;
            const int64_t inner = number - outer * period;
            take({is_interleaved ? inner : outer, is_interleaved ? outer : inner,
                  thread_index() & (size - 1), number < groups});
        }
    }

    RUKH_DEVICE void take(const Seat& seat) const {
        Link<T> link = level.links ? load_link(seat) : load_rows(seat);
        PairPivots<T> kept{};
        RUKH_NO_UNROLL
        for (int distance = 1; distance < size; distance *= 2) {
            const PairPivots<T> pivots = join(link, distance);
            const bool is_between = (seat.rank & (2 * distance - 1)) == distance;
            kept = {chosen(is_between, pivots.of_first, kept.of_first),
                    chosen(is_between, pivots.of_second, kept.of_second)};
        }
        if (!substitutes) {
            if (seat.has_system && seat.rank == 0) {
                store_equation(seat, 0, link.upper);
                store_equation(seat, LinkEquation<T>::kNumbers, link.lower);
            }
            return;
        }
        // A lane finds the pair before its link. Beside the group's ends stand its neighbours'.
        const UnknownPair<T> ends = next.links ? load_ends(seat, seat.group) : solve_alone(link);
        UnknownPair<T> pair{load_ends(seat, seat.group - 1).second, ends.first};
        const UnknownPair<T> last{ends.second, load_ends(seat, seat.group + 1).first};
        const auto after = [&](int distance) {
            const UnknownPair<T> other =
                pair.shuffled((lane_index() + distance) & (lane_count() - 1));
            const bool is_inside = seat.rank + distance < size;
            return UnknownPair<T>{is_inside ? other.first : last.first,
                                  is_inside ? other.second : last.second};
        };
        RUKH_NO_UNROLL
        for (int distance = size / 2; distance > 0; distance /= 2) {
            const UnknownPair<T> before = pair.shuffled(lane_index() & ~distance);
            const UnknownPair<T> solved = kept.solve(before, after(distance));
            if ((seat.rank & (2 * distance - 1)) == distance) {
                pair = solved;
            }
        }
        store_solution(seat, {pair.second, after(1).first});
    }

    /// Both lanes of two that are so far apart get the link that theirs make.
    RUKH_DEVICE PairPivots<T> join(Link<T>& link, int distance) const {
        const auto from_lane = [&](const LinkEquation<T>& equation, int lane) {
            return equation.with(equation,
                                 [lane](T number, T /*same*/) { return shuffle(number, lane); });
        };
        const auto of_left = [&](const LinkEquation<T>& own) {
            const LinkEquation<T> equation = from_lane(own, lane_index() & ~distance);
            return JointEquation<T>{equation.right, {equation.left, {}, equation.b}};
        };
        const auto of_right = [&](const LinkEquation<T>& own) {
            const LinkEquation<T> equation = from_lane(own, lane_index() | distance);
            return JointEquation<T>{equation.left, {{}, equation.right, equation.b}};
        };
        JointEquation<T> upper = of_left(link.upper);
        PairPivots<T> pivots{of_left(link.lower), of_right(link.upper)};
        JointEquation<T> lower = of_right(link.lower);
        eliminate_column<0>(problem.pivots, pivots.of_first, pivots.of_second, upper, lower);
        eliminate_column<1>(problem.pivots, pivots.of_second, upper, lower);
        link = {upper.outer, lower.outer};
        return pivots;
    }

    /// The link of a whole system has only the first and the last unknown.
    RUKH_DEVICE UnknownPair<T> solve_alone(const Link<T>& link) const {
        const auto inner = [](const LinkEquation<T>& equation) {
            return JointEquation<T>{{equation.left.second, equation.right.first},
                                    {{}, {}, equation.b}};
        };
        PairPivots<T> pivots{inner(link.upper), inner(link.lower)};
        eliminate_column<0>(problem.pivots, pivots.of_first, pivots.of_second);
        const T second = pivots.of_second.outer.b / pivots.of_second.middle.second;
        return {pivots.of_first.outer.b - pivots.of_first.middle.second * second, second};
    }

    RUKH_DEVICE T* number_of(Address array, const LinkLevel& at, int number, int64_t system,
                             int64_t link) const {
        const int64_t systems = problem.x.cols;
        const bool is_interleaved = problem.x.col_stride == 1;
        return pointer<T>(array) + number * systems * at.count +
               (is_interleaved ? link * systems + system : system * at.count + link);
    }

    /// Links of the identity stand after the last.
    RUKH_DEVICE Link<T> load_link(const Seat& seat) const {
        const int64_t link = seat.group * size + seat.rank;
        const bool exists = seat.has_system && link < level.count;
        const auto load = [&](int number, int otherwise) {
            return exists ? *number_of(level.links, level, number, seat.system, link)
                          : from_integer<T>(otherwise);
        };
        return {{{load(0, 0), load(1, 1)}, {load(2, 0), load(3, 0)}, load(4, 0)},
                {{load(5, 0), load(6, 0)}, {load(7, 1), load(8, 0)}, load(9, 0)}};
    }

    RUKH_DEVICE void store_equation(const Seat& seat, int first,
                                    const LinkEquation<T>& equation) const {
        const auto store = [&](int number, T value) {
            *number_of(next.links, next, first + number, seat.system, seat.group) = value;
        };
        store(0, equation.left.first);
        store(1, equation.left.second);
        store(2, equation.right.first);
        store(3, equation.right.second);
        store(4, equation.b);
    }

    RUKH_DEVICE UnknownPair<T> load_ends(const Seat& seat, int64_t group) const {
        if (!seat.has_system || !next.links || group < 0 || group >= next.count) {
            return {};
        }
        return {*number_of(next.solutions, next, 0, seat.system, group),
                *number_of(next.solutions, next, 1, seat.system, group)};
    }

    /// The lanes read a group's rows in their order, and then pass each two to their link's lane.
    /// `rows` are those for which the array has an element inside the matrix.
    RUKH_DEVICE UnknownPair<T> load_array(const Seat& seat, Address array, int64_t system_stride,
                                          EntryRange rows, int otherwise) const {
        const auto load = [&](int half) {
            const int64_t row = (2 * seat.group + half) * size + seat.rank;
            const bool exists = seat.has_system && row >= rows.begin && row < rows.end;
            return exists ? pointer<const T>(
                                array)[seat.system * system_stride + row * problem.x.row_stride]
                          : from_integer<T>(otherwise);
        };
        const UnknownPair<T> halves{load(0), load(1)};
        const auto fetch = [&](int row) {
            const UnknownPair<T> both =
                halves.shuffled(lane_index() - seat.rank + (row & (size - 1)));
            return row < size ? both.first : both.second;
        };
        return {fetch(2 * seat.rank), fetch(2 * seat.rank + 1)};
    }

    RUKH_DEVICE Link<T> load_rows(const Seat& seat) const {
        const int64_t rows = problem.x.rows;
        const int64_t stride = problem.matrix_stride;
        const UnknownPair<T> below = load_array(seat, problem.diagonals[0], stride, {1, rows}, 0);
        const UnknownPair<T> on = load_array(seat, problem.diagonals[1], stride, {0, rows}, 1);
        const UnknownPair<T> above =
            load_array(seat, problem.diagonals[2], stride, {0, rows - 1}, 0);
        const UnknownPair<T> b =
            load_array(seat, problem.x.data, problem.x.col_stride, {0, rows}, 0);
        return {{{below.first, on.first}, {above.first, T{}}, b.first},
                {{T{}, below.second}, {on.second, above.second}, b.second}};
    }

    RUKH_DEVICE void store_solution(const Seat& seat, const UnknownPair<T>& ends) const {
        if (level.links) {
            const int64_t link = seat.group * size + seat.rank;
            if (seat.has_system && link < level.count) {
                *number_of(level.solutions, level, 0, seat.system, link) = ends.first;
                *number_of(level.solutions, level, 1, seat.system, link) = ends.second;
            }
            return;
        }
        const DenseView& x = problem.x;
        for (int own = seat.rank; own < 2 * size; own += size) {
            const UnknownPair<T> both = ends.shuffled(lane_index() - seat.rank + own / 2);
            const int64_t row = 2 * seat.group * size + own;
            if (seat.has_system && row < x.rows) {
                pointer<T>(x.data)[seat.system * x.col_stride + row * x.row_stride] =
                    own % 2 == 0 ? both.first : both.second;
            }
        }
    }
};

/// A warp takes enough interleaved systems side by side to use whole sectors, unless it can finish
/// a system at once.
template <class T>
int lanes_of_group(const Queue& queue, const BandedProblem& problem, int64_t links) {
    constexpr int64_t kInSector = 32 / sizeof(T);
    const int lanes = queue.device.lanes;
    if (links <= lanes) {
        return static_cast<int>(std::bit_ceil<uint64_t>(links));
    }
    const int64_t abreast = problem.x.col_stride == 1 ? std::min(problem.x.cols, kInSector) : 1;
    return lanes / static_cast<int>(std::bit_floor<uint64_t>(abreast));
}

/// Solves a level, by way of those above it. Unless it `runs`, it only takes their workspace.
template <class T>
void reduce_cyclically(const Queue& queue, const BandedProblem& problem, const LinkLevel& level,
                       Workspace& workspace, bool runs) {
    using Kernel = CyclicReductionKernel<T>;
    const int size = lanes_of_group<T>(queue, problem, level.count);
    LinkLevel next{divide_up(level.count, size), {}, {}};
    const int64_t groups = next.count * problem.x.cols;
    const auto run = [&](bool substitutes) {
        if (runs) {
            launch(queue, grid_for(queue, divide_up(groups, Kernel::kThreads / size), 1),
                   Kernel{problem, level, next, size, substitutes});
        }
    };
    if (next.count > 1) {
        next.links = workspace.take(groups, 2 * LinkEquation<T>::kNumbers * sizeof(T));
        next.solutions = workspace.take(groups, 2 * sizeof(T));
        run(false);
        reduce_cyclically<T>(queue, problem, next, workspace, runs);
    }
    run(true);
}

}  // namespace rukh::gpu
